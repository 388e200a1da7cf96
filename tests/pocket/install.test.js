// The service worker's install, over a connection that fails.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SCRIPT = readFileSync(new URL("../../companion/pocket/site/sw.js", import.meta.url), "utf8");
const ROOT = "https://club.example/pocket/";
const [CODE, PYTHON, PICTURE] = ["app-1/main.js", "app-1/python.bin", "app-1/cards/A01.webp"];
/** Each file's content is its path. */
const files = Object.fromEntries(
  [CODE, PYTHON, PICTURE].map((path) => [path, [createHash("sha256").update(path).digest("hex"), path.length, path.length]]),
);

const FAULTS = {
  "is refused": () => new Response("", { status: 503 }),
  "finds no connection": () => Promise.reject(new TypeError("Failed to fetch")),
  "breaks off": () => new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError("Network error")) })),
  "brings other content": () => new Response("Log in to this Wi-Fi"),
  stalls: (worker, signal) => new Promise((_, failed) => (signal.addEventListener("abort", failed), worker.passTime())),
};

/** sw.js in a context of its own. `fails(path)` gives that request's fault, if it has one. */
function serviceWorker(fails) {
  const [kept, handlers, silences] = [new Map(), {}, new Set()];
  const worker = {
    asked: [],
    progress: [],
    kept: () => [...kept.keys()].map((url) => url.slice(ROOT.length)).sort(),
    passTime: () => [...silences].at(-1)(),
    dispatch: (type, event) => new Promise((waitUntil) => handlers[type]({ ...event, waitUntil, respondWith() {} })),
  };
  const cache = { keys: async () => [...kept.keys()].map((url) => ({ url })), put: async (url, response) => kept.set(url, response) };
  runInNewContext(SCRIPT, {
    ...{ AbortController, Blob, crypto, Response, TextDecoder, URL },
    self: {
      EDITION: { version: "app-1", files },
      registration: { scope: ROOT },
      addEventListener: (type, handler) => (handlers[type] = handler),
    },
    caches: { keys: async () => [], open: async () => cache, match: async (url) => kept.get(url) },
    navigator: { locks: { query: async () => ({}) } },
    BroadcastChannel: class {
      postMessage = ({ done, total }) => worker.progress.push(done / total);
    },
    // The pauses between attempts pass at once, and a long silence only when a test says so.
    setTimeout: (callback, ms) => (ms > 10_000 ? silences.add(callback) : setImmediate(callback), callback),
    clearTimeout: (callback) => silences.delete(callback),
    async fetch(url, { signal }) {
      const path = url.slice(ROOT.length);
      worker.asked.push(path);
      return fails(path)?.(worker, signal) ?? new Response(path);
    },
  });
  return worker;
}

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a download that ${name} is tried again`, async () => {
    let failures = 2;
    const worker = serviceWorker((path) => (path === PYTHON && failures-- > 0 ? fault : null));
    await worker.dispatch("install");
    assert.deepEqual(worker.kept(), [PICTURE, CODE, PYTHON]);
    assert.deepEqual(worker.asked.filter((path) => path !== PYTHON).sort(), [PICTURE, CODE]);
    assert.equal(worker.progress.at(-1), 1);
  });
}

test("a picture that never comes fails no install, and is fetched at a later start", async () => {
  let fault = FAULTS["breaks off"];
  const worker = serviceWorker((path) => (path === PICTURE ? fault : null));
  await worker.dispatch("install");
  assert.deepEqual(worker.kept(), [CODE, PYTHON]);
  fault = null;
  await worker.dispatch("fetch", { request: { url: ROOT + PYTHON, method: "GET" } });
  assert.deepEqual(worker.kept(), [PICTURE, CODE, PYTHON]);
});

test("without some of its code the install fails, and the next one fetches only that", async () => {
  let fault = FAULTS["finds no connection"];
  const worker = serviceWorker((path) => (path === CODE ? fault : null));
  await assert.rejects(worker.dispatch("install"), /main\.js could not be downloaded/);
  [fault, worker.asked] = [null, []];
  await worker.dispatch("install");
  assert.deepEqual(worker.asked, [CODE]);
});
