// One game's tile on the TV: its name and round, the Assault, the line and the last sentence.

/** @import { CharacterView, TableView, TvGame } from "views" */
/** @import { Controls } from "../line.js" */

import { h, icon, patch } from "../dom.js";
import { line } from "../line.js";
import { tr } from "../words.js";

/** @type {(game: TvGame) => unknown} */
function heading({ view, status }) {
  const round = view.winners.length ? tr("Game over") : tr("Round {n}", { n: view.round });
  return h("header.tv-heading", {}, h("h1", {}, round), h("p.tv-name", {}, view.name), h("p.tv-status", {}, status));
}

/** @type {(view: TableView) => unknown} */
function assault({ banner, outlook }) {
  if (!banner) return h(".tv-assault", {}, icon("binoculars"), h("h2", {}, tr("All quiet")));
  const forecast = outlook.verdict && tr("As things stand, {verdict}", { verdict: outlook.verdict });
  return h(".tv-assault.danger", {}, icon(banner.icon), h("h2", {}, banner.title), h("p", {}, forecast || banner.text));
}

/** @type {(view: TableView, characters: Record<string, CharacterView>) => Controls} */
function controls(view, characters) {
  const { deal, options, to_reveal: queue, question } = view;
  const acting = deal ? deal.waiting : options.turns && !question ? queue.slice(0, 1) : [];
  return {
    comrade(seat) {
      const { character } = view.seats[seat];
      return {
        on: { reveals: acting.includes(seat) },
        button: { tabindex: -1 },
        look: Object.hasOwn(characters, character) ? characters[character] : undefined,
      };
    },
  };
}

export class GameTile {
  element = Object.assign(document.createElement("section"), { className: "board tv-tile tv-game" });
  /** @type {Record<string, CharacterView>} */
  #characters = {};

  /** @param {TvGame} game */
  draw(game) {
    const { view } = game;
    this.#characters = game.characters ?? this.#characters;
    this.element.dataset.table = view.id;
    patch(this.element, [
      heading(game),
      assault(view),
      line(view, controls(view, this.#characters)),
      h("p.tv-sentence", {}, view.story?.sentence),
    ]);
  }

  remove() {
    this.element.remove();
  }
}
