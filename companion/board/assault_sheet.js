// What an Assault does besides its targets, and giving it a name to find it by next time.

/** @import { LearntView, WrittenView } from "views" */
/** @import { Board } from "./types.js" */

import { h, iconButton, tickBox, toggle } from "./dom.js";
import { recordedAs } from "./entry_switch.js";
import { counter, field } from "./fields.js";
import { tr } from "./words.js";

const MOST = 12;

/**
 * What is written on the Assault, with the waiting taps counted in.
 * @param {Board} board
 * @returns {WrittenView}
 */
function writtenNow({ view, waiting }) {
  const { victims, damage, knock, discard, wear } = waiting.findLast((tap) => tap.type === "write_assault") ?? view.written;
  return { victims, damage, knock, discard, wear, replaces: view.written.replaces };
}

/**
 * Until somebody reveals, the referee may still be laying an Assault by hand. Later, a card changes it.
 * @param {Board} board
 */
export function isLaying({ view, entry }) {
  const unrevealed = view.phase === "reveal" && view.to_reveal.length === view.alive;
  return !view.options.turns || (!entry.mode && (view.phase === "assault" || (unrevealed && !view.named)));
}

/**
 * Change what is written on the Assault: as a card's doing, or as a late word on the Assault itself.
 * @param {Board} board
 * @param {Partial<WrittenView>} changes
 * @param {boolean} [byCard]
 */
export function write(board, changes, byCard = false) {
  const written = { ...writtenNow(board), ...changes };
  const mode = board.entry.modeOf(board.view, "assault");
  if (byCard || (mode && mode !== "reveal")) board.enter("write_assault", written, "assault");
  else board.send("write_assault", written);
}

/**
 * @param {Board} board
 * @param {number} [damage] What a comrade takes, once one is ticked.
 * @param {string} [note]
 */
export function openAssault(board, damage = 1, note = board.view.note) {
  const { victims, damage: written } = writtenNow(board);
  const retargets = victims.length > 0 && board.view.player !== null;
  const title = board.view.named ? board.view.banner?.title : "";
  board.rest({ dialog: { name: "assault", damage: written || damage, retargets, title, note, anchors: {} } });
}

/**
 * Lay an Assault that the app has learnt. One that hits whoever is ticked asks for them.
 * @param {Board} board
 * @param {LearntView} card
 */
export function layLearnt(board, { card, ticks }) {
  board.finish("play_own", { card, seat: null });
  if (ticks) openAssault(board, ticks, card.note);
}

/**
 * @typedef {object} Sheet
 * @property {number} damage
 * @property {boolean} retargets Comrades are ticked and the reveals are under way, so a card changes them.
 * @property {string} title
 * @property {string} note
 * @property {Record<number, string>} anchors
 */

/**
 * @param {Board} board
 * @param {Sheet} sheet
 */
function ticking(board, sheet) {
  const { victims, damage: written, replaces } = writtenNow(board);
  const onCard = board.view.deck_ticks;
  const isWritten = victims.length > 0 || (replaces && written > 0);
  const damage = onCard ? 0 : isWritten ? written : sheet.damage;
  const living = board.view.line.filter((seat) => seat !== null);
  const everyone = living.every((seat) => victims.includes(seat));
  /** @type {(on: boolean, label: string, seats: number[]) => unknown} */
  const box = (on, label, seats) =>
    tickBox(on, () => write(board, { victims: seats, damage: seats.length || replaces ? damage : 0 }, sheet.retargets), label);
  /** @param {number} seat */
  const one = (seat) => {
    const on = victims.includes(seat);
    return box(on, board.name(seat), on ? victims.filter((other) => other !== seat) : [...victims, seat]);
  };
  /** @param {number} value */
  const setDamage = (value) => {
    board.set({ dialog: { ...sheet, damage: value } });
    if (isWritten) write(board, { damage: value }, sheet.retargets);
  };
  return [
    field(tr("Whom it hits"), box(everyone, tr("Everyone"), everyone ? [] : living), living.map(one)),
    !onCard && field(tr("Each takes"), counter(tr("Each takes"), damage, setDamage, replaces ? 0 : 1)),
  ];
}

