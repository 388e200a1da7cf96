// After a game against bots: the decisions that cost this seat most, each with the better move.

/** @import { MistakeView, StoodView, ReviewView } from "views" */
/** @import { Game } from "./game.js" */

import { h, icon } from "../dom.js";
import { tr } from "../words.js";

/** @typedef {{seat: number, revision: number, found: ReviewView | null, failed: boolean}} Asked */

/** @type {WeakMap<Game, Asked>} */
const ASKED = new WeakMap();

/**
 * The service judges one decision for each request, so that a tap never waits for the whole review.
 * @param {Game} game
 * @param {Asked} asked
 */
async function ask(game, asked) {
  while (!asked.failed && !asked.found?.done && ASKED.get(game) === asked && !game.closed) {
    const answer = await game.link.ask(`seats/${asked.seat}/review`);
    if (answer?.code === 200) asked.found = /** @type {any} */ (answer);
    else asked.failed = true;
  }
  game.draw();
}

/**
 * The review of the game as it now stands, which is begun if need be. Null if there is none to show.
 * @param {Game} game
 */
function current(game) {
  const { seat, view } = game;
  if (seat === null || !view.winners.length || view.deal.players.every((player) => player === "person")) return null;
  let asked = ASKED.get(game);
  if (asked?.seat !== seat || asked.revision !== view.revision) {
    asked = { seat, revision: view.revision, found: null, failed: false };
    ASKED.set(game, asked);
    ask(game, asked);
  }
  return asked;
}

/** @type {(game: Game, mistake: MistakeView) => unknown} */
function opener(game, { round, better }) {
  const words = h("span.two-lines", {}, h("b", {}, tr("Round {n}: a better move", { n: round })), h("small", {}, better));
  return h("button", { key: round, onclick: () => game.board.rest({ dialog: { name: "review", round } }) }, icon("lightbulb-on"), words);
}

/**
 * The section for the end screen. It is null until the game is over.
 * @param {Game} game
 */
export function review(game) {
  const asked = current(game);
  if (!asked || asked.found?.total === 0) return null;
  const { found, failed } = asked;
  const again = () => (ASKED.delete(game), game.draw());
  let content;
  if (failed) content = h("button", { onclick: again }, icon("lightbulb-on"), tr("Review my decisions"));
  else if (!found?.done) content = h("p", {}, tr("The expert is looking over your decisions…"));
  else if (!found.mistakes.length) content = h("p", {}, tr("The expert found no decision that cost you much."));
  else content = found.mistakes.map((mistake) => opener(game, mistake));
  return h("section.review", { "aria-label": tr("Your decisions"), "aria-busy": String(!failed && !found?.done) }, content);
}

/** @param {StoodView} place */
function position({ name, hp, damage, own }) {
  if (name === null) return h("li.vacant", {}, tr("empty"));
  const forecast = damage > 0 && h("span.forecast", {}, `−${damage}`);
  return h("li", { on: { own } }, h("b", {}, own ? tr("You") : name), h("span", {}, tr("{n} HP", { n: hp }), " ", forecast));
}

/** @type {(game: Game, open: {round: number}) => {title: string, body: unknown}} */
export function reviewSheet(game, { round }) {
  const mistake = current(game)?.found?.mistakes.find((each) => each.round === round);
  const details = mistake && [
    h("p", {}, mistake.assault),
    h("p.aside", {}, tr("The line as it stood, front first, with the damage that was coming:")),
    h("ol.as-it-stood", {}, mistake.line.map(position)),
    h("p.summary.worse", {}, tr("You chose: {play}.", { play: mistake.played }), " ", mistake.cost),
    h("p.advice", {}, icon("lightbulb-on"), h("span", {}, h("b", {}, tr("Better: {play}.", { play: mistake.better })), " ", mistake.why)),
    h("p.aside", {}, tr("The expert judged this only by what you could see at the time.")),
  ];
  return { title: tr("Round {n}", { n: round }), body: h(".fields", { tabindex: 0 }, details) };
}
