// The pocket edition as a host. It has one page, since loading another would start Python again.
// The query says which screen it shows.

/** @import { Host, Page } from "../../../board/host.js" */

import { withQuery } from "../../../board/host.js";
import { recall, remember } from "../../../board/kept.js";
import { edition, HOME } from "../edition.js";

const LANGUAGE = `${HOME}:language`;
const THEME = "frontline_theme"; // As shell/theme.js reads it.
const PAGES = ["tables", "history", "standings", "search", "rulings", "decks", "print", "about"];

export const query = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {Host["address"]} The Rules page is `search` on the laptop, and `rules` here. */
export const address = (page, parts = {}) =>
  withQuery(location.pathname, page === "home" ? parts : { page: page === "search" ? "rules" : page, ...parts });

/** @param {URL} to */
export function locate(to) {
  const { page: named, ...parts } = Object.fromEntries(to.searchParams);
  const page = named === "rules" ? "search" : named;
  return to.pathname === location.pathname ? { page: /** @type {Page} */ (PAGES.includes(page) ? page : "home"), query: parts } : null;
}

/** @param {Record<string, string | null>} changes To this screen's address. Null takes a part away. */
export function amend(changes) {
  const parts = Object.entries({ ...query(), ...changes }).flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
  history.replaceState(history.state ?? {}, "", address("home", Object.fromEntries(parts)));
}

/** The one in the address, else the one chosen earlier, else the browser's. */
export function language() {
  const wanted = [query().lang, recall(LANGUAGE), ...navigator.languages].map((code) => code?.toLowerCase().split("-")[0]);
  const found = wanted.find((code) => code && Object.hasOwn(edition.languages, code)) ?? "en";
  if (query().lang) remember(LANGUAGE, found);
  return found;
}

/** @type {(show: () => void) => Omit<Host, "go" | "reload">} `show` draws the screen anew. */
export const pocketHost = (show) => ({
  pages: [],
  address,
  setLanguage(code) {
    remember(LANGUAGE, code);
    amend({ lang: null });
    show();
  },
  setTheme(theme) {
    remember(THEME, theme);
    amend({ theme: null });
    document.documentElement.dataset.theme = theme;
    show();
  },
  linked: () => null,
});
