// Shows the screen that the address names, under the tabs, and goes from one to the next with no page load.

/** @import { Host, Page } from "../host.js" */
/** @import { Transport } from "../transport.js" */

import { keepIcons, patch } from "../dom.js";
import { stylesheet } from "../frame.js";
import { showPage } from "../pages/screen.js";
import { guardTaps } from "../taps.js";
import { loadWords } from "../words.js";
import { tabs } from "./tabs.js";

/** @typedef {{page: Page, query: Record<string, string>}} Place */
/** @typedef {Place & {host: Host, language: string, languages: Record<string, string>}} Settings */
/** @typedef {(parent: HTMLElement, settings: Settings, transport: Transport, signal: AbortSignal) => Promise<unknown>} Screen */
/**
 * @typedef {object} Edition What the laptop and the pocket edition each tell the router.
 * @property {Omit<Host, "go" | "reload">} host
 * @property {(address: URL) => Place | null} locate Null for an address that needs a page load.
 * @property {() => {language: string, languages: Record<string, string>, transport: Transport}} speech
 * @property {Record<string, Screen>} screens Those that are neither Python's pages nor the board's.
 * @property {() => unknown} [badge] It stands beside the tabs.
 * @property {(screen: string) => unknown} [notices] They stand under the tabs.
 * @property {(screen: string) => boolean} [isBlocked] The screen cannot be used just now.
 */

const SHEETS = ["board", "dialog", "explain", "app/frame", "pages/pages", "pages/home", "pages/club", "pages/dispute"];

/** @type {(load: () => Promise<{mount: (parent: HTMLElement, settings: any, transport: Transport) => Promise<() => void>}>) => Screen} */
const mounted = (load) => async (parent, settings, transport, signal) => {
  const { table = "", rematch = null } = settings.query;
  const remove = await (await load()).mount(parent, { ...settings, table, rematch }, transport);
  if (signal.aborted) remove();
  else signal.addEventListener("abort", remove);
};
export const LAZY = {
  table: () => import("../main.js"),
  setup: () => import("../setup/main.js"),
  puzzles: () => import("../learn/puzzles.js"),
  opponents: () => import("../opponents/main.js"),
};

/** @param {Place} place */
function screenName({ page, query }) {
  if (page !== "home") return page;
  if (query.table) return "table";
  if ("puzzles" in query) return "puzzles";
  if ("opponents" in query) return "opponents";
  return ["new", "rematch", "deck"].some((name) => name in query) ? "setup" : "home";
}

export class Router {
  /** The name of the screen on show. */
  screen = "";
  #leaving = new AbortController();
  #settingsOpen = false;
  #edition;
  #top;
  #stage;
  #language = "";
  #ready;
  #beforeRedraw;

  /**
   * @param {HTMLElement} frame It holds `#top` and `#stage`.
   * @param {Edition} edition
   * @param {AbortSignal} signal Ends it.
   */
  constructor(frame, edition, signal) {
    this.#top = /** @type {HTMLElement} */ (frame.querySelector("#top"));
    this.#stage = /** @type {HTMLElement} */ (frame.querySelector("#stage"));
    this.#edition = edition;
    this.#beforeRedraw = guardTaps(this.#top, signal);
    const sheets = document.createElement("div");
    frame.prepend(sheets); // A screen's own sheets must come later, to override these.
    this.#ready = Promise.all([keepIcons(), ...SHEETS.map((name) => stylesheet(sheets, name))]);
    /** @type {Host} */
    this.host = { ...edition.host, go: (to) => this.#go(new URL(to, location.href)), reload: () => this.show() };
    addEventListener("popstate", () => this.show(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.show(), { signal });
    addEventListener("click", (event) => this.#follow(event), { signal });
    signal.addEventListener("abort", () => this.#leaving.abort());
  }

  get #place() {
    return this.#edition.locate(new URL(location.href)) ?? { page: /** @type {const} */ ("home"), query: {} };
  }

  /** @param {URL} to */
  #go(to) {
    if (!this.#edition.locate(to)) return location.assign(to);
    if (to.href === location.href) history.replaceState({ scroll: 0 }, "");
    else history.pushState({ scroll: 0 }, "", to);
    // Streamlit follows the address by this event. Its own pages are the only ones that it needs to know of.
    if (this.#edition.screens[screenName(this.#place)]) dispatchEvent(new PopStateEvent("popstate"));
    else this.show();
  }

  /** @param {MouseEvent} event */
  #follow(event) {
    const link = event.target instanceof Element && event.target.closest("a[href]:not([download], [target=_blank])");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.origin !== location.origin) return;
    event.preventDefault();
    this.#go(new URL(link.href));
  }

  drawTop() {
    if (!this.screen) return;
    const settings = { ...this.#edition.speech(), host: this.host, badge: this.#edition.badge?.() };
    const showSettings = (/** @type {boolean} */ open) => {
      if (!open) this.#top.querySelector("dialog")?.close(); // This gives the focus back.
      this.#settingsOpen = open;
      this.drawTop();
    };
    const withTabs = !["table", "puzzles"].includes(this.screen);
    this.#beforeRedraw();
    patch(this.#top, [
      ...(withTabs ? tabs(this.screen, this.#place.query.table, settings, this.#settingsOpen, showSettings) : []),
      this.#edition.notices?.(this.screen),
    ]);
    const dialog = this.#top.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
  }

  async show() {
    this.#leaving.abort();
    const { signal } = (this.#leaving = new AbortController());
    const { transport, ...speech } = this.#edition.speech();
    const [place, holder] = [this.#place, this.#stage.appendChild(document.createElement("div"))];
    const name = screenName(place);
    signal.addEventListener("abort", () => holder.remove());
    await Promise.all([this.#ready, this.#speak(speech.language, transport)]);
    if (signal.aborted) return;
    this.screen = document.body.dataset.screen = name;
    document.title = "Front Line Companion";
    this.drawTop();
    if (this.#edition.isBlocked?.(name)) return;
    const lazy = Object.hasOwn(LAZY, name) && mounted(LAZY[/** @type {keyof typeof LAZY} */ (name)]);
    const screen = this.#edition.screens[name] ?? (lazy || showPage);
    await screen(holder, { ...place, ...speech, host: this.host }, transport, signal);
  }

  /** @type {(language: string, transport: Transport) => Promise<void>} */
  async #speak(language, transport) {
    if (language === this.#language) return;
    document.documentElement.lang = language;
    await loadWords(transport).then(
      () => (this.#language = language),
      () => {},
    );
  }
}
