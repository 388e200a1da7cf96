// Small parts that set-up's screen and its dialogs share.

import { h, icon, iconButton } from "../dom.js";
import { tr } from "../words.js";
import { wholeNumber } from "./draft.js";

/** @type {(label: string, value: string, change: (text: string) => void, props?: object) => unknown} */
export function textBox(label, value, change, props = {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => change(event.target.value);
  const asTyped = { autocomplete: "off", autocorrect: "off", autocapitalize: "words", spellcheck: "false" };
  return h("input", { type: "text", "aria-label": label, maxlength: 100, value, oninput, ...asTyped, ...props });
}

/**
 * − 10 +, with a number that can also be typed. Left empty, it stands for `usual`.
 * @type {(label: string, value: string, usual: string, change: (text: string) => void, props?: object) => unknown}
 */
export function numberBox(label, value, usual, change, props = {}) {
  const number = wholeNumber(value || usual);
  const step = (/** @type {number} */ by) => () => (value || usual) && change(String(Math.max(number + by, 0)));
  const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
  return h(
    ".number-box",
    {},
    iconButton("minus-thick", tr("{label}: one less", { label }), step(-1), { "data-repeats": true }),
    textBox(label, value, change, { inputmode: "numeric", maxlength: 3, placeholder: usual, onfocus, ...props }),
    iconButton("plus-thick", tr("{label}: one more", { label }), step(1), { "data-repeats": true }),
  );
}

/** @type {(name: string, label: string, ...content: unknown[]) => unknown} */
export function group(name, label, ...content) {
  return h(`.group.${name}`, { role: "group", "aria-label": label }, h("h2", {}, label), h(".group-body", {}, ...content));
}

/** @type {(text: string | null | undefined, props?: object) => unknown} */
export function warning(text, props = {}) {
  return text && h("p.warning", { role: "alert", ...props }, icon("alert"), h("span", {}, text));
}
