// Above set-up: the three ways in, and what was left unfinished.

/** @import { Form, Sheet } from "./form.js" */

import { h, icon, iconButton, toggle } from "../dom.js";
import { field } from "../fields.js";
import { recall } from "../kept.js";
import { tr } from "../words.js";
import { group, warning } from "./controls.js";
import { draftKey, seated } from "./draft.js";

const NAMES_SHOWN = 3;

/** @param {Form["settings"]} settings */
export function screenFields(settings) {
  const themes = { light: tr("Daylight"), dark: tr("Dark") };
  const { setLanguage, setTheme } = settings.host;
  const language = (/** @type {string[]} */ [lang, name]) => toggle(lang === settings.language, () => setLanguage(lang), name, { lang });
  const theme = (/** @type {string[]} */ [name, label]) =>
    toggle(name === document.documentElement.dataset.theme, () => setTheme(name), label);
  return [field(tr("Language"), Object.entries(settings.languages).map(language)), field(tr("Screen"), Object.entries(themes).map(theme))];
}

/** @type {Sheet} */
const screenSheet = ({ settings }) => ({ title: tr("Language and theme"), body: screenFields(settings) });

/** @param {Form} form */
function waysIn(form) {
  const { host, lang } = form.settings;
  /** @type {(label: string, onclick: () => unknown, gold?: boolean) => unknown} */
  const way = (label, onclick, gold = false) => h("button.other-way", { onclick, on: { first: gold } }, label);
  /** @type {(title: string, ...ways: unknown[]) => unknown} */
  const row = (title, ...ways) => h(".way-in", { role: "group", "aria-label": title }, h("b", { "aria-hidden": "true" }, title), ways);
  return [
    row(
      tr("Referee"),
      way(tr("Sample game"), () => form.sample()),
      way(tr("Guided round"), () => form.lesson("referee")),
    ),
    row(
      tr("Learn and play"),
      way(tr("First game"), () => form.lesson("game"), true),
      way(tr("Play against bots"), () => form.playBots()),
      way(tr("Puzzles"), () => form.go({ puzzles: "1" })),
    ),
    row(
      tr("Print"),
      way(tr("Make your own box"), () => host.go(host.address("print", lang ? { lang } : {}))),
    ),
  ];
}

/** @param {Form} form */
function hero(form) {
  const { rematch, alone } = form.settings;
  return h(
    "header.hero",
    {},
    h("h1", {}, rematch ? tr("Rematch") : "Front Line Companion"),
    rematch && h("button.other-way", { onclick: () => form.go({}) }, tr("New game")),
    alone && iconButton("cog", tr("Language and theme"), () => form.show(screenSheet)),
    !rematch && h(".ways-in", {}, waysIn(form)),
  );
}

/** @param {Form} form */
function unfinished(form) {
  const few = (/** @type {string[]} */ names) => names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? "…" : "");
  const clock = new Intl.DateTimeFormat(form.settings.language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  /** @type {(label: string, query: Record<string, string>, began?: string) => unknown} */
  const way = (label, query, began) =>
    h(
      "button",
      { onclick: () => form.go(query), "aria-description": began },
      icon("play-pause"),
      h("span", {}, h("span.who-played", {}, label), began && h("small", { "aria-hidden": "true" }, began)),
    );
  const ways = form.choices.unfinished.map(({ id, names, round, name, began }) =>
    way(tr("{names} · round {n}", { names: name || few(names), n: round }), { table: id }, clock.format(new Date(began))),
  );
  const kept = recall(draftKey(true));
  if (kept?.rematch) {
    const names = seated(kept)
      .map((seat) => seat.name.trim())
      .filter(Boolean);
    ways.unshift(way([tr("Rematch"), few(names)].filter(Boolean).join(" · "), { rematch: kept.rematch }));
  }
  return ways.length > 0 && group("unfinished", tr("Carry on:"), ways);
}

/** @param {Form} form */
function toRestore({ choices, settings }) {
  const href = settings.host.address("tables", settings.lang ? { lang: settings.lang } : {});
  return choices.to_restore && h(".to-restore", {}, warning(choices.to_restore), h("a", { href }, tr("Restore on the Tables page")));
}

/** @param {Form} form */
export function welcome(form) {
  const { notices, choices, settings } = form;
  return h(".welcome", {}, hero(form), warning(notices.sample ?? choices.notice), toRestore(form), !settings.rematch && unfinished(form));
}
