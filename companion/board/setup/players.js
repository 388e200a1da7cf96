// Who plays: how many, the earlier players to tap, and a row for each seat.

/** @import { PlayerQuestion, Regular } from "views" */
/** @import { Seat } from "./draft.js" */
/** @import { Form, Sheet } from "./form.js" */

import { emblem } from "../box/character.js";
import { h, icon, toggle } from "../dom.js";
import { playerSelect } from "../player_select.js";
import { tr } from "../words.js";
import { characterSheet } from "./characters.js";
import { group, numberBox, textBox, warning } from "./controls.js";
import { isOwnBox, isSameName, moveSeat, nameSeat, removeSeat, seated, seatPlayer } from "./draft.js";

// The earlier players on show are measured in letters: five of the longest names, or many short ones.
const REGULARS_WIDTH = 140;
const BUTTON_MARGINS = 4;

/** @param {Form} form */
function howMany(form) {
  const { draft, choices } = form;
  const counts = draft.seats.map((_, place) => place + 1).filter((count) => count >= choices.least_players);
  const button = (/** @type {number} */ count) => toggle(count === draft.players, () => form.edit(() => (draft.players = count)), count);
  return group("how-many", tr("Players, clockwise round the table"), counts.map(button));
}

/** @type {(form: Form, player: Regular) => unknown} */
function regular(form, { name, id }) {
  const { draft } = form;
  const seat = seated(draft).find((one) => isSameName(one.name, name));
  const tap = () => form.edit(() => (seat ? nameSeat(seat, "") : seatPlayer(draft, name, id)));
  const full = draft.players === draft.seats.length && draft.seats.every((one) => one.name.trim());
  return toggle(Boolean(seat), tap, name, { key: name, disabled: full && !seat });
}

/** @type {Sheet} */
function regularsSheet(form) {
  return {
    title: tr("Earlier players"),
    body: h(
      ".row",
      {},
      form.choices.players.map((player) => regular(form, player)),
    ),
  };
}

/** @param {Form} form */
function regulars(form) {
  const { players } = form.choices;
  let width = 0;
  const shown = players
    .filter(({ name }) => (width += name.length + BUTTON_MARGINS) <= REGULARS_WIDTH)
    .map((player) => regular(form, player));
  const more = shown.length < players.length && h("button", { onclick: () => form.show(regularsSheet) }, tr("More…"));
  return players.length > 0 && group("regulars", tr("Earlier players"), shown, more);
}

/** @type {(seat: Seat) => Sheet} */
const seatSheet = (seat) => (form) => {
  const { draft } = form;
  const finish = (/** @type {() => unknown} */ change) => () => form.finish(change);
  const places = seated(draft).map((other, place) =>
    toggle(
      other === seat,
      finish(() => moveSeat(draft, seat, place)),
      place + 1,
      { "aria-label": tr("Move to seat {n}", { n: place + 1 }) },
    ),
  );
  const fewest = draft.players <= form.choices.least_players;
  return {
    title: form.name(seat),
    body: [
      group("places", tr("Move to seat"), places),
      h(
        ".row",
        {},
        h("button", { disabled: fewest, onclick: finish(() => removeSeat(draft, seat)) }, icon("account-remove"), tr("Remove this seat")),
        seat.hp && h("button", { onclick: finish(() => (seat.hp = null)) }, icon("heart"), tr("Back to the usual HP")),
      ),
    ],
  };
};

/** @type {(form: Form, seat: Seat) => unknown} */
function playedBy(form, seat) {
  return playerSelect(tr("Who plays seat {n}", { n: form.number(seat) }), seat.player ?? "person", (player) =>
    form.edit(() => (seat.player = player)),
  );
}

/** @type {(form: Form, seat: Seat, question: PlayerQuestion) => unknown} */
function whoIsThis(form, seat, { text, answers }) {
  const buttons = answers.map(({ id, name, words }) => h("button", { onclick: () => form.edit(() => nameSeat(seat, name, id)) }, words));
  return h(".question", { role: "group", "aria-label": text }, h("b", { role: "status" }, text), buttons);
}

/** @type {(form: Form, seat: Seat) => unknown} */
function seatRow(form, seat) {
  const n = form.number(seat);
  const preview = form.previews.get(seat.id);
  const usual = String(preview?.usual_hp ?? "");
  const character = form.remembered(seat) ?? form.characters[seat.character ?? -1];
  const title = isOwnBox(form.draft) ? seat.title.trim() || tr("Name the character") : character?.title || tr("To be drawn");
  // Half-way through a name, "Ada" for "Adam" is no mistake yet.
  const fault = preview?.fault?.part !== "name" || form.notices.start ? preview?.fault : undefined;
  const marked = (/** @type {string} */ part) => (fault?.part === part ? { "aria-invalid": "true", "aria-describedby": `fault-${n}` } : {});
  const placeholder = (!seat.name && (seat.title || character?.title || form.draft.dealt) && preview?.name) || tr("Seat {n}: name", { n });
  return h(
    "li",
    { key: seat.id },
    h(
      ".seat",
      { on: { faulty: fault, own_hp: seat.hp, dealing: form.draft.dealt } },
      h(
        "button.place",
        { "aria-label": tr("Move or remove seat {n}", { n }), onclick: () => form.show(seatSheet(seat)) },
        n,
        icon("unfold-more-horizontal"),
      ),
      textBox(tr("Seat {n}", { n }), seat.name, (name) => form.edit(() => nameSeat(seat, name)), {
        placeholder,
        enterkeyhint: "next",
        ...marked("name"),
      }),
      form.draft.dealt && playedBy(form, seat),
      h(
        "button.character",
        { "aria-label": `${tr("Character of seat {n}", { n })}: ${title}`, onclick: () => form.show(characterSheet(seat)) },
        emblem(character),
        h("span", {}, title),
      ),
      h("small.unit", { "aria-hidden": "true" }, tr("HP")),
      numberBox(tr("Starting HP of seat {n}", { n }), seat.hp ?? usual, usual, (hp) => form.edit(() => (seat.hp = hp)), marked("hp")),
    ),
    warning(fault?.notice, { id: `fault-${n}`, role: form.notices.start ? null : "alert" }),
    preview?.question && whoIsThis(form, seat, preview.question),
  );
}

/**
 * Enter goes from one name to the next, and puts the keyboard away after the last.
 * @param {KeyboardEvent & {target: HTMLElement}} event
 */
function toNextName({ key, isComposing, target }) {
  if (key !== "Enter" || isComposing || !target.matches("input")) return;
  const next = target.matches(".seat > input") && target.closest("li")?.nextElementSibling?.querySelector("input");
  if (next) next.focus();
  else target.blur();
}

/** @param {Form} form */
export function players(form) {
  const rows = seated(form.draft).map((seat) => seatRow(form, seat));
  return h(".players", {}, howMany(form), regulars(form), h("ol.seats", { onkeydown: toNextName }, rows));
}
