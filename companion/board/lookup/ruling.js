// Moves on a private copy of the line, each with its reasons. The copy is a ruling's link, which
// the service hands back with every answer, so the real table may move on meanwhile.

/** @import { Answer } from "../transport.js" */
/** @import { Asked, Looker } from "./asked.js" */

import { h, icon, toggle } from "../dom.js";
import { tr } from "../words.js";

/** The parts of an address that make a ruling's link. */
export const LINK = ["r", "line", "action"];

/** @typedef {Record<string, string | number>} Trial A ruling's link, and what to change in it. */
/** @typedef {{name: string, prompt: string, chosen: unknown, options: [string | number, string][]}} Question */

/**
 * @param {Looker} board
 * @param {Answer} answer
 * @param {(trial: Trial) => void} ask
 */
function ruled(board, { link, questions, html, can_go_on }, ask) {
  /** @param {Question} question */
  const row = ({ name, prompt, chosen, options }) =>
    h(
      ".field",
      { role: "group", "aria-label": prompt },
      h("span.field-name", {}, prompt),
      h(
        ".row",
        {},
        options.map(([value, label]) => toggle(value === chosen, () => ask({ ...link, [name]: value }), label)),
      ),
    );
  const address = new URL(board.settings.host.address("rulings", link), location.href).href;
  const copy = () =>
    navigator.clipboard.writeText(address).then(
      () => board.notify(tr("The link is copied.")),
      () => board.notify(tr("The browser refused to copy.")),
    );
  return [
    h(".questions", {}, questions.map(row)),
    h("div", { html }),
    h(
      ".row",
      {},
      can_go_on && h("button", { onclick: () => ask({ ...link, then: 1 }) }, icon("arrow-right-bold"), tr("Go on from here")),
      liveLine(board, ask),
      h("button", { onclick: copy }, icon("link"), tr("Copy the link")),
    ),
  ];
}

/** @type {(board: Looker, ask: (trial: Trial) => void) => unknown} */
function liveLine(board, ask) {
  return h(
    "button",
    { onclick: () => ask({ taken: Date.now() }) },
    icon("sync"),
    board.view.id ? tr("Take the live line again") : tr("Begin again"),
  );
}

/**
 * @param {Looker} board
 * @param {Asked} asked
 * @param {Trial | undefined} trial
 * @param {(trial: Trial) => void} ask
 */
export function ruling(board, asked, trial, ask) {
  return asked.page(trial ?? {}, (answer) => ruled(board, answer, ask), liveLine(board, ask));
}
