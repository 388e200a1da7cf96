// Draws the front line: a column for each position, with the comrade above and the targets below.
// It is given a view and its controls, and serves the referee's board, a dealt game and the puzzles.

/** @import { OutlookView, SeatView, TableView } from "views" */
/** @import { Target } from "./types.js" */

import { h, icon } from "./dom.js";
import { hauntMark } from "./ghosts.js";
import { arrow, sign } from "./target_kinds.js";
import { tr } from "./words.js";

/** @typedef {{index: number, target: Target, label: string}} LaidTarget `index` is its place in the view's `targets`. */

/**
 * @typedef {object} Control What a screen makes of one part of the line.
 * @property {Record<string, unknown>} [on] The classes that are switched on.
 * @property {object | false} [button] The handlers and attributes of its button. Only a comrade is a button without them.
 */

/** @typedef {{colour: string, icon: string, photo?: string | null}} Look */

/**
 * @typedef {object} ComradeDetails
 * @property {Look} [look] Replaces the character's portrait.
 * @property {boolean} [reveals] It is this comrade's turn to reveal a card.
 * @property {boolean} [unsaved] The HP on show is not saved yet.
 * @property {unknown} [signs] More signs on the portrait.
 * @property {unknown[]} [words] What a screen reader says for those signs.
 * @property {unknown} [below] What is drawn under the comrade.
 */

/**
 * @typedef {object} Controls
 * @property {(seat: number) => Control & ComradeDetails} comrade
 * @property {(position: number, targets: LaidTarget[]) => Control | undefined} [slot]
 * @property {(position: number, isGap: boolean) => Control} [destination] The empty position, or the Kommissar.
 * @property {OutlookView} [outlook] Replaces the view's forecast.
 * @property {boolean} [flat] Names and HP are repeated for those who sit opposite.
 * @property {boolean} [choosing] A comrade is selected.
 * @property {number | null} [over] The position that something is being dragged over.
 * @property {unknown} [extra] More elements in the line's grid.
 */

const MOST_MARKS = 3;
const ONE_LINE = 11;

/**
 * The small signs on a comrade's portrait, and the words that a screen reader says for them.
 * @type {(view: TableView, comrade: SeatView) => {signs: unknown[], words: unknown[]}}
 */
function marks(view, { seat, marked, ability, armour, unhittable, gear }) {
  const all = [
    seat === view.initiative && ["star", "", tr("has the Initiative"), "initiative"],
    marked && !ability && ["flash-off", "", tr("has used their ability"), "gear"],
    unhittable && ["ghost", "", tr("cannot be hit"), "guard"],
    armour > 0 && ["shield", armour, tr("takes {n} less damage", { n: armour }), "guard"],
    armour < 0 && ["shield-off", `+${-armour}`, tr("takes {n} more damage", { n: -armour }), "exposed"],
    ...gear.map((piece) => [piece.icon, piece.durability, `${piece.title} ${piece.durability}`, "gear"]),
  ].filter((mark) => mark !== false);
  const shown = all.length > MOST_MARKS + 1 ? all.slice(0, MOST_MARKS) : all;
  const signs = shown.map(([name, figure, , kind]) => h(`span.mark.${kind}`, {}, icon(name), figure));
  if (shown !== all) signs.push(h("span.mark", {}, `+${all.length - MOST_MARKS}`));
  return { signs, words: all.map((mark) => mark[2]) };
}

/** @type {(look: Look) => unknown} */
export const likeness = ({ photo, icon: name }) => (photo ? h("img", { src: photo, alt: "", draggable: "false" }) : icon(name));

/** The element that `show/` draws in. Its `html` keeps `patch` away from what is inside. */
export const showLayer = () => h(".show", { html: "", "aria-hidden": "true", inert: true });

/** @type {(name: string) => number} How many letters must fit across a card. A long name of several words gets two lines. */
function widestLine(name) {
  const words = name.split(" ").map((word) => word.length);
  return Math.min(name.length, Math.max(ONE_LINE, name.length / 2, ...words));
}

