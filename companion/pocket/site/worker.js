// The engine. It takes one request at a time, and answers only when what that changed is stored.

/** @import { Kept } from "./storage.js" */

import { address } from "./edition.js";
import { Mirror, Overtaken, readStored } from "./mirror.js";
import { startPython } from "./python.js";
import { disconnect, kept, KEPT } from "./storage.js";

/** @typedef {{table: string, action: string, language: string, body?: string | Blob}} Question */
/**
 * `text` is a status of three digits and then JSON. `unsaved` is the name of the storage's error.
 * @typedef {{text?: string, changed?: boolean, unsaved?: string}} Reply
 */

const VERSION = address("");
const PURGE_MS = 10_000;

/** @type {any} companion/pocket/worker.py */
let python;
/** @type {(bytes: Uint8Array) => any} */
let toPython;
/** @type {Mirror} */
let mirror;
/** @type {Kept | null} The table that was opened last. */
let last = null;
/** The memory is not what is stored, so nothing may be answered from it. */
let astray = false;

async function load(stored = readStored()) {
  astray = true;
  const files = await stored;
  python.reopen();
  mirror.load(files);
  last = (await kept("")) ?? null;
  astray = false;
}

/** @type {(question: Pick<Question, "table" | "action">) => string} */
const pathOf = ({ table, action }) => `/api${table && `/tables/${encodeURIComponent(table)}`}${action && `/${action}`}`;

/** @param {Question} question */
async function askPython(question) {
  const { body, language } = question;
  const path = pathOf(question);
  if (body === undefined) return python.answer(path, language);
  const bytes =
    typeof body === "string"
      ? new TextEncoder().encode(body)
      : new Uint8Array(await body.slice(0, python.most_bytes(path) + 1).arrayBuffer());
  const view = toPython(bytes);
  try {
    return python.answer(path, language, view);
  } finally {
    view.destroy();
  }
}

/** Store what has changed, together with the last table as it now stands. */
async function save() {
  const text = last && python.answer(pathOf({ table: last.table, action: "" }), last.language);
  last = last && text.startsWith("200") ? { ...last, version: VERSION, text } : null;
  await mirror.save("", last);
}

/** @type {(question: Question, text: string) => Promise<void>} */
async function keep({ table, action, language, body }, text) {
  if (!table || body !== undefined || !KEPT.includes(action) || !text.startsWith("200")) return;
  const answer = { version: VERSION, table, language, text };
  if (!action) last = answer;
  await mirror.save(action, answer).catch(() => {}); // It only makes the next start quicker.
}

/** @type {(question: Question, reply: (reply: Reply) => void) => Promise<void>} */
async function handle(question, reply) {
  if (astray) await load();
  const text = await askPython(question);
  const { changed } = mirror;
  try {
    if (changed) await save();
  } catch (error) {
    astray = true;
    if (error instanceof Overtaken) return handle(question, reply);
    throw error;
  }
  reply({ text, changed });
  await keep(question, text);
}

async function purge() {
  if (astray) return;
  python.purge();
  if (mirror.changed) await save().catch(() => (astray = true));
}

async function start() {
  const stored = readStored();
  const [pyodide] = await Promise.all([startPython(), stored]);
  python = pyodide.pyimport("companion.pocket.worker");
  toPython = pyodide.toPy;
  mirror = new Mirror(pyodide.FS);
  await load(stored);
  postMessage({ ready: true });
  setTimeout(() => enqueue(purge), PURGE_MS);
}

/** @param {unknown} error */
const fail = (error) => postMessage({ fault: String(error) });

let queue = start().catch(fail);

/** @param {() => Promise<unknown>} job */
function enqueue(job) {
  queue = queue.then(async () => void (python && (await job()))).catch(fail);
}

onmessage = ({ data: { id, question } }) =>
  enqueue(async () => {
    // No question means that this tab has just been given the tables.
    if (!question) return (astray ||= !(await mirror.isCurrent().catch(() => false)));
    try {
      await handle(question, (reply) => postMessage({ id, ...reply }));
    } catch (error) {
      if (!astray && !(error instanceof DOMException)) throw error;
      disconnect();
      postMessage({ id, unsaved: /** @type {Error} */ (error).name });
    }
  });
