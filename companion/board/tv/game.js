// One game's tile on the TV: its name and round, the Assault, the line and the last sentence, or its podium.

/** @import { CharacterView, TableView, TvGame } from "views" */
/** @import { Controls } from "../line.js" */
/** @import { Looks } from "../show/fallen.js" */

import { h, icon, patch } from "../dom.js";
import { line } from "../line.js";
import { fallenRow } from "../show/fallen.js";
import { podium } from "../show/podium.js";
import { replay } from "../show/replay.js";
import { Show } from "../show/show.js";
import { tr } from "../words.js";

/** Nobody taps a TV, so the turning point plays once by itself when the podium has been seen. */
const REPLAY_AFTER_MS = 10000;

/** @type {(game: TvGame) => unknown} */
function heading({ view, status }) {
  const round = view.winners.length ? tr("Game over") : tr("Round {n}", { n: view.round });
  return h("header.tv-heading", {}, h("h1", {}, round), h("p.tv-name", {}, view.name), h("p.tv-status", {}, status));
}

/** @type {(view: TableView) => unknown} */
function assault({ banner, outlook, deal }) {
  if (!banner) return h(".banner.quiet", {}, icon("binoculars"), h("h2", {}, tr("All quiet")));
  const forecast = outlook.verdict && (deal ? outlook.verdict : tr("As things stand, {verdict}", { verdict: outlook.verdict }));
  return h(".banner.danger", {}, icon(banner.icon), h("h2", {}, banner.title), h("p", {}, forecast || banner.text));
}

/** @param {TableView} view What has just happened, and what a bot says to that. */
function said({ story, deal, seats }) {
  return [story?.sentence, deal?.remark && [" ", `${seats[deal.remark.seat].name}: `, h("q", {}, deal.remark.text)]];
}

/** @type {(view: TableView, looks: Looks) => Controls} */
function controls(view, looks) {
  const { deal, options, to_reveal: queue, question } = view;
  const acting = deal ? deal.waiting : options.turns && !question ? queue.slice(0, 1) : [];
  return { comrade: (seat) => ({ on: { reveals: acting.includes(seat) }, button: { tabindex: -1 }, look: looks(view.seats[seat]) }) };
}

export class GameTile {
  element = Object.assign(document.createElement("section"), { className: "board tv-tile tv-game" });
  #removed = new AbortController();
  show = new Show(this.element, this.#removed.signal);
  /** @type {Map<string, CharacterView>} By title. */
  #characters = new Map();
  /** @type {Looks} */
  #looks = ({ character }) => this.#characters.get(character);
  #replayTimer = 0;

  /** @param {TvGame} game */
  draw(game) {
    const [{ view }, show, looks] = [game, this.show, this.#looks];
    if (game.characters) this.#characters = new Map(Object.entries(game.characters));
    const body = view.ending
      ? [podium(view, show, looks)]
      : [assault(view), line(view, controls(view, looks)), fallenRow(view, looks), h("p.tv-sentence", {}, said(view))];
    show.draw(view, () => patch(this.element, [heading(game), ...body]));
    clearTimeout(this.#replayTimer);
    const point = view.ending?.turning_point;
    if (point) this.#replayTimer = setTimeout(() => replay(show, view, point, looks), REPLAY_AFTER_MS);
  }

  remove() {
    clearTimeout(this.#replayTimer);
    this.#removed.abort();
    this.element.remove();
  }
}
