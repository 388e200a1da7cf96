// The five tabs, the pages under Print, and the choice of language and theme.

/** @import { Host, Page } from "../host.js" */

import { h, toggle } from "../dom.js";
import { field } from "../fields.js";
import { dialogFrame } from "../frame.js";
import { tr } from "../words.js";

/** @typedef {{host: Host, language: string, languages: Record<string, string>}} Speech */

/** @type {Record<string, Page>} The tab that each other screen stands under. */
const TAB_OF = {
  setup: "home",
  opponents: "home",
  room: "home",
  about: "home",
  history: "tables",
  rulings: "search",
  decks: "print",
  playtest: "print",
};

/** @param {Speech} settings */
function screenFields({ host, language, languages }) {
  const themes = Object.entries({ light: tr("Daylight"), dark: tr("Dark") });
  return [
    field(
      tr("Language"),
      Object.entries(languages).map(([lang, name]) => toggle(lang === language, () => host.setLanguage(lang), name, { lang })),
    ),
    field(
      tr("Screen"),
      themes.map(([name, label]) => toggle(name === document.documentElement.dataset.theme, () => host.setTheme(name), label)),
    ),
  ];
}

/**
 * @param {string} screen
 * @param {string | undefined} table The game that the screen is about. The Rules tab stays with it.
 * @param {Speech & {badge?: unknown}} settings
 * @param {boolean} settingsOpen
 * @param {(open: boolean) => void} showSettings
 */
export function tabs(screen, table, settings, settingsOpen, showSettings) {
  const { host, language, badge } = settings;
  const tab = TAB_OF[screen] ?? screen;
  /** @type {(current: string, labels: Partial<Record<Page, string | false>>) => unknown[]} */
  const links = (current, labels) =>
    Object.entries(labels).map(([page, label]) => {
      const href = host.address(/** @type {Page} */ (page), table && page === "search" ? { table } : {});
      return label && h("a.button", { key: page, href, "aria-current": page === current && "page" }, label);
    });
  const title = tr("Language and theme");
  const main = links(tab, { home: tr("Play"), tables: tr("Games"), standings: tr("Club"), search: tr("Rules"), print: tr("Print") });
  const making = links(screen, {
    print: tr("Print the game"),
    decks: tr("Decks"),
    playtest: host.pages.includes("playtest") && tr("Playtest"),
  });
  return [
    h(
      "nav.tabs",
      { "aria-label": tr("Pages") },
      h("b.brand", { "aria-hidden": "true" }, "Front Line"),
      badge,
      main,
      h("button.square", { "aria-label": title, "aria-haspopup": "dialog", onclick: () => showSettings(true) }, language.toUpperCase()),
    ),
    tab === "print" && h("nav.tabs.under", { "aria-label": tr("Print") }, making),
    settingsOpen && dialogFrame({ kind: "sheet", title, body: h(".fields", {}, screenFields(settings)) }, () => showSettings(false)),
  ];
}
