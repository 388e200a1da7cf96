// What the browser remembers.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { recall, remember } from "../../companion/board/kept.js";
import { draftKey } from "../../companion/board/setup/draft.js";
import { setGlobals, Storage } from "../browser_globals.js";

beforeEach(() => setGlobals({ localStorage: new Storage() }));

test("what earlier releases stored is read", () => {
  Object.assign(localStorage, {
    "frontline_dealt:1:speed": '"fast"',
    "frontline_setup:1:rematch": '{"players":3}',
    "frontline-pocket:/:language": "it",
    "frontline-pocket:/:dismissed:storage": "1700000000000",
  });
  const names = ["speed", draftKey(true), draftKey(false), "frontline-pocket:/:language", "frontline-pocket:/:dismissed:storage"];
  assert.deepEqual(names.map(recall), ["fast", { players: 3 }, null, "it", 1700000000000]);
});

test("a value comes back as it was, even a string that looks like JSON", () => {
  for (const value of ["easy", "", "12", "null", '"quoted"', 12, false, null, [0, 2]]) {
    remember("value", value);
    assert.deepEqual(recall("value"), value);
  }
});

test("the theme is stored as the plain word that shell/theme.js reads", () => {
  remember("frontline_theme", "light");
  assert.equal(localStorage.getItem("frontline_theme"), "light");
});

test("with storage off a value is still recalled, until a later one can be stored", () => {
  setGlobals({ localStorage: null });
  assert.equal(recall("flat"), null);
  remember("flat", true);
  assert.equal(recall("flat"), true);
  setGlobals({ localStorage: new Storage() });
  remember("flat", false);
  assert.equal(recall("flat"), false);
});
