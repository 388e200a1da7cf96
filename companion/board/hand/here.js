// Which of the people play on the referee's screen. The others use their phones.

/** @import { DealView } from "views" */
/** @import { Board } from "./types.js" */

import { recall, remember } from "../kept.js";

/** @type {(board: Board) => boolean} Whether other devices can reach this table at all. */
export const hasPhones = (board) => board.settings.host.pages.includes("room");

export class Here {
  /** @type {number[] | null} Null until the referee has said. */
  chosen;
  #board;
  #key;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#key = `here:${board.view.id}`;
    this.chosen = recall(this.#key);
  }

  /** @param {DealView} deal */
  seats({ people, alone }) {
    const { link } = this.#board;
    if (link.barred) return [];
    if (link.seat !== null) return [link.seat];
    if (!link.referee) return [];
    const chosen = hasPhones(this.#board) ? (this.chosen ?? (alone ? people : [])) : people;
    return people.filter((seat) => chosen.includes(seat));
  }

  /** @param {number[]} seats */
  choose(seats) {
    this.chosen = seats;
    remember(this.#key, seats);
  }
}