/** @param {Board} board */
function furtherEffects(board) {
  const written = writtenNow(board);
  /** @type {(name: "knock" | "discard" | "wear", label: string, sign?: number) => unknown} */
  const row = (name, label, sign = 1) => {
    const change = (/** @type {number} */ value) => write(board, { [name]: value * sign || 0 });
    return field(label, counter(label, Math.max(written[name] * sign, 0), change, 0, MOST));
  };
  return h(
    "section.effects",
    {},
    h("h3", {}, tr("Then everyone who was hit")),
    row("knock", tr("Moves back")),
    row("knock", tr("Moves forward"), -1),
    row("discard", tr("Discards")),
    row("wear", tr("Loses durability")),
  );
}

/**
 * @param {Board} board
 * @param {Sheet} sheet
 */
function naming(board, sheet) {
  const { targets, banner } = board.view;
  const title = sheet.title.trim();
  const taken = board.learnt.find((card) => card.title.toLowerCase() === title.toLowerCase());
  const chosen = targets.map(({ anchors }, index) => anchors.find(({ anchor }) => anchor === sheet.anchors[index]) ?? anchors[0]);
  const places = targets.map(({ label, anchors }, index) => {
    const options = anchors.map((option) => {
      const choose = () => board.set({ dialog: { ...sheet, anchors: { ...sheet.anchors, [index]: option.anchor } } });
      return toggle(option === chosen[index], choose, option.label);
    });
    return anchors.length > 1 && field(label, options);
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const answer = await board.request("learn", { title, note: sheet.note, anchors: chosen.map((option) => option?.anchor ?? "front") });
    if (!answer) return;
    board.takeBox(answer);
    board.finish("name_card", { card: answer.saved, seat: null });
    board.rest({ notice: null, news: tr("From now on, “{title}” is one tap.", { title }) });
  };
  const forget = async () => {
    const answer = await board.request("box/card", { old: taken?.card });
    if (!answer) return;
    board.takeBox(answer);
    board.rest({ news: tr("“{title}” is forgotten. The Decks page can bring it back.", { title }) });
  };
  /** @type {(part: "title" | "note", label: string, maxlength: number) => unknown} */
  const input = (part, label, maxlength) => {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => board.set({ dialog: { ...sheet, [part]: target.value } });
    return h("input", { maxlength, autocomplete: "off", value: sheet[part], oninput, "aria-label": label });
  };
  const submit = h(
    "button.gold",
    { type: "submit", disabled: !banner && !sheet.note.trim() },
    taken ? tr("Replace the old one") : tr("Remember it"),
  );
  return h(
    "form.naming",
    { onsubmit },
    h("h3", {}, tr("Name it, and it is one tap from then on")),
    places,
    field(tr("Note"), input("note", tr("Note"), 300)),
    field(
      tr("The Assault's name"),
      input("title", tr("The Assault's name"), 60),
      submit,
      taken && iconButton("delete", tr("Forget it"), forget),
    ),
  );
}

/**
 * @param {Board} board
 * @param {Sheet} sheet
 */
export function assaultSheet(board, sheet) {
  const whose = (sheet.retargets || board.entry.mode) && recordedAs(board, "assault");
  const { banner } = board.view;
  const takeOff =
    !board.view.options.turns &&
    h("button", { onclick: () => board.finish("set_phase", { phase: "assault" }) }, tr("Take it off the table"));
  const onTable = banner && h(".row.on-table", {}, h("p.told", {}, h("b", {}, `${banner.title}: `), banner.text), takeOff);
  const body = h(
    ".fields",
    {},
    onTable,
    whose,
    ticking(board, sheet),
    furtherEffects(board),
    !board.view.knows_cards && naming(board, sheet),
  );
  return { title: tr("This round's Assault"), body };
}
