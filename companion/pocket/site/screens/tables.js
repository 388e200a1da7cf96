// The saved tables: opening, naming, exporting, importing and deleting them.

/** @import { Page, Screen, Sheet } from "./page.js" */

import { h, icon, iconButton } from "../../../board/dom.js";
import { tr } from "../../../board/words.js";
import { exportEverything, exportTable } from "./files.js";
import { address } from "./host.js";
import { filePicker, heading } from "./page.js";

/**
 * @typedef {Record<"id" | "heading" | "name" | "progress" | "deck" | "began", string>
 *   & Record<"over" | "damaged" | "deleted", boolean> & {names: string[]}} Table
 */

const AT_A_TIME = 12;
const LONGEST_NAME = 60;

/** @type {(table: Table) => Sheet} */
const naming = (table) => (page) => {
  const label = tr("A name for the table of {names}", { names: table.names.join(", ") });
  const onsubmit = async (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    if (await page.act(table.id, "rename", { name: new FormData(event.target).get("name") })) page.set({ sheet: null });
  };
  const input = h("input", { name: "name", value: table.name, maxlength: LONGEST_NAME, autocomplete: "off", "aria-label": label });
  return {
    title: tr("Rename"),
    body: [h("p", {}, label), h("form.row", { onsubmit }, input, h("button.gold", { type: "submit" }, tr("Save")))],
  };
};

/** @type {(page: Page, table: Table) => unknown[]} */
function controls(page, { id, ...table }) {
  const remove = () => {
    page.ui.justDeleted = [...(page.ui.justDeleted ?? []), id];
    page.act(id, "delete");
  };
  /** @type {(picture: string, label: string, onclick: () => unknown) => unknown} */
  const tool = (picture, label, onclick) => h("button.tool", { onclick, disabled: table.damaged }, icon(picture), label);
  return [
    h("a.button.gold.lead-on", { href: address("home", { table: id }) }, table.over ? tr("Open") : tr("Resume")),
    tool("history", tr("History"), () => page.settings.host.go(address("history", { table: id }))),
    tool("sword-cross", tr("Rematch"), () => page.settings.host.go(address("home", { rematch: id }))),
    tool("pencil", tr("Rename"), () => page.set({ sheet: naming({ id, ...table }), outcome: null })),
    tool("download", tr("Export"), () => exportTable(id)),
    iconButton("delete", tr("Delete"), remove),
  ];
}

/**
 * A deleted table keeps its place, and its Undo is not where Delete was.
 * @type {(page: Page, clock: Intl.DateTimeFormat, table: Table, undo?: string) => unknown}
 */
function row(page, clock, table, undo = tr("Undo")) {
  const facts = [
    table.name && table.names.join(", "),
    table.progress,
    ...(table.damaged ? [table.id] : [table.deck, clock.format(new Date(table.began))]),
  ];
  const back = [h("button.gold.lead-on", { onclick: () => page.act(table.id, "undelete") }, undo), h("span.aside", {}, tr("Deleted"))];
  return h(
    "li.item.wide",
    { key: table.id, on: { deleted: table.deleted } },
    h("span.badge", { on: { over: table.over } }, icon(table.over ? "medal" : "play-pause")),
    h(".about-it", {}, h("h2", {}, table.heading), h("p", {}, facts.filter(Boolean).join(" · "))),
    h(".tools", { role: "group", "aria-label": table.heading }, table.deleted ? back : controls(page, table)),
  );
}

/** @type {(page: Page, answer: Record<string, any>) => unknown} */
function list(page, answer) {
  const { search = "", shown = AT_A_TIME, justDeleted = [] } = page.ui;
  const all = /** @type {Table[]} */ (answer.tables);
  const { language } = page.settings;
  const clock = new Intl.DateTimeFormat(navigator.languages.find((code) => code.startsWith(language)) ?? language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const here = all.filter(({ id, deleted }) => !deleted || justDeleted.includes(id));
  const bin = all.filter(({ id, deleted }) => deleted && !justDeleted.includes(id));
  const words = /** @type {string[]} */ (search.toLowerCase().split(/[\s,]+/));
  const found = here.filter(({ name, names, id }) => words.every((word) => [name, ...names, id].join(" ").toLowerCase().includes(word)));
  const label = tr("Find by name, player or ID");
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => page.set({ search: target.value });
  return [
    here.length > AT_A_TIME &&
      h(".row", { key: "search" }, h("input", { type: "search", placeholder: label, "aria-label": label, oninput })),
    !found.length &&
      h(
        "p.empty",
        {},
        icon("table-furniture"),
        here.length ? tr("No table matches.") : tr("No tables yet. Every game that you start is saved here as you play."),
      ),
    h(
      "ol.items",
      {},
      found.slice(0, shown).map((table) => row(page, clock, table)),
    ),
    found.length > shown &&
      h(
        "button",
        { onclick: () => page.set({ shown: shown + AT_A_TIME }) },
        tr("Show more ({count} left)", { count: found.length - shown }),
      ),
    bin.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, tr("Deleted tables")),
        h("p.aside", {}, tr("A deleted table is kept for {days} days.", { days: answer.days_kept })),
        h(
          "ol.items",
          {},
          bin.map((table) => row(page, clock, table, tr("Bring it back"))),
        ),
      ),
  ];
}

/** @type {Screen} */
export const tables = (page) => [
  heading(
    tr("Tables"),
    h("button", { onclick: exportEverything }, icon("download"), tr("Export everything")),
    filePicker(page, tr("Import"), "library/import"),
  ),
  page.sendWaitingTaps(),
  page.asked("library").page({ at: page.changes }, (answer) => list(page, answer)),
  h("p.aside", {}, tr("They are saved on this device only. An export opens on any other, and in the full app.")),
];
