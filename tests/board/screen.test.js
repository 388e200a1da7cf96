// The advice on keeping the screen awake fits the device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setGlobals } from "../browser_globals.js";

setGlobals({ document: {}, isSecureContext: false });
const { awakeAdvice } = await import("../../companion/board/screen.js");

for (const [device, features, advice] of [
  ["an Android tablet", {}, /lengthen the screen lock/],
  ["an iPad", { standalone: false }, /set Auto-Lock to Never/],
  ["an iPad with a wake lock", { standalone: false, wakeLock: {} }, /^none$/],
  ["an iPad's home-screen app", { standalone: true, wakeLock: {} }, /set Auto-Lock to Never/],
]) {
  test(`the advice on ${device}`, () => {
    setGlobals({ navigator: { maxTouchPoints: 5, ...features } });
    assert.match(awakeAdvice() ?? "none", advice);
  });
}
