// The board's transport to the engine in this browser.

/** @import { Answer, Transport } from "../../board/transport.js" */

import { address } from "./edition.js";
import { askEngine, isAnswering, resumed } from "./engine.js";
import { kept, KEPT } from "./storage.js";

const PING_MS = 5000;
const RETRY_SECONDS = 2;
/** A hidden page has no frames to wait for. */
const FRAME_MS = 30;

/** @type {Set<(answer?: Answer) => void>} Each looks at its table again. */
const following = new Set();
resumed.add(() => following.forEach((look) => look()));
/** @type {Map<string, boolean>} Whether the site has pictures of a table's cards. */
const pictured = new Map();
/** @type {Record<string, Promise<Record<string, string>>>} */
const catalogues = {};

/** @type {(text: string) => Answer} */
const read = (text) => ({ ...JSON.parse(text.slice(3)), code: Number(text.slice(0, 3)) });

/** @param {string} language */
function words(language) {
  return (catalogues[language] ??= fetch(address(`words/${language}.json`))
    .then((response) => response.json())
    .catch(() => (delete catalogues[language], {})));
}

/** @type {(unsaved: string | undefined, language: string) => Promise<Answer>} */
async function failure(unsaved, language) {
  const messages = await words(language);
  const tr = (/** @type {string} */ text) => messages[text] ?? text;
  const failed = (/** @type {string} */ notice, code = 503) => ({ status: "failed", notice, code });
  if (!unsaved) return failed(tr("The app ran into a fault. Reload it: what was saved is safe."));
  if (unsaved === "QuotaExceededError")
    return failed(tr("Not saved: this browser's storage is full. Export your games, and free some space on this device."), 507);
  if (unsaved === "VersionError") return failed(tr("Not saved: a newer version of the app has the games. Reload it."));
  return failed(tr("Not saved: this browser's storage does not answer. Reload the app: what was saved is safe."));
}

/** @type {(table: string, action: string, language: string) => Promise<Answer | null>} */
async function keptAnswer(table, action, language) {
  const found = await kept(action);
  if (found?.table !== table || found.language !== language || found.version !== address("")) return null;
  const answer = read(found.text);
  // The line may have become shorter since its moves were worked out.
  if (action === "lines" && (await keptAnswer(table, "", language))?.view.line.length !== answer.length) return null;
  return answer;
}

function nextFrame() {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done, 1));
    setTimeout(done, FRAME_MS);
  });
}

/** The id of the table that was opened last, if it is still there. */
export async function lastTable() {
  return (await kept(""))?.table ?? null;
}

/**
 * @param {string} language
 * @returns {Transport}
 */
export function pocketTransport(language) {
  /** @type {(table: string, action: string, body?: object) => Promise<Answer>} */
  async function fromEngine(table, action, body) {
    // The board draws a tap at once. An answer that beat that frame would delay it by a second drawing.
    const drawn = action === "commands" && following.size > 0 && nextFrame();
    const { text, changed, unsaved } = await askEngine({
      table,
      action,
      language,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
    const answer = text ? read(text) : await failure(unsaved, language);
    await drawn;
    if (changed || action === "pace") setTimeout(() => following.forEach((look) => look({ ...answer, language })));
    return answer;
  }

  return {
    async ask(table, action, body) {
      const early = table && !body && !isAnswering() && KEPT.includes(action) && (await keptAnswer(table, action, language));
      const answer = early || (await fromEngine(table, action, body));
      if ("pictures" in answer && !action) pictured.set(table, answer.pictures);
      return answer;
    },

    follow(table, follower) {
      let timer = 0;
      /** A dealt table takes its own steps for as long as it is followed. Each brings a new look. */
      const advance = async () => {
        const { wait, code } = await fromEngine(table, "advance", {});
        const seconds = code >= 500 ? RETRY_SECONDS : wait;
        clearTimeout(timer);
        if (seconds && following.has(look)) timer = setTimeout(advance, seconds * 1000);
      };
      /** @param {Answer} [known] */
      const look = async (known) => {
        const whole = known?.view?.id === table && known.language === language && (known.notes || !known.view.deal);
        const { view, notes } = whole ? known : await fromEngine(table, "");
        if (!following.has(look)) return;
        if (view) follower.view({ ...view, notes });
        else follower.ended();
        if (view?.deal && !view.winners.length) advance();
      };
      const ping = setInterval(follower.alive, PING_MS);
      following.add(look);
      if (isAnswering()) look();
      return () => {
        following.delete(look);
        clearInterval(ping);
        clearTimeout(timer);
      };
    },

    words: () => words(language),
    // screens/files.js asks the engine for a download under /api/.
    exportAddress: (table) => `/api/tables/${encodeURIComponent(table)}/export`,
    boxAddress: () => "/api/box/export",
    cardAddress: (table, code) => (pictured.get(table) ? address(`cards/${language}/${encodeURIComponent(code)}.webp`) : null),
  };
}
