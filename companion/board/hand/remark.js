// What a bot has just said. field.css shows it on the speaker's portrait if that has room, and else on the stage.

/** @import { Game } from "./game.js" */

import { h, icon } from "../dom.js";

/** @type {(game: Game, seat: number) => unknown} */
export function remarkOnPortrait({ view, foreseen }, seat) {
  const { remark } = view.deal;
  return remark?.seat === seat && !foreseen && h("p.bubble", {}, remark.text);
}

/** @param {Game} game */
export function remarkOnStage({ view }) {
  const { remark } = view.deal;
  if (!remark) return null;
  const speaker = view.seats[remark.seat];
  return h(
    ".remark",
    { on: { in_line: view.line.includes(remark.seat) }, style: `--colour: ${speaker.colour}` },
    h("span.art", {}, icon(speaker.icon)),
    h("p.bubble", {}, h("b", {}, `${speaker.name}: `), remark.text),
  );
}
