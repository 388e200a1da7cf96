// A tablet in the middle of the table is touched by several people at once. Browsers then send no
// click at all, which is right for most buttons. A tap on − or + must still count.

import { SLACK_PX } from "./drag.js";

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
export function countSharedTaps(root, signal) {
  /** @type {Map<number, {button: HTMLElement | null, x: number, y: number}>} */
  const fingers = new Map();
  let several = false;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });

  listen("pointerdown", ({ pointerId, isPrimary, target, clientX: x, clientY: y }) => {
    if (isPrimary) fingers.clear();
    fingers.set(pointerId, { button: /** @type {Element} */ (target).closest(".nudge button"), x, y });
    several = fingers.size > 1;
  });
  listen("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  listen("pointerup", ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    fingers.delete(pointerId);
    if (several && finger?.button?.isConnected && Math.hypot(clientX - finger.x, clientY - finger.y) < SLACK_PX) finger.button.click();
  });
  listen("click", (event) => {
    if (!several || !event.detail) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  });
}
