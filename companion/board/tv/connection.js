// Keeps a TV connected with nobody there to help: it tries again after any failure, for ever.

/** @import { TvUpdate } from "views" */

import { followEvents, httpTransport } from "../http.js";
import { tr } from "../words.js";

const RETRY_MS = 1500;
/** The server pings every five seconds. A stream that is silent for this long has been cut. */
const SILENCE_MS = 12000;

/**
 * @typedef {object} Listener
 * @property {() => string[]} shown The tiles on show, which keep their places after a new connection.
 * @property {(update: TvUpdate) => void} update
 * @property {(notice: string) => void} trouble What is on show may be out of date, until the next update.
 */

/** @type {(address: string, listener: Listener) => Promise<void>} Resolves when the stream has ended or gone silent. */
function listen(address, listener) {
  return new Promise((done) => {
    let timer = 0;
    const ended = () => {
      clearTimeout(timer);
      stop();
      done();
    };
    const alive = () => {
      clearTimeout(timer);
      timer = setTimeout(ended, SILENCE_MS);
    };
    /** @param {any} update */
    const view = (update) => {
      alive();
      listener.update(update);
    };
    const stop = followEvents(address, { alive, ended, view });
    alive();
  });
}

/** @type {(language: string, listener: Listener) => Promise<void>} Resolves only when the TV's key has been revoked. */
export async function stayConnected(language, listener) {
  const transport = httpTransport(language);
  const query = () => new URLSearchParams({ shown: listener.shown().join(",") });
  for (;;) {
    // A stream does not say why it was refused, so a plain request goes first.
    const answer = await transport.ask("", `tv?${query()}`);
    if (answer?.code === 403) return;
    if (answer?.code === 200) {
      listener.update(/** @type {any} */ (answer));
      await listen(`/api/tv/events?${query()}&lang=${language}`, listener);
    } else {
      listener.trouble(answer?.notice ?? tr("The server is out of reach. The TV will catch up when it is back."));
    }
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}
