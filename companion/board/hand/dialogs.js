// A dealt table's dialogs: the menu, a card at full size, a comrade, and the story so far.

/** @import { HandCard } from "views" */
/** @import { Command } from "../types.js" */
/** @import { Game } from "./game.js" */

import { h, icon, toggle } from "../dom.js";
import { counter, field } from "../fields.js";
import { comradeCards } from "../lookup/cards.js";
import { lookup, lookupButtons } from "../lookup/main.js";
import { latecomer, options, pages, thisScreen } from "../menu.js";
import { playerNames } from "../player_select.js";
import { tr } from "../words.js";
import { speeds } from "./bar.js";
import { face } from "./face.js";
import { reviewSheet } from "./review.js";
import { invitationSheet, seatsSheet } from "./seats.js";
import { byCard, sentences } from "./stage.js";

/** @typedef {(game: Game, open: any) => {title: string, body: unknown}} Sheet */

/** @type {Sheet} */
function menu(game) {
  const { board, view, link, pace, mine } = game;
  const open = (/** @type {string} */ name) => () => board.rest({ dialog: { name } });
  const redo = () => game.amend({ type: "redo" });
  const body = h(
    ".fields",
    {},
    h(
      "nav.pages",
      {},
      link.referee && h("button", { onclick: open("seats") }, icon("account-group"), tr("Seats")),
      h("button", { onclick: open("story") }, icon("script-text"), tr("What happened")),
      (link.referee || mine?.can.undo) && h("button", { disabled: view.redo === null, onclick: redo }, icon("redo"), tr("Redo")),
    ),
    game.setsPace &&
      field(
        tr("Speed"),
        speeds().map(([speed, picture, label]) => toggle(speed === pace?.speed, () => game.setPace({ speed }), [icon(picture), label])),
      ),
    lookupButtons(board),
    link.referee && [pages(board), view.phase === "assault" && !view.deal.drafting && latecomer(board), options(board)],
    thisScreen(board),
  );
  return { title: tr("Menu"), body };
}

/** @type {(game: Game, open: {card: HandCard}) => ReturnType<Sheet>} */
function cardSheet(game, { card }) {
  return { title: card.title, body: h(".fields", {}, h(".full-card", {}, face(game, card)), h("p", {}, card.text)) };
}

/** @type {Sheet} */
function storySheet({ view }) {
  const steps = byCard(view.deal.log).map((card) => {
    const cites = new Set(card.flatMap(({ story }) => story.cites));
    return h(
      "p",
      {},
      card.map(({ story }) => sentences(story)),
      h("span.cites", {}, [...cites].join(" · ")),
    );
  });
  return { title: tr("What happened"), body: h(".fields", { tabindex: 0 }, steps.length ? steps : h("p", {}, view.deal.status)) };
}

/** @type {(game: Game, seat: number) => unknown} */
function corrections(game, seat) {
  const { view } = game;
  const { name, hp, gear } = view.seats[seat];
  /** @type {(part: Command) => Command} */
  const correction = (part) => ({ type: "enter", part, card: "correction", player: null });
  /** @type {(id: number, by: number) => unknown} */
  const wear = (id, by) =>
    game.amend(() => {
      const now = game.view.seats[seat].gear.find((each) => each.id === id)?.durability ?? 0;
      return correction({ type: "set_durability", gear: id, durability: now + by });
    });
  const positions = view.line.map((there, index) =>
    toggle(there === seat, () => game.amend({ type: "place", seat, position: index + 1 }), index + 1),
  );
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => game.amend({ type: "rename", seat, name: target.value });
  return [
    field(
      tr("HP"),
      counter(tr("HP"), hp, (/** @type {number} */ value) => game.amend({ type: "change_hp", seat, delta: value - hp }), 0),
      h("button", { onclick: () => game.amend({ type: "leave", seat }) }, icon("exit-run"), tr("Leaves the game")),
    ),
    field(tr("Correct the order"), positions),
    gear.map(({ id, title, durability }) =>
      field(
        title,
        counter(title, durability, (/** @type {number} */ value) => wear(id, value - durability), 0),
      ),
    ),
    field(
      tr("Initiative"),
      toggle(view.initiative === seat, () => game.amend(correction({ type: "set_initiative", seat })), [
        icon("star"),
        tr("Holds the Initiative"),
      ]),
    ),
    field(tr("Name"), h("input", { maxlength: 24, value: name, "aria-label": tr("Name"), onchange: rename })),
  ];
}

/** @type {(game: Game, open: {seat: number, correcting?: boolean}) => ReturnType<Sheet>} */
function comradeSheet(game, { seat, correcting = false }) {
  const { board, view, link } = game;
  const comrade = view.seats[seat];
  const player = playerNames()[view.deal.players[seat]];
  const correctable = link.referee && comrade.hp > 0 && !view.winners.length;
  const flip = () => board.set({ dialog: { name: "comrade", seat, correcting: !correcting } });
  const body = h(
    ".fields.found",
    {},
    correcting && correctable ? corrections(game, seat) : comradeCards(board, comrade),
    h(
      ".row",
      {},
      h("p.aside", {}, `${player} · `, tr("Cards in hand: {n}", { n: view.deal.cards[seat] })),
      correctable && toggle(correcting, flip, [icon("pencil"), tr("Correction")], { on: { end: true } }),
    ),
  );
  return { title: comrade.name, body };
}

/** @type {Record<string, Sheet>} */
export const DIALOGS = {
  menu,
  card: cardSheet,
  story: storySheet,
  comrade: comradeSheet,
  review: reviewSheet,
  seats: seatsSheet,
  invitation: invitationSheet,
  lookup: ({ board }, open) => lookup(board, open),
};
