// The host whose pages a laptop serves.

/** @import { Host } from "./host.js" */

const LINK = ["r", "line", "action"];

/** A watcher has no pages, so a link to one opens on the board. A reload then shows just the table. */
function linked() {
  const address = new URL(location.href);
  const tab = { "/rulings": "ruling", "/search": "rules", "/history": "report" }[address.pathname];
  if (!tab) return null;
  const { q: search, ...query } = Object.fromEntries(address.searchParams);
  const trial = Object.fromEntries(Object.entries(query).filter(([name]) => LINK.includes(name)));
  for (const name of [...LINK, "q"]) address.searchParams.delete(name);
  history.replaceState(history.state, "", `/${address.search}`);
  return { name: "lookup", tab, search, trial };
}

/** @param {string} code */
function setLanguage(code) {
  document.cookie = `frontline_lang=${code}; path=/; max-age=31536000; samesite=lax`;
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  location.replace(address);
}

/**
 * @param {string} [home] The address of set-up.
 * @returns {Host}
 */
export function laptop(home = "/") {
  return {
    menu: ["history", "rulings", "standings", "room"],
    address: (page, query) => `${page === "home" ? home : `/${page}`}?${new URLSearchParams(query)}`.replace(/\?$/, ""),
    go: (address) => location.assign(address),
    reload: () => location.reload(),
    setLanguage,
    setTheme: (theme) => Reflect.get(window, "frontlineTheme")(theme),
    linked,
  };
}
