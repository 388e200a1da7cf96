// What the screens should tell the referee about this device.

/**
 * @typedef {object} Status
 * @property {{done: number, total: number} | null} download The first visit's, in bytes.
 * @property {"starting" | "ready" | "failed"} engine
 * @property {string} fault Why it failed, in the browser's words.
 * @property {boolean} elsewhere Another tab has the tables.
 * @property {"unknown" | "persistent" | "refused" | "safari"} storage Safari may clear it after a week unused.
 * @property {boolean} full The latest save found no room.
 * @property {"pending" | "ready" | "unavailable"} offline
 * @property {boolean} update A new version is here, and waits.
 */

/** @type {Status} */
export const status = {
  download: null,
  engine: "starting",
  fault: "",
  elsewhere: false,
  storage: "unknown",
  full: false,
  offline: "pending",
  update: false,
};

/** @type {Set<(status: Status) => void>} */
const listeners = new Set();

/**
 * Calls the listener now and after each change. Returns the way to stop.
 * @param {(status: Status) => void} listener
 */
export function watch(listener) {
  listeners.add(listener);
  listener(status);
  return () => void listeners.delete(listener);
}

/** @param {Partial<Status>} changes */
export function report(changes) {
  if (Object.entries(changes).every(([name, value]) => Reflect.get(status, name) === value)) return;
  Object.assign(status, changes);
  for (const listener of [...listeners]) {
    try {
      listener(status);
    } catch (error) {
      reportError(error); // A screen's fault must not hold up a save's answer.
    }
  }
}
