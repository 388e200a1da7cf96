// Shows each change of the line as it happened. The page is drawn in its final state first, and the game is saved by then.
//
// A move is animated on the real line. An Impact or a death is played on a copy of the line as it was, which covers
// the real one. Any tap or key ends a show at once, and taps.js drops a tap on a control that has moved meanwhile.

/** @import { FallenView, ShowPart, ShowView, TableView } from "views" */

import { stylesheet } from "../frame.js";
import { controlsIn, uncover } from "../taps.js";
import { changeHp, die, haunt, strike } from "./blows.js";
import { Walk } from "./moves.js";
import { playSound, wakeSound } from "./sound.js";
import { Stage } from "./stage.js";

/** No show lasts longer. It is a little under two seconds, to leave time for the frames at either end. */
const LONGEST_MS = 1900;
const LONGEST_MOVE_MS = 900;
/** After the last part, the faces stay for this long. */
const AFTERGLOW_MS = 260;
/** A screen that has missed more steps than this goes straight to the latest. */
const MOST_STEPS = 3;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {TableView & {imagined?: boolean}} Shown An imagined view is a preview, so its blows are not played. */

/** @param {HTMLElement} holder Resolves when the line can be drawn. The pictures follow. */
export function showStyles(holder) {
  const sheets = ["show/show", "show/podium"].map((name) => stylesheet(holder, name));
  stylesheet(holder, "../icons/sprites");
  return Promise.all(sheets);
}

/** @type {(one: unknown[], other: unknown[]) => boolean} */
const same = (one, other) => String(one) === String(other);

/** @param {ShowPart} part */
const isBlow = ({ kind }) => ["strike", "haunt", "death"].includes(kind);

/** @type {(before: Shown, view: Shown) => ShowView[]} The steps that lead from one view to the other. */
function stepsBetween(before, view) {
  if (view.deal && before.deal && !view.imagined) {
    const { log } = view.deal;
    const known = log.findIndex(({ step }) => step === before.deal?.log.at(-1)?.step);
    return known < 0 || log.length - known - 1 > MOST_STEPS ? [] : log.slice(known + 1).map(({ story }) => story.show);
  }
  const isNew = view.head !== before.head || !same(view.line, before.line);
  return view.story && view.story !== before.story && view.redo === null && isNew ? [view.story.show] : [];
}

/** @type {(before: Shown, view: Shown) => ShowPart[]} After an Undo or a missed step, everybody just goes to their place. */
export function partsBetween(before, view) {
  const steps = stepsBetween(before, view);
  const parts = steps.flatMap((step) => step.parts);
  const fits = steps.length > 0 && same(steps[0].line, before.line) && same(parts.at(-1)?.line ?? before.line, view.line);
  if (!fits || (view.imagined && parts.some(isBlow)))
    return same(before.line, view.line) ? [] : [{ kind: "jump", seats: [], line: view.line }];
  // A tap on − or + is drawn before it is saved, so its step has nothing left to show.
  return parts.filter(({ kind, hp = [] }) => kind !== "hp" || !(view.imagined || same(hp, before.hp)));
}

/** @param {Element} element Where it is, in the pixels of its styles. A page that is scaled to its screen sets `--screen-scale`. */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scale = Number(getComputedStyle(element).getPropertyValue("--screen-scale")) || 1;
  return new DOMRect(x / scale, y / scale, width / scale, height / scale);
}

/** @param {Element} line */
const columnsOf = (line) => [...line.querySelectorAll(":scope > .column")].map(boxOf);

/** @param {Element} line */
function portraitIn(line) {
  const art = line.querySelector(".comrade .art");
  return art ? boxOf(art) : undefined;
}

/**
 * A copy of an element that takes no input, and `place`, which lays it where the original was.
 * @param {Element} original
 */
function copyOf(original) {
  const box = boxOf(original);
  const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
  copy.querySelector(".show")?.remove();
  copy.classList.add("copy");
  /** @param {HTMLElement} layer */
  const place = (layer) => {
    const { left, top } = boxOf(layer);
    const pixels = Object.entries({ left: box.left - left, top: box.top - top, width: box.width, height: box.height });
    for (const [side, size] of pixels) copy.style.setProperty(side, `${size}px`);
    return layer.appendChild(copy);
  };
  return { place };
}

