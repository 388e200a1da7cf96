// A tap counts only if it means what it would with every earlier tap saved.
//
// One that is aimed at something in doubt is held for the answer that is on its way, and then made on
// the screen as it has become. If no answer is on its way, the referee is told why it must wait.

/** @import { Board, Command } from "./types.js" */
/** @import { Doubts } from "./foresight.js" */

import { wasDragged } from "./drag.js";
import { meaningOf } from "./taps.js";
import { tr } from "./words.js";

/**
 * The controls that rest on each doubt. The first match counts. Any other control is checked by the
 * command that it sends.
 * @type {[keyof Doubts | null, string][]}
 */
const RESTING = [
  [null, ".dialog-top *, .read, .editor .done, .lookups *, .banner .cover"],
  ["hp", ".nudge *"],
  ["offers", ".offer"],
  ["assault", ".slot, .editor *, .banner.danger *, dialog.assault *"],
  ["table", ":is(.line, .desk, .banner, dialog.picker, dialog.details, dialog.card) *"],
];

/** @param {string} cause */
export function whyWait(cause) {
  return tr("“{tap}” must be saved first: this screen cannot tell what it changes.", { tap: cause });
}

export class Hold {
  /** @type {{words: string, action: () => unknown, doubt: keyof Doubts | null}[]} */
  #held = [];
  #releasing = false;
  #said = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Undo and Redo mean the same whatever the screen shows.
   * @param {Command} command
   * @returns {keyof Doubts | null}
   */
  doubtOf({ type, part }) {
    if (type === "undo" || type === "redo") return null;
    return (part?.type ?? type) === "change_hp" ? "hp" : "table";
  }

  /**
   * Whether a tap that rests on this can count right now. None overtakes one that is held.
   * @param {keyof Doubts | null} doubt
   */
  lets(doubt) {
    return !(doubt && this.#board.doubts[doubt]) && (this.#releasing || !this.#held.length);
  }

  /**
   * Act now, or once the answer has come, or say why not.
   * @param {string} words
   * @param {() => unknown} action Returns false if there is no longer any such thing to do.
   * @param {keyof Doubts | null} doubt
   */
  when(words, action, doubt = "table") {
    const board = this.#board;
    if (this.lets(doubt)) return void action();
    if (doubt && board.link.stalled) {
      this.#said = [tr("That has to wait."), whyWait(board.doubts[doubt] ?? "")].join(" ");
      return board.notify(this.#said);
    }
    this.#held.push({ words, action, doubt });
    board.set({});
  }

  /** Make the held taps that can be made now. If the answer is not coming, list them instead. */
  release() {
    const board = this.#board;
    if (this.#releasing) return;
    if (board.ui.notice === this.#said && !board.link.stalled) board.set({ notice: null });
    this.#releasing = true;
    try {
      while (this.#held.length) {
        const [{ words, action, doubt }] = this.#held;
        const cause = doubt && board.doubts[doubt];
        if (cause && !board.link.stalled) return;
        if (cause) return this.turnAway(whyWait(cause));
        const tap = this.#held.splice(0, 1);
        if (action() !== false) continue;
        this.#held.unshift(...tap);
        this.turnAway(tr("The game had changed by then, and “{tap}” was no longer there.", { tap: words }));
      }
    } finally {
      this.#releasing = false;
    }
  }

  /** @param {string} reason */
  turnAway(reason) {
    const held = this.#held.splice(0);
    for (const { words } of held) this.#board.link.outbox.note(words, reason);
    if (held.length) this.#board.set({});
  }
}

/**
 * Have `board.hold` judge the taps inside `root`, once taps.js has let them through.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export function holdTaps(root, board, signal) {
  /** The last control that counted, and the number that its command got if it sent one. */
  let last = { meaning: "", sent: 0 };

  /** @param {string} meaning */
  const press = (meaning) => {
    const buttons = [...(root.querySelector("dialog[open]") ?? root).querySelectorAll("button")];
    const button = buttons.find((each) => meaningOf(each) === meaning && !each.disabled);
    button?.click();
    return Boolean(button);
  };

  /** @param {MouseEvent} event */
  const judge = (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || event.defaultPrevented || (event.detail && wasDragged())) return;
    const meaning = meaningOf(button);
    const again = meaning === last.meaning && board.link.sent === last.sent && !button.hasAttribute("data-repeats");
    const doubt = RESTING.find(([, controls]) => button.matches(controls))?.[0] ?? null;
    if (board.hold.lets(doubt)) return void (last = { meaning, sent: board.link.sent + 1 });
    event.stopPropagation();
    event.preventDefault();
    // The screen still offers what was just tapped, and a second Impact would be a mistake.
    if (again && !board.link.stalled) return;
    last = { meaning: "", sent: 0 };
    board.hold.when(button.getAttribute("aria-label") ?? button.innerText, () => press(meaning), doubt);
  };
  root.addEventListener("click", judge, { capture: true, signal });
}
