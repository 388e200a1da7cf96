// Whose card a gesture belongs to.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Entry, RUN_MS } from "../../companion/board/entry.js";

const REVEALS = { phase: "reveal", question: null, options: { turns: true } };
const DRAG = [{ type: "move_to", seat: 0, position: 2 }, ""];
const hit = (seat) => [{ type: "change_hp", seat, delta: -1 }, `hp ${seat}`];

let now, entry;
beforeEach(() => {
  [now, entry] = [0, new Entry()];
  performance.now = () => now;
});

/** The card that each gesture is entered as, or null for a bare command. */
const cards = (gestures, view = REVEALS) => gestures.map((gesture) => entry.record(view, ...gesture).card ?? null);

test("each gesture during the reveals is the next player's card", () => {
  assert.deepEqual(cards([DRAG, DRAG, hit(1)]), ["reveal", "reveal", "reveal"]);
});

test("outside the reveals a gesture belongs to no card", () => {
  assert.deepEqual(cards([DRAG, hit(1)], { ...REVEALS, phase: "assault" }), [null, null]);
});

test("quick taps on one comrade's HP are one card, and a later tap is the next", () => {
  assert.deepEqual(cards([hit(1), hit(1), hit(1), hit(2)]), ["reveal", "same", "same", "reveal"]);
  now += RUN_MS;
  assert.deepEqual(cards([hit(2)]), ["reveal"]);
});

test("changes in one panel are one card for as long as it is open", () => {
  const change = [{ type: "lay_target" }, "targets"];
  cards([change]);
  now += 10 * RUN_MS;
  assert.deepEqual(cards([change]), ["same"]);
  entry.endSeries();
  assert.deepEqual(cards([change]), ["reveal"]);
});

test("a card that the referee has named may hurt several comrades", () => {
  entry.choose("same");
  assert.deepEqual(cards([hit(1), hit(3), DRAG]), ["same", "same", "reveal"]);
});

test("an event has its player, and ends with its damage", () => {
  entry.choose("event");
  assert.ok(entry.wantsPlayer);
  entry.player = 4;
  assert.deepEqual(entry.record(REVEALS, ...hit(2)), { type: "enter", part: hit(2)[0], card: "event", player: 4 });
  assert.deepEqual(cards([hit(2), DRAG]), ["same", "reveal"]);
});

test("a correction uses up no reveal", () => {
  entry.choose("correction");
  assert.deepEqual(cards([hit(1), hit(1)]), [null, null]);
  entry.choose("correction");
  assert.deepEqual(cards([[{ type: "equip" }, ""], DRAG]), ["correction", "reveal"]);
});

test("HP lost while a card waits for a choice belongs to that card", () => {
  assert.deepEqual(cards([hit(1)], { ...REVEALS, question: { options: [] } }), ["same"]);
});

test("an event that waits for an answer does not take over the next gesture", () => {
  const question = { options: [], answers: ["R01"] };
  assert.deepEqual(cards([hit(1)], { ...REVEALS, question }), ["reveal"]);
  assert.deepEqual(cards([DRAG], { ...REVEALS, phase: "impact", question }), [null]);
});

test("an ability stays its owner's for a whole run of taps", () => {
  entry.choose("ability");
  entry.player = 3;
  const entered = [hit(3), hit(3), DRAG].map((gesture) => entry.record(REVEALS, ...gesture));
  assert.deepEqual(
    entered.map(({ card, player }) => [card, player]),
    [
      ["ability", 3],
      ["ability", 3],
      ["reveal", null],
    ],
  );
});

test("without turns no gesture is anybody's card, and a drag still ends one that waits", () => {
  const quick = { ...REVEALS, options: { turns: false } };
  assert.deepEqual(cards([DRAG, hit(1), hit(1)], quick), [null, null, null]);
  assert.deepEqual(cards([hit(1), DRAG], { ...quick, question: { options: [] } }), [null, "reveal"]);
});