export class Show {
  /** @type {Shown | null} */
  #shown = null;
  /** @type {(() => void) | null} Ends what is playing. */
  #stop = null;

  /**
   * @param {HTMLElement} root It holds one line or podium.
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    const early = { capture: true, signal };
    addEventListener("pointerdown", () => this.end(), early);
    addEventListener("click", wakeSound, early);
    addEventListener("keydown", () => (wakeSound(), this.end()), early);
    addEventListener("resize", () => this.end(), early);
    signal.addEventListener("abort", () => this.end());
  }

  /** The element over the line or the podium, in which a show is drawn. */
  get layer() {
    return /** @type {HTMLElement | null} */ (this.root.querySelector(":is(.line, .ending) > .show"));
  }

  /** Go straight to the final state. */
  end() {
    const stop = this.#stop;
    this.#stop = null;
    stop?.();
  }

  /**
   * Keep the line covered until `end` is called, and then call `stop`.
   * @param {"blow" | "replay"} kind
   * @param {() => void} stop
   * @param {ReturnType<typeof controlsIn>} controls Those that the cover shows.
   */
  cover(kind, stop, controls = []) {
    this.end();
    const { layer } = this;
    this.root.dataset.showing = kind;
    this.#stop = () => {
      delete this.root.dataset.showing;
      if (layer) uncover(layer, controls);
      stop();
    };
  }

  /**
   * Call `paint`, which draws this view, and show how it follows from the last one. Resolves if that show plays to its end.
   * @param {Shown | null} view
   * @param {() => void} paint
   * @param {number | null} dropped Whoever a finger has carried to their place.
   */
  async draw(view, paint, dropped = null) {
    const before = this.#shown;
    const line = this.root.querySelector(".line:not(.copy)");
    this.#shown = view;
    if (before === view) return paint();
    const follows = before && view && line && before.id === view.id && !document.hidden;
    const parts = follows ? partsBetween(before, view) : [];
    const changed = !follows || !same(before.line, view.line) || !same(before.hp, view.hp);
    if (changed || parts.length) this.end();
    if (!follows || !parts.length) paint();
    else if (parts.some(isBlow)) await this.#playOnCopy(line, parts, before, view, paint);
    else await this.#playOnLine(line, parts, before, view, paint, dropped);
    if (follows && view.ending && !before.ending) playSound("fanfare");
  }

  /** @type {(line: Element, parts: ShowPart[], before: Shown, view: Shown, paint: () => void, dropped: number | null) => Promise<void>} */
  async #playOnLine(line, parts, before, view, paint, dropped) {
    // Measured before painting, the columns cost no layout.
    let columns = columnsOf(line);
    const origin = boxOf(line);
    const portrait = portraitIn(line);
    paint();
    const { layer } = this;
    if (!layer || !line.isConnected) return;
    if (before.line.length !== view.line.length) columns = columnsOf(line);
    const manner = { still: STILL.matches, silent: Boolean(view.imagined) };
    const stage = new Stage(/** @type {HTMLElement} */ (line), layer, { columns, origin, portrait }, manner);
    perform(new Walk(stage, before.line, view.line, dropped), parts, view.fallen);
    this.#stop = () => stage.stop();
    await stage.play(LONGEST_MOVE_MS * (view.deal ? 1.5 : 1));
    this.end();
  }

  /** @type {(line: Element, parts: ShowPart[], before: Shown, view: Shown, paint: () => void) => Promise<void>} */
  async #playOnCopy(line, parts, before, view, paint) {
    const [columns, portrait] = [columnsOf(line), portraitIn(line)];
    const banner = this.root.querySelector(".banner.danger");
    const [lineCopy, bannerCopy, controls] = [copyOf(line), banner && copyOf(banner), controlsIn(line)];
    paint();
    const { layer } = this;
    if (!layer) return;
    // A banner that offers the next Assault is never covered, because the referee may want it at once.
    if (this.root.querySelector(".banner:is(.quiet, .won):not(.learnt)")) bannerCopy?.place(layer);
    const places = { columns, portrait, origin: boxOf(layer) };
    const stage = new Stage(lineCopy.place(layer), layer, places, { still: STILL.matches, silent: false });
    perform(new Walk(stage, before.line, before.line, null), parts, view.fallen);
    this.cover("blow", () => stage.stop(), controls);
    await stage.play(LONGEST_MS);
    this.end();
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
