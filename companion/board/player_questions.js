// Asks who a latecomer or a renamed comrade is, when the name may mean more than one of the club's players.
// The game goes on meanwhile. The Club page asks too, until somebody answers.

/** @import { PlayerQuestion } from "views" */
/** @import { Board } from "./types.js" */

import { h, icon } from "./dom.js";

/** @type {WeakMap<Board, {names: string, questions: PlayerQuestion[]}>} */
const known = new WeakMap();

/** @type {(board: Board, state: {names: string, questions: PlayerQuestion[]}) => Promise<void>} */
async function refresh(board, state) {
  const answer = await board.transport.ask(board.view.id, "players/questions");
  const questions = answer?.questions ?? [];
  const changed = questions.length > 0 || state.questions.length > 0;
  state.questions = questions;
  if (changed && !board.signal.aborted) board.set({});
}

/** @param {Board} board */
export function playerQuestions(board) {
  if (!board.referee) return null;
  const names = board.view.seats.map(({ name }) => name).join("\n");
  const state = known.get(board) ?? { names, questions: [] };
  known.set(board, state);
  if (state.names !== names) {
    Object.assign(state, { names, questions: [] });
    refresh(board, state);
  }
  /** @type {(seat: number, player: string) => () => Promise<unknown>} */
  const say = (seat, player) => async () => (await board.request("players/answer", { seat, player })) && refresh(board, state);
  return state.questions.map(({ seat, text, answers }) =>
    h(
      ".bar.caution.question",
      { role: "group", "aria-label": text },
      icon("account-question"),
      h("p", {}, h("b", {}, text)),
      answers.map(({ id, words }) => h("button", { onclick: say(seat, id) }, words)),
    ),
  );
}
