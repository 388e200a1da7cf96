// The screen on which the bots are chosen. It shows this device's record at each level.

/** @import { Settings } from "../setup/types.js" */
/** @import { Transport } from "../transport.js" */

import { h, icon, toggle } from "../dom.js";
import { stylesheet } from "../frame.js";
import { screenIn } from "../pages/screen.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { BOT_COUNTS, chooseOpponents, chosenOpponents, levelNames } from "./chosen.js";
import { recordFigures } from "./results.js";

/** @returns {Record<string, {portrait: string, text: string}>} */
const descriptions = () => ({
  easy: { portrait: "portrait-farmhand", text: tr("They play any card, and hope.") },
  hard: { portrait: "portrait-barber", text: tr("They dodge well, and push you into trouble.") },
  expert: { portrait: "portrait-sexton", text: tr("They think ahead, and go after the leader.") },
});

/** @param {(change: Parameters<typeof chooseOpponents>[0]) => void} choose */
function choices(choose) {
  const chosen = chosenOpponents();
  const levels = Object.entries(levelNames()).map(([level, name]) => {
    const { portrait, text } = descriptions()[level];
    const content = [icon(portrait), h("b", {}, name), " ", h("span.manner", {}, text), " ", recordFigures(level)];
    return toggle(level === chosen.level, () => choose({ level }), content, { "data-level": level });
  });
  const counts = BOT_COUNTS.map((bots) => toggle(bots === chosen.bots, () => choose({ bots }), bots));
  return [
    h(".bot-levels", { role: "group", "aria-label": tr("Level") }, levels),
    h("h2", {}, tr("How many bots?")),
    h(".bot-counts", { role: "group", "aria-label": tr("How many bots?") }, counts),
  ];
}

/**
 * Returns the function that removes the screen.
 * @type {(holder: HTMLElement, settings: Pick<Settings, "host"> & Partial<Settings>, transport: Transport) => Promise<() => void>}
 */
export async function mount(holder, { host }, transport) {
  await stylesheet(holder, "opponents/opponents");
  const leaving = new AbortController();
  const screen = screenIn(holder, leaving.signal);
  let starting = false;

  async function start() {
    if (starting) return;
    starting = true;
    const answer = await transport.ask("", "play", { ...chosenOpponents(), paced: true }, true);
    if (leaving.signal.aborted) return;
    if (answer?.code === 200) return host.go(host.address("home", { table: answer.id }));
    starting = false;
    draw(noticeOf(answer));
  }

  /** @param {string | null} [notice] */
  function draw(notice) {
    screen.draw(
      h(
        ".page.opponents",
        {},
        h("header.heading", {}, h("h1", {}, tr("Your opponents"))),
        choices((change) => {
          chooseOpponents(change);
          draw();
        }),
        notice && h(".bar.failure", { role: "alert" }, h("p", {}, notice)),
        h("button.gold.start", { onclick: start }, tr("Play against bots")),
        h("p.aside", {}, tr("This device keeps your record against easy, hard and expert bots. A mixed game counts at its easiest level.")),
      ),
    );
  }

  addEventListener("storage", () => draw(), { signal: leaving.signal });
  draw();
  return () => {
    leaving.abort();
    holder.remove();
  };
}
