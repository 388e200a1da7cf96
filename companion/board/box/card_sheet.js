// Naming an action card of the published game, and changing or forgetting one that has been named.

/** @import { DraftView, LearntView, Option, PartView } from "views" */
/** @import { Board, OwnCard } from "../types.js" */

import { h, icon, iconButton, toggle } from "../dom.js";
import { counter, field } from "../fields.js";
import { tr } from "../words.js";

/**
 * @typedef {object} Sheet
 * @property {number | null} seat Who has just played it. It is null for a card that is only being edited.
 * @property {OwnCard} card
 * @property {OwnCard | null} old
 * @property {number} last How many of the latest changes it was made from.
 * @property {DraftView | null} draft
 */

/** @type {OwnCard} */
const BLANK = { kind: "manoeuvre", title: "", effect: "", durability: 1, note: "" };

/** @type {(board: Board, sheet: Sheet, wish: object) => Promise<void>} */
async function redraft(board, sheet, wish) {
  const answer = await board.request("box/draft", { kind: sheet.card.kind, ...wish });
  if (!answer || board.ui.dialog !== sheet) return;
  board.ui.notice = null;
  sheet.draft = /** @type {any} */ (answer);
  sheet.card = { ...sheet.card, kind: answer.kind, effect: answer.effect, durability: answer.durability ?? sheet.card.durability };
  board.set({});
}

/** @type {(board: Board, seat: number | null, old?: OwnCard | null) => void} */
export function openCardSheet(board, seat, old = null) {
  const sheet = { name: "card", seat, card: old ?? BLANK, old, last: seat === null ? 0 : 1, draft: null };
  board.rest({ dialog: sheet });
  firstDraft(board, sheet);
}

/** @type {(board: Board, sheet: Sheet) => Promise<void>} */
const firstDraft = (board, sheet) =>
  redraft(board, sheet, sheet.seat === null ? { effect: sheet.card.effect } : { seat: sheet.seat, last: 1 });

/** @type {(board: Board, title: string) => boolean} */
const isInPlay = ({ view }, title) => [...view.in_play, ...view.seats.flatMap(({ gear }) => gear)].some((card) => card.title === title);

/** @type {(board: Board, sheet: Sheet, card: OwnCard | null) => Promise<void>} */
async function save(board, sheet, card) {
  const answer = await board.request("box/card", { card, old: sheet.old });
  if (!answer) return;
  board.takeBox(answer);
  // The table knows a piece in play by the title that it was played under.
  const title = sheet.old?.title ?? answer.saved?.title;
  if (card && (sheet.seat !== null || isInPlay(board, title)))
    board.finish("name_card", { card: { ...answer.saved, title }, seat: sheet.seat });
  const news = card
    ? tr("From now on, “{title}” is one tap.", answer.saved)
    : tr("“{title}” is forgotten. The Decks page can bring it back.", sheet.old ?? {});
  board.rest({ notice: null, news });
}

/** @type {(label: string, options: Option[], choose: (effect: string) => void) => unknown} */
function select(label, options, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const items = options.map(({ words, effect }) => h("option", { value: effect }, words));
  return h("select", { key: options.map(({ effect }) => effect).join(), "aria-label": label, onchange }, items);
}

/** @type {(board: Board, sheet: Sheet) => unknown} */
function parts(board, sheet) {
  const { draft, seat, last, card } = sheet;
  if (!draft) return field(tr("It does"), h("button", { onclick: () => firstDraft(board, sheet) }, icon("sync"), tr("Try again")));
  const choose = (/** @type {string | null} */ effect) => redraft(board, sheet, { effect });
  /** @type {(picture: string, label: string, effect: string | null) => unknown} */
  const change = (picture, label, effect) => iconButton(picture, label, () => choose(effect), { disabled: effect === null });
  const rows = draft.parts.map(({ options, amount, less, more, without }, index) => {
    const label = tr("Part {n}", { n: index + 1 });
    const amounts = amount > 0 && [
      change("minus", tr("{label}: one less", { label }), less),
      change("plus", tr("{label}: one more", { label }), more),
    ];
    return field(label, select(label, options, choose), amounts, change("delete", tr("Remove part {n}", { n: index + 1 }), without));
  });
  const earlier = () => redraft(board, sheet, { seat, last: (sheet.last += 1) });
  return [
    rows,
    field(
      rows.length ? tr("It also does") : tr("It does"),
      seat !== null && last < draft.changes && h("button", { onclick: earlier }, icon("history"), tr("The change before, too")),
      select(tr("Add a part"), [{ words: tr("Add a part"), effect: card.effect }, ...draft.additions], choose),
    ),
  ];
}

/** @type {(board: Board, sheet: Sheet) => {title: string, body: unknown}} */
export function cardSheet(board, sheet) {
  const { card, old, seat } = sheet;
  /** @param {Partial<OwnCard>} changes */
  const edit = (changes) => {
    sheet.card = { ...sheet.card, ...changes };
    board.set({});
  };
  /** @type {(part: "title" | "note", label: string, maxlength: number) => unknown} */
  const text = (part, label, maxlength) => {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => edit({ [part]: target.value });
    return field(
      label,
      h("input", { maxlength, autocomplete: "off", required: part === "title", value: card[part], oninput, "aria-label": label }),
    );
  };
  const kinds = { manoeuvre: tr("Manoeuvre"), equipment: tr("Equipment"), event: tr("Event") };
  const taken = board.actions.some(({ title }) => title.toLowerCase() === card.title.trim().toLowerCase());
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(board, sheet, sheet.card);
  };
  const editButton = (/** @type {LearntView} */ other) =>
    h("button", { onclick: () => openCardSheet(board, null, /** @type {OwnCard} */ (other.card)) }, other.title);
  const body = h(
    "form.fields",
    { key: old?.title ?? "", onsubmit },
    text("title", tr("The card's name"), 60),
    field(
      tr("Kind"),
      Object.entries(kinds).map(([kind, label]) => toggle(kind === card.kind, () => edit({ kind }), label)),
    ),
    card.kind === "equipment" &&
      field(
        tr("Durability"),
        counter(tr("Durability"), card.durability, (/** @type {number} */ durability) => edit({ durability }), 1, 99),
      ),
    parts(board, sheet),
    text("note", tr("Note"), 300),
    h("p.aside", {}, tr("A note says what the app cannot do for you. It is shown while the card is in play.")),
    h(
      ".row",
      {},
      old && h("button", { onclick: () => save(board, sheet, null) }, icon("delete"), tr("Forget it")),
      h("button.gold.end", { type: "submit", disabled: !sheet.draft }, old || taken ? tr("Replace the old one") : tr("Remember it")),
    ),
    !old && board.actions.length > 0 && field(tr("Or edit"), board.actions.map(editButton)),
  );
  return { title: old?.title ?? (seat === null ? tr("A new card") : tr("{name}'s card", { name: board.name(seat) })), body };
}
