// The front line: a column for each position, with the comrade above and the targets below.

import { playLearnt } from "./box/tray.js";
import { h, icon } from "./dom.js";
import { draggableComrade } from "./drag.js";
import { lookUp } from "./lookup/main.js";
import { exchangeButtons } from "./selection.js";
import { targetSlot } from "./targets.js";
import { tr } from "./words.js";

const MOST_MARKS = 3;
const ONE_LINE = 11;

function choiceFor(board, seat) {
  const { question } = board.view;
  return board.ui.selected === null && question?.options.find((option) => option.seat === seat);
}

function tapComrade(board, seat) {
  const position = board.view.line.indexOf(seat) + 1;
  if (!position) return;
  const { selected, event } = board.ui;
  const choice = choiceFor(board, seat);
  if (event?.card) playLearnt(board, event, seat);
  else if (event) board.finish("play", { seat, code: event.code });
  else if (board.entry.wantsPlayer && board.entry.mode === "ability" && board.view.seats[seat].ability) board.finish("use", { seat, gear: 0 });
  else if (board.entry.wantsPlayer) {
    board.entry.player = seat;
    board.rest();
  } else if (choice) board.finish("choose", { option: choice.option });
  else if (selected === seat) board.rest();
  else if (selected !== null) board.take(selected, position);
  else {
    board.previews.fetch(board.view, seat);
    board.rest({ selected: seat });
  }
}

/** The small signs on a comrade's emblem, each with the words that a screen reader says. */
function marks(board, comrade) {
  const { armour, unhittable, gear } = comrade;
  const all = [
    comrade.seat === board.view.initiative && ["star", "", tr("has the Initiative"), "initiative"],
    comrade.marked && !comrade.ability && ["flash-off", "", tr("has used their ability"), "gear"],
    unhittable && ["ghost", "", tr("cannot be hit"), "guard"],
    armour > 0 && ["shield", armour, tr("takes {n} less damage", { n: armour }), "guard"],
    armour < 0 && ["shield-off", `+${-armour}`, tr("takes {n} more damage", { n: -armour }), "exposed"],
    ...gear.map((piece) => [piece.icon, piece.durability, `${piece.title} ${piece.durability}`, "gear"]),
  ].filter(Boolean);
  const shown = all.length > MOST_MARKS + 1 ? all.slice(0, MOST_MARKS) : all;
  const signs = shown.map(([name, figure, , kind]) => h(`span.mark.${kind}`, {}, icon(name), figure));
  if (shown !== all) signs.push(h("span.mark", {}, `+${all.length - MOST_MARKS}`));
  return { signs, words: all.map((mark) => mark[2]) };
}

/** How many letters must fit across a card. A long name of several words gets two lines. */
function widestLine(name) {
  const words = name.split(" ").map((word) => word.length);
  return Math.min(name.length, Math.max(ONE_LINE, name.length / 2, ...words));
}

function hpButton(board, seat, delta, label) {
  const onclick = () => board.hp(seat) && board.enter("change_hp", { seat, delta }, `hp ${seat}`);
  return h("button", { "aria-label": label, "data-repeats": true, onclick }, icon(delta < 0 ? "minus-thick" : "plus-thick"));
}

