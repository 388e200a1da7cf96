// The comrades who are out of the line: a last heal, and going home.

/** @import { Board } from "./types.js" */

import { h } from "./dom.js";
import { field } from "./fields.js";
import { tr } from "./words.js";

/** @param {Board} board */
const theDead = ({ view }) => view.seats.filter(({ hp, left }) => !hp && !left);

/**
 * Some published abilities heal just after Impact. This is offered until the next Assault is laid.
 * @param {Board} board
 */
export function lastHeals(board) {
  const { round, phase, knows_cards: knowsCards } = board.view;
  const roundOfDeath = { assault: round - 1, over: round, reveal: null, impact: null }[phase];
  const rows = theDead(board)
    .filter(({ fell }) => fell === roundOfDeath)
    .map(({ seat, name }) => {
      /** @param {number} hp */
      const button = (hp) =>
        h("button", { "aria-label": tr("{name} heals to {hp} HP", { name, hp }), onclick: () => board.finish("revive", { seat, hp }) }, hp);
      return h("span.amounts", { key: seat }, h("span", {}, tr("{name} heals to", { name })), [1, 2, 3, 4].map(button));
    });
  return board.referee && !knowsCards && rows.length > 0 && h(".tray.heals", {}, rows);
}

/**
 * For the menu. Whoever goes home is no ghost, and is left out of the rematch.
 * @param {Board} board
 */
export function goingHome(board) {
  const buttons = theDead(board).map(({ seat, name }) =>
    h("button", { "aria-label": tr("{name} goes home", { name }), onclick: () => board.finish("leave", { seat }) }, name),
  );
  return buttons.length > 0 && field(tr("Goes home"), buttons);
}
