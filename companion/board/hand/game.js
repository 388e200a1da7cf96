// A dealt table as one screen has it: whose hand is open, what is touched, and what goes to the service.

/** @import { HintView, LogEntry, PaceView, PlayView, Previews } from "views" */
/** @import { Command } from "../types.js" */
/** @import { Board, Mine, Touched, DealtView } from "./types.js" */

import { tr } from "../words.js";
import { Here } from "./here.js";
import { recall, remember } from "../kept.js";

/** The service keeps the pace only while some screen says that it is looking. */
const HEARTBEAT_MS = 5000;
const RETRY_MS = 1000;
/** @type {Record<string, Touched["place"]>} Where the card lies that each command is about. */
export const PLACES = { keep: "pack", play: "hand", lay: "hand", discard: "hand", use: "in play" };

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Game {
  /** @type {Mine | null} */
  mine = null;
  /** @type {Touched | null} */
  touched = null;
  /** @type {HintView | null} */
  hint = null;
  /** @type {number | null} Who has uncovered their hand, on a shared screen. */
  holder = null;
  /** @type {LogEntry[]} The steps that the latest change brought. */
  news = [];
  /** @type {number | null} The seat whose stop is lifted once the commands on their way are answered. */
  #sender = null;
  /** @type {Previews | null} */
  #foreseen = null;
  /** @type {DealtView | null} The shared view that `mine` was last asked for. */
  #askedAt = null;
  #asking = false;
  #previewsAt = -1;
  #speedTold = false;
  /** @type {number | undefined} The step after which a selected card last held the countdown. */
  #heldAt;
  /** @type {Promise<any>} The latest request about the pace. */
  #pacing = Promise.resolve();
  #closed = false;
  /** @type {Set<number>} */
  #timers = new Set();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.link = board.link;
    this.here = new Here(board);
    this.#timers.add(setInterval(() => this.beat(), HEARTBEAT_MS));
    this.beat();
  }

  close() {
    this.#closed = true;
    for (const timer of this.#timers) clearTimeout(timer);
  }

  get closed() {
    return this.#closed;
  }

  /** Resolves when it is time to ask again, and never once this screen is closed. */
  #beforeRetry() {
    return new Promise((done) => {
      if (this.#closed) return;
      const timer = setTimeout(() => done(this.#timers.delete(timer)), RETRY_MS);
      this.#timers.add(timer);
    });
  }

  /** A command is on its way, or its outcome is. */
  get busy() {
    return this.link.busy;
  }

  get #shared() {
    return /** @type {DealtView} */ (this.link.view);
  }

  /** A seat's own copy comes with its hand, so that the two always agree. */
  get view() {
    return this.mine?.view ?? this.#shared;
  }

  /** The seats that play on this screen. */
  get seats() {
    return this.here.seats(this.#shared.deal);
  }

  /** Other people can see this screen, so it shows a hand only when its owner asks. */
  get isShared() {
    return this.link.seat === null && this.seats.length > 0 && !this.#shared.deal.alone;
  }

  /** The seat that this screen acts for. A card's choices are public, and need no hand uncovered. */
  get seat() {
    if (!this.isShared) return this.seats[0] ?? null;
    const { duty, waiting } = this.#shared.deal;
    return this.holder ?? (duty === "choose" && this.seats.includes(waiting[0]) ? waiting[0] : null);
  }

  get covered() {
    return this.isShared && this.holder === null;
  }

  get pace() {
    return this.link.notes.pace;
  }

  /** The seconds until people are passed for, or null. */
  get countdown() {
    return this.pace?.countdown ?? null;
  }

  /** No person is waited for, or only until the countdown ends, so the game goes on by itself. */
  get runs() {
    const { waiting, people } = this.view.deal;
    return this.countdown !== null || !waiting.some((seat) => people.includes(seat));
  }

  get mayStop() {
    return this.link.referee || Boolean(this.mine?.can.stop);
  }

  get setsPace() {
    return this.link.referee || Boolean(this.mine?.can.skip);
  }

  /** What can be done with the touched card, the likeliest first. */
  get plays() {
    const { touched, hint, mine } = this;
    if (!touched) return hint ? [hint] : [];
    /** @param {PlayView} play */
    const fits = ({ command, code }) =>
      PLACES[command.type] === touched.place && code === touched.code && (command.gear ?? touched.at) === touched.at;
    const rank = (/** @type {PlayView} */ { command }) => (same(command, hint?.command) ? 0 : command.type === "lay" ? 2 : 1);
    return (mine?.plays ?? []).filter(fits).sort((one, other) => rank(one) - rank(other));
  }

  /** What the first of those would do. */
  get foreseen() {
    return this.hint ? this.hint.foreseen : this.outcome(this.plays[0]);
  }

  /** @param {PlayView} play */
  outcome(play) {
    const { mine } = this;
    if (!mine || this.#foreseen?.revision !== mine.view.revision) return null;
    return this.#foreseen.previews[mine.plays.indexOf(play)] ?? null;
  }

  draw() {
    if (!this.#closed) this.board.set({});
  }

  /** Catch up with the shared view. Call it before each drawing. */
  follow() {
    const othersLook = ["seats", "invitation"].includes(this.board.ui.dialog?.name);
    if (this.holder !== null && (othersLook || !this.seats.includes(this.holder))) this.#closeHand();
    if (this.mine && this.mine.seat !== this.seat) this.#forget();
    if (this.seat !== null && !this.link.barred && this.#askedAt !== this.#shared) this.#askSeat(this.seat);
    if (this.mine && (this.touched || this.mine.duty)) this.#askPreviews(this.mine);
    const { log } = this.view.deal;
    const deciding = this.touched || this.hint || this.holder !== null || (this.mine && this.board.ui.dialog);
    if (deciding && this.countdown !== null && this.#heldAt !== log.at(-1)?.step) this.#holdOnce(log.at(-1)?.step);
    const known = log.findIndex(({ step }) => step === this.news.at(-1)?.step);
    if (known < 0) this.news = log.slice(-1);
    else if (known < log.length - 1) this.news = log.slice(known + 1);
  }

  /** @param {Touched | null} card Touching it again puts it back. */
  touch(card) {
    this.touched = same(card, this.touched) ? null : card;
    this.hint = null;
    this.board.set({ notice: null });
  }

  /** @param {number} seat */
  uncover(seat) {
    this.holder = seat;
    if (this.runs || this.pace?.text) this.setPace({ stop: true });
    this.draw();
  }

  cover() {
    this.#closeHand();
    this.draw();
  }

  /** Resolves to false if the service did not take it. */
  async holdCountdown() {
    return this.countdown === null || !this.mayStop || this.setPace({ stop: true });
  }

  /** @param {number | undefined} step The referee may overrule a hold, so it is not made again until the next step. */
  async #holdOnce(step) {
    this.#heldAt = step;
    if (await this.holdCountdown()) return;
    await this.#beforeRetry();
    this.#heldAt = undefined;
    this.draw();
  }

  /** Hide the open hand, and lift its owner's stop. */
  #closeHand() {
    this.#release(this.#putAway());
  }

  /** Hide the open hand. Returns its owner's seat, or null if no hand was open. */
  #putAway() {
    const { holder } = this;
    this.holder = null;
    if (holder !== null && this.board.ui.dialog?.name === "card") this.board.ui.dialog = null;
    return holder;
  }

  /** @param {number | null} seat Lift this seat's stop, even if the request that made it has not been answered yet. */
  #release(seat) {
    if (seat !== null && this.seats.includes(seat)) this.setPace({ seat, stop: false });
  }

  /** @param {Command} command One of the seat's plays. A second would be aimed at a moment that has passed. */
  send(command) {
    if (!this.busy) this.amend(command);
  }

  /**
   * An Undo or a correction, which waits its turn behind what is on its way. Nothing is kept for later.
   * @param {Command | (() => Command)} command A function builds on what those before it did.
   */
  async amend(command) {
    if (!this.busy) {
      const holder = this.#putAway();
      this.#sender = same(command, { type: "undo" }) ? null : holder;
    }
    const { seat } = this;
    const build = typeof command === "function" ? /** @type {() => Command} */ (command) : () => command;
    const answered = this.link.sendOnce(build, this.view.revision, () => seat !== null && this.#askSeat(seat, true));
    this.board.set({ notice: null });
    const answer = await answered;
    if (this.busy) return;
    if (this.#sender !== null && this.pace?.stopped.includes(this.#sender)) this.#release(this.#sender);
    this.#sender = null;
    if (answer?.status === "saved") this.draw();
    else this.#complain(answer);
  }

  /** @param {{speed?: string, skip?: true, to_end?: true, stop?: boolean, seat?: number}} wish */
  async setPace(wish) {
    const body = { seat: this.seat ?? undefined, ...wish };
    // Requests go one at a time. Otherwise a quick tap on Cover could lift a stop before it is made.
    const answer = await (this.#pacing = this.#pacing.then(() => this.link.ask("pace", body)));
    if (!answer?.pace) {
      this.#complain(answer);
      return false;
    }
    if (wish.speed) remember("speed", wish.speed);
    this.link.notes = { ...this.link.notes, pace: answer.pace };
    this.draw();
    return true;
  }

  /** Say that this screen is still following. A service that has only just met it learns its speed. */
  async beat() {
    const { link } = this;
    if (document.hidden || link.barred || !(link.referee || link.seat !== null) || this.view.winners.length) return;
    const speed = this.setsPace && !(this.#speedTold && this.pace) ? (recall("speed") ?? undefined) : undefined;
    const answer = await link.ask("pace", { seat: this.seat ?? undefined, speed });
    this.#speedTold = Boolean(answer?.pace) && this.setsPace;
  }

  async askHint() {
    this.holdCountdown();
    const { seat } = this;
    const answer = await this.link.ask(`seats/${seat}/hint`);
    const { mine } = this;
    if (answer?.code !== 200) return this.#complain(answer);
    if (mine?.seat !== seat || answer.revision < mine.view.revision) return;
    if (!answer.hint) return this.board.notify(answer.text);
    const { command, code } = (this.hint = answer.hint);
    const place = PLACES[command.type];
    this.touched = place ? { place, code, at: command.gear ?? (place === "pack" ? mine.pack : mine.hand).indexOf(code) } : null;
    this.draw();
  }

  /** @param {{notice?: string | null} | null} answer */
  #complain(answer) {
    if (!this.#closed) this.board.notify(answer?.notice ?? tr("The server is out of reach."));
  }

  #forget() {
    this.mine = this.touched = this.hint = this.#foreseen = this.#askedAt = null;
    this.#previewsAt = -1;
  }

  /**
   * @param {number} seat
   * @param {boolean} [acted] This screen has just changed the table.
   */
  async #askSeat(seat, acted = false) {
    if (this.#asking && !acted) return;
    this.#asking = true;
    this.#askedAt = this.#shared;
    const answer = await this.link.ask(`seats/${seat}`);
    if (answer?.code !== 200) {
      await this.#beforeRetry();
      this.#askedAt = null;
    } else if (seat === this.seat) this.#receive(/** @type {any} */ (answer), acted);
    else this.#askedAt = null;
    this.#asking = false;
    if (!acted) this.draw();
  }

  /**
   * @param {Mine} mine
   * @param {boolean} acted
   */
  #receive(mine, acted) {
    const old = this.mine;
    // Two answers can cross. Only a restored backup takes the shared view back too.
    if (old && mine.view.revision < old.view.revision && old.view.revision <= this.#shared.revision) return;
    // A selected event stays selected while the cards are revealed, and into the last chance.
    const situation = (/** @type {Mine | null} */ one) => one && [one.duty === "last_chance" ? null : one.duty, one.hand, one.pack];
    const changed = acted || !same(situation(old), situation(mine));
    if (changed || (this.touched?.place === "laid" && !mine.laid)) this.touched = null;
    if (changed || !same(old?.view.deal.log.at(-1), mine.view.deal.log.at(-1))) this.hint = null;
    if (mine.view.revision === old?.view.revision) mine.view = old.view;
    this.mine = mine;
    if (old?.duty && !mine.duty) this.#closeHand();
  }

  /** @param {Mine} mine */
  async #askPreviews({ seat, view, plays }) {
    if (this.#previewsAt === view.revision || !plays.length) return;
    this.#previewsAt = view.revision;
    const answer = await this.link.ask(`seats/${seat}/previews`);
    if (seat !== this.mine?.seat) return;
    if (answer?.code !== 200) return void (this.#previewsAt = -1);
    this.#foreseen = /** @type {any} */ (answer);
    if (this.touched) this.draw();
  }
}
