// A table's story so far, and its battle report.

/** @import { Page, Screen } from "./page.js" */

import { h, icon, iconButton, toggle } from "../../../board/dom.js";
import { tr } from "../../../board/words.js";
import { address, amend, query } from "./host.js";
import { heading } from "./page.js";

/**
 * @typedef {Record<"moment" | "last" | "step", number> & Record<"table" | "steps" | "detail", string>
 *   & {head: number | null, rounds: number[], branches: {tip: number, label: string}[]}} Story
 */

/** @type {(page: Page, moment: number) => void} */
const goTo = (page, moment) => page.set({ moment, outcome: null });

/** @type {(page: Page, story: Story) => unknown} */
function scrubber(page, { last, rounds, ...story }) {
  const moment = page.ui.moment ?? story.moment;
  /** @type {(picture: string, label: string, to?: number) => unknown} */
  const nudger = (picture, label, to = moment) =>
    iconButton(picture, label, () => goTo(page, to), { disabled: to === moment, "data-repeats": true });
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => goTo(page, target.valueAsNumber);
  return h(
    ".scrubber",
    {},
    nudger(
      "chevron-double-left",
      tr("Previous round"),
      rounds.findLast((start) => start < moment),
    ),
    nudger("chevron-left", tr("Previous step"), Math.max(moment - 1, 0)),
    h("input", { type: "range", min: 0, max: last, value: moment, "aria-label": tr("Moment"), oninput }),
    nudger("chevron-right", tr("Next step"), Math.min(moment + 1, last)),
    nudger("chevron-double-right", tr("Next round"), rounds.find((start) => start > moment) ?? last),
  );
}

/** Once drawn: the slider and the list follow the moment. */
function follow() {
  const [slider, list, step] = [".scrubber input", ".fl-story", ".fl-story [aria-current]"].map((selector) =>
    document.querySelector(selector),
  );
  if (slider instanceof HTMLInputElement) slider.value = slider.defaultValue;
  if (!list || !(step instanceof HTMLElement)) return;
  const top = step.offsetTop - list.scrollTop;
  if (top < 40 || top + step.offsetHeight > list.clientHeight) list.scrollTop = step.offsetTop - list.clientHeight / 3;
}

/** @type {(page: Page, story: Story) => unknown} */
function branches(page, story) {
  const read = (/** @type {number | null} */ branch) => page.set({ branch, moment: null, outcome: null });
  return (
    story.branches.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, tr("Abandoned branches ({n})", { n: story.branches.length })),
      h("p.aside", {}, tr("Steps that were undone and then played differently. Open one to go back to it.")),
      h(
        ".row",
        {},
        story.branches.map(({ tip, label }) => toggle(tip === page.ui.branch, () => read(tip), [icon("source-branch"), label])),
      ),
    )
  );
}

/** @type {(page: Page, story: Story) => unknown} */
function told(page, story) {
  const { moment, head } = story;
  const table = h(".then", { html: story.table });
  if (!story.last) return [table, h("p.empty", {}, tr("Nothing has happened at this table yet."))];
  const rewind = async () => {
    if (!(await page.act(page.view.id, "rewind", { step: story.step }))) return;
    Object.assign(page.ui, { branch: null, moment: null });
    page.notify(tr("The table now stands at this moment. Nothing was lost."));
  };
  const onclick = (/** @type {{target: Element}} */ { target }) => {
    const tapped = target.closest("button");
    if (tapped) goTo(page, Number(tapped.value));
  };
  const label = head !== null && moment <= head ? tr("Rewind to here") : tr("Bring the table to here");
  const settled = moment === (page.ui.moment ?? moment);
  const back = h("button", { onclick: () => page.set({ branch: null, moment: null }) }, tr("Back to the real history"));
  queueMicrotask(follow);
  return [
    head === null && h(".bar.trial", {}, icon("source-branch"), h("p", {}, tr("You are reading an abandoned branch.")), back),
    scrubber(page, story),
    table,
    h(
      ".chronicle",
      {},
      h(".fl-story", { html: story.steps, onclick }),
      h(
        ".detail",
        {},
        h("button.gold", { onclick: rewind, disabled: moment === head || !settled }, icon("history"), label),
        h("div", { html: story.detail }),
      ),
    ),
    branches(page, story),
  ];
}

/** @type {Screen} */
export function history(page) {
  const report = Boolean(Number(query().report));
  /** @type {(wanted: boolean, label: string) => unknown} */
  const tab = (wanted, label) => {
    const choose = () => {
      amend({ report: wanted ? "1" : null });
      page.set({ outcome: null });
    };
    return toggle(wanted === report, choose, label);
  };
  const asking = { at: page.changes, moment: page.ui.moment ?? "", branch: page.ui.branch ?? "" };
  const back = h("a.button.gold", { href: address("home", { table: page.view.id }) }, icon("chevron-left"), tr("Back to the table"));
  return [
    heading(tr("History"), tab(false, tr("Story")), tab(true, tr("Battle report")), back),
    page.sendWaitingTaps(),
    report
      ? page.asked("report").page({ at: page.changes }, ({ html }) => h("div", { html }))
      : page.asked("story").page(asking, (answer) => told(page, /** @type {typeof answer & Story} */ (answer))),
  ];
}
