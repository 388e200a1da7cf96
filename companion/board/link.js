// One screen's connection to one game. Commands go out one at a time and in order, and views come back.
//
// The referee's taps are stored, wait through an outage and are applied once. A dealt game's commands
// share their queue, but each is tried only once.

/** @import { Notes, Shown, TableView, Verdict } from "views" */
/** @import { Answer, Transport } from "./transport.js" */
/** @import { Command } from "./types.js" */

import { Outbox, randomId } from "./outbox.js";
import { tr } from "./words.js";

/** @typedef {{command: () => Command, saved: () => unknown, done: (answer: Answer | null) => void}} Attempt */
/** @typedef {{key: string, message: Record<string, any>, words?: string, reason?: string, offered?: boolean, once?: Attempt}} Tap */

const RETRY_MS = 1000;
/** Stands for the admission of a device that has none. */
const REVOKED = "revoked";
/** An answer that takes longer than this is no longer worth holding the next tap for. */
const LATE_MS = 2000;
const SILENCE_MS = 12000; // The server pings every 5 s.

/** @type {(command: Command, view: TableView) => boolean} Whether the command took the last HP of a comrade. */
function killed(command, view) {
  const { type, seat, seats = [seat] } = command.part ?? command;
  return (type === "change_hp" || type === "hurt") && seats.some((/** @type {number} */ each) => !view.hp[each]);
}

export class Link {
  /** @type {TableView | null} */
  view = null;
  /** The view came while taps waited, and may or may not include the first of them. */
  adrift = false;
  /** @type {Notes} */
  notes = {};
  /** The latest request got an answer. */
  online = true;
  /** @type {string | null} Why the first waiting tap cannot be saved. */
  failure = null;
  /** How many taps this screen has made. */
  sent = 0;

  /** @type {{state: "lost" | "connecting" | "closed"} | {state: "following", heard: number}} */
  #stream = { state: "lost" };
  /**
   * The queue is "overdue" while it sends a tap that is late or has failed before, and "blocked" until it tries that tap again.
   * @type {"idle" | "sending" | "overdue" | "blocked"}
   */
  #queue = "idle";
  /** @type {{state: "open" | "gone" | "unreadable", notice?: string | null}} A game is "gone" if it is deleted, or not for this viewer. */
  #access = { state: "open" };
  /** @type {Pick<Shown, "referee" | "seat"> & {admission: string | null}} */
  #viewer = { referee: false, seat: null, admission: null };
  /** @type {TableView | null} The newest view. It is not shown while taps wait. */
  #latest = null;
  #device = randomId();
  #unfollow = () => {};
  #retryTimer = setInterval(() => this.wake(), RETRY_MS);
  #lateTimer = 0;

  /**
   * @param {string} table
   * @param {Transport} transport
   * @param {{changed: () => void, refused: (notice: string | null, listed: boolean) => void}} listener
   */
  constructor(table, transport, listener) {
    this.table = table;
    this.transport = transport;
    this.listener = listener;
    this.outbox = new Outbox(table);
    this.wake();
  }

