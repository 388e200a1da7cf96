// Shows each change of the line as it happened. The game is saved by then, and any tap or key ends a show at once.
//
// A move is animated on the real line, which is already in its final state. An Impact or a death is played on a copy
// of the line as it was, and taps.js drops a tap on a control that has moved behind that copy. The referee's board
// is drawn in its final state under the copy. A watcher's screen, and a dealt game's at an Impact or at its end, is
// drawn only after the show, so that it does not give the result away.

/** @import { FallenView, ShowPart } from "views" */
/** @import { Shown } from "./parts.js" */

import { stylesheet } from "../frame.js";
import { controlsIn, uncover } from "../taps.js";
import { changeHp, die, haunt, strike } from "./blows.js";
import { boxOf, columnsOf, copyOf, portraitIn } from "./measure.js";
import { Walk } from "./moves.js";
import { isBlow, partsBetween, same } from "./parts.js";
import { playSound, wakeSound } from "./sound.js";
import { Stage } from "./stage.js";

/** No show lasts longer. With the saving and the frames at either end, a slow tablet is then done in two seconds. */
const LONGEST_MS = 1700;
const LONGEST_MOVE_MS = 900;
/** After the last part, the faces stay for this long. */
const AFTERGLOW_MS = 260;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{line: HTMLElement, parts: ShowPart[], before: Shown, view: Shown, paint: () => void}} Change */

/** @param {HTMLElement} holder Resolves when the line can be drawn. The pictures follow. */
export function showStyles(holder) {
  const sheets = ["show/show", "show/podium"].map((name) => stylesheet(holder, name));
  stylesheet(holder, "../icons/sprites");
  return Promise.all(sheets);
}

export class Show {
  /** @type {Shown | null} */
  #shown = null;
  /** @type {(() => void) | null} Ends what is playing. */
  #stop = null;
  /** @type {{view: Shown, paint: () => void} | null} The latest view of a screen that waits for its show. */
  #waiting = null;

  /**
   * @param {HTMLElement} root It holds one line or podium.
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    const early = { capture: true, signal };
    for (const type of ["pointerdown", "keydown", "resize", "visibilitychange"]) addEventListener(type, () => this.end(), early);
    for (const type of ["click", "keydown"]) addEventListener(type, wakeSound, early);
    signal.addEventListener("abort", () => ((this.#waiting = null), this.end()));
  }

  /** The element over the line or the podium, in which a show is drawn. */
  get layer() {
    return /** @type {HTMLElement | null} */ (this.root.querySelector(":is(.line, .ending) > .show"));
  }

