// Schedules one animation: the movements of a line's cards, the pictures over them, and the sounds.
// Everything is scheduled at the start, and only transforms and opacity are animated, so frames need no script.

import { playSound } from "./sound.js";

/** Drawing a new face takes time, so faces wait until a move has begun to show. */
const FIRST_FRAME_MS = 50;

export class Stage {
  /** The time at which the next part begins, in milliseconds before `play` shortens them. */
  now = 0;
  /** @type {Animation[]} */
  #animations = [];
  /** @type {{time: number, action: () => unknown}[]} */
  #actions = [];
  /** @type {((scale: number) => void)[]} */
  #motions = [];
  /** @type {number[]} */
  #timers = [];
  /** @type {Set<HTMLElement>} */
  #reacting = new Set();

  /**
   * @param {HTMLElement} line
   * @param {HTMLElement} layer Receives the pictures.
   * @param {{columns: DOMRect[], origin: DOMRect, portrait?: DOMRect}} places Of each position, of the layer, and of any one face.
   * @param {{still: boolean, silent: boolean}} manner A still stage shows every picture at once, and moves nothing.
   */
  constructor(line, layer, { columns, origin, portrait }, { still, silent }) {
    const [first, second] = columns;
    this.line = line;
    this.layer = layer;
    this.columns = columns;
    this.origin = origin;
    this.portrait = portrait ?? first;
    this.still = still;
    this.silent = silent;
    this.upright = second.top > first.top + 1;
    layer.classList.toggle("upright", this.upright);
    /** The distance from one position to the next. */
    this.pitch = this.upright ? second.top - first.top : second.left - first.left;
  }

  /** @param {number} seat */
  card(seat) {
    return /** @type {HTMLElement | null} */ (this.line.querySelector(`:scope > [data-seat="${seat}"]`));
  }

  /** @param {number} position The distance along the line to its middle. It may be a fraction, or off the line. */
  along(position) {
    const index = Math.min(Math.max(Math.round(position), 1), this.columns.length);
    const { left, top, width, height } = this.columns[index - 1];
    return (this.upright ? top + height / 2 : left + width / 2) + (position - index) * this.pitch;
  }

  /** @type {(along: number, across?: number) => string} A shift in pixels, as a CSS transform. */
  shift(along, across = 0) {
    return this.upright ? `translate(${across}px, ${along}px)` : `translate(${along}px, ${across}px)`;
  }

  /** The side of a picture that covers one face. */
  get size() {
    return Math.max(Math.min(this.portrait.width, this.portrait.height, 260), 52);
  }

  /**
   * Put an element over a position, level with the faces. It is seen only while `show` says so.
   * @type {(className: string, position: number, size?: number) => HTMLElement}
   */
  put(className, position, size = 1) {
    const { portrait, origin } = this;
    const across = this.upright ? portrait.right + this.size * 0.5 : portrait.top + portrait.height / 2;
    const [x, y] = this.upright ? [across, this.along(position)] : [this.along(position), across];
    const element = this.layer.appendChild(Object.assign(document.createElement("span"), { className }));
    element.style.cssText = `left: ${x - origin.x}px; top: ${y - origin.y}px; --size: ${this.size * size}px`;
    return element;
  }

  /** @type {(name: string, position: number, size?: number) => HTMLElement} A picture from the scene kit. */
  sprite(name, position, size = 1) {
    const element = this.put("sprite", position, size);
    element.dataset.sprite = name;
    return element;
  }

  /** @type {(element: Element | null, frames: Keyframe[], after: number, length: number, more?: KeyframeAnimationOptions) => void} */
  move(element, frames, after, length, more = {}) {
    const start = this.now + after;
    if (!element || this.still) return;
    this.#motions.push((scale) =>
      this.#animations.push(element.animate(frames, { delay: start * scale, duration: length * scale, ...more })),
    );
  }

  /**
   * Let a picture appear through these frames, and then fade unless it `stays`.
   * @type {(element: HTMLElement, frames: Keyframe[], after: number, length: number, stays?: boolean) => void}
   */
  show(element, frames, after, length, stays = false) {
    if (this.still) element.style.opacity = "1";
    const seen = frames.map((frame) => ({ opacity: 1, ...frame }));
    this.move(element, stays ? seen : [...seen, { ...seen.at(-1), offset: 1, opacity: 0 }], after, length, { fill: "forwards" });
  }

  /** @type {(after: number, action: () => unknown) => void} */
  at(after, action) {
    this.#actions.push({ time: this.now + after, action });
  }

  /** @type {(name: string, after?: number) => void} */
  sound(name, after = 0) {
    if (!this.silent) this.at(after, () => playSound(name));
  }

  /** @type {(seat: number, mood: string, after?: number) => void} A face keeps the mood until the end, or the next one. */
  react(seat, mood, after = 0) {
    const card = this.card(seat);
    if (!card) return;
    this.#reacting.add(card);
    if (this.still) card.dataset.reacts = mood;
    else this.at(after + FIRST_FRAME_MS, () => (card.dataset.reacts = mood));
  }

  /** @type {(seat: number, change: (card: HTMLElement) => unknown) => void} Change a comrade's card, but only on a copy of the line. */
  onCopy(seat, change) {
    const card = this.layer.contains(this.line) && this.card(seat);
    if (card && this.still) change(card);
    else if (card) this.at(0, () => change(card));
  }

  /** @type {(text: string, position: number) => void} A sentence across the line, which leaves this position in view. */
  caption(text, position) {
    const words = this.layer.appendChild(Object.assign(document.createElement("p"), { className: "caption", textContent: text }));
    const { top, height } = this.columns[0];
    const below = position <= this.columns.length / 2;
    const y = this.upright ? this.along(position + (below ? 0.6 : -0.6)) : top + height * 0.92;
    words.style.cssText = `top: ${y - this.origin.y}px; translate: -50% ${this.upright && below ? 0 : -100}%`;
    this.show(words, [{ transform: "scale(0.8)", opacity: 0 }, { transform: "none" }], 0, 140, true);
  }

  /**
   * Start everything, quickly enough to end within `longest` milliseconds. Resolves at the end, and never if stopped.
   * @param {number} longest
   */
  play(longest) {
    const scale = Math.min(1, longest / this.now);
    for (const start of this.#motions) start(scale);
    this.#timers = this.#actions.map(({ time, action }) => setTimeout(action, time * scale));
    const clock = new Animation(new KeyframeEffect(this.layer, null, this.now * scale));
    clock.id = "show";
    clock.play();
    this.#animations.push(clock);
    return new Promise((done) => clock.finished.then(done, () => {}));
  }

  stop() {
    this.#timers.forEach(clearTimeout);
    for (const animation of this.#animations) animation.cancel();
    for (const card of this.#reacting) delete card.dataset.reacts;
    this.layer.replaceChildren();
  }
}
