// The board's rules and its trial of a move, with no table open.

/** @import { Page, Screen } from "./page.js" */

import { h, icon } from "../../../board/dom.js";
import { rules as search } from "../../../board/lookup/main.js";
import { LINK, ruling } from "../../../board/lookup/ruling.js";
import { tr } from "../../../board/words.js";
import { address, amend, query } from "./host.js";
import { heading } from "./page.js";

/** @param {string} current */
function head(current) {
  /** @type {(page: string, picture: string, label: string) => unknown} */
  const tab = (page, picture, label) =>
    h("a.button", { href: address(page), "aria-current": page === current && "page" }, icon(picture), label);
  return heading(tr("Rules"), tab("rules", "magnify", tr("Search")), tab("rulings", "scale-balance", tr("Try a move")));
}

/** @type {Screen} */
export function rules(page) {
  const change = (/** @type {{search?: string}} */ changes) => page.set(changes);
  return [head("rules"), search(page, page.asked("rules"), { search: page.ui.search ?? query().q }, change)];
}

/** @param {Page} page */
function typing(page) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    page.set({ trial: { ...Object.fromEntries(new FormData(event.target)), typed: 1 } });
  };
  /** @type {(name: string, label: string, value: string) => unknown} */
  const box = (name, label, value) =>
    h(
      "label",
      {},
      h("span.field-name", {}, label),
      h("input", { name, value, "aria-label": label, maxlength: 400, autocomplete: "off", autocorrect: "off", spellcheck: "false" }),
    );
  return h(
    "details.typing",
    {},
    h("summary", {}, tr("Another line, or an Assault")),
    h(
      "form",
      { onsubmit },
      box("line", tr("Line, front first"), query().line ?? ""),
      box("action", tr("Action"), ""),
      h("button.gold", { type: "submit" }, tr("Give the ruling")),
      h("p.aside", {}, tr("Such as “A B _ C”, and “A back 2”, “B dies” or “explosive 3 3 1”.")),
    ),
  );
}

/** @type {Screen} */
export function rulings(page) {
  const asked = page.asked("ruling");
  page.ui.trial ??= Object.fromEntries(Object.entries(query()).filter(([name]) => LINK.includes(name)));
  const link = asked.answer?.link;
  // A reload then shows the same ruling.
  if (link && link !== page.ui.link) amend(Object.fromEntries(LINK.map((name) => [name, link[name] ?? null])));
  page.ui.link = link;
  return [head("rulings"), typing(page), ruling(page, asked, page.ui.trial, (trial) => page.set({ trial, outcome: null }))];
}
