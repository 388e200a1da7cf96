// A screen that is neither a table nor set-up: its state, and putting it on the page.

/** @import { Settings } from "../../../board/setup/types.js" */
/** @import { Answer, Transport } from "../../../board/transport.js" */

import { h, icon, iconButton, patch } from "../../../board/dom.js";
import { dialogFrame } from "../../../board/frame.js";
import { Asked } from "../../../board/lookup/asked.js";
import { guardTaps } from "../../../board/taps.js";
import { sendWaitingTaps } from "../../../board/waiting.js";
import { tr } from "../../../board/words.js";
import { watch } from "../status.js";
import { unsavedWords } from "./files.js";

/** @typedef {(page: Page) => unknown} Screen */
/** @typedef {(page: Page) => {title: string, body: unknown}} Sheet */

/** Safari forgets one that is not in the page while its dialog is open. */
const chooser = document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true }));

export class Page {
  /** @type {Record<string, any> & {sheet?: Sheet | null, outcome?: {told: string[], bad?: boolean} | null}} */
  ui = {};
  /** How many things this screen has changed. A question that includes it is asked again after each. */
  changes = 0;
  busy = false;
  /** @type {Map<string, Asked>} */
  #asked = new Map();
  #draw;
  /** @type {Promise<void> | undefined} */
  #tapsSent;

  /**
   * @param {Settings & {table: string}} settings
   * @param {Transport} transport
   * @param {(page: Page) => void} draw
   */
  constructor(settings, transport, draw) {
    this.settings = settings;
    this.transport = transport;
    this.view = { id: settings.table };
    this.link = { ask: async (/** @type {string} */ action) => (await this.#tapsSent, transport.ask(settings.table, action)) };
    this.#draw = draw;
  }

  /**
   * For a screen of saved games: its questions wait until the taps that a board left behind are sent.
   * Returns the notice about those that cannot be saved.
   */
  sendWaitingTaps() {
    this.#tapsSent ??= sendWaitingTaps(this.transport, this.settings.table).then(({ unsaved }) => this.set({ unsaved }));
    return this.ui.unsaved?.length > 0 && h(".bar.caution", { role: "alert" }, icon("alert"), h("p", {}, unsavedWords(this.ui.unsaved)));
  }

  /** @param {string} action */
  asked(action) {
    const found = this.#asked.get(action) ?? new Asked(this, action);
    this.#asked.set(action, found);
    return found;
  }

  /** @param {object} changes */
  set(changes) {
    Object.assign(this.ui, changes);
    this.#draw(this);
  }

  /** @param {string} text */
  notify(text) {
    this.set({ outcome: { told: [text] } });
  }

  /**
   * Change something, and show how that went. Resolves to the answer if it went well.
   * @type {(table: string, action: string, body?: object) => Promise<Answer | null>}
   */
  async act(table, action, body = {}) {
    if (this.busy) return null;
    this.busy = true;
    this.set({ outcome: null });
    const answer = await this.transport.ask(table, action, body);
    const good = answer?.code === 200;
    this.busy = false;
    this.changes += 1;
    this.set({ outcome: good ? answer.told && { told: answer.told } : { told: [answer?.notice], bad: true } });
    return good ? answer : null;
  }
}

/** @type {(title: string, ...controls: unknown[]) => unknown} */
export const heading = (title, ...controls) => h("header.heading", {}, h("h1", {}, title), h(".row", {}, controls));

/** @type {(picture: string, title: string, ...content: unknown[]) => unknown} */
export const card = (picture, title, ...content) => h("section.sheet-card", { key: picture }, h("h2", {}, icon(picture), title), content);

/**
 * A button that sends the chosen files, one after another. It names no file types, since iOS greys
 * out those that it does not know.
 * @type {(page: Page, label: string, action: string) => unknown}
 */
export function filePicker(page, label, action) {
  const read = async (/** @type {File[]} */ files) => {
    const all = { told: /** @type {string[]} */ ([]), bad: false };
    for (const file of files) {
      page.ui.reading = file.name;
      all.bad = !(await page.act("", action, file)) || all.bad;
      const [first, ...rest] = page.ui.outcome?.told ?? [];
      all.told.push(files.length > 1 ? `${file.name}: ${first}` : first, ...rest);
    }
    chooser.value = ""; // Or the same file could not be chosen twice.
    page.set({ reading: null, outcome: files.length ? all : null });
  };
  chooser.onchange = () => read([...(chooser.files ?? [])]);
  return h("button.gold", { onclick: () => chooser.click(), disabled: Boolean(page.ui.reading) }, icon("upload"), label);
}

/** It stays at the foot of the screen, wherever the page has been scrolled to. */
function outcome(/** @type {Page} */ page) {
  const { outcome: said, reading } = page.ui;
  if (reading)
    return h(".outcome", { role: "status" }, icon("timer-sand"), h("div", {}, h("p", {}, tr("Reading {name}…", { name: reading }))));
  if (!said) return null;
  const words = h(
    "div",
    { tabindex: 0 },
    said.told.map((text) => h("p", {}, text)),
  );
  const close = iconButton("close", tr("Close"), () => page.set({ outcome: null }));
  return h(".outcome", { role: said.bad ? "alert" : "status", on: { bad: said.bad } }, icon(said.bad ? "alert" : "check"), words, close);
}

/** @param {Page} page */
function dialog(page) {
  if (!page.ui.sheet) return null;
  const { title, body } = page.ui.sheet(page);
  const notice = page.ui.outcome?.bad ? page.ui.outcome.told[0] : null;
  return dialogFrame({ kind: "sheet", title, body: h(".fields", {}, body), notice }, () => page.set({ sheet: null, outcome: null }));
}

/**
 * Returns the function that removes the screen.
 * @type {(parent: HTMLElement, screen: Screen, settings: Page["settings"], transport: Transport) => () => void}
 */
export function mountPage(parent, screen, settings, transport) {
  const root = parent.appendChild(Object.assign(document.createElement("main"), { className: "board page" }));
  const leaving = new AbortController();
  const beforeRedraw = guardTaps(root, leaving.signal);
  const page = new Page(settings, transport, () => {
    if (!root.isConnected) return;
    beforeRedraw();
    if (!page.ui.sheet) root.querySelector("dialog")?.close(); // This gives the focus back.
    patch(root, [h(".page-body", {}, screen(page)), !page.ui.sheet && outcome(page), dialog(page)]);
    const sheet = root.querySelector("dialog");
    if (sheet && !sheet.open) {
      sheet.showModal();
      sheet.querySelector("input")?.focus();
    }
  });
  const stop = watch(() => page.set({}));
  return () => {
    stop();
    leaving.abort();
    root.remove();
  };
}