  close() {
    this.#stream = { state: "closed" };
    clearInterval(this.#retryTimer);
    clearTimeout(this.#lateTimer);
    this.#unfollow();
  }

  get referee() {
    return this.#viewer.referee;
  }

  /** The seat that this device's key plays. */
  get seat() {
    return this.#viewer.seat;
  }

  get revoked() {
    return this.#viewer.admission === REVOKED;
  }

  /** Why this game cannot be shown to this device, or null. */
  get barred() {
    return this.#access.notice ?? null;
  }

  get gone() {
    return this.#access.state === "gone";
  }

  get exportAddress() {
    return this.transport.exportAddress(this.table);
  }

  /** @returns {Tap[]} The taps that wait until they are saved. */
  get taps() {
    return this.outbox.taps.filter((tap) => !tap.once);
  }

  /** @returns {Command[]} */
  get waiting() {
    return this.referee ? this.taps.map((tap) => tap.message.command) : [];
  }

  /** Whether taps wait for more than a slow network. */
  get stalled() {
    return this.waiting.length > 0 && (this.#queue === "overdue" || this.#queue === "blocked" || !this.online || Boolean(this.barred));
  }

  /** Whether a command from `sendOnce` is still in the queue. */
  get busy() {
    return this.outbox.taps.some((tap) => tap.once);
  }

  /** @type {(action: string, body?: object) => Promise<Answer | null>} */
  ask(action, body) {
    return this.transport.ask(this.table, action, body);
  }

  /**
   * Queue a tap that is kept until it is saved. `words` describe it meanwhile, and `more` goes into its envelope.
   * @type {(command: Command, words: string, more?: object) => void}
   */
  send(command, words, more = {}) {
    const { admission } = this.#viewer;
    this.sent += 1;
    this.outbox.add({ id: randomId(), device: this.#device, seen: this.view?.revision, admission, command, ...more }, words);
    this.#flush();
  }

  /**
   * Queue a command that is never stored or sent again. `command` is called when its turn comes, and the next one
   * waits for `saved`. Resolves to its answer, or to that of an earlier command whose failure dropped it.
   * @type {(command: () => Command, seen: number, saved: () => unknown) => Promise<Answer | null>}
   */
  sendOnce(command, seen, saved) {
    return new Promise((done) => {
      this.outbox.taps.push({ message: { id: randomId(), device: this.#device, seen }, once: { command, saved, done } });
      this.#flush();
    });
  }

  /** Reconnect if need be, and try the waiting taps again. */
  wake() {
    const stream = this.#stream;
    if (stream.state === "lost" || (stream.state === "following" && Date.now() - stream.heard > SILENCE_MS)) this.#connect();
    if (this.outbox.refresh()) this.listener.changed();
    this.#flush();
  }

  get #closed() {
    return this.#stream.state === "closed";
  }

  async #flush() {
    if (this.#queue === "sending" || this.#queue === "overdue") return;
    this.#queue = this.#queue === "blocked" ? "overdue" : "sending";
    while (!this.#closed) {
      const tap = this.outbox.taps.find((each) => each.once || this.referee);
      if (!tap || !(await (tap.once ? this.#attempt(tap, tap.once) : this.#deliver(tap)))) break;
    }
    this.#queue = this.#queue === "overdue" ? "blocked" : "idle";
  }

  /** @type {(tap: Tap, once: Attempt) => Promise<true>} */
  async #attempt(tap, { command, saved }) {
    const answer = await this.ask("commands", { ...tap.message, command: command() });
    if (answer?.view && answer.view.revision !== this.view?.revision) this.#receive(answer.view);
    if (answer?.status === "saved" && !this.#closed) await saved();
    this.#endAttempts(answer, answer?.status === "saved" ? [tap] : this.outbox.taps);
    return true;
  }

  /** @type {(answer: Answer | null, taps: Tap[]) => void} */
  #endAttempts(answer, taps) {
    this.outbox.taps = this.outbox.taps.filter((tap) => !(tap.once && taps.includes(tap)));
    for (const { once } of taps) once?.done(answer);
  }

  /** @type {(tap: Tap) => Promise<boolean>} Resolves to false if the tap has to keep waiting. */
  async #deliver(tap) {
    this.#lateTimer = setTimeout(() => {
      this.#queue = "overdue";
      this.listener.changed();
    }, LATE_MS);
    const answer = await this.ask("commands", tap.message);
    clearTimeout(this.#lateTimer);
    // A missing key or game may be mended, by a new QR code or a backup.
    const settled = answer ? answer.code < 500 && ![403, 404, 429].includes(answer.code) : false;
    this.online = Boolean(answer);
    this.failure = settled ? null : (answer?.notice ?? null);
    if (answer?.code === 403) this.#shutOut();
    if (settled) this.#settle(tap, /** @type {Answer & Verdict} */ (answer));
    else this.#endAttempts(answer, this.outbox.taps);
    if (!this.waiting.length) this.#queue = "sending";
    else if (!settled) this.#queue = "overdue";
    this.listener.changed();
    return settled;
  }

  /** @type {(tap: Tap, verdict: Verdict) => void} */
  #settle(tap, { status, notice, view }) {
    const behind = this.taps.slice(1);
    // A refusal that comes at once is an answer to the tap. Any other would go unnoticed.
    const atOnce = this.#queue === "sending" && !behind.length && tap.message.device === this.#device;
    const listed = status !== "saved" && !(status === "refused" && atOnce);
    if (listed) this.outbox.setAside(tap, notice, status === "revoked");
    else this.outbox.remove(tap);
    // The board lets only Undo follow a tap that it knows to kill, so any other tap was made without knowing of the death.
    const surprise = status === "saved" && behind[0]?.message.command.type !== "undo" && killed(tap.message.command, view);
    for (const next of behind) {
      if (surprise) this.outbox.setAside(next, tr("With another device's HP taps counted, a comrade died before these."), true);
      if (status === "stale") this.outbox.amend(next, { seen: Math.min(next.message.seen, tap.message.seen) });
      if (status === "refused") this.outbox.setAside(next, tr("They were made after a tap that was turned away."), true);
    }
    this.#receive(view, true);
    if (status !== "saved") this.listener.refused(notice, listed);
  }

  /** What waits now, and what is tapped from now on, is never applied unasked. */
  #shutOut() {
    this.#viewer.admission = REVOKED;
    this.#loseStream();
    for (const tap of this.taps) this.outbox.amend(tap, { admission: REVOKED });
  }

  #loseStream() {
    if (this.#stream.state === "following") this.#stream = { state: "lost" };
  }

  /**
   * While taps wait, a streamed view may already include one, which the screen would count twice.
   * @type {(view: TableView | undefined, confirms?: boolean) => void}
   */
  #receive(view, confirms = false) {
    if (view && view.revision >= (this.#latest?.revision ?? -Infinity)) this.#latest = view;
    if (!this.waiting.length) [this.view, this.adrift] = [this.#latest, false];
    else if (view && confirms) [this.view, this.adrift] = [view, false];
    else if (view && !this.view) [this.view, this.adrift] = [view, view.revision !== this.taps[0].message.seen];
  }

  async #connect() {
    this.#stream = { state: "connecting" };
    this.#unfollow();
    const answer = await this.ask("");
    if (this.#closed) return;
    this.#stream = { state: "lost" };
    this.online = Boolean(answer);
    if (answer?.view) {
      const { view, notes, referee, seat = null, admission } = /** @type {Answer & Shown} */ (answer);
      this.#viewer = { referee, seat, admission };
      this.#access = { state: "open" };
      this.notes = notes;
      this.#latest = null; // A restored backup may have a lower revision.
      this.#receive(view);
      this.#follow();
      this.#flush();
    } else if (answer) {
      this.#access = { state: [403, 404].includes(answer.code) ? "gone" : "unreadable", notice: answer.notice };
      if (answer.code === 403) this.#shutOut();
    }
    this.listener.changed();
  }

  #follow() {
    const stream = (this.#stream = { state: "following", heard: Date.now() });
    const alive = () => (stream.heard = Date.now());
    this.#unfollow = this.transport.follow(this.table, {
      alive,
      ended: () => this.#loseStream(),
      view: ({ notes = {}, ...view }) => {
        const [shown, noted] = [this.view, JSON.stringify(this.notes)];
        alive();
        this.notes = notes;
        if (view.revision !== shown?.revision) this.#receive(/** @type {TableView} */ (view));
        if (this.view !== shown || JSON.stringify(notes) !== noted) this.listener.changed();
      },
    });
  }
}
