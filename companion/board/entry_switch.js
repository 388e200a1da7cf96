// The buttons that say what the next gesture is, where that is not the next player's card.

/** @import { Board } from "./types.js" */
/** @import { Mode } from "./entry.js" */

import { h, toggle } from "./dom.js";
import { field } from "./fields.js";
import { tr } from "./words.js";

/**
 * @param {Board} board
 * @param {Mode} mode
 * @param {string} label
 * @param {object} [props]
 */
export function modeButton(board, mode, label, props) {
  const on = board.entry.mode === mode;
  const onclick = () => {
    board.entry.choose(on ? null : mode);
    board.set({});
  };
  return toggle(on, onclick, label, props);
}

/**
 * Same card needs a card that has been played. Outside the reveals, every change is a correction already.
 * @param {Board} board
 */
export function entrySwitch(board) {
  const { view, entry } = board;
  const same = (view.player !== null || entry.mode === "same") && modeButton(board, "same", tr("Same card"), { key: "same" });
  const correction =
    (view.phase === "reveal" || view.question || entry.mode === "correction") &&
    modeButton(board, "correction", tr("Correction"), { key: "correction" });
  return (same || correction) && h(".switch", {}, same, correction);
}

/**
 * What the next gesture of a series will be recorded as, in a few words. Null is outside any card.
 * @param {Board} board
 * @param {string} series
 */
export function entryTitle(board, series) {
  const { view, entry } = board;
  const mode = entry.modeOf(view, series);
  if (mode === null) return null;
  if (mode === "correction") return tr("Correction");
  if (mode === "ability") return entry.player === null ? tr("Whose ability?") : tr("{name}'s ability", { name: board.name(entry.player) });
  if (mode === "event") return entry.player === null ? tr("Whose event?") : tr("{name}'s event", { name: board.name(entry.player) });
  const seat = mode === "same" ? view.player : view.to_reveal[0];
  return typeof seat === "number" ? tr("{name}'s card", { name: board.name(seat) }) : tr("Same card");
}

/**
 * A sheet's row that says whose card its changes are, and lets that be changed. Null outside any card.
 * @param {Board} board
 * @param {string} series
 */
export function recordedAs(board, series) {
  const title = entryTitle(board, series);
  return board.view.options.turns && title && field(tr("Recorded as"), h("b.ask", {}, title), entrySwitch(board));
}
