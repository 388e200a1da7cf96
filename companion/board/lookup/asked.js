// One kind of question to the service, and its latest answer.

/** @import { Answer } from "../transport.js" */

import { h } from "../dom.js";
import { tr } from "../words.js";

/**
 * @typedef {object} Looker Whoever looks things up: the board, or a screen whose table is "".
 * @property {{id: string}} view
 * @property {{ask: (action: string) => Promise<Answer | null>}} link
 * @property {import("../transport.js").Transport} transport
 * @property {{host: import("../host.js").Host}} settings
 * @property {(changes: object) => void} set
 * @property {(notice: string) => void} notify
 */

export class Asked {
  /** @type {Answer | null} */
  answer = null;
  /** @type {string | null} */
  #problem = null;
  #wanted = "";
  #answered = "";
  #busy = false;
  #board;
  #action;

  /**
   * @param {Looker} board
   * @param {string} action
   */
  constructor(board, action) {
    this.#board = board;
    this.#action = action;
  }

  forget() {
    this.answer = this.#problem = null;
    this.#answered = "";
  }

  /**
   * The answer to this query, drawn by `show`. The last answer stays until the new one is here.
   * @param {Record<string, string | number>} query
   * @param {(answer: Answer) => unknown} show
   * @param {unknown} [escape] What to offer beside a refusal.
   */
  page(query, show, escape) {
    const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
    this.#wanted = `${this.#board.view.id} ${this.#action}?${new URLSearchParams(pairs)}`;
    if (!this.#busy && this.#wanted !== this.#answered) this.#fetch(this.#wanted);
    const again = () => {
      this.forget();
      this.#board.set({});
    };
    const problem = this.#problem && [
      h("p.dialog-notice", { role: "alert" }, this.#problem),
      h(".row", {}, h("button", { onclick: again }, tr("Try again")), escape),
    ];
    const props = { key: this.#action, tabindex: 0, "aria-busy": String(this.#busy) };
    return h(".fields.found", props, problem || (this.answer ? show(this.answer) : h("p.aside", {}, tr("One moment…"))));
  }

  /** @param {string} wanted */
  async #fetch(wanted) {
    this.#busy = true;
    const answer = await this.#board.link.ask(wanted.split(" ")[1]);
    this.#busy = false;
    this.#answered = wanted;
    this.answer = answer?.code === 200 ? answer : null;
    this.#problem = this.answer ? null : (answer?.notice ?? tr("The server is out of reach."));
    this.#board.set({});
  }
}
