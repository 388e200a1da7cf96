// A browser's tabs share six connections to the laptop, so their event streams must never take them all.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { httpTransport } from "../../companion/board/http.js";
import { setGlobals } from "../browser_globals.js";

let streams;
let document;

beforeEach(() => {
  const channels = new Set();
  streams = new Set();
  document = Object.assign(new EventTarget(), { hidden: false });
  class EventSource extends EventTarget {
    constructor() {
      super();
      streams.add(this);
    }
    close = () => streams.delete(this);
  }
  class BroadcastChannel {
    constructor() {
      channels.add(this);
    }
    close = () => channels.delete(this);
    postMessage = () => [...channels].forEach((other) => other !== this && other.onmessage());
  }
  setGlobals({ document, EventSource, BroadcastChannel });
});

function follow() {
  const tab = { views: [], ended: false };
  const follower = { view: (view) => tab.views.push(view), alive() {}, ended: () => (tab.ended = true) };
  tab.stop = httpTransport("en").follow("t", follower);
  return tab;
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

test("a hidden tab has no stream, and follows again as soon as it shows", () => {
  const tab = follow();
  setHidden(true);
  assert.equal(streams.size, 0);
  setHidden(false);
  assert.equal(streams.size, 1);
  [...streams][0].onmessage({ data: '{"revision":3}' });
  assert.deepEqual(tab.views, [{ revision: 3 }]);
});

test("a tab that opens in the background opens no stream", () => {
  setHidden(true);
  follow();
  assert.equal(streams.size, 0);
});

test("a tab that has stopped following stays stopped when it shows", () => {
  follow().stop();
  setHidden(false);
  assert.equal(streams.size, 0);
});

test("of many visible tabs the newest four keep their streams, and the others are told", () => {
  const tabs = Array.from({ length: 7 }, follow);
  assert.deepEqual(
    tabs.map((tab) => tab.ended),
    [true, true, true, false, false, false, false],
  );
  assert.equal(streams.size, 4);
});
