// The transport to a laptop: requests, and server-sent events.

/** @import { Follower, Transport } from "./transport.js" */

const PATIENCE_MS = 5000;
/** A browser has six connections to a server for all its tabs, and each open stream holds one. */
const MOST_STREAMS = 4;

/**
 * Follow a table's events while this tab is visible.
 *
 * Each tab tells the others when it opens a stream, and ends its own after `MOST_STREAMS` newer ones.
 * Its follower connects again within a second, so any number of visible tabs can take turns.
 * @param {string} address
 * @param {Follower} follower
 */
export function followEvents(address, follower) {
  const tabs = new BroadcastChannel("frontline-streams");
  /** @type {EventSource | null} */
  let stream = null;
  let newerStreams = 0;

  const stop = () => {
    stream?.close();
    tabs.close();
    document.removeEventListener("visibilitychange", openIfVisible);
  };
  const end = () => {
    stop();
    follower.ended();
  };
  const openIfVisible = () => {
    stream?.close();
    stream = null;
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.addEventListener("ping", follower.alive);
    stream.onmessage = (message) => follower.view(JSON.parse(message.data));
    stream.onerror = end;
    newerStreams = 0;
    tabs.postMessage("opened");
  };

  tabs.onmessage = () => {
    if (stream && ++newerStreams >= MOST_STREAMS) end();
  };
  document.addEventListener("visibilitychange", openIfVisible);
  openIfVisible();
  return stop;
}

/**
 * @param {string} language
 * @returns {Transport}
 */
export function httpTransport(language) {
  /** @type {(table: string, action: string) => string} */
  const address = (table, action) =>
    `/api${table && `/tables/${encodeURIComponent(table)}`}${action && `/${action}`}${action.includes("?") ? "&" : "?"}lang=${language}`;

  return {
    ask(table, action, body, patient) {
      // Unlike `fetch`, this hands over the whole answer in one task, so no frame gets in between.
      const request = new XMLHttpRequest();
      request.responseType = "json";
      const isFile = body instanceof Blob;
      request.timeout = isFile || patient ? 0 : PATIENCE_MS;
      request.open(body ? "POST" : "GET", address(table, action));
      if (body) request.setRequestHeader("Content-Type", isFile ? "application/octet-stream" : "application/json");
      request.send(isFile ? body : body && JSON.stringify(body));
      return new Promise((done) => {
        request.onloadend = () => done(request.response && { ...request.response, code: request.status });
      });
    },

    follow: (table, follower) => followEvents(address(table, "events"), follower),

    async words() {
      if (language === "en") return {};
      const response = await fetch(`/api/words?board&lang=${language}`);
      return response.ok ? response.json() : {};
    },

    exportAddress: (table) => address(table, "export"),
    boxAddress: () => address("", "box/export"),
    cardAddress: (table, code) => address(table, `card?code=${encodeURIComponent(code)}`),
  };
}
