// The pocket edition as the board's host. It has one page, since loading another would start Python
// again. The query says which screen it shows.

/** @import { Host } from "../../../board/host.js" */

import { recall, remember } from "../../../board/kept.js";
import { edition, HOME } from "../edition.js";

const LANGUAGE = `${HOME}:language`;
const THEME = "frontline_theme"; // As shell/theme.js reads it.
let show = () => {};

export const query = () => Object.fromEntries(new URLSearchParams(location.search));

/** @param {Record<string, string | null>} changes To this screen's address. Null takes a part away. */
export function amend(changes) {
  const parts = Object.entries({ ...query(), ...changes }).flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
  history.replaceState({}, "", address("home", Object.fromEntries(parts)));
}

/** The one in the address, else the one chosen earlier, else the browser's. */
export function language() {
  const wanted = [query().lang, recall(LANGUAGE), ...navigator.languages].map((code) => code?.toLowerCase().split("-")[0]);
  const found = wanted.find((code) => code && Object.hasOwn(edition.languages, code)) ?? "en";
  if (query().lang) remember(LANGUAGE, found);
  return found;
}

/** @type {(page: string, parts?: Record<string, string>) => string} */
export function address(page, parts = {}) {
  const search = String(new URLSearchParams(page === "home" ? parts : { page, ...parts }));
  return location.pathname + (search && `?${search}`);
}

/** @type {Host} */
export const host = {
  menu: ["history", "tables"],
  address,
  go(to) {
    if (new URL(to, location.href).href !== location.href) history.pushState({}, "", to);
    show();
  },
  reload: () => show(),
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
};

/** @param {() => void} listener Draws the screen that the address names. */
export function onNavigation(listener) {
  show = listener;
  addEventListener("popstate", listener);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.hasAttribute("download") || link.origin + link.pathname !== location.origin + location.pathname) return;
    event.preventDefault();
    host.go(link.href);
  });
}
