// The ways round setting up: the sample game, and what was left unfinished.

/** @import { Form, Sheet } from "./form.js" */

import { h, icon, iconButton, toggle } from "../dom.js";
import { field } from "../fields.js";
import { tr } from "../words.js";
import { group, warning } from "./controls.js";
import { seated } from "./draft.js";
import { recall } from "./memory.js";

const NAMES_SHOWN = 3;

/** @type {Sheet} */
function screenSheet({ settings }) {
  const themes = { light: tr("Daylight"), dark: tr("Dark") };
  const { setLanguage, setTheme } = settings.host;
  const language = (/** @type {string[]} */ [lang, name]) => toggle(lang === settings.language, () => setLanguage(lang), name, { lang });
  const theme = (/** @type {string[]} */ [name, label]) => toggle(name === document.documentElement.dataset.theme, () => setTheme(name), label);
  return {
    title: tr("Language and theme"),
    body: [field(tr("Language"), Object.entries(settings.languages).map(language)), field(tr("Screen"), Object.entries(themes).map(theme))],
  };
}

/** @param {Form} form */
function hero(form) {
  const { rematch, alone } = form.settings;
  return h(
    "header.hero",
    {},
    h(
      ".hero-words",
      {},
      h("h1", {}, rematch ? tr("Rematch") : "Front Line Companion"),
      !rematch && h("p", {}, tr("Referee the game, print the box, settle every argument.")),
    ),
    rematch
      ? h("button.other-way", { onclick: () => form.go({}) }, tr("New game"))
      : h("button.other-way", { onclick: () => form.sample() }, icon("play"), tr("Sample game")),
    alone && iconButton("cog", tr("Language and theme"), () => form.show(screenSheet)),
  );
}

/** @param {Form} form */
function unfinished(form) {
  const few = (/** @type {string[]} */ names) => names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? "…" : "");
  const clock = new Intl.DateTimeFormat(form.settings.language, { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  /** @type {(label: string, query: Record<string, string>, began?: string) => unknown} */
  const way = (label, query, began) =>
    h("button", { onclick: () => form.go(query), "aria-description": began }, icon("play-pause"), h("span", {}, label, began && h("small", { "aria-hidden": "true" }, began)));
  const ways = form.choices.unfinished.map(({ id, names, round, name, began }) =>
    way(tr("{names} · round {n}", { names: name || few(names), n: round }), { table: id }, clock.format(new Date(began))),
  );
  const kept = recall(true);
  if (kept?.rematch) {
    const names = seated(kept).map((seat) => seat.name.trim()).filter(Boolean);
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
