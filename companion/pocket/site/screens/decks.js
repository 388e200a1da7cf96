// The saved decks: loading one that the full app exported, and playing it.

/** @import { Page, Screen } from "./page.js" */

import { h, icon, iconButton } from "../../../board/dom.js";
import { tr } from "../../../board/words.js";
import { exportDeck } from "./files.js";
import { address } from "./host.js";
import { filePicker, heading } from "./page.js";

/** @typedef {{name: string, size?: string, key?: string}} Deck Only a deleted one has a key. */

/** @type {(deck: Deck, ...controls: unknown[]) => unknown} */
function row({ name, size, key }, ...controls) {
  return h(
    "li.item",
    { key: key ?? name, on: { deleted: Boolean(key) } },
    h("span.badge", {}, icon("cards")),
    h(".about-it", {}, h("h2", {}, name), h("p", {}, size)),
    h(".tools", { role: "group", "aria-label": name }, controls),
  );
}

/** @type {(page: Page, answer: Record<string, any>) => unknown} */
function list(page, answer) {
  /** @param {Deck} deck */
  const saved = (deck) =>
    row(
      deck,
      h("a.button.gold.lead-on", { href: address("home", { deck: deck.name }) }, tr("Play it")),
      h("button.tool", { onclick: () => exportDeck(deck.name) }, icon("download"), tr("Export")),
      iconButton("delete", tr("Delete"), () => page.act("", "decks/delete", { name: deck.name })),
    );
  /** @param {Deck} deck */
  const deleted = (deck) =>
    row(deck, h("button.lead-on", { onclick: () => page.act("", "decks/undelete", { key: deck.key }) }, tr("Bring it back")));
  return [
    !answer.decks.length &&
      h("p.empty", {}, icon("cards"), tr("No deck of your own is here yet. The built-in one is always there to play.")),
    h("ol.items", {}, answer.decks.map(saved)),
    answer.deleted.length > 0 && h("details", {}, h("summary", {}, tr("Deleted decks")), h("ol.items", {}, answer.deleted.map(deleted))),
  ];
}

/** @type {Screen} */
export const decks = (page) => [
  heading(tr("Decks"), filePicker(page, tr("Load a deck"), "decks/load")),
  page.asked("decks").page({ at: page.changes }, (answer) => list(page, answer)),
  h(
    "p.aside",
    {},
    tr("Decks are made and printed in the full app. Export one there as JSON, CSV or XLSX, and load it here. Its pictures are left out."),
  ),
  h("p.aside", {}, tr("Another owner's My box is added to yours, with its pictures.")),
];
