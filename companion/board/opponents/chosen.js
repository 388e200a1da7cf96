// The level and the number of bots that this device plays against.

import { recall, remember } from "../kept.js";
import { tr } from "../words.js";

/** @typedef {{level: string, bots: number}} Opponents */

export const BOT_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @returns {Record<string, string>} The weakest first. */
export const levelNames = () => ({ easy: tr("Easy bots"), hard: tr("Hard bots"), expert: tr("Expert bots") });

/** @returns {Opponents} */
export function chosenOpponents() {
  const { level, bots } = recall("opponents") ?? {};
  return { level: Object.keys(levelNames()).includes(level) ? level : "easy", bots: BOT_COUNTS.includes(bots) ? bots : 4 };
}

/** @param {Partial<Opponents>} change */
export function chooseOpponents(change) {
  remember("opponents", { ...chosenOpponents(), ...change });
}
