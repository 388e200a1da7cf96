// Taps that the server has not confirmed, kept in the browser so that a reload loses none.
// Each has its own key, so two tabs never overwrite each other. Sending one twice is harmless.

const PREFIX = "frontline_tap:";

export function randomId() {
  // `crypto.randomUUID` is missing on plain http.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A tap is `{key, message, words}`. One that was turned away has its `reason` too, and is `offered`
 * if the referee may yet apply it.
 */
export class Outbox {
  taps = [];
  aside = [];
  /** The keys that reached the storage. If one has gone from there, another tab has dealt with it. */
  #kept = new Set();

  /** The tables that have taps waiting in this browser's storage. */
  static tablesWithTaps() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return [...new Set(keys.map((key) => key.split(":")[1]))].filter((table) => new Outbox(table).taps.length);
    } catch {
      return []; // Storage is off.
    }
  }

  constructor(table) {
    this.prefix = `${PREFIX}${table}:`;
    this.#stored((storage) => {
      for (const key of Object.keys(storage).filter((each) => each.startsWith(this.prefix)).sort()) {
        const { words, reason, offered, ...message } = JSON.parse(storage[key]);
        (reason ? this.aside : this.taps).push({ key, message, words, reason, offered });
        this.#kept.add(key);
      }
    });
    this.clock = Number([...this.#kept].at(-1)?.split(":")[2] ?? 0);
  }

  add(message, words) {
    this.clock = Math.max(this.clock + 1, Date.now());
    const tap = { key: `${this.prefix}${this.clock}:${message.id}`, message, words };
    this.taps.push(tap);
    this.#write(tap);
  }

  /** List a tap that never became a command. */
  note(words, reason) {
    this.add({ id: randomId() }, words);
    this.setAside(this.taps.at(-1), reason);
  }

  amend(tap, changes) {
    Object.assign(tap.message, changes);
    if (!this.#gone(tap)) this.#write(tap);
  }

  remove(tap) {
    this.taps = this.taps.filter((each) => each !== tap);
    this.aside = this.aside.filter((each) => each !== tap);
    this.#kept.delete(tap.key);
    this.#stored((storage) => storage.removeItem(tap.key));
  }

  setAside(tap, reason, offered = false) {
    if (this.#gone(tap)) return this.remove(tap);
    this.taps = this.taps.filter((each) => each !== tap);
    this.aside.push(Object.assign(tap, { reason, offered }));
    this.#write(tap);
  }

  /** Forget what another tab has applied or dismissed. Says whether there was any. */
  refresh() {
    const gone = this.aside.filter((tap) => this.#gone(tap));
    for (const tap of gone) this.remove(tap);
    return gone.length > 0;
  }

  #gone({ key }) {
    return this.#kept.has(key) && this.#stored((storage) => storage.getItem(key) === null);
  }

  #write({ key, message, ...about }) {
    this.#stored((storage) => {
      storage.setItem(key, JSON.stringify({ ...message, ...about }));
      this.#kept.add(key);
    });
  }

  #stored(action) {
    try {
      return action(localStorage);
    } catch {
      // Storage is off or full. Taps still wait in memory, and the board shows that they do.
    }
  }
}
