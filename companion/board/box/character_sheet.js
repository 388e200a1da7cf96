// The editor of a character of My box, as a dialog of the board.

/** @import { Board } from "../types.js" */

import { h } from "../dom.js";
import { tr } from "../words.js";
import { CharacterEditor } from "./character.js";

/** @type {(board: Board, seat: number) => void} */
export function openCharacter(board, seat) {
  const { character: title, icon } = board.view.seats[seat];
  /** @param {{title: string, extra_hp: number} | null} saved */
  const done = (saved) => {
    const now = saved?.title ?? "";
    if (now === title) board.rest();
    else board.finish("rename_character", { seat, title: now });
    if (saved?.extra_hp) board.set({ news: tr("Extra HP count from the next game. For this one, tap +.") });
    board.characters.reload(board.link);
  };
  const editor = new CharacterEditor({ transport: board.transport, title, icon, redraw: () => board.set({}), done });
  board.rest({ dialog: { name: "character", editor } });
}

/** @type {(board: Board, dialog: {editor: CharacterEditor}) => {title: string, body: unknown}} */
export function characterSheet(_, { editor }) {
  const { title, body } = editor.view();
  return { title, body: h(".fields", {}, body) };
}
