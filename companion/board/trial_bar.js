// The bar that marks a "what if".

/** @import { Board } from "./types.js" */

import { h, icon } from "./dom.js";
import { tr } from "./words.js";

/** @param {Board} board */
export function trialBar(board) {
  return h(
    ".bar.trial",
    {},
    icon("source-branch"),
    h("p", {}, h("b", {}, `${tr("What if?")} `), tr("This is a trial. The real game is untouched.")),
    board.referee && [
      h("button", { onclick: () => board.go("discard") }, tr("Throw away")),
      h("button.gold", { onclick: () => board.go("keep") }, tr("Keep it")),
    ],
  );
}
