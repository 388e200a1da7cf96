// The board's state: the server's view, the taps that wait, and what this screen is looking at.

import { SeatedCharacters } from "./box/seated_characters.js";
import { Entry, RUN_MS } from "./entry.js";
import { foresee } from "./foresight.js";
import { Hold } from "./hold.js";
import { wasLaidFlat } from "./lay_flat.js";
import { Link } from "./link.js";
import { Previews } from "./previews.js";
import { describe } from "./tap_words.js";
import { RecentTargets } from "./target_kinds.js";
import { tr } from "./words.js";

const NOTICE_MS = 7000;
const AT_REST = {
  /** The comrade who was tapped, and what tapping a position then does: move or place. */
  selected: null,
  mode: "move",
  /** `{index, target, laying}` while a target is being edited. */
  editing: null,
  /** The event card whose player is yet to be tapped. */
  event: null,
  /** `{name, …}` of the open dialog. */
  dialog: null,
  /** `{seat, over, mode}` during a drag. */
  drag: null,
};

export class Board {
  ui = { ...AT_REST, notice: null, news: null, flat: wasLaidFlat() };
  entry = new Entry();
  hold = new Hold(this);
  cards = null;
  learnt = [];
  actions = [];
  characters = new SeatedCharacters(() => this.draw(this));
  recentTargets = new RecentTargets();
  /** The comrade who was dropped by hand, and so needs no animation. */
  dropped = null;
  #foreseen = null;
  #followed = false;

  constructor(settings, transport, draw, signal) {
    Object.assign(this, { settings, transport, draw, signal });
    signal.addEventListener("abort", () => this.close());
    this.open(settings.table);
  }

  /** Show a table: the first one, a "what if", or the rematch that a watcher goes on to. */
  open(table) {
    this.link?.close();
    Object.assign(this.ui, AT_REST);
    this.entry.choose(null);
    this.revision = null;
    this.previews = new Previews((action) => this.link.ask(action), () => (this.ui.drag || this.link.waiting.length) && this.#changed());
    this.link = new Link(table, this.transport, {
      changed: () => this.#changed(),
      refused: (text, listed) => {
        this.ui.editing = null;
        this.hold.turnAway(tr("They were made after a tap that was turned away."));
        if (!listed || this.ui.dialog) this.notify(text);
      },
    });
    const address = new URL(location.href);
    // A watcher's or a seat's key fits only the table beside it, and the server reads both from this address.
    if (!address.searchParams.has("watch") && !address.searchParams.has("play")) address.searchParams.set("table", table);
    history.replaceState(history.state, "", address);
  }

  close() {
    this.draw = () => {}; // An answer may still come.
    clearTimeout(this.noticeTimer);
    clearTimeout(this.runTimer);
    this.link.close();
  }

  /** The table with the waiting taps drawn in. It is worked out once for each state of things. */
  get #sight() {
    const { view, waiting, stalled, adrift } = this.link;
    const first = waiting[0]?.part ?? waiting[0];
    const preview = view && first?.type === "move_to" ? this.previews.of(view, first.seat, first.position) : undefined;
    const alone = this.link.taps[0]?.message.seen === view?.revision;
    const known = { preview, stalled, adrift, alone, lines: this.previews.lines };
    const from = [view, waiting.length, waiting.at(-1), ...Object.values(known)];
    if (!this.#foreseen?.from.every((part, index) => part === from[index])) this.#foreseen = { from, ...foresee(view, waiting, known) };
    return this.#foreseen;
  }

  get view() {
    return this.#sight.view;
  }

  get doubts() {
    return this.#sight.doubts;
  }

  /** What the taps that are not saved yet do, whoever's card they belong to. */
  get waiting() {
    return this.#sight.steps.map((command) => command.part ?? command);
  }

  get referee() {
    return this.link.referee;
  }

  /** What the comrade being dragged would cause, if dropped now. */
  get preview() {
    const { drag } = this.ui;
    return drag?.mode === "move" && !this.waiting.length ? this.previews.of(this.view, drag.seat, drag.over) : undefined;
  }

  name(seat) {
    return this.view.seats[seat].name;
  }

  /** HP with the waiting taps counted in, so that a tap shows at once. */
  hp(seat) {
    return this.view.hp[seat];
  }

  set(changes) {
    Object.assign(this.ui, changes);
    this.draw(this);
    this.#followRematch();
  }

  /** A watcher who is reading something goes on once they have closed it. */
  #followRematch() {
    // If a rematch is deleted or replaced, the link's own table knows where to go instead.
    const next = this.#followed && this.link.gone ? this.settings.table : this.link.notes.rematch;
    if (!next || this.ui.dialog || this.signal.aborted) return false;
    this.#followed = next !== this.settings.table;
    this.cards = null;
    this.open(next);
    return true;
  }