/** @type {(view: TableView, controls: Controls, seat: number, position: number) => unknown} */
function comradeCard(view, { comrade: control, outlook = view.outlook, flat }, seat, position) {
  const comrade = view.seats[seat];
  const { name, character } = comrade;
  const { on, button, look = comrade, reveals, unsaved, signs, words = [], below } = control(seat);
  const [hp, damage, dies] = [view.hp[seat], outlook.damage[seat], outlook.dying.includes(seat)];
  const [marked, letters] = [marks(view, comrade), widestLine(name)];
  const label = [
    tr("{name}, position {position}, {hp} HP", { name, position, hp }),
    reveals && tr("reveals now"),
    ...marked.words,
    ...words,
    dies ? tr("would die") : damage > 0 && tr("would take {n}", { n: damage }),
  ];
  const farSide = flat && [h("span", {}, seat === view.initiative && "★ ", name), " ", h("b", {}, hp)];
  const who = [h("b.name", { style: `--letters: ${letters}` }, name), h("small", {}, character !== name && character)];
  const afraid = damage > 0;
  const style = `--at: ${position}; --colour: ${look.colour}`;
  return h(
    ".comrade",
    { key: `seat-${seat}`, "data-seat": seat, "data-who": look.icon, "data-mood": afraid && "afraid", on, style },
    h(
      "button.face",
      { "aria-label": label.filter(Boolean).join(", "), ...button },
      farSide && h("span.far-side", { style: `--letters: ${letters + 2}`, "aria-hidden": "true" }, farSide),
      h("span.art", {}, likeness(look), afraid && h("span.sweat", { "data-sprite": "sweat" })),
      h("span.marks", {}, signs, marked.signs),
      h("span.who", { on: { brief: name.length > ONE_LINE } }, who),
      h("span.hp", { on: { unsaved } }, h("b", {}, hp), h("small", {}, tr("HP"))),
    ),
    damage !== undefined && h("span.harm", { "aria-hidden": "true" }, dies && icon("skull"), damage ? `−${damage}` : "0"),
    below,
  );
}

/** @type {(view: TableView, controls: Controls, position: number) => unknown} */
function occupant(view, controls, position) {
  const seat = view.line[position - 1];
  if (typeof seat === "number") return comradeCard(view, controls, seat, position);
  const [kind, label, ...content] =
    seat === null
      ? ["gap", tr("Empty position {position}", { position }), tr("empty")]
      : ["kommissar", tr("Kommissar"), icon("portrait-kommissar"), h("b", {}, tr("Kommissar"))];
  const { on, button } = controls.destination?.(position, seat === null) ?? {};
  const style = `--at: ${position}`;
  return button ? h(`button.${kind}`, { style, on, "aria-label": label, ...button }, content) : h(`.${kind}`, { style }, content);
}

/** @type {(view: TableView, controls: Controls, position: number) => unknown} */
function targetSlot(view, { slot, outlook = view.outlook }, position) {
  const laid = view.targets.map(({ target, label }, index) => ({ index, target: /** @type {Target} */ (target), label }));
  // The Kommissar's slot also has the targets that he has marched past.
  const here = laid.filter(({ target }) => Math.min(target.position, view.line.length + 1) === position);
  const [threat, haunt] = [outlook.threats[position - 1], hauntMark(view, position)];
  const content = [
    ...here.map(({ target }) => h("span.target", {}, sign(target), target.damage)),
    ...(threat.damage ? [h("span.splash", {}, threat.damage)] : []),
    ...(here.length ? [] : [...new Set(threat.arrows)].map(arrow)),
    ...haunt.marks,
  ];
  const { on, button } = slot?.(position, here) ?? {};
  const inviting = view.phase === "assault" && !view.knows_cards && position <= view.line.length;
  const classes = { aimed: here.length > 0, threatened: content.length > 0, crowded: content.length > 1, inviting, ...on };
  const props = { style: `--at: ${position}`, on: classes };
  const label = here.map((each) => each.label).join(". ");
  if (!button) {
    const told = [label, ...haunt.words].filter(Boolean).join(". ");
    return h(".slot", { ...props, role: told ? "img" : null, "aria-label": told || null }, content);
  }
  const name = label ? tr("Target: {label}", { label }) : tr("Lay a target on position {position}", { position });
  const named = { "aria-label": [name, ...haunt.words].join(". ") };
  return h("button.slot", { ...props, ...named, ...button }, content.length ? content : icon("crosshairs"));
}

/** @type {(view: TableView, controls: Controls) => unknown} */
export function line(view, controls) {
  const { length } = view.line;
  const positions = Array.from({ length: length + 1 }, (_, index) => index + 1);
  return h(
    "section.line",
    { "aria-label": tr("Front line"), style: `--positions: ${length}`, on: { long: length > 7, choosing: controls.choosing } },
    h("span.front", { "aria-hidden": "true" }, tr("Front")),
    positions.map((position) => {
      const column = { style: `--at: ${position}`, "aria-hidden": "true", on: { over: position === controls.over } };
      return h(".column", column, h("span", {}, position <= length && position));
    }),
    positions.map((position) => occupant(view, controls, position)),
    positions.map((position) => targetSlot(view, controls, position)),
    controls.extra,
    showLayer(),
  );
}
