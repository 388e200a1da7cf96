// Looking things up without leaving the board: cards, rules, a trial move and the battle report.
// Nothing here changes the table.

/** @import { Board } from "../types.js" */

import { h, icon, toggle } from "../dom.js";
import { tr } from "../words.js";
import { Asked } from "./asked.js";
import { cards, foundCards } from "./cards.js";
import { ruling } from "./ruling.js";

/**
 * @typedef {object} Open The dialog's state.
 * @property {string} tab
 * @property {number | "assault"} [about] Whose cards were asked for.
 * @property {string} [search]
 * @property {import("./ruling.js").Trial} [trial]
 */

/** @type {WeakMap<Board, Record<string, Asked>>} */
const ASKED = new WeakMap();

/** @param {Board} board */
function askedBy(board) {
  const fresh = () => ({ rules: new Asked(board, "rules"), ruling: new Asked(board, "ruling"), report: new Asked(board, "report") });
  const asked = ASKED.get(board) ?? fresh();
  ASKED.set(board, asked);
  return asked;
}

/** @returns {[string, string, string][]} Each tab's name, icon and label. */
function tabs() {
  return [
    ["cards", "cards", tr("Cards in play")],
    ["rules", "magnify", tr("Rules")],
    ["ruling", "scale-balance", tr("Try a move")],
    ["report", "chart-bar", tr("Battle report")],
  ];
}

/**
 * @param {Board} board
 * @param {Open} open
 */
export function lookUp(board, open) {
  askedBy(board).ruling.forget();
  board.rest({ dialog: { name: "lookup", ...open } });
}

/**
 * The ways in, for the menu and for a watcher's screen.
 * @param {Board} board
 */
export function lookupButtons(board) {
  const buttons = tabs().map(([tab, picture, label]) => h("button", { onclick: () => lookUp(board, { tab }) }, icon(picture), label));
  return h("nav.lookups", { "aria-label": tr("Look up") }, buttons);
}

/**
 * @param {Board} board
 * @param {Asked} asked
 * @param {Open} open
 * @param {(changes: Partial<Open>) => void} change
 */
function rules(board, asked, { search = "" }, change) {
  const label = tr("Search the rules and the cards, in English or Italian");
  const input = h("input", {
    key: "search",
    type: "search",
    value: search,
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "search",
    placeholder: tr("push, Kommissario, Incoming, A07…"),
    "aria-label": label,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => change({ search: target.value }),
    onkeydown: (/** @type {KeyboardEvent & {target: HTMLInputElement}} */ event) => event.key === "Enter" && event.target.blur(),
  });
  /** @param {string} query */
  const suggest = (query) => {
    /** @param {{target: Element}} event */
    const onclick = ({ target }) => {
      Object.assign(target.closest("dialog")?.querySelector("input") ?? {}, { value: query });
      change({ search: query });
    };
    return h("button", { onclick }, query);
  };
  return [
    h(".row.filters", {}, input),
    asked.page({ q: search }, (found) => {
      if (found.suggestions.length) {
        return [h("p", {}, tr("Nothing fits “{query}”. Try one of these:", found)), h(".row", {}, found.suggestions.map(suggest))];
      }
      const parts = [h("div", { html: found.html }), foundCards(board, found.cards, found.deck)];
      return found.cards_first ? parts.reverse() : parts;
    }),
  ];
}

/**
 * @param {Board} board
 * @param {Open} open
 */
export function lookup(board, open) {
  const asked = askedBy(board);
  /** @param {Partial<Open>} changes */
  const change = (changes) => board.set({ dialog: { ...open, ...changes } });
  /** @type {Record<string, () => unknown>} */
  const bodies = {
    cards: () => cards(board, open.about, (about) => change({ about })),
    rules: () => rules(board, asked.rules, open, change),
    ruling: () => ruling(board, asked.ruling, open.trial, (trial) => change({ trial })),
    report: () => asked.report.page({ at: board.view.revision }, ({ html }) => h("div", { html })),
  };
  const buttons = tabs().map(([tab, picture, label]) => toggle(tab === open.tab, () => change({ tab }), [icon(picture), label]));
  return { title: tr("Look up"), body: [h("nav.lookups", {}, buttons), bodies[open.tab]()] };
}
