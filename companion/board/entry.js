// Whose card a gesture belongs to. During the reveals each gesture is the next player's card, unless
// the referee has said otherwise or it goes on from the one before. Without turns it is nobody's.

/** @import { TableView } from "views" */
/** @import { Command } from "./types.js" */

/** @typedef {"same" | "event" | "ability" | "correction"} Mode */

/** Taps on a comrade's HP that follow each other this closely are one card: "Lev loses 3". */
export const RUN_MS = 2500;

export class Entry {
  /**
   * What the referee said that the next gesture is.
   * @type {Mode | null}
   */
  mode = null;
  /**
   * Who plays the event or uses the ability, once they have been tapped.
   * @type {number | null}
   */
  player = null;
  /** @type {{series: string, wide: boolean, mode: Mode, player: number | null, until: number} | null} */
  #run = null;

  get #openRun() {
    return this.#run && performance.now() < this.#run.until ? this.#run : null;
  }

  /** Whether an event or an ability is being entered whose player is yet to be tapped. */
  get wantsPlayer() {
    return (this.mode === "event" || this.mode === "ability") && this.player === null;
  }

  /** Whether another tap on HP could still go on from the last. */
  get counting() {
    return isHp(this.#openRun?.series ?? "");
  }

  /** @param {Mode | null} mode */
  choose(mode) {
    this.mode = mode;
    this.player = this.#run = null;
  }

  /** A panel or a dialog has closed, and its changes are complete. */
  endSeries() {
    this.#run = null;
  }

  /**
   * What a gesture would be entered as. Null is outside any card.
   * @param {TableView} view
   * @param {string} series
   * @returns {Mode | "reveal" | null}
   */
  modeOf(view, series) {
    const run = this.#openRun;
    const choosing = view.question && !view.question.answers;
    if (!view.options.turns) return choosing && !series ? "reveal" : null;
    if (this.mode) return this.mode;
    if (run && (run.series === series || (run.wide && isHp(series)))) return run.mode;
    // A move stands in for the rest of a card that waits for a choice. An event that only waits for an answer happens first.
    if (choosing) return series ? "same" : "reveal";
    return view.phase === "reveal" ? "reveal" : null;
  }

  /**
   * The command that records a gesture.
   * @param {TableView} view
   * @param {Command} part
   * @param {string} series Names the gestures that make one card: `hp 2`, or an open panel. Or empty.
   * @returns {Command}
   */
  record(view, part, series) {
    const mode = this.modeOf(view, series);
    const player = mode === "ability" && !this.mode ? (this.#run?.player ?? null) : this.player;
    // Once the referee has named the card, it may hurt or heal one comrade after another.
    const wide = isHp(series) && (this.mode !== null || (mode !== "reveal" && Boolean(this.#run?.wide)));
    this.choose(null);
    if (series && mode) {
      const until = isHp(series) ? performance.now() + RUN_MS : Infinity;
      this.#run = { series, wide, mode: mode === "correction" || mode === "ability" ? mode : "same", player, until };
    }
    // A bare change of HP is a correction already, and stays one if another device taps first.
    return mode === null || (mode === "correction" && part.type === "change_hp") ? part : { type: "enter", part, card: mode, player };
  }
}

/** @param {string} series */
function isHp(series) {
  return series.startsWith("hp ");
}
