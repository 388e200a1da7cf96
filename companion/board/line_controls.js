// What the line does on the board of a game with real cards, for its referee or for a watcher.

/** @import { Control, Controls, LaidTarget } from "./line.js" */
/** @import { Board } from "./types.js" */

import { playLearnt } from "./box/tray.js";
import { h, icon } from "./dom.js";
import { draggableComrade } from "./drag.js";
import { line } from "./line.js";
import { lookUp } from "./lookup/main.js";
import { exchangeButtons } from "./selection.js";
import { fallenRow } from "./show/fallen.js";
import { podium } from "./show/podium.js";
import { draggableTarget, lay } from "./target_editor.js";
import { tr } from "./words.js";

/** The answers to the open question that a tap on a comrade can give. */
const comradeAnswers = (/** @type {Board} */ { view, ui }) =>
  (ui.selected === null && view.question?.options.filter((option) => "seat" in option)) || [];

/** @type {(board: Board, seat: number) => void} */
function tapComrade(board, seat) {
  const { view, entry } = board;
  const position = view.line.indexOf(seat) + 1;
  if (!position) return;
  const { selected, event } = board.ui;
  const choice = comradeAnswers(board).find((option) => option.seat === seat);
  if (event?.card) playLearnt(board, event, seat);
  else if (event) board.finish("play", { seat, code: event.code });
  else if (entry.wantsPlayer && entry.mode === "ability" && view.seats[seat].ability) board.finish("use", { seat, gear: 0 });
  else if (entry.wantsPlayer) {
    entry.player = seat;
    board.rest();
  } else if (choice) board.finish("choose", { option: choice.option });
  else if (selected === seat) board.rest();
  else if (selected !== null) board.take(selected, position);
  else {
    board.previews.fetch(view, seat);
    board.rest({ selected: seat });
  }
}

/** @type {(board: Board, seat: number, delta: 1 | -1) => unknown} */
function hpButton(board, seat, delta) {
  const name = board.name(seat);
  const label = delta < 0 ? tr("{name}: lose 1 HP", { name }) : tr("{name}: gain 1 HP", { name });
  const onclick = () => board.view.hp[seat] && board.enter("change_hp", { seat, delta }, `hp ${seat}`);
  return h("button", { "aria-label": label, "data-repeats": true, onclick }, icon(delta < 0 ? "minus-thick" : "plus-thick"));
}

/** @type {(board: Board, seat: number) => ReturnType<Controls["comrade"]>} */
function comrade(board, seat) {
  const { view, ui, link, referee } = board;
  const [anyone, answers] = [Boolean(ui.event || board.entry.wantsPlayer), comradeAnswers(board)];
  const picking = anyone || answers.length > 0;
  const legal = anyone || answers.some((option) => option.seat === seat);
  const reveals = view.options.turns && view.to_reveal[0] === seat && !view.question;
  const selected = ui.selected === seat;
  const means = `${seat} ${legal ? (view.question?.ask ?? "plays") : ""}`;
  return {
    on: { reveals: reveals && !picking, selected, legal, ruled_out: picking && !legal },
    button: referee
      ? { "aria-pressed": String(selected), "data-means": means, ...draggableComrade(board, seat, () => tapComrade(board, seat)) }
      : { onclick: () => lookUp(board, { tab: "cards", about: seat }) },
    look: board.characters.get(view.seats[seat].character),
    reveals,
    unsaved: view.hp[seat] !== link.view?.hp[seat] && link.stalled,
    below: referee && h(".nudge", {}, hpButton(board, seat, -1), hpButton(board, seat, 1)),
  };
}

/** @type {(board: Board, position: number, here: LaidTarget[]) => Control} */
function slot(board, position, here) {
  const { view, ui } = board;
  const choice = view.question?.options.find((option) => here.some(({ index }) => index === option.target));
  const tap = () => {
    if (choice) return board.finish("choose", { option: choice.option });
    if (!here.length) return lay(board, position);
    const next = here[here.findIndex(({ index }) => index === ui.editing?.index) + 1];
    board.rest({ editing: next ? { index: next.index, target: next.target, laying: false, earlier: board.recentTargets.all } : null });
  };
  const editable = board.referee && !view.winners.length;
  return {
    on: { legal: choice, selected: ui.editing?.target.position === position },
    button: editable && { "data-means": `slot ${position} ${Boolean(choice)}`, ...draggableTarget(board, here, tap) },
  };
}

/** @type {(board: Board) => Controls} */
function lineControls(board) {
  const { selected, mode, drag, flat } = board.ui;
  return {
    comrade: (seat) => comrade(board, seat),
    slot: (position, here) => slot(board, position, here),
    destination(position, isGap) {
      const open = selected !== null && (isGap || mode === "move");
      const onclick = () => open && board.take(selected, position);
      return { on: { open }, button: board.referee && { "aria-disabled": String(!open), onclick } };
    },
    outlook: board.preview?.outlook,
    flat,
    choosing: selected !== null,
    over: drag?.over,
    extra: board.referee && exchangeButtons(board),
  };
}

/** @type {(board: Board) => unknown[]} The line with the row of the fallen or, at the end, the podium. */
export function fieldOfPlay(board) {
  const { view, show } = board;
  /** @type {import("./show/fallen.js").Looks} */
  const looks = ({ character }) => board.characters.get(character);
  return [h(".field-of-play", {}, view.ending ? podium(view, show, looks) : line(view, lineControls(board))), fallenRow(view, looks)];
}
