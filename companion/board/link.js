// The line to the server: taps go out one at a time and in order, and views come back.

import { Outbox, randomId } from "./outbox.js";
import { tr } from "./words.js";

const RETRY_MS = 1000;
/** Stands for the admission of a device that has none. */
const REVOKED = "revoked";
/** An answer that takes longer than this is no longer worth holding the next tap for. */
const LATE_MS = 2000;
const SILENCE_MS = 12000; // The server pings every 5 s.

/** Whether this took the last HP of a comrade. No tap but Undo is made behind one that was known to. */
function killed(command, view) {
  const { type, seat, seats = [seat] } = command.part ?? command;
  return (type === "change_hp" || type === "hurt") && seats.some((each) => !view.hp[each]);
}

export class Link {
  view = null;
  /** What this viewer should know besides: `backup_warning` or `rematch`. */
  notes = {};
  referee = false;
  /** @type {number | null} The seat that this device's key plays. */
  seat = null;
  online = true;
  /** Why the first waiting tap cannot be saved. */
  failure = null;
  /** Why this table cannot be shown to this device. */
  barred = null;
  /** It is barred because it is not there, or not for this viewer. */
  gone = false;
  /** The view came while taps waited, and may or may not include the first of them. */
  adrift = false;
  /** How many taps this screen has made. */
  sent = 0;

  #device = randomId();
  #admission = null;
  #late = false;
  #latest = null;
  #unfollow = null;
  #heard = 0;
  #sending = false;
  #connecting = false;
  #closed = false;

  /** `changed()` is called after every change, and `refused(text, listed)` when a tap is turned away. */
  constructor(table, transport, { changed, refused }) {
    Object.assign(this, { table, transport, changed, refused });
    this.outbox = new Outbox(table);
    this.timer = setInterval(() => this.wake(), RETRY_MS);
    this.wake();
  }

  close() {
    this.#closed = true;
    clearInterval(this.timer);
    this.#unfollow?.();
  }

  get exportAddress() {
    return this.transport.exportAddress(this.table);
  }

  ask(action, body) {
    return this.transport.ask(this.table, action, body);
  }

  get waiting() {
    return this.referee ? this.outbox.commands : [];
  }

  /** Whether taps wait for more than a slow network. */
  get stalled() {
    return this.waiting.length > 0 && (this.#late || !this.online || Boolean(this.barred));
  }

  get revoked() {
    return this.#admission === REVOKED;
  }

  /** `words` say what the tap is, for as long as it is not saved. `more` goes into its envelope. */
  send(command, words, more = {}) {
    this.sent += 1;
    this.outbox.add({ id: randomId(), device: this.#device, seen: this.view.revision, admission: this.#admission, command, ...more }, words);
    this.#flush();
  }

  /** A view that came in answer to a command which did not go through the outbox. */
  take(view) {
    if (view.revision !== this.view.revision) this.#receive(view);
  }

  /** Reconnect if need be, and try the waiting taps again. */
  wake() {
    if (Date.now() - this.#heard > SILENCE_MS) this.#connect();
    if (this.outbox.refresh()) this.changed();
    this.#flush();
  }

  async #flush() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.waiting.length && !this.#closed && (await this.#deliver(this.outbox.taps[0])));
    this.#sending = false;
  }

  async #deliver(tap) {
    const timer = setTimeout(() => {
      this.#late = true;
      if (!this.#closed) this.changed();
    }, LATE_MS);
    const answer = await this.ask("commands", tap.message);
    clearTimeout(timer);
    // No key or no table may be mended, by a new QR code or a backup. Such a tap keeps waiting.
    const settled = answer && answer.code < 500 && ![403, 404, 429].includes(answer.code);
    this.online = Boolean(answer);
    this.failure = settled ? null : (answer?.notice ?? null);
    if (answer?.code === 403) this.#shutOut();
    if (settled) this.#settle(tap, answer);
    this.#late = this.waiting.length > 0 && (this.#late || !settled);
    this.changed();
    return settled;
  }

  #settle(tap, { status, notice, view }) {
    const behind = this.outbox.taps.slice(1);
    // A refusal that comes at once is an answer to the tap. Any other would go unnoticed.
    const atOnce = !this.#late && !behind.length && tap.message.device === this.#device;
    const listed = status !== "saved" && !(status === "refused" && atOnce);
    if (listed) this.outbox.setAside(tap, notice, status === "revoked");
    else this.outbox.remove(tap);
    // The taps behind were aimed at a table with this one in it.
    const surprise = status === "saved" && behind[0]?.message.command.type !== "undo" && killed(tap.message.command, view);
    for (const next of behind) {
      if (surprise) this.outbox.setAside(next, tr("With another device's HP taps counted, a comrade died before these."), true);
      if (status === "stale") this.outbox.amend(next, { seen: Math.min(next.message.seen, tap.message.seen) });
      if (status === "refused") this.outbox.setAside(next, tr("They were made after a tap that was turned away."), true);
    }
    this.#receive(view, true);
    if (status !== "saved") this.refused(notice, listed);
  }

  /** What waits now, and what is tapped from now on, is never applied unasked. */
  #shutOut() {
    this.#admission = REVOKED;
    this.#heard = 0;
    for (const tap of this.outbox.taps) this.outbox.amend(tap, { admission: REVOKED });
  }

  // While taps wait, a streamed view may already include one, which the screen would count twice.
  #receive(view, confirms = false) {
    if (view && !(this.#latest?.revision > view.revision)) this.#latest = view;
    if (!this.waiting.length) [this.view, this.adrift] = [this.#latest, false];
    else if (view && confirms) [this.view, this.adrift] = [view, false];
    else if (view && !this.view) [this.view, this.adrift] = [view, view.revision !== this.outbox.taps[0].message.seen];
  }

  async #connect() {
    if (this.#connecting) return;
    this.#connecting = true;
    this.#unfollow?.();
    const answer = await this.ask("");
    this.#connecting = false;
    if (this.#closed) return;
    this.online = Boolean(answer);
    this.gone = [403, 404].includes(answer?.code);
    if (answer?.view) {
      this.referee = answer.referee;
      this.seat = answer.seat ?? null;
      this.notes = answer.notes;
      this.#admission = answer.admission;
      this.barred = this.#latest = null; // A restored backup may have a lower revision.
      this.#receive(answer.view);
      this.#listen();
      this.#flush();
    } else if (answer) {
      this.barred = answer.notice;
      if (answer.code === 403) this.#shutOut();
    }
    this.changed();
  }

  #listen() {
    const alive = () => (this.#heard = Date.now());
    alive();
    this.#unfollow = this.transport.follow(this.table, {
      alive,
      ended: () => (this.#heard = 0),
      view: ({ notes = {}, ...view }) => {
        const [shown, noted] = [this.view, JSON.stringify(this.notes)];
        alive();
        this.notes = notes;
        if (view.revision !== shown.revision) this.#receive(view);
        if (this.view !== shown || JSON.stringify(notes) !== noted) this.changed();
      },
    });
  }
}
