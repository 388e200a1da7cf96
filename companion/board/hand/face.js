// A card's face. It is drawn from its words, and its printed picture covers that once there is one.

/** @import { HandCard } from "views" */
/** @import { Game } from "./game.js" */

import { h, icon } from "../dom.js";
import { scene } from "../scene.js";

/** A longer text is set smaller. */
const FEW_LETTERS = 60;

/** @type {(game: Game, card: HandCard) => unknown} */
export function face({ board, view }, { code, kind, kind_name, badge, sign, title, text, icon: emblem, scene: staged }) {
  const picture = code && board.transport.cardAddress(view.id, code);
  return h(
    "span.card-face",
    { key: code, on: { wordy: text.length > FEW_LETTERS }, "data-kind": kind, "aria-hidden": "true" },
    h("span.card-top", {}, (badge || sign) && h("b.badge", {}, sign && icon(sign), badge), h("b", {}, title)),
    h("span.card-art", { on: { staged: Boolean(staged) } }, staged ? scene(staged) : h("span.disc", {}, icon(emblem))),
    h("span.card-kind", {}, kind_name),
    picture && h("span.printed", { style: `background-image: url(${JSON.stringify(picture)})` }),
    h("span.card-text", {}, h("span", {}, text.replace(/ (?=\d\.)/g, "\u00a0"))),
  );
}

/** @type {(card: HandCard) => string} What a screen reader says of a card. */
export const spoken = ({ title, kind_name, text }) => [title, kind_name, text].filter(Boolean).join(". ");
