// Set-up keeps all that has been entered, and knows who played the game before.

import assert from "node:assert/strict";
import { test } from "node:test";
import { letAppDeal, moveSeat, nameSeat, newDraft, removeSeat, seatingOf, seatPlayer, take } from "../../companion/board/setup/draft.js";

function rematchOf(...names) {
  const seats = names.map((name, seat) => ({ name, character: seat, title: "", hp: null, player: "person", former_seat: seat }));
  const seating = { seats, deck: null, deck_of: "first", dealt: true, order: null, options: { base_hp: 10 } };
  return newDraft({ seating, most_players: 5 }, "first");
}

const listed = (draft, part) => seatingOf(draft).seats.map((seat) => seat[part]);

test("an earlier player takes a free seat, or else a new one", () => {
  const draft = rematchOf("", "Lev");
  for (const name of ["Noor", "Gio"]) seatPlayer(draft, name);
  assert.deepEqual(listed(draft, "name"), ["Noor", "Lev", "Gio"]);
});

test("a moved seat keeps its former seat and its place in a chosen line", () => {
  const draft = Object.assign(rematchOf("Ada", "Lev", "Gio"), { line: "chosen", front: [2, 0] });
  moveSeat(draft, draft.seats[2], 0);
  assert.deepEqual(listed(draft, "former_seat"), [2, 0, 1]);
  assert.deepEqual(seatingOf(draft).order, [0, 1]);
});

test("somebody who takes a removed player's name is a new player", () => {
  const draft = rematchOf("Ada", "Lev", "Gio");
  removeSeat(draft, draft.seats[0]);
  seatPlayer(draft, "Ada");
  assert.deepEqual(listed(draft, "name"), ["Lev", "Gio", "Ada"]);
  assert.deepEqual(listed(draft, "former_seat"), [1, 2, null]);
});

test("taking somebody's character gives them yours", () => {
  const draft = rematchOf("Ada", "Lev", "Gio");
  take(draft, draft.seats[0], "character", 2);
  assert.deepEqual(listed(draft, "character"), [2, 1, 0]);
});

test("when the app deals, bots take the nameless seats but the first", () => {
  const draft = rematchOf("", "Lev", "");
  letAppDeal(draft, "Standard Issue");
  assert.deepEqual(listed(draft, "player"), ["person", "person", "easy"]);
  draft.dealt = false;
  assert.deepEqual(listed(draft, "player"), ["person", "person", "person"]);
});

test("a seat means a chosen player only until its name is changed", () => {
  const draft = rematchOf("", "");
  seatPlayer(draft, "Anna", "first");
  seatPlayer(draft, "Anna (2)", "second");
  nameSeat(draft.seats[1], "Anna B");
  assert.deepEqual(listed(draft, "player_id"), ["first", null]);
});
