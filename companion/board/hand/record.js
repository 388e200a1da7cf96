// How this screen's player has placed, and the device's record at that level.

/** @import { Game } from "./game.js" */

import { h } from "../dom.js";
import { levelNames } from "../opponents/chosen.js";
import { keepResult, notePlayed, recordFigures } from "../opponents/results.js";

/**
 * Nothing until the player has fallen or the game is over. From then on it also stores the result.
 * @param {Game} game
 */
export function record({ view, seats, mine }) {
  const placing = seats.length === 1 && view.deal.placings?.find(({ seat }) => seat === seats[0]);
  if (mine?.duty) notePlayed(view.id);
  if (!placing) return null;
  keepResult(view, placing);
  const { text, level } = placing;
  return h(".record", { role: "status" }, h("b", {}, text), level && [" ", h("small", {}, levelNames()[level]), " ", recordFigures(level)]);
}