  /** Put down whatever was in hand, and perhaps pick up something else. */
  rest(changes = {}) {
    this.entry.endSeries();
    this.set({ ...AT_REST, news: null, ...changes });
  }

  send(type, fields = {}) {
    this.#when(type, fields, () => this.#send({ type, ...fields }));
  }

  #send(command) {
    const ofSaved = command.type === "undo" && !this.waiting.length && !this.doubts.table;
    this.link.send(command, describe(this.view, command), { turn: this.view.to_reveal[0], ...(ofSaved && { undoes: this.view.head }) });
    // An Undo or a Redo may return to a card that awaits its effect.
    if (!this.doubts.table && this.view.by_hand && !this.entry.mode) this.entry.choose("same");
    this.set({ notice: null, news: null });
  }

  #when(type, fields, action) {
    const command = { type, ...fields };
    this.hold.when(describe(this.view, command), action, this.hold.doubtOf(command));
  }

  /** Send a command that ends whatever the referee was doing. */
  finish(type, fields) {
    this.#when(type, fields, () => {
      Object.assign(this.ui, AT_REST);
      this.entry.choose(null);
      this.#send({ type, ...fields });
    });
  }

  /** Send something that a card did. Without a `series` to go on with, it ends as `finish` does. */
  enter(type, fields, series = "") {
    const { type: sent, ...rest } = this.entry.record(this.view, { type, ...fields }, series);
    clearTimeout(this.runTimer);
    if (this.entry.counting && !this.signal.aborted) this.runTimer = setTimeout(() => this.set({}), RUN_MS + 10);
    if (series) this.send(sent, rest);
    else this.finish(sent, rest);
  }

  /** Take a comrade to a position, in the way that the referee chose. */
  take(seat, position, mode = this.ui.mode) {
    const correcting = this.entry.mode === "correction";
    if (mode === "place" || correcting) this.finish("place", { seat, position: Math.min(position, this.view.line.length) });
    else this.enter("move_to", { seat, position });
  }

  /** Ask for something that is no step of the game. Resolves to the answer, or to null with a notice. */
  async request(action, body = {}) {
    if (this.link.waiting.length) return this.notify(tr("Some taps are not saved yet. Wait for them.")) ?? null;
    if (this.asking) return null;
    this.asking = true;
    const answer = await this.link.ask(action, body);
    this.asking = false;
    return answer?.code === 200 ? answer : (this.notify(answer?.notice ?? tr("The server is out of reach.")) ?? null);
  }

  /** Fork, keep or discard, and then show the table that results. */
  async go(action) {
    const answer = await this.request(action);
    if (answer && !this.signal.aborted) this.open(answer.id);
  }

  takeBox({ learnt = [], actions = [] }) {
    Object.assign(this, { learnt, actions });
  }

  notify(notice) {
    clearTimeout(this.noticeTimer);
    if (!this.signal.aborted) this.noticeTimer = setTimeout(() => this.set({ notice: null }), NOTICE_MS);
    this.set({ notice });
  }

  #changed() {
    if (this.#followRematch()) return;
    const { view, ui } = this;
    if (view && ui.selected !== null && !this.link.view.hp[ui.selected]) ui.selected = null;
    if (view && !this.link.waiting.length && !view.targets[ui.editing?.index]) ui.editing = null;
    if (view && !this.link.waiting.length && view.revision !== this.revision) this.#stepped(view);
    const onPaper = view && this.referee && !view.deal;
    if (onPaper && !this.cards) this.#loadCards();
    if (view && !view.knows_cards) this.characters.follow(this.link);
    if (onPaper && this.link.online && !this.link.barred) this.previews.prepare(view);
    this.draw(this);
    this.hold.release();
  }

  #stepped(view) {
    this.revision = view.revision;
    if (!view.options.turns) this.entry.choose(null);
    if (view.by_hand && !this.entry.mode) this.entry.choose("same");
    const inHand = this.ui.drag?.seat ?? this.ui.selected;
    if (inHand !== null) this.previews.fetch(view, inHand);
  }

  async #loadCards() {
    if (this.loading) return;
    this.loading = true;
    const answer = await this.link.ask(this.view.knows_cards ? "deck" : "learnt");
    this.loading = false;
    if (!answer) return;
    this.cards = answer.cards ?? [];
    this.takeBox(answer);
    if (answer.notice) this.notify(answer.notice);
    else this.draw(this);
  }
}
