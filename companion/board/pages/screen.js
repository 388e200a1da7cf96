// A page as a screen of its own, under the tabs.

/** @import { Host, Page } from "../host.js" */
/** @import { Transport } from "../transport.js" */

import { h, icon, patch } from "../dom.js";
import { chosenOpponents } from "../opponents/chosen.js";
import { guardTaps } from "../taps.js";
import { sendWaitingTaps, unsavedWords } from "../waiting.js";
import { PageView } from "./view.js";

const RETRY_MS = 1000;
const SCROLL_MS = 200;

/**
 * The element that scrolls, and the function that draws in it. A screen that is not Python's uses it too.
 * @param {HTMLElement} parent
 * @param {AbortSignal} signal
 */
export function screenIn(parent, signal) {
  const root = parent.appendChild(Object.assign(document.createElement("main"), { className: "board pages-screen" }));
  const beforeRedraw = guardTaps(root, signal);
  /** @param {unknown[]} nodes */
  const draw = (...nodes) => {
    beforeRedraw();
    patch(root, nodes);
  };
  return { root, draw };
}

/**
 * Back and a reload come to the same place, because the history's entry has the query and the scroll position.
 * @param {HTMLElement} parent
 * @param {{page: Page, query: Record<string, string>, host: Host}} settings
 * @param {Transport} transport
 * @param {AbortSignal} signal Ends the screen.
 */
export async function showPage(parent, { page, query, host }, transport, signal) {
  const { root, draw } = screenIn(parent, signal);
  const scroll = history.state?.scroll ?? 0;
  /** @type {string[]} */
  let unsaved = [];
  const notice = () =>
    unsaved.length > 0 && h(".bar.caution", { key: "unsaved", role: "alert" }, icon("alert"), h("p", {}, unsavedWords(unsaved)));
  /** @type {(query: Record<string, string>, title: string) => void} */
  const keep = (kept, title) => {
    const address = host.address(page, kept);
    if (address !== location.pathname + location.search) history.replaceState(history.state, "", address);
    const heading = `${title} · Front Line Companion`;
    if (heading !== document.title) root.scrollTop = 0; // The query has led to another page.
    document.title = heading;
  };
  const { level, bots } = chosenOpponents();
  const extra = page === "home" ? { level, bots: String(bots) } : undefined;
  const view = new PageView(
    { host, transport, keep, extra, draw: () => draw(view.nodes(notice())), go: (...to) => host.go(host.address(...to)) },
    page,
    query,
  );

  /** What a board left waiting in this browser is saved first, so that the page and its exports have it. */
  const load = async () => {
    ({ unsaved } = await sendWaitingTaps(transport, query.table));
    await view.load();
    if (unsaved.length) setTimeout(() => signal.aborted || load(), RETRY_MS);
  };
  let timer = 0;
  const noteScroll = () => history.replaceState({ scroll: root.scrollTop }, "");
  const scrolled = () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || noteScroll(), SCROLL_MS);
  };
  root.addEventListener("scroll", scrolled, { signal });
  root.addEventListener("click", (event) => event.target instanceof Element && event.target.closest("a") && noteScroll(), {
    capture: true,
    signal,
  });
  document.addEventListener("visibilitychange", () => document.hidden || unsaved.length || load(), { signal });
  signal.addEventListener("abort", () => view.close());
  draw(view.nodes());
  await load();
  root.scrollTop = scroll;
}
