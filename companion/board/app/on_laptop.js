// The referee's app on a laptop: inside Streamlit's page, or on the plain one.

/** @import { Page } from "../host.js" */

import { httpTransport } from "../http.js";
import { laptop, MAKERS_PAGES, PLAIN } from "../laptop.js";
import { Router } from "./router.js";

const OURS = ["home", "tables", "history", "standings", "search", "rulings", "room"];

/** @param {URL} address */
function locate({ pathname, searchParams }) {
  const plain = location.pathname === PLAIN;
  const { page: named = "home", ...query } = Object.fromEntries(searchParams);
  const page = /** @type {Page} */ (plain ? named : pathname.slice(1) || "home");
  const known = plain ? pathname === PLAIN && OURS.includes(page) : [...OURS, ...MAKERS_PAGES].includes(page);
  return known ? { page, query } : null;
}

/**
 * Streamlit writes the address of the page that it ran last, for example when it reconnects. That is ignored
 * while one of our screens is on show. Its calls are known by their state, which is a new, empty object.
 * @param {Router} router
 * @param {AbortSignal} signal
 */
function shareHistory(router, signal) {
  for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
    history[name] = (state, ...rest) => {
      const streamlits = state && state !== history.state && !Object.keys(state).length;
      const page = locate(new URL(location.href))?.page;
      if (streamlits && page && !MAKERS_PAGES.includes(page)) return;
      History.prototype[name].call(history, state, ...rest);
      if (streamlits && page !== locate(new URL(location.href))?.page) router.show();
    };
    signal.addEventListener("abort", () => Reflect.deleteProperty(history, name));
  }
}

/**
 * Returns the function that removes the app.
 * @param {HTMLElement} parent
 * @param {{language: string, languages: Record<string, string>}} settings
 */
export function mount(parent, { language, languages }) {
  const frame = parent.appendChild(Object.assign(document.createElement("div"), { className: "app" }));
  frame.innerHTML = '<div id="top" class="board"></div><div id="stage"></div>';
  const ended = new AbortController();
  const transport = httpTransport(language);
  // Streamlit draws these under the tabs, so the stage stays empty.
  const screens = Object.fromEntries(MAKERS_PAGES.map((page) => [page, async () => {}]));
  const host = { ...laptop, linked: () => null };
  const router = new Router(frame, { host, locate, screens, speech: () => ({ language, languages, transport }) }, ended.signal);
  if (location.pathname !== PLAIN) shareHistory(router, ended.signal);
  router.show();
  return () => {
    ended.abort();
    frame.remove();
  };
}
