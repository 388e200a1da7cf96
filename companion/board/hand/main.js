// The screen of a table whose cards the app deals. The board loads it for such a table only.

/** @import { Board } from "./types.js" */

import { h } from "../dom.js";
import { dialogFrame, stylesheet } from "../frame.js";
import { alerts } from "../header.js";
import { tr } from "../words.js";
import { bar } from "./bar.js";
import { hand, pack } from "./cards.js";
import { DIALOGS } from "./dialogs.js";
import { drawnView, field } from "./field.js";
import { Game } from "./game.js";
import { hasPhones } from "./here.js";
import { announcement, stage } from "./stage.js";
import { top } from "./top.js";

const SHEETS = ["hand/screen", "hand/field", "hand/cards", "hand/review"];

/** @param {Game} game */
function dialog(game) {
  const { dialog: open, notice } = game.board.ui;
  const kind = open?.name === "lookup" ? open.name : `${open?.name}-sheet`;
  return open && dialogFrame({ ...DIALOGS[open.name](game, open), kind, notice }, () => game.board.rest());
}

/** @param {Game} game */
function screen(game) {
  const { board, mine, view, link } = game;
  const { link_ended: linkEnded } = link.notes;
  const drafts = mine?.duty === "keep";
  const props = {
    on: { drafts, over: view.ending, crowded: view.line.length > 7, shared: !game.seats.length },
    "aria-busy": String(game.busy || (game.seat !== null && !mine)),
    "data-duty": mine?.duty ?? "",
    "data-revision": view.revision,
  };
  return [
    h(
      ".dealt",
      props,
      top(game),
      alerts(board),
      linkEnded && h("p.complaint", { role: "status" }, linkEnded),
      !link.online && h("p.complaint", { role: "alert" }, tr("The server is out of reach."), " ", tr("The game goes on when it is back.")),
      h(".middle", {}, drafts ? pack(game, mine) : field(game), stage(game)),
      board.coach?.strip(view),
      bar(game),
      hand(game),
    ),
    h(".unseen", { role: "status", "aria-atomic": "true" }, announcement(game)),
    dialog(game),
  ];
}

/**
 * With several people, the referee's screen begins by asking who plays where. A rematch knows.
 * @param {Board} board
 * @param {Game | null} earlier
 */
function begin(board, earlier) {
  const game = new Game(board);
  const { deal, winners, seats } = game.view;
  if (earlier?.here.chosen && !game.here.chosen) {
    // The seats' numbers change when somebody has left.
    const names = earlier.here.chosen.map((seat) => earlier.view.seats[seat]?.name);
    game.here.choose(deal.people.filter((seat) => names.includes(seats[seat].name)));
  }
  const undecided = board.link.referee && board.link.seat === null && hasPhones(board) && !game.here.chosen;
  if (undecided && deal.people.length > 1 && !winners.length) {
    game.here.choose([]);
    board.ui.dialog ??= { name: "seats" };
  }
  return game;
}

export class DealtScreen {
  /** @type {Game | null} */
  game = null;

  /**
   * @param {Board} board
   * @param {HTMLElement} holder
   * @param {AbortSignal} signal
   */
  constructor(board, holder, signal) {
    this.board = board;
    this.ready = Promise.all(SHEETS.map((name) => stylesheet(holder, name)));
    signal.addEventListener("abort", () => this.game?.close());
    addEventListener("keydown", ({ key }) => key === "Escape" && !board.ui.dialog && this.game?.touch(null), { signal });
    // The buttons that pass, skip or uncover a hand say for themselves what becomes of the countdown.
    const holds = (/** @type {Event} */ { target }) => target instanceof Element && !target.closest("[data-control], .covered button");
    holder.addEventListener("pointerdown", (event) => holds(event) && this.game?.holdCountdown(), { capture: true, signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.game?.cover() : this.game?.beat()), { signal });
  }

  /** What to draw, and the table as its line then shows it. */
  draw() {
    if (this.game?.link !== this.board.link) {
      this.game?.close();
      this.game = begin(this.board, this.game);
    }
    const game = /** @type {Game} */ (this.game);
    game.follow();
    return { nodes: screen(game), view: drawnView(game) };
  }
}
