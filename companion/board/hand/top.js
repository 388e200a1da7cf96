// The top of the screen: the round, the Assault with its forecast, Undo and the menu.

/** @import { Game } from "./game.js" */

import { h, icon, iconButton } from "../dom.js";
import { tr } from "../words.js";
import { drawnView } from "./field.js";
import { assaultCard } from "./stage.js";

/** @param {Game} game */
function phase({ view }) {
  if (view.winners.length) return tr("Game over");
  if (view.deal.duty === "haunt") return tr("Ghosts");
  if (view.deal.laying) return tr("Laying");
  if (view.revealing || view.phase === "reveal") return tr("Reveal");
  return view.phase === "impact" ? tr("Last chance") : tr("Assault");
}

/** @type {(kind: string, picture: string, title: string, text: string, onclick: () => unknown) => unknown} */
function headline(kind, picture, title, text, onclick) {
  return h(
    `button.headline.${kind}`,
    { key: "headline", "data-means": "headline", onclick },
    icon(picture),
    h("span", {}, h("b", {}, title), " ", h("small", {}, text)),
  );
}

/** @param {Game} game */
function result({ view: { winners, seats }, seat }) {
  const draw = winners.length > 1;
  const title = draw ? tr("A draw") : winners[0] === seat ? tr("You win!") : tr("{name} wins", seats[winners[0]]);
  const text = draw ? winners.map((winner) => seats[winner].name).join(", ") : tr("Report for the next war on Monday.");
  return h(
    ".headline.result",
    {},
    icon(draw ? "skull" : "medal"),
    h("span", {}, h("b", { role: "heading", "aria-level": 2 }, title), " ", h("small", {}, text)),
  );
}

/**
 * The result, or the Assault, or with none who you are.
 * @param {Game} game
 */
function news(game) {
  const { board, view, seat } = game;
  if (view.winners.length) return result(game);
  const card = assaultCard(game);
  if (card) {
    const { verdict } = drawnView(game).outlook;
    return headline("danger", card.icon, card.title, verdict ?? card.text, () => board.rest({ dialog: { name: "card", card } }));
  }
  if (seat === null) return h("span.headline", {});
  const { icon: emblem, character, ability } = view.seats[seat];
  return headline("quiet", emblem, tr("You are {name}", { name: character }), ability?.text ?? "", () =>
    board.rest({ dialog: { name: "comrade", seat } }),
  );
}

/** @param {Game} game */
export function top(game) {
  const { board, view, link, mine } = game;
  const undoes = link.referee || (mine?.can.undo ?? false);
  const undo = { disabled: view.undo === null, "aria-description": view.undo, "data-repeats": true };
  const { drafting } = view.deal;
  return h(
    "header.dealt-top",
    {},
    h(".round", {}, h("h1", {}, drafting ? tr("Draft") : tr("Round {n}", { n: view.round })), !drafting && h("p", {}, phase(game))),
    news(game),
    undoes && iconButton("undo", tr("Undo"), () => game.amend({ type: "undo" }), { ...undo, key: "undo" }),
    iconButton("menu", tr("Menu"), () => board.rest({ dialog: { name: "menu" } })),
  );
}
