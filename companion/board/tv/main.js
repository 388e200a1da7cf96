// Starts the page of the room's TV, and keeps its tiles as the service lays them out.

/** @import { TvUpdate } from "views" */

import { h, icon, iconButton, keepIcons, patch } from "../dom.js";
import { stylesheet } from "../frame.js";
import { httpTransport } from "../http.js";
import { canGoFullScreen, keepAwake, toggleFullScreen } from "../screen.js";
import { showStyles } from "../show/show.js";
import { soundSwitch, wakeSound } from "../show/sound.js";
import { loadWords, tr } from "../words.js";
import { stayConnected } from "./connection.js";
import { GameTile } from "./game.js";

const STANDINGS = "standings";
/** The tiles are laid out on a stage of at least this size, which is then scaled to the screen. */
const STAGE = { width: 1920, height: 1080 };
/** A game that has the screen to itself is drawn this much larger. */
const ALONE = 1.5;

/** @type {(parent: HTMLElement, tag: string, className: string) => HTMLElement} */
const add = (parent, tag, className) => parent.appendChild(Object.assign(document.createElement(tag), { className }));

class Tv {
  #stage = add(document.body, "main", "board tv");
  #grid = add(this.#stage, "div", "tv-tiles");
  #standings = add(this.#grid, "section", "tv-tile tv-standings");
  #edge = add(this.#stage, "footer", "tv-edge");
  /** @type {Map<string, GameTile>} */
  #games = new Map();
  /** @type {string[]} */
  #tiles = [];
  #note = "";
  #trouble = "";

  constructor() {
    this.#standings.hidden = true;
    addEventListener("resize", () => this.#fit());
    this.#fit();
  }

  shown() {
    return this.#tiles;
  }

  /** @param {TvUpdate} update */
  update({ tiles, games, standings, note }) {
    if (tiles.length !== this.#tiles.length) for (const tile of this.#games.values()) tile.show.end();
    [this.#tiles, this.#note, this.#trouble] = [tiles, note, ""];
    for (const [id, tile] of this.#games) {
      if (tiles.includes(id)) continue;
      tile.remove();
      this.#games.delete(id);
    }
    for (const id of Object.keys(games).filter((each) => !this.#games.has(each))) {
      const tile = new GameTile();
      this.#games.set(id, tile);
      this.#grid.append(tile.element);
    }
    // Moving an element in the page would cut its animations short, so CSS puts them in order.
    tiles.forEach((id, place) => ((this.#games.get(id)?.element ?? this.#standings).style.order = String(place)));
    this.#standings.hidden = !tiles.includes(STANDINGS);
    patch(this.#standings, [h("div", { html: standings })]);
    this.#fit();
    this.#drawEdge();
    wakeSound(); // A browser allows it after any key, even one that was pressed while no game was on show.
    for (const [id, game] of Object.entries(games)) this.#games.get(id)?.draw(game);
  }

  /** @param {string} notice */
  trouble(notice) {
    this.#trouble = notice;
    this.#drawEdge();
  }

  #fit() {
    const { clientWidth, clientHeight } = document.documentElement;
    const scale = Math.min(clientWidth / STAGE.width, clientHeight / STAGE.height) * (this.#tiles.length > 1 ? 1 : ALONE);
    this.#stage.style.setProperty("--screen-scale", String(scale));
    this.#stage.dataset.tiles = String(this.#tiles.length);
  }

  #drawEdge() {
    patch(this.#edge, [
      this.#trouble && h("p.tv-trouble", { role: "alert" }, icon("cloud-off-outline"), this.#trouble),
      this.#note && h("p.tv-note", {}, this.#note),
      h(
        ".tv-switches",
        {},
        soundSwitch(() => this.#drawEdge()),
        canGoFullScreen() && iconButton("fullscreen", tr("Full screen"), toggleFullScreen),
      ),
    ]);
  }
}

const { language } = JSON.parse(document.body.dataset.board ?? "{}");
const sheets = ["board", "line", "explain"].map((name) => stylesheet(document.head, name));
sheets.push(showStyles(document.head), ...["tv/tv", "tv/game", "tv/evening"].map((name) => stylesheet(document.head, name)));
await Promise.all([loadWords(httpTransport(language)).catch(() => {}), keepIcons(), ...sheets]);
keepAwake(document.body, new AbortController().signal);
await stayConnected(language, new Tv());
location.reload(); // The server's page says that the link was revoked, and asks for the new code.
