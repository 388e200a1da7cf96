// What can be done with the comrade who was tapped. Each of these is one more tap.

/** @import { Board } from "./types.js" */

import { openCardSheet } from "./box/card_sheet.js";
import { cardButtons } from "./box/tray.js";
import { h, icon, iconButton, tickBox, toggle } from "./dom.js";
import { offerButton } from "./story.js";
import { tr } from "./words.js";

const USABLE = ["triggered", "at_will", "by_hand"];

/** @type {(board: Board, seat: number) => unknown} */
function protection(board, seat) {
  const { armour, unhittable } = board.view.seats[seat];
  const guard = (/** @type {object} */ changes) => board.enter("guard", { seat, armour, unhittable, ...changes });
  /** @param {number} n */
  const more = (n) => {
    const figure = n > 0 ? `+${n}` : `−${-n}`;
    return h("button", { "aria-label": `${tr("Armour")} ${figure}`, onclick: () => guard({ armour: armour + n }) }, figure);
  };
  return h(
    "span.amounts",
    {},
    h("span", {}, tr("Armour")),
    [-1, 1, 2, 3].map(more),
    iconButton("ghost", tr("Cannot be hit"), () => guard({ unhittable: !unhittable }), { "aria-pressed": String(unhittable) }),
  );
}

/** @type {(board: Board, seat: number) => unknown} */
function newEquipment(board, seat) {
  /** @param {number} n */
  const button = (n) =>
    h(
      "button",
      { "aria-label": tr("Add equipment with durability {n}", { n }), onclick: () => board.enter("equip", { seat, durability: n }) },
      n,
    );
  return h("span.amounts", {}, h("span.gear", {}, icon("toolbox"), h("span", {}, tr("Equipment"))), [1, 2, 3, 4].map(button));
}

/**
 * The ability of one of the published game's characters, which the app knows only as a note.
 * @type {(board: Board, seat: number) => unknown}
 */
export function abilityMarker(board, seat) {
  const { marked, character } = board.view.seats[seat];
  const label = h("span.two-lines", {}, h("b", {}, tr("Ability used")), h("small", {}, board.characters.get(character)?.note));
  return tickBox(marked, () => board.finish("mark_ability", { seat, used: !marked }), label, {
    on: { marker: true },
    "aria-label": tr("Ability used"),
  });
}

/** @type {(board: Board, seat: number) => unknown} */
export function selection(board, seat) {
  const { view, ui } = board;
  const { name, ability, gear } = view.seats[seat];
  const placing = ui.mode === "place";
  const hint = placing
    ? tr("Tap the position where {name} really stands.", { name })
    : tr("Tap where {name} goes, or ⇄ to change places.", { name });
  const sources = [...(ability ? [{ ...ability, id: 0 }] : []), ...gear].filter(({ standing }) => USABLE.includes(standing));
  const offers = sources.map((source) =>
    offerButton(board, { ...source, seat, gear: source.id, triggered: source.standing === "triggered" }),
  );
  const own = !view.knows_cards;
  return [
    h(
      ".row.modes",
      {},
      h("p.told", {}, h("b", {}, hint)),
      toggle(placing, () => board.set({ mode: placing ? "move" : "place" }), tr("Correct the order")),
      h("button.end", { onclick: () => board.rest({ dialog: { name: "details", seat } }) }, tr("More…")),
    ),
    h(
      ".row.changes",
      {},
      iconButton("star", tr("Take the Initiative"), () => board.enter("set_initiative", { seat }), { disabled: view.initiative === seat }),
      protection(board, seat),
      own && newEquipment(board, seat),
    ),
    (own || offers.length > 0) &&
      h(
        ".tray",
        {},
        offers,
        own && [
          h("button", { onclick: () => openCardSheet(board, seat) }, icon("tag-text"), tr("Name the card…")),
          abilityMarker(board, seat),
          cardButtons(board, seat),
        ],
      ),
  ];
}

/**
 * While a comrade is selected or dragged, a button on every other position changes places with it.
 * @param {Board} board
 */
export function exchangeButtons(board) {
  const { selected, mode, drag } = board.ui;
  const seat = drag ? drag.seat : selected;
  if (seat === null || mode !== "move") return [];
  return board.view.line.map((other, index) => {
    const label = other === null ? tr("Jump to the empty position") : tr("Change places with {name}", { name: board.name(other) });
    return (
      other !== seat &&
      iconButton("swap-horizontal-bold", label, () => board.enter("exchange", { seat, other }), {
        key: `swap ${other}`,
        on: { swap: true, landing: drag, aimed: drag?.mode === "exchange" && drag.over === index + 1 },
        style: `--at: ${index + 1}`,
      })
    );
  });
}
