// A figure rises from whoever was hurt or healed, and a skull from where somebody fell.

/** @import { DealtView } from "./types.js" */

import { h, icon, patch } from "../dom.js";

/**
 * @param {HTMLElement} layer Lies over the screen, and takes no taps.
 * @param {DealtView} before
 * @param {DealtView} after
 * @param {DOMRect[]} boxes Where the positions were.
 */
export function showBlows(layer, before, after, boxes) {
  const blows = before.line.flatMap((seat, index) => {
    const change = seat === null ? 0 : after.hp[seat] - before.hp[seat];
    if (seat === null || !change || !boxes[index]) return [];
    const { left, top, width, height } = boxes[after.hp[seat] ? after.line.indexOf(seat) : index] ?? boxes[index];
    const props = {
      key: `${after.revision} ${seat}`,
      on: { healed: change > 0 },
      style: `left: ${left + width / 2}px; top: ${top + height / 2}px`,
    };
    return [h(".blow", props, after.hp[seat] ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : [icon("skull"), before.seats[seat].name])];
  });
  if (blows.length) patch(layer, blows);
}
