// Saves the taps that wait in this browser, for a page or an export that has no board to send them.

/** @import { Transport } from "./transport.js" */

import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { tr } from "./words.js";

/**
 * Resolves to the words of the taps that cannot be saved just now.
 * @param {string} table
 * @param {Transport} transport
 * @returns {Promise<string[]>}
 */
function sendTapsOf(table, transport) {
  return new Promise((done) => {
    const changed = () => {
      const stuck = !link.online || link.barred || link.failure;
      if (link.taps.length && link.referee && !stuck) return;
      link.close();
      // The taps of a deleted table wait in case it is brought back, and are missing from nothing.
      done(link.gone ? [] : link.taps.map((tap) => tap.words ?? ""));
    };
    const link = new Link(table, { ...transport, follow: () => () => {} }, { changed, refused() {} });
  });
}

/**
 * Send the waiting taps of one table, or of all. The board lists any that are turned away.
 * @param {Transport} transport
 * @param {string} [only]
 * @returns {Promise<{sent: boolean, unsaved: string[]}>} Whether any waited, and those that still do.
 */
export async function sendWaitingTaps(transport, only) {
  const tables = Outbox.tablesWithTaps().filter((table) => !only || table === only);
  const unsaved = await Promise.all(tables.map((table) => sendTapsOf(table, transport)));
  return { sent: tables.length > 0, unsaved: unsaved.flat() };
}

/** @param {string[]} taps */
export const unsavedWords = (taps) =>
  tr("These taps cannot be saved yet, so History and exports leave them out: {taps}.", { taps: taps.join(", ") });