function comradeCard(board, seat, position) {
  const { view, ui } = board;
  const comrade = view.seats[seat];
  const { name } = comrade;
  const { outlook } = board.preview ?? view;
  const damage = outlook.damage[seat];
  const dies = outlook.dying.includes(seat);
  const look = board.characters?.get(comrade.character) ?? comrade;
  const reveals = view.options.turns && view.to_reveal[0] === seat && !view.question;
  const hp = board.hp(seat);
  const { signs, words } = marks(board, comrade);
  const dress = board.dress?.comrade(seat); // A dealt table has signs and controls of its own.
  const label = [
    tr("{name}, position {position}, {hp} HP", { name, position, hp }),
    reveals && tr("reveals now"),
    ...words,
    ...(dress?.words ?? []),
    dies ? tr("would die") : damage > 0 && tr("would take {n}", { n: damage }),
  ].filter(Boolean).join(", ");

  const anyone = ui.event || board.entry.wantsPlayer;
  const picking = anyone || (ui.selected === null && view.question?.options.some((o) => "seat" in o));
  const legal = Boolean(anyone || choiceFor(board, seat));
  const on = {
    reveals: reveals && !picking,
    selected: ui.selected === seat,
    legal,
    ruled_out: picking && !legal,
    winner: view.winners.includes(seat),
    ...dress?.on,
  };
  const control = board.referee
    ? {
        "aria-pressed": String(ui.selected === seat),
        "data-means": `${seat} ${legal ? (view.question?.ask ?? "plays") : ""}`,
        ...draggableComrade(board, seat, () => tapComrade(board, seat)),
      }
    : { onclick: () => lookUp(board, { tab: "cards", about: seat }), ...dress?.control };
  return h(
    ".comrade",
    { key: `seat-${seat}`, "data-seat": seat, on, style: `--at: ${position}; --colour: ${look.colour}` },
    h(
      "button.face",
      { "aria-label": label, ...control },
      board.ui.flat && h("span.far-side", { style: `--letters: ${widestLine(name) + 2}`, "aria-hidden": "true" }, h("span", {}, seat === view.initiative && "★ ", name), " ", h("b", {}, hp)),
      h("span.art", {}, look.photo ? h("img", { src: look.photo, alt: "", draggable: "false" }) : icon(look.icon)),
      h("span.marks", {}, dress?.signs, signs),
      h("span.who", { on: { brief: name.length > ONE_LINE } }, h("b.name", { style: `--letters: ${widestLine(name)}` }, name), h("small", {}, comrade.character !== name && comrade.character)),
      h("span.hp", { on: { unsaved: hp !== board.link.view.hp[seat] && board.link.stalled } }, h("b", {}, hp), h("small", {}, tr("HP"))),
    ),
    damage !== undefined && h("span.harm", { "aria-hidden": "true" }, dies && icon("skull"), damage ? `−${damage}` : "0"),
    board.referee &&
      h(
        ".nudge",
        {},
        hpButton(board, seat, -1, tr("{name}: lose 1 HP", { name })),
        hpButton(board, seat, 1, tr("{name}: gain 1 HP", { name })),
      ),
  );
}

/** The empty position or the Kommissar: somewhere to send the selected comrade. */
function destination(board, kind, position, label, ...content) {
  const { selected, mode } = board.ui;
  const style = `--at: ${position}`;
  if (!board.referee) return h(`.${kind}`, { style }, content);
  const open = selected !== null && (kind === "gap" || mode === "move");
  const onclick = () => open && board.take(selected, position);
  const props = { style, "aria-label": label, "aria-disabled": String(!open), on: { open }, onclick };
  return h(`button.${kind}`, props, content);
}

function occupant(board, position) {
  const seat = board.view.line[position - 1];
  if (seat === undefined) {
    const name = tr("Kommissar");
    return destination(board, "kommissar", position, name, icon("portrait-kommissar"), h("b", {}, name));
  }
  if (seat !== null) return comradeCard(board, seat, position);
  const label = tr("Empty position {position}", { position });
  return destination(board, "gap", position, label, tr("empty"));
}

export function line(board) {
  const { length } = board.view.line;
  const positions = Array.from({ length: length + 1 }, (_, index) => index + 1);
  const over = board.ui.drag?.over;
  const props = {
    "aria-label": tr("Front line"),
    style: `--positions: ${length}`,
    on: { long: length > 7, choosing: board.ui.selected !== null },
  };
  return h(
    "section.line",
    props,
    h("span.front", { "aria-hidden": "true" }, tr("Front")),
    positions.map((position) => {
      const column = { style: `--at: ${position}`, "aria-hidden": "true", on: { over: position === over } };
      return h(".column", column, h("span", {}, position <= length && position));
    }),
    positions.map((position) => occupant(board, position)),
    positions.map((position) => targetSlot(board, position)),
    board.referee && exchangeButtons(board),
    board.dress?.extra,
  );
}
