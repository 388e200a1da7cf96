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
 * @property {Record<string, PageView>} [views] Each page keeps its place while the dialog is open.
 * @property {number} [revision] That of the game when the report was asked for.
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

/** @type {(board: Board, open: Open) => unknown} */
function page(board, open) {
  const { transport, settings, view: game } = board;
  const views = (open.views ??= {});
  /** @type {(to: Page, query: Record<string, string>) => void} */
  const go = (tab, query) => {
    delete views[tab];
    board.set({ dialog: { ...open, tab, query } });
  };
  const stale = !views[open.tab] || (open.tab === "report" && open.revision !== game.revision);
  const frame = { host: settings.host, transport, go, draw: () => board.set({}), extra: { dialog: "1" } };
  const view = (views[open.tab] ??= new PageView(frame, open.tab, { ...open.query, table: game.id }));
  if (open.tab === "report") open.revision = game.revision;
  if (stale) view.load();
  return h(".fields.found", { key: open.tab, tabindex: 0 }, view.nodes());
}

/** @type {(board: Board, open: Open) => {title: string, body: unknown}} */
export function lookup(board, open) {
  /** @param {Partial<Open>} changes */
  const change = (changes) => board.set({ dialog: { ...open, query: {}, ...changes } });
  const buttons = tabs().map(([tab, picture, label]) => toggle(tab === open.tab, () => change({ tab }), [icon(picture), label]));
  const body = open.tab === "cards" ? cards(board, open.about, (about) => change({ about })) : page(board, open);
  return { title: tr("Look up"), body: [h("nav.lookups", {}, buttons), body] };
}
