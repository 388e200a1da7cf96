// Dragging a comrade of a page's line to another position. What comes of it is Python's to say.

import { SLACK_PX } from "../drag.js";

/** A finger that is further than this from every position has left the line. */
const REACH_PX = 60;

/**
 * @param {PointerEvent} down
 * @param {(way: string) => void} drop Gets the two positions, as "2-4".
 */
export function dragToPosition(down, drop) {
  const piece = down.target instanceof Element && down.target.closest("[data-drag]");
  if (!(piece instanceof HTMLElement) || down.button !== 0 || !down.isPrimary) return;
  const positions = [...document.querySelectorAll("[data-position]")].map((element) => ({ element, box: element.getBoundingClientRect() }));
  const ended = new AbortController();
  /** @type {Element | undefined} */
  let over;
  let lifted = false;

  /** @param {PointerEvent} event */
  const move = ({ clientX: x, clientY: y }) => {
    const [right, lower] = [x - down.clientX, y - down.clientY];
    if (!(lifted ||= Math.hypot(right, lower) >= SLACK_PX)) return;
    const away = (/** @type {DOMRect} */ box) =>
      Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
    const [nearest] = positions.filter(({ box }) => away(box) < REACH_PX).sort((a, b) => away(a.box) - away(b.box));
    over = nearest?.element;
    for (const { element } of positions) element.toggleAttribute("data-over", element === over);
    Object.assign(piece.style, { translate: `${right}px ${lower}px`, zIndex: 3 });
  };
  /** @param {PointerEvent} event */
  const end = ({ type }) => {
    ended.abort();
    piece.removeAttribute("style");
    over?.removeAttribute("data-over");
    if (!lifted) return;
    // A mouse ends its drag with a click, which must not count as a tap.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    const position = over?.getAttribute("data-position");
    if (type === "pointerup" && position && position !== piece.dataset.drag) drop(`${piece.dataset.drag}-${position}`);
  };
  for (const [type, listener] of /** @type {const} */ ([
    ["pointermove", move],
    ["pointerup", end],
    ["pointercancel", end],
  ])) {
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: ended.signal });
  }
}

/** @param {Event} event Otherwise Chromium takes a quick drag for a fling, and swallows the tap that follows it. */
export function preventFling(event) {
  if (event.cancelable && event.target instanceof Element && event.target.closest("[data-drag]")) event.preventDefault();
}
