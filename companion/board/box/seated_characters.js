// What My box knows of the characters at one table: their faces and the notes on their abilities.

/** @import { CharacterView } from "views" */
/** @import { Link } from "../link.js" */

export class SeatedCharacters {
  /** @type {Map<string, CharacterView>} By title. */
  #known = new Map();
  /** @type {string | null} The titles that were last asked about. Null means that they must be asked about again. */
  #asked = "";
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {string} title */
  get(title) {
    return this.#known.get(title);
  }

  /**
   * Ask the service, unless the table's characters have the same titles as last time.
   * @param {Link} link
   */
  async follow(link) {
    const titles = (link.view?.seats ?? [])
      .map(({ character }) => character)
      .filter(Boolean)
      .join("\n");
    if (titles === this.#asked) return;
    this.#asked = titles;
    const answer = await link.ask("characters");
    if (!answer) this.#asked = null;
    if (answer?.characters) this.#known = new Map(Object.entries(answer.characters));
    this.#redraw();
  }

  /** @param {Link} link Ask again, because a character has been edited. */
  reload(link) {
    this.#asked = null;
    this.follow(link);
  }
}
