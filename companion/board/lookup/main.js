// Looking things up without leaving the board: cards, rules, a dispute and the battle report.
// Nothing here changes the game.

/** @import { Page } from "../host.js" */
/** @import { Board } from "../types.js" */

import { h, icon, toggle } from "../dom.js";
import { PageView } from "../pages/view.js";
import { tr } from "../words.js";
import { cards } from "./cards.js";

/**
 * @typedef {object} Open The dialog's state.
 * @property {string} tab "cards", or the name of a page.
 * @property {number | "assault"} [about] Whose cards were asked for.
 * @property {Record<string, string>} [query] What the tab's page begins with.
 * @property {Record<string, {view: PageView, revision: number}>} [shown] The pages that have been opened in it.
 */

/** @returns {[string, string, string][]} Each tab's name, icon and label. */
function tabs() {
  return [
    ["cards", "cards", tr("Cards in play")],
    ["search", "magnify", tr("Rules")],
    ["rulings", "scale-balance", tr("Settle a dispute")],
    ["report", "chart-bar", tr("Battle report")],
  ];
}

/** @type {(board: Board, open: Open) => void} */
export const lookUp = (board, open) => board.rest({ dialog: { name: "lookup", ...open } });

/**
 * The ways in, for the menu and for a watcher's screen.
 * @param {Board} board
 */
export function lookupButtons(board) {
  const buttons = tabs().map(([tab, picture, label]) => h("button", { onclick: () => lookUp(board, { tab }) }, icon(picture), label));
  return h("nav.lookups", { "aria-label": tr("Look up") }, buttons);
}

/**
 * A page about the board's game. It keeps its place while the dialog is open, and one that tells of the game follows it.
 * @type {(board: Board, open: Partial<Open>, name: string) => PageView}
 */
export function pageInDialog(board, open, name) {
  const { transport, settings, view: game } = board;
  const shown = (open.shown ??= {});
  /** @type {(to: Page, query: Record<string, string>) => void} */
  const go = (tab, query) => {
    delete shown[tab];
    board.set({ dialog: { ...open, tab, query } });
  };
  const frame = { host: settings.host, transport, go, draw: () => board.set({}), extra: { dialog: "1" } };
  const view = shown[name]?.view ?? new PageView(frame, name, { ...open.query, table: game.id });
  const revision = ["report", "why"].includes(name) ? game.revision : 0;
  if (shown[name]?.revision !== revision) view.load();
  shown[name] = { view, revision };
  return view;
}

/** @type {(board: Board, open: Open) => {title: string, body: unknown}} */
export function lookup(board, open) {
  /** @param {Partial<Open>} changes */
  const change = (changes) => board.set({ dialog: { ...open, query: {}, ...changes } });
  const buttons = tabs().map(([tab, picture, label]) => toggle(tab === open.tab, () => change({ tab }), [icon(picture), label]));
  const body =
    open.tab === "cards"
      ? cards(board, open.about, (about) => change({ about }))
      : h(".fields.found", { key: open.tab, tabindex: 0 }, pageInDialog(board, open, open.tab).nodes());
  return { title: tr("Look up"), body: [h("nav.lookups", {}, buttons), body] };
}
