// A lesson's coach: a strip with what to read, and a ring round what to tap next.

/** @import { CoachView, TableView } from "views" */
/** @import { Board } from "../types.js" */

import { h, icon, iconButton } from "../dom.js";
import { tr } from "../words.js";

/**
 * Where a command is entered, from its last tap to its first.
 * @type {(said: CoachView, board: Board) => string[]}
 */
function taps({ wanted, card, seats }, { ui }) {
  const comrades = seats.map((seat) => (seat === null ? ".kommissar" : `[data-seat="${seat}"]`));
  const [first, second] = comrades;
  const tile = `.tile[aria-label^="${card} "]`;
  const control = `[data-control="${wanted?.type}"]`;
  switch (wanted?.type) {
    case undefined:
      return [comrades.join()];
    case "reveal":
      return [tile, "button.lead"];
    case "enter":
      return [ui.selected === seats[0] ? second : first];
    case "impact":
    case "announce":
      return ["button.lead"];
    default:
      return [
        tile,
        ui.event && first,
        `.dealt:has([data-code="${card}"][aria-pressed="true"]) ${control}`,
        `[data-code="${card}"]`,
        `.actions ${control}`,
      ];
  }
}

export class Coach {
  /** @type {CoachView | undefined} */
  #said;
  /** The revision whose words were put away. */
  #closed = -1;
  #busy = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @type {(seen: number, again?: boolean) => Promise<void>} */
  async #answer(seen, again = false) {
    if (this.#busy) return;
    this.#busy = true;
    this.board.entry.choose(null);
    await this.board.request("coach", { seen, again });
    this.#busy = false;
    this.board.rest();
  }

  /** @param {TableView} view */
  #close({ revision }) {
    this.#closed = revision;
    this.board.set({});
  }

  /** @type {(view: TableView, said: CoachView) => unknown} */
  #buttons(view, { state, waits }) {
    /** @type {(name: string, label: string, onclick: () => unknown, gold?: boolean) => unknown} */
    const button = (name, label, onclick, gold = true) => h("button", { key: name, "data-control": name, on: { gold }, onclick }, label);
    const [onward, back] = [() => this.#answer(view.revision), () => this.#answer(view.revision, true)];
    if (state === "wrong")
      return [button("play-on", tr("Play on"), waits ? onward : () => this.#close(view), false), button("retry", tr("Try again"), back)];
    if (state === "astray") return button("retry", tr("Back to the lesson"), back, false);
    if (state === "done") return iconButton("close", tr("Close"), () => this.#close(view));
    return waits && button("read", tr("Go on"), onward);
  }

  /** @param {TableView} view */
  strip(view) {
    const said = (this.#said = this.#closed === view.revision ? undefined : view.coach);
    if (!said) return null;
    const { state, text, told, progress, waits, wanted } = said;
    const props = {
      key: "coach",
      "aria-label": tr("Coach"),
      "data-state": state,
      on: { waits, idle: state === "lesson" && !waits && !wanted },
      style: `--progress: ${progress}`,
    };
    const words = h("p", { role: "status" }, h("b", {}, text), told && ` ${told}`);
    return h("section.coach", props, icon("school"), words, h(".coach-buttons", {}, this.#buttons(view, said)));
  }

  /** @param {HTMLElement} root As it has just been drawn. */
  point(root) {
    const ways = this.#said ? taps(this.#said, this.board).filter(Boolean) : [];
    const found = ways.map((selector) => [...root.querySelectorAll(selector)]).find((all) => all.length) ?? [];
    for (const old of root.querySelectorAll("[data-pointed]")) if (!found.includes(old)) old.removeAttribute("data-pointed");
    for (const element of found.filter((each) => !each.hasAttribute("data-pointed"))) {
      element.setAttribute("data-pointed", "");
      element.scrollIntoView({ block: "nearest" });
    }
  }
}
