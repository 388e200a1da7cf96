// The screens say that the tables are safe only if the browser's promise can be relied on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { askToPersist } from "../../companion/pocket/site/offline.js";
import { report, status } from "../../companion/pocket/site/status.js";
import { setGlobals } from "../browser_globals.js";

const CHROME = { vendor: "Google Inc." };
const SAFARI_TAB = { vendor: "Apple Computer, Inc.", standalone: false };
const HOME_SCREEN = { ...SAFARI_TAB, standalone: true };
const GRANTS = { persist: async () => true, estimate() {} };
const REFUSES = { ...GRANTS, persist: async () => false };
const SAFARI_16 = { persist: async () => true };

for (const [situation, browser, storage, said] of [
  ["Chrome grants it", CHROME, GRANTS, "persistent"],
  ["Chrome refuses it", CHROME, REFUSES, "refused"],
  ["plain http has no way to ask", CHROME, undefined, "refused"],
  ["a Safari tab grants it", SAFARI_TAB, GRANTS, "safari"],
  ["a Safari tab refuses it", SAFARI_TAB, REFUSES, "safari"],
  ["a tab of Safari 16 grants it", SAFARI_TAB, SAFARI_16, "safari"],
  ["a home-screen app grants it", HOME_SCREEN, GRANTS, "persistent"],
  ["a home-screen app of Safari 16 grants it", HOME_SCREEN, SAFARI_16, "refused"],
]) {
  test(`persistence is “${said}” when ${situation}`, async () => {
    report({ storage: "unknown" });
    setGlobals({ navigator: { ...browser, storage } });
    await askToPersist();
    assert.equal(status.storage, said);
  });
}
