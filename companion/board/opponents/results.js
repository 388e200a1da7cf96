// This device's results against bots. They are stored by game, so that no game can count twice.

/** @import { Placing } from "views" */

import { h } from "../dom.js";
import { recall, remember } from "../kept.js";
import { tr } from "../words.js";

/** @typedef {{level: string | null, place: number, of: number, won: boolean, revision: number}} Result */

const NAME = "results";
const VERSION = 1;
const PLAYED = "played";
const MOST_UNFINISHED = 200;

/** @returns {Record<string, Result> | null} By the game's id. Null if a later release stored them, and they must be left alone. */
function stored() {
  const { version, games } = recall(NAME) ?? {};
  if (version > VERSION) return null;
  return Object.fromEntries(Object.entries(games ?? {}).filter(([, result]) => result?.place >= 1));
}

/** @returns {string[]} */
const played = () => [recall(PLAYED) ?? []].flat();

/** @param {string} id Only a game that was played on this device counts, and not one that it merely shows. */
export function notePlayed(id) {
  if (!played().includes(id)) remember(PLAYED, [...played(), id].slice(-MOST_UNFINISHED));
}

/**
 * A game that ends differently after an Undo counts as it ended last.
 * @param {{id: string, revision: number, seats: unknown[]}} view
 * @param {Placing} placing
 */
export function keepResult({ id, revision, seats }, { level, place, won }) {
  const games = stored();
  const earlier = games?.[id];
  if (!games || !(earlier || (level && played().includes(id)))) return;
  if (earlier && (earlier.revision > revision || (earlier.level === level && earlier.place === place && earlier.won === won))) return;
  remember(NAME, { version: VERSION, games: { ...games, [id]: { level, place, of: seats.length, won, revision } } });
}

/** @param {string} level */
export function recordAt(level) {
  const results = Object.values(stored() ?? {}).filter((result) => result.level === level);
  const places = results.reduce((sum, { place }) => sum + place, 0);
  return { games: results.length, wins: results.filter(({ won }) => won).length, averagePlace: places / results.length };
}

/** @param {string} level */
export function recordFigures(level) {
  const { games, wins, averagePlace } = recordAt(level);
  const average = games ? averagePlace.toLocaleString(document.documentElement.lang || "en", { maximumFractionDigits: 1 }) : "–";
  /** @type {(label: string, figure: unknown) => unknown} */
  const cell = (label, figure) => h("span", {}, h("small", {}, label), " ", h("b", {}, figure), " ");
  return h("span.record-figures", {}, cell(tr("Games"), games), cell(tr("Wins"), wins), cell(tr("Average place"), average));
}
