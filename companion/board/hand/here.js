// Which of the people play on the referee's screen. The others use their phones.

/** @import { Board, Deal } from "./types.js" */

const keyOf = (/** @type {string} */ table) => `frontline_here:1:${table}`;

/** @type {(board: Board) => boolean} Whether other devices can reach this table at all. */
export const hasPhones = (board) => board.settings.host.menu.includes("room");

export class Here {
  /** @type {number[] | null} Null until the referee has said. */
  chosen = null;
  #board;
  #key;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#key = keyOf(board.view.id);
    try {
      const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      if (Array.isArray(kept)) this.chosen = kept;
    } catch {
      // With storage off, the referee is asked again.
    }
  }

  /** @param {Deal} deal */
  seats({ people, alone }) {
    const { link } = this.#board;
    if (link.seat !== null) return [link.seat];
    if (!link.referee) return [];
    const chosen = hasPhones(this.#board) ? (this.chosen ?? (alone ? people : [])) : people;
    return people.filter((seat) => chosen.includes(seat));
  }

  /** @param {number[]} seats */
  choose(seats) {
    this.chosen = seats;
    try {
      localStorage.setItem(this.#key, JSON.stringify(seats));
    } catch {
      // It holds until the page is loaded again.
    }
  }
}
