// The host whose pages a laptop serves.

/** @import { Host, Page } from "./host.js" */

import { withQuery } from "./host.js";

/** Streamlit draws these. */
export const MAKERS_PAGES = /** @type {Page[]} */ (["print", "decks", "playtest"]);
/** The address of the plain page, which has no Streamlit. Its query says which page it shows. */
export const PLAIN = "/board";

/** A watcher has no pages, so a link to one opens on the board. A reload then shows just the game. */
function linked() {
  const address = new URL(location.href);
  const tab = { "/rulings": "rulings", "/search": "search", "/history": "report" }[address.pathname];
  if (!tab) return null;
  const asked = [...address.searchParams].filter(([name]) => ["r", "line", "action", "q"].includes(name));
  for (const [name] of asked) address.searchParams.delete(name);
  history.replaceState(history.state, "", `/${address.search}`);
  return { name: "lookup", tab, query: Object.fromEntries(asked) };
}

/** @param {string} code */
function setLanguage(code) {
  document.cookie = `frontline_lang=${code}; path=/; max-age=31536000; samesite=lax`;
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}

/** @type {Host["address"]} A language that only the address gave goes on into the next one. */
function address(page, query) {
  const lang = new URLSearchParams(location.search).get("lang");
  const parts = lang ? { ...query, lang } : query;
  if (location.pathname !== PLAIN || [...MAKERS_PAGES, "join"].includes(page)) return withQuery(page === "home" ? "/" : `/${page}`, parts);
  return withQuery(PLAIN, page === "home" ? parts : { page, ...parts });
}

/** @type {Host} By itself it loads each address anew, as a watcher's board does. */
export const laptop = {
  pages: ["room", "playtest"],
  address,
  go: (to) => location.assign(to),
  reload: () => location.reload(),
  setLanguage,
  setTheme: (theme) => Reflect.get(window, "frontlineTheme")(theme),
  linked,
};
