// One card of the picker: its own picture, or else its scene, or else its icon.

/** @import { CardView } from "views" */

import { h, icon } from "./dom.js";
import { scene } from "./scene.js";

/** @type {(card: CardView, take: (card: CardView) => void) => unknown} */
export function tile(card, take) {
  const drawn = card.scene ? scene(card.scene) : icon(card.icon);
  const picture = card.picture ? h("img", { src: card.picture, alt: "" }) : drawn;
  const props = { key: card.code || card.title, "aria-label": `${card.code} ${card.title}`.trim(), onclick: () => take(card) };
  return h(
    `button.tile.${card.kind}`,
    { ...props, on: { staged: Boolean(card.scene) && !card.picture } },
    h("span.art", {}, picture, h("b", {}, card.code)),
    h("span.about", {}, h("b", {}, card.title), h("small", {}, card.text)),
  );
}
