// The page's end of the worker, and the lock that gives the tables to one tab at a time.

/** @import { Question, Reply } from "./worker.js" */

import { HOME } from "./edition.js";
import { askToPersist, install } from "./offline.js";
import { report, status } from "./status.js";

/** After a reload, the page before may take this long to let go. */
const GRACE_MS = 400;

/** @type {Worker} */
let worker;
let mine = false;
let asked = 0;
let savedBefore = false;
/** @type {Map<number, {question: Question, sent: boolean, done: (reply: Reply) => void}>} */
const open = new Map();
/** @type {Set<() => void>} Called whenever this tab can answer again. */
export const resumed = new Set();
let inLine = new AbortController();

/** Whether a question would be answered now. */
export const isAnswering = () => status.engine === "failed" || (mine && status.engine === "ready");

function flush() {
  if (!isAnswering()) return;
  for (const [id, each] of open) {
    if (status.engine === "failed") settle(id, {});
    else if (!each.sent) worker.postMessage({ id, question: each.question });
    each.sent = true;
  }
}

function resume() {
  if (!mine || status.engine !== "ready") return;
  worker.postMessage({});
  flush();
  for (const listener of resumed) listener();
}

/** @type {(id: number, reply: Reply) => void} */
function settle(id, reply) {
  open.get(id)?.done(reply);
  open.delete(id);
  if (reply.changed || reply.unsaved) report({ full: reply.unsaved === "QuotaExceededError" });
  if (reply.changed && !savedBefore) askToPersist();
  savedBefore ||= Boolean(reply.changed);
}

/**
 * The reply is empty if the engine has failed.
 * @param {Question} question
 * @returns {Promise<Reply>}
 */
export function askEngine(question) {
  return new Promise((done) => {
    open.set(++asked, { question, sent: false, done });
    flush();
  });
}

/** @param {string} fault */
function fail(fault) {
  report({ engine: "failed", fault });
  flush();
}

function start() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "worker.js");
  worker.onmessage = ({ data: { id, ready, fault, ...reply } }) => {
    if (fault) return fail(fault);
    if (!ready) return settle(id, reply);
    report({ engine: "ready" });
    resume();
  };
}

/** Hold the tables until this tab closes or another takes them, and then wait for them again. */
async function hold(steal = false) {
  inLine.abort();
  const { signal } = (inLine = new AbortController());
  const timer = setTimeout(() => signal.aborted || report({ elsewhere: true }), GRACE_MS);
  const granted = () => {
    clearTimeout(timer);
    mine = true;
    resume();
    report({ elsewhere: false });
    return new Promise(() => {});
  };
  // Plain http has no locks. Even so no tab overwrites another, since each save checks for that.
  if (!navigator.locks) return granted();
  try {
    await navigator.locks.request(HOME, steal ? { steal } : { signal }, granted);
  } catch (error) {
    if (signal.aborted) return;
    if (/** @type {Error} */ (error).name !== "AbortError") return granted();
    mine = false;
    report({ elsewhere: true });
    hold();
  }
}

/** Take the tables from the tab that has them. */
export function takeOver() {
  if (status.elsewhere) hold(true);
}

hold();
askToPersist();
install()
  .then(start)
  .catch((error) => fail(String(error)));
