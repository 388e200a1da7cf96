// Stand-ins for the browser's globals, for the tests that run in Node.

/** Newer versions of Node have some of these as getters, which cannot be assigned. */
export function setGlobals(values) {
  for (const [name, value] of Object.entries(values)) Object.defineProperty(globalThis, name, { value, configurable: true });
}

/** A `localStorage`, whose keys are its own properties. */
export class Storage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((done) => setImmediate(done));
