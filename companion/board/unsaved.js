// The taps that are not in the game: those that wait, and those that were turned away.

/** @import { Tap } from "./link.js" */
/** @import { Board } from "./types.js" */

import { h, icon } from "./dom.js";
import { whyWait } from "./hold.js";
import { describe } from "./tap_words.js";
import { tr } from "./words.js";

/** @type {(board: Board, tap: Tap) => string} */
const wordsOf = (board, tap) => tap.words ?? describe(board.view, tap.message.command);

/**
 * Stands in the story's place, so that nothing moves under a finger when the connection goes.
 * @param {Board} board
 */
export function waitingList(board) {
  const { link, doubts } = board;
  const title = link.revoked ? tr("Kept aside until this device is let back in:") : tr("Waiting to be saved:");
  const taps = link.taps.map((tap) => h("li", { key: tap.key }, wordsOf(board, tap)));
  return h(
    ".unsent",
    { tabindex: 0, role: "region", "aria-label": tr("Waiting taps") },
    h("div", {}, h("p.told", {}, h("b", {}, title)), h("ol.taps", {}, taps), doubts.table && h("p.undone.ask", {}, whyWait(doubts.table))),
  );
}

/**
 * The attributes of a link to something that is made from the saved game, such as History or an export.
 * While taps wait, it opens the `saving` dialog instead.
 * @param {Board} board
 * @param {{href: string, download?: boolean}} target
 */
export function afterSaving(board, target) {
  const onclick = (/** @type {Event} */ event) => {
    if (!board.link.waiting.length) return;
    event.preventDefault();
    board.rest({ dialog: { name: "saving", target, turnedAway: board.link.outbox.aside.length } });
  };
  return { ...target, onclick };
}

/**
 * Lists the waiting taps, and follows the link as soon as they are saved.
 * @param {Board} board
 * @param {{target: {href: string, download?: boolean}, turnedAway: number}} dialog
 */
export function saving(board, dialog) {
  const { link } = board;
  // The board first sends the taps that it was holding for this answer.
  queueMicrotask(() => {
    if (link.waiting.length || board.ui.dialog !== dialog) return;
    const allApplied = link.outbox.aside.length <= dialog.turnedAway;
    if (allApplied) /** @type {HTMLElement | null} */ (document.querySelector("dialog.saving a"))?.click();
    board.rest();
  });
  const label = dialog.target.download ? tr("Export what is saved") : tr("Go on without them");
  const body = h(
    ".fields",
    {},
    h(
      "p",
      {},
      dialog.target.download
        ? tr("The export starts as soon as these taps are saved.")
        : tr("The page opens as soon as these taps are saved."),
    ),
    h(
      "ol.taps",
      {},
      link.taps.map((tap) => h("li", { key: tap.key }, wordsOf(board, tap))),
    ),
    h("p", { role: "status" }, link.failure ?? link.barred ?? (!link.online && tr("The server is out of reach."))),
    link.online && h(".row", {}, h("a.button", dialog.target, label)),
  );
  return { title: tr("Waiting taps"), body };
}

/**
 * A tap keeps its id, in case it was saved after all and only the answer was lost.
 * @param {Board} board
 * @param {Tap[]} taps
 */
function apply(board, taps) {
  for (const tap of taps) {
    board.link.outbox.remove(tap);
    board.link.send(tap.message.command, wordsOf(board, tap), { id: tap.message.id });
  }
  board.rest();
}

/**
 * The bar that lists what was turned away, by reason, until the referee has dealt with it.
 * @param {Board} board
 */
export function setAside(board) {
  const { outbox } = board.link;
  /** @type {Tap[]} */
  const all = board.referee ? outbox.aside : [];
  if (!all.length) return null;
  const offered = all.filter((tap) => tap.offered);
  /** @param {Tap} tap */
  const item = (tap) => {
    const words = wordsOf(board, tap);
    const props = { "aria-label": tr("Apply now: {tap}", { tap: words }), "data-means": tap.key, onclick: () => apply(board, [tap]) };
    return h("li", { key: tap.key }, tap.offered ? h("button", props, icon("play"), words) : words);
  };
  const groups = [...new Set(all.map((tap) => tap.reason))].map((reason) =>
    h(
      "div",
      {},
      h("p", {}, h("b", {}, tr("Not applied.")), " ", reason),
      h("ol.taps", {}, all.filter((tap) => tap.reason === reason).map(item)),
    ),
  );
  const dismiss = () => {
    for (const tap of all) outbox.remove(tap);
    board.set({});
  };
  return h(
    ".bar.aside-taps",
    { role: "alert" },
    icon("alert"),
    h(".reasons", { tabindex: 0 }, groups),
    h(
      ".row",
      {},
      offered.length > 0 && h("button", { onclick: () => apply(board, offered) }, tr("Apply all now")),
      h("button.gold", { onclick: dismiss }, tr("Dismiss")),
    ),
  );
}
