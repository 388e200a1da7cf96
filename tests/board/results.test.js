// The device's choice of bots, and its record against them.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { chooseOpponents, chosenOpponents } from "../../companion/board/opponents/chosen.js";
import { keepResult, notePlayed, recordAt } from "../../companion/board/opponents/results.js";
import { setGlobals, Storage } from "../browser_globals.js";

const KEY = "frontline_dealt:1:results";

beforeEach(() => setGlobals({ localStorage: new Storage() }));

/** @type {(id: string, revision: number, place: number, level?: "easy" | "hard" | null) => void} */
const show = (id, revision, place, level = "hard") =>
  keepResult({ id, revision, seats: [1, 2, 3, 4, 5] }, { seat: 0, place, won: place === 1, text: "", level });
/** @type {typeof show} */
const finish = (id, ...ending) => (notePlayed(id), show(id, ...ending));

test("a game that was played on another device does not count", () => {
  show("a", 7, 1);
  assert.equal(recordAt("hard").games, 0);
});

test("each game counts once, at its own level", () => {
  for (const revision of [7, 7, 9]) finish("a", revision, 4);
  finish("b", 3, 1);
  finish("c", 3, 2, "easy");
  finish("lesson", 3, 1, null);
  assert.deepEqual(recordAt("hard"), { games: 2, wins: 1, averagePlace: 2.5 });
  assert.deepEqual(recordAt("easy"), { games: 1, wins: 0, averagePlace: 2 });
});

test("a later ending replaces the earlier one, and a tab that is behind cannot bring that back", () => {
  finish("a", 7, 4);
  finish("a", 20, 1);
  finish("a", 7, 4);
  assert.deepEqual(recordAt("hard"), { games: 1, wins: 1, averagePlace: 1 });
});

test("version 1 is read without its damaged entries, and a later version is left alone", () => {
  localStorage.setItem(KEY, '{"version":1,"games":{"a":{"level":"hard","place":3,"of":5,"won":false,"revision":9},"b":null}}');
  assert.deepEqual(recordAt("hard"), { games: 1, wins: 0, averagePlace: 3 });
  localStorage.setItem(KEY, '{"version":2}');
  finish("a", 1, 1);
  assert.equal(localStorage.getItem(KEY), '{"version":2}');
  localStorage.setItem(KEY, "{broken");
  finish("a", 1, 1);
  assert.equal(recordAt("hard").games, 1);
});

test("the level and the number are remembered apart, and nonsense gives four easy bots", () => {
  localStorage.setItem("frontline_dealt:1:opponents", '{"level":"toString","bots":10}');
  assert.deepEqual(chosenOpponents(), { level: "easy", bots: 4 });
  chooseOpponents({ level: "expert" });
  chooseOpponents({ bots: 9 });
  assert.deepEqual(chosenOpponents(), { level: "expert", bots: 9 });
});
