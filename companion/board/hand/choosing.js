// The controls that answer a card's question, on the line and in words. A dealt game and a puzzle share them.

/** @import { OptionView, QuestionView } from "views" */
/** @import { Controls } from "../line.js" */

import { h, icon } from "../dom.js";
import { tr } from "../words.js";

/** @typedef {{label: string, verdict?: string, means: string, onclick: () => unknown}} Choice */
/** @typedef {OptionView & Choice} Answer An option, with the way to choose it. */

/** More comrades than this are chosen on the line alone. */
const MOST_BUTTONS = 4;

/** @type {(question: QuestionView, option: OptionView, onclick: () => unknown) => Answer} */
export const answerTo = ({ ask }, option, onclick) => ({ ...option, means: `${ask} ${option.label}`, onclick });

/** @param {QuestionView} question */
export const asking = ({ card, text, ask }) => h("p.asking", {}, h("b", {}, `${card}: `), `${text} `, h("b.ask", {}, ask));

/** @type {(open: Answer[], seat: number) => {on: {legal: boolean, ruled_out: boolean}, button?: object, word?: string}} */
export function comradeChoice(open, seat) {
  const answer = open.find((option) => option.seat === seat);
  return {
    on: { legal: Boolean(answer), ruled_out: !answer && open.some((option) => "seat" in option) },
    button: answer && { onclick: answer.onclick, "data-means": answer.means },
    word: answer && tr("Choose: {label}", { label: answer.verdict ?? answer.label }),
  };
}

/** @type {(open: Answer[]) => Controls["slot"]} */
export const targetChoice = (open) => (_, here) => {
  const answer = open.find(({ target }) => here.some(({ index }) => index === target));
  return answer && { on: { legal: true }, button: { "data-means": answer.means, onclick: answer.onclick } };
};

/**
 * Arrows on whoever or whatever is to move. The stage has the same answers in words.
 * @type {(question: QuestionView | null, open: Answer[]) => unknown}
 */
export function ways(question, open) {
  const position = question?.position;
  const arrows = open
    .filter((option) => option.direction)
    .map(({ direction, means, onclick }) => {
      const picture = h("span.along", {}, icon(direction === "forward" ? "arrow-left-bold" : "arrow-right-bold"));
      return h(`button.gold.${direction}`, { tabindex: -1, "data-means": means, onclick }, picture);
    });
  return position && arrows.length > 0 && h(".ways", { style: `--at: ${position}`, "aria-hidden": "true" }, arrows);
}

/** @type {(open: Answer[], others?: Choice[]) => unknown} */
export function answerButtons(open, others = []) {
  const onTheLine = open.length > MOST_BUTTONS && open.every((option) => "seat" in option);
  const buttons = [...(onTheLine ? [] : open), ...others].map(({ label, verdict, means, onclick }) => {
    const props = { key: means, "aria-label": tr("Choose: {label}", { label }), "aria-description": verdict, "data-means": means, onclick };
    return h("button.choice", props, h("span.two-lines", {}, h("b", {}, label), verdict && h("small", {}, verdict)));
  });
  return buttons.length > 0 && h(".answers", {}, buttons);
}
