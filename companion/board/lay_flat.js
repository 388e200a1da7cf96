// The setting for a tablet that lies in the middle of the table. Each device remembers its own.

/** @import { Board } from "./types.js" */

import { icon, toggle } from "./dom.js";
import { recall, remember } from "./kept.js";
import { tr } from "./words.js";

export const wasLaidFlat = () => Boolean(recall("flat"));

/** @param {Board} board A dealt table's screen has no such button. */
export function layFlatButton(board) {
  const { view, ui } = board;
  const change = () => {
    remember("flat", !ui.flat);
    board.set({ flat: !ui.flat });
  };
  return view && !("deal" in view) && toggle(ui.flat, change, [icon("tablet"), tr("Lay flat")]);
}
