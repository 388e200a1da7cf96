// What each move of the comrade in hand would do. It is fetched as they are picked up, so that the
// move itself can be shown without waiting for the server.

/** @import { LinesView, MovePreview, TableView } from "views" */
/** @import { Answer } from "./transport.js" */

export class Previews {
  /** @type {LinesView | null} */
  lines = null;
  #preparing = false;
  #asked = "";
  /** @type {Map<string, Record<number, MovePreview>>} */
  #known = new Map();
  #ask;
  #arrived;

  /**
   * @param {(action: string) => Promise<Answer | null>} ask
   * @param {() => void} arrived
   */
  constructor(ask, arrived) {
    this.#ask = ask;
    this.#arrived = arrived;
  }

  /**
   * @param {TableView} view
   * @param {number} seat
   */
  async fetch(view, seat) {
    const key = `${view.revision} ${seat}`;
    if (this.#asked === key) return;
    this.#asked = key;
    const answer = await this.#ask(`moves/${seat}`);
    if (this.#asked !== key) return;
    if (!answer?.previews) return void (this.#asked = ""); // Offline, a move just has no forecast.
    this.#known = new Map([[`${answer.revision} ${seat}`, answer.previews]]);
    this.#arrived();
  }

  /**
   * @param {TableView} view
   * @param {number} seat
   * @param {number} position
   */
  of(view, seat, position) {
    return this.#known.get(`${view.revision} ${seat}`)?.[position];
  }

  /**
   * Have the outcomes of every move ready, for a line of this length, in case the connection goes.
   * @param {TableView} view
   */
  async prepare({ line }) {
    if (this.lines?.length === line.length || this.#preparing) return;
    this.#preparing = true;
    const answer = await this.#ask("lines");
    this.#preparing = false;
    if (!answer?.orders) return;
    this.lines = { length: answer.length, orders: answer.orders };
    this.#arrived();
  }
}
