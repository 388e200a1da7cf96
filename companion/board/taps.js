// A tap counts only on a control that the referee could have seen there.
//
// Fingers bounce, and come one tap too many. So the guard remembers what the screen showed in the
// last moments, and drops a tap whose control has only just taken that place. A control is known by
// its `data-means`, or else by its name. One with `data-repeats` may be tapped at any speed.

/** Less than anyone needs to see a change and aim at it, and more than a bounce takes. */
const SEEN_MS = 400;
/** Two taps this close are a finger that has not moved. */
const FINGER_PX = 32;
const CONTROLS = "button, a, dialog";

/**
 * @typedef {object} Sight What the screen showed.
 * @property {number} until
 * @property {Element} layer The open dialog, or the root.
 * @property {{meaning: string, box: DOMRect}[]} controls
 */

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} time
 * @property {string} meaning
 * @property {boolean} counts
 */

/** @param {Element} control */
export function meaningOf(control) {
  if (control.matches("dialog")) return "dialog";
  return control.getAttribute("data-means") ?? control.getAttribute("aria-label") ?? control.textContent ?? "";
}

/** @type {(layer: Element) => Sight["controls"]} */
export const controlsIn = (layer) =>
  [...layer.querySelectorAll("button, a")].map((control) => ({ meaning: meaningOf(control), box: control.getBoundingClientRect() }));

/**
 * Tell the guard that, until now, a picture of these controls has covered this element.
 * @type {(covered: Element, controls: Sight["controls"]) => void}
 */
export function uncover(covered, controls) {
  const detail = [...controls, { meaning: "covered", box: covered.getBoundingClientRect() }];
  covered.dispatchEvent(new CustomEvent("uncovered", { detail, bubbles: true }));
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/**
 * Guard the taps inside `root`. Call the result just before each redraw.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {() => void}
 */
export function guardTaps(root, signal) {
  /** @type {Sight[]} */
  let sights = [];
  /** @type {Tap | null} */
  let last = null;
  let painted = true;
  const topLayer = () => root.querySelector("dialog[open]") ?? root;

  /** @type {(control: Element, event: PointerEvent) => boolean} */
  const couldBeSeen = (control, { clientX: x, clientY: y, timeStamp }) => {
    const meaning = meaningOf(control);
    const earlier = last && timeStamp - last.time < SEEN_MS ? last : null;
    if (earlier?.meaning === meaning) return earlier.counts && control.hasAttribute("data-repeats");
    const unmoved = earlier !== null && Math.hypot(x - earlier.x, y - earlier.y) < FINGER_PX;
    return sights.every(({ until, layer, controls }) => {
      if (timeStamp - until >= SEEN_MS) return true;
      const there = controls.find(({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom);
      // Where there was nothing to aim at, only a finger that stayed can have come by mistake.
      return there && layer === topLayer() ? there.meaning === meaning : !unmoved;
    });
  };

  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const first = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });

  first("pointerdown", (event) => {
    const control = controlOf(event);
    const counts = control !== null && couldBeSeen(control, event);
    const meaning = control ? meaningOf(control) : "";
    last = { x: event.clientX, y: event.clientY, time: event.timeStamp, meaning, counts };
    if (!counts) event.stopPropagation();
  });
  first("pointerup", ({ clientX: x, clientY: y, timeStamp: time }) => (last &&= { ...last, x, y, time }));
  first("click", (event) => {
    const control = controlOf(event);
    // A keyboard or a screen reader names its control, and needs no guard.
    if (!control || !event.detail || !last || event.timeStamp - last.time >= SEEN_MS) return;
    if (last.counts && last.meaning === meaningOf(control)) return;
    event.stopPropagation();
    event.preventDefault();
  });
  first("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !controlOf(event)?.hasAttribute("data-repeats")) event.preventDefault();
  });
  /** @param {Sight["controls"]} controls */
  const note = (controls) => {
    const until = performance.now();
    sights = [...sights.filter((sight) => until - sight.until < 2 * SEEN_MS), { until, layer: topLayer(), controls }];
  };
  root.addEventListener("uncovered", (event) => topLayer() === root && note(/** @type {CustomEvent} */ (event).detail), { signal });
  first("scroll", () => (sights = sights.map((sight) => ({ ...sight, controls: [] }))));

  return () => {
    if (!painted) return; // Nobody saw this state, and measuring it would cost a layout.
    painted = false;
    requestAnimationFrame(() => (painted = true));
    note(controlsIn(topLayer()));
  };
}
