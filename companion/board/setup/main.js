// Puts set-up on the page, draws it, and takes it down again.

/** @import { Choices } from "views" */
/** @import { Answer, Transport } from "../transport.js" */
/** @import { Settings } from "./types.js" */

import { h, patch } from "../dom.js";
import { dialogFrame, stylesheet } from "../frame.js";
import { guardTaps } from "../taps.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { Form } from "./form.js";
import { game, launch } from "./game.js";
import { players } from "./players.js";
import { welcome } from "./welcome.js";

const SHEETS = ["board", "dialog", "box/character", "setup/setup"];

/** @param {Form} form */
function dialog(form) {
  if (!form.sheet) return null;
  const { title, body } = form.sheet(form);
  return dialogFrame({ kind: "sheet", title, body: h(".fields", {}, body) }, () => form.show(null));
}

/** @type {(root: HTMLElement, beforeRedraw: () => void) => (form: Form) => void} */
function drawer(root, beforeRedraw) {
  /** @type {string | null} */
  let refusal = null;
  return (form) => {
    beforeRedraw();
    if (!form.sheet) root.querySelector("dialog")?.close(); // This gives the focus back.
    root.setAttribute("aria-busy", String(form.leaving));
    patch(root, [h(".setup-grid", {}, welcome(form), players(form), game(form), launch(form)), dialog(form)]);
    // Once it has been typed in, a box no longer follows its attribute.
    for (const box of root.querySelectorAll("input")) if (box.value !== box.defaultValue) box.value = box.defaultValue;
    const sheet = root.querySelector("dialog");
    if (sheet && !sheet.open) sheet.showModal();
    if (form.notices.start && !refusal) root.querySelector(".faulty, .question")?.scrollIntoView({ block: "center" });
    refusal = form.notices.start;
  };
}

/**
 * If a rematch's table cannot be had, this is a new game's set-up that says why.
 * @type {(settings: Settings, transport: Transport) => Promise<{settings: Settings, answer: Answer | null}>}
 */
async function askChoices(settings, transport) {
  const rematch = settings.rematch || null;
  const answer = await transport.ask(rematch ?? "", "setup");
  if (!rematch || !answer || answer.code === 200) return { settings: { ...settings, rematch }, answer };
  const plain = await transport.ask("", "setup");
  return { settings: { ...settings, rematch: null }, answer: plain && { ...plain, notice: answer.notice } };
}

/**
 * Returns the function that removes set-up.
 * @type {(parent: HTMLElement, settings: Settings, transport: Transport) => Promise<() => void>}
 */
export async function mount(parent, wanted, transport) {
  const holder = parent.appendChild(document.createElement("div"));
  const [{ settings, answer }] = await Promise.all([askChoices(wanted, transport), ...SHEETS.map((path) => stylesheet(holder, path))]);
  const root = holder.appendChild(document.createElement("main"));
  root.className = "board setup";
  root.lang = settings.language;

  const leaving = new AbortController();
  const { signal } = leaving;
  if (answer?.code === 200) {
    const draw = drawer(root, guardTaps(root, signal));
    await new Form(settings, transport, /** @type {Answer & Choices} */ (answer), (form) => signal.aborted || draw(form)).refresh();
  } else {
    const again = h("button", { onclick: () => settings.host.reload() }, tr("Try again"));
    patch(root, [h(".waiting-room", {}, h("p", { role: "alert" }, noticeOf(answer)), again)]);
  }
  return () => {
    leaving.abort();
    holder.remove();
  };
}