  /** Go straight to the latest state. */
  end() {
    const [stop, waiting] = [this.#stop, this.#waiting];
    [this.#stop, this.#waiting] = [null, null];
    stop?.();
    this.#shown = waiting?.view ?? this.#shown;
    waiting?.paint();
  }

  /**
   * Keep the line covered until `end` is called, and then call `stop`.
   * @param {"blow" | "held" | "replay"} kind
   * @param {() => void} stop
   * @param {ReturnType<typeof controlsIn>} controls Those that the cover shows.
   */
  cover(kind, stop, controls = []) {
    const { layer, root } = this;
    root.dataset.showing = kind;
    this.#stop = () => {
      delete root.dataset.showing;
      if (layer) uncover(layer, controls);
      stop();
    };
  }

  /**
   * Call `paint`, which draws this view, and show how it follows from the last one. Resolves if that show plays to its end.
   * @param {Shown | null} view
   * @param {() => void} paint
   * @param {{dropped?: number | null, referee?: boolean}} screen `dropped` is whoever a finger has carried to their place.
   */
  async draw(view, paint, { dropped = null, referee = false } = {}) {
    if (this.#waiting && this.#waiting.view.id === view?.id) return void (this.#waiting = { view, paint });
    if (this.#waiting) this.end();
    const before = this.#shown;
    this.#shown = view;
    if (before === view) return paint();
    const line = /** @type {HTMLElement | null} */ (this.root.querySelector(".line:not(.copy)"));
    const follows = before && view && line && before.id === view.id && !document.hidden;
    const parts = follows ? partsBetween(before, view) : [];
    if (!follows || parts.length || !same(before.line, view.line) || !same(before.hp, view.hp)) this.end();
    if (!follows || !parts.length) return paint();
    const change = { line, parts, before, view, paint };
    // When a card kills in a dealt game, the screen is drawn first: players must see that card, and may want to act.
    const paintsFirst = view.deal ? !view.ending && !parts.some(({ kind }) => kind === "strike") : referee;
    await (parts.some(isBlow) ? this.#playOnCopy(change, paintsFirst) : this.#playOnLine(change, dropped));
  }

  /** @type {(change: Change, dropped: number | null) => Promise<void>} */
  async #playOnLine({ line, parts, before, view, paint }, dropped) {
    // Measured before painting, these cost no layout.
    const places = { columns: columnsOf(line), origin: boxOf(line), portrait: portraitIn(line) };
    paint();
    const { layer } = this;
    if (!layer || !line.isConnected) return;
    if (before.line.length !== view.line.length) places.columns = columnsOf(line);
    const stage = new Stage(line, layer, places, { still: STILL.matches, silent: Boolean(view.imagined) });
    perform(new Walk(stage, before.line, view.line, dropped), parts, view.fallen);
    this.#stop = () => stage.stop();
    await stage.play(LONGEST_MOVE_MS * (view.deal ? 1.5 : 1));
    this.end();
  }

  /** @type {(change: Change, paintsFirst: boolean) => Promise<void>} */
  async #playOnCopy({ line, parts, before, view, paint }, paintsFirst) {
    const { root } = this;
    const controls = controlsIn(line);
    const [victim] = parts.findLast((part) => isBlow(part) && part.seats.length)?.seats ?? [];
    line.querySelector(`[data-seat="${victim}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const [columns, portrait, banner] = [columnsOf(line), portraitIn(line), root.querySelector(".banner.danger")];
    const [lineCopy, bannerCopy] = [copyOf(line), banner && copyOf(banner)];
    if (paintsFirst) paint();
    else this.#waiting = { view, paint };
    const layer = /** @type {HTMLElement} */ (this.layer);
    // A banner that offers the next Assault is never covered, because the referee may want it at once.
    if (root.querySelector(".banner:is(.quiet, .won):not(.learnt)")) bannerCopy?.place(layer);
    const stage = new Stage(
      lineCopy.place(layer),
      layer,
      { columns, portrait, origin: boxOf(layer) },
      { still: STILL.matches, silent: false },
    );
    perform(new Walk(stage, before.line, before.line, null), parts, view.fallen);
    const rematch = view.ending && root.querySelector(".actions");
    const stop = () => {
      stage.stop();
      if (rematch) uncover(rematch, []);
      if (view.ending) playSound("fanfare");
    };
    this.cover(paintsFirst ? "blow" : "held", stop, controls);
    await stage.play(LONGEST_MS);
    // If a later view has arrived, draw this one first, so that the later one is animated from it.
    const later = this.#waiting?.view === view ? null : this.#waiting;
    if (later) this.#waiting = { view, paint };
    this.end();
    if (later) this.draw(later.view, later.paint);
  }
}

/** @type {(walk: Walk, parts: ShowPart[], fallen: FallenView[]) => void} */
function perform(walk, parts, fallen) {
  for (const part of parts) {
    if (part.kind === "strike") strike(walk, part);
    else if (part.kind === "haunt") haunt(walk, part);
    else if (part.kind === "hp") changeHp(walk, part);
    else if (part.kind === "death") die(walk, part, fallen);
    else walk.stride(part);
  }
  walk.stage.now += AFTERGLOW_MS;
}
