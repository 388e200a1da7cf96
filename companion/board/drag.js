// Dragging something to a position of the line: a comrade, a target or a card.

/** @import { Board } from "./types.js" */

import { h } from "./dom.js";
import { describe } from "./tap_words.js";

/** A finger that slips less than this has tapped. */
export const SLACK_PX = 24;
/** A browser may send no click for a tap that slips further than this. */
const STEADY_PX = 6;
/** Where a swipe scrolls the line, a comrade is picked up by holding them this long. */
const HOLD_MS = 300;
let lastDrop = -Infinity;
/** A finger has begun to move on something that cannot scroll. */
let sliding = false;

/**
 * @typedef {object} Load What is dragged.
 * @property {{seat: number | null, mode: string, label?: unknown}} drag It becomes `ui.drag`. A `label` follows the finger.
 * @property {HTMLElement} [element] It follows the finger itself.
 * @property {boolean} [needsHold]
 * @property {boolean} [inRow] A stroke that begins sideways scrolls its row.
 * @property {() => unknown} tap
 * @property {(position: number, exchange: boolean) => unknown} drop
 */

/** A drag ends in a click, which must not count as a tap. */
export function wasDragged() {
  return performance.now() - lastDrop < 50;
}

/**
 * The position under the pointer, or null once it has left the line.
 * @type {(root: Element, event: PointerEvent) => number | null}
 */
function positionAt(root, { clientX: x, clientY: y }) {
  const away = (/** @type {DOMRect} */ box) =>
    Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
  const distances = [...root.querySelectorAll(".line .column")].map((column) => away(column.getBoundingClientRect()));
  const nearest = Math.min(...distances);
  return nearest < 60 ? distances.indexOf(nearest) + 1 : null;
}

/** @type {(root: Element, event: PointerEvent) => boolean} */
function isOverExchange(root, { clientX: x, clientY: y }) {
  const boxes = [...root.querySelectorAll(".line > .swap")].map((button) => button.getBoundingClientRect());
  return boxes.some(({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom);
}

/** @type {(board: Board, down: PointerEvent, load: Load) => void} */
function follow(board, down, { drag: state, element, needsHold, inRow, tap, drop }) {
  if (down.button !== 0 || board.ui.drag || board.view.winners.length) return;
  const root = /** @type {HTMLElement} */ (/** @type {Element} */ (down.currentTarget).closest(".board"));
  const ended = new AbortController();
  const { length } = board.view.line;
  /** @type {Load["drag"] & {over: number | null} | null} */
  let drag = null;
  let slipped = 0;
  lastDrop = -Infinity;

  const lift = () => {
    if (board.ui.drag) return; // Another finger is dragging.
    drag = { ...state, over: null };
    element?.toggleAttribute("data-lifted", true);
    if (state.seat !== null) board.previews.fetch(board.view, state.seat);
    board.set({ drag });
  };
  const hold = needsHold ? setTimeout(lift, HOLD_MS) : undefined;
  const stop = () => {
    ended.abort();
    clearTimeout(hold);
    sliding = false;
  };
  board.signal.addEventListener("abort", stop, { signal: ended.signal });

  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    slipped = Math.max(slipped, Math.hypot(x, y));
    sliding = slipped >= STEADY_PX && !needsHold && !inRow;
    if (!drag && slipped < SLACK_PX) return;
    if (!drag && needsHold) return clearTimeout(hold);
    if (!drag && inRow && Math.abs(x) > Math.abs(y)) return;
    if (!drag) lift();
    if (!drag) return;
    if (element) element.style.translate = `${x}px ${y}px`;
    else root.querySelector(".carried")?.setAttribute("style", `translate: ${event.clientX}px ${event.clientY}px`);
    const over = positionAt(root, event);
    const mode = state.mode === "move" && isOverExchange(root, event) ? "exchange" : state.mode;
    if (over !== drag.over || mode !== drag.mode) {
      Object.assign(drag, { over, mode });
      board.set({});
    }
  };

  /** @param {PointerEvent} event */
  const end = (event) => {
    stop();
    if (!drag && (slipped < STEADY_PX || board.ui.drag)) return;
    lastDrop = performance.now();
    element?.style.removeProperty("translate");
    element?.removeAttribute("data-lifted");
    // After a death under another finger, the positions are no longer those that were aimed at.
    const released = event.type === "pointerup" && board.ui.drag === drag && board.view.line.length === length;
    if (board.ui.drag === drag) board.ui.drag = null;
    if (released && slipped < SLACK_PX) tap();
    else if (released && drag?.over) drop(drag.over, drag.mode === "exchange");
    board.set({});
  };

  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handler: (event: PointerEvent) => void) => void} */
  const listen = (type, handler) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && handler(event), { signal: ended.signal });
  listen("pointermove", move);
  listen("pointerup", end);
  listen("pointercancel", end);
}

/**
 * The handlers of a button that can be tapped or dragged.
 * @type {(board: Board, tap: () => unknown, start: (down: PointerEvent) => void) => object}
 */
function handlers(board, tap, start) {
  return {
    onclick: () => wasDragged() || tap(),
    onpointerdown: start,
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(), // A long press picks it up.
    // Otherwise Chromium takes a quick drag for a fling, and swallows the tap that follows it.
    ontouchmove: (/** @type {Event} */ event) => void ((board.ui.drag || sliding) && event.cancelable && event.preventDefault()),
  };
}

/** @type {(board: Board, seat: number, tap: () => unknown) => object} */
export function draggableComrade(board, seat, tap) {
  return handlers(board, tap, (down) => {
    const face = /** @type {HTMLElement} */ (down.currentTarget);
    const mode = board.ui.selected === seat ? board.ui.mode : "move";
    if (board.ui.selected === null) board.previews.fetch(board.view, seat);
    follow(board, down, {
      drag: { seat, mode },
      element: /** @type {HTMLElement} */ (face.closest(".comrade")),
      needsHold: down.pointerType !== "mouse" && getComputedStyle(face).touchAction !== "none",
      tap: () => board.hold.when(board.name(seat), tap),
      drop: (position, exchange) => {
        const other = board.view.line[position - 1];
        if (other === seat) return;
        board.hold.when(describe(board.view, exchange ? { type: "exchange", seat, other } : { type: "move_to", seat, position }), () => {
          board.dropped = seat;
          if (exchange) board.enter("exchange", { seat, other });
          else board.take(seat, position, mode);
        });
      },
    });
  });
}

/**
 * For a target or a card, whose `label` follows the finger while the button stays.
 * @type {(board: Board, load: {words: string, label: unknown, tap: () => unknown, drop: (position: number) => unknown}) => object}
 */
export function draggable(board, { words, label, tap, drop }) {
  return handlers(board, tap, (down) =>
    follow(board, down, {
      drag: { seat: null, mode: "carry", label },
      inRow: down.pointerType !== "mouse" && getComputedStyle(/** @type {Element} */ (down.currentTarget)).touchAction === "pan-x",
      tap: () => board.hold.when(words, tap),
      drop: (position) => board.hold.when(words, () => drop(position)),
    }),
  );
}

/** @param {Board} board */
export const carried = ({ ui }) => ui.drag?.label && h(".carried", { "aria-hidden": "true" }, h("span", {}, ui.drag.label));
