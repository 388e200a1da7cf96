// Our Ghosts variant: a button for each position that a ghost can pick.

/** @import { TableView } from "views" */

import { h, icon } from "./dom.js";
import { tr } from "./words.js";

/** @type {(view: TableView, seat: number | undefined, pick: (position: number) => unknown) => unknown} */
export function positions({ line, seats, ghosts }, seat, pick) {
  const picks = Object.values(ghosts?.picks ?? {});
  const buttons = line.map((there, index) => {
    const n = index + 1;
    const label = tr("Haunt position {n}", { n });
    const props = { key: n, "aria-label": label, "data-means": label, disabled: seat === undefined, on: { gold: n === ghosts?.haunted } };
    return h(
      "button",
      { ...props, onclick: () => pick(n) },
      h("b", {}, n, h("sup", {}, "•".repeat(Math.min(picks.filter((at) => at === n).length, 4)))),
      h("small", {}, there === null ? "–" : seats[there].name),
    );
  });
  return h(".haunts", {}, buttons);
}

/**
 * The mark on the position that the ghosts haunt, and its words for a screen reader.
 * @type {(view: TableView, position: number) => {marks: unknown[], words: string[]}}
 */
export function hauntMark({ ghosts }, position) {
  if (ghosts?.haunted !== position) return { marks: [], words: [] };
  return { marks: [h("span.haunt", {}, icon("sheet-ghost"))], words: [tr("Position {n} is haunted", { n: position })] };
}

/** @type {(view: TableView) => unknown} */
export const haunted = ({ ghosts }) => ghosts?.text && h("p.haunted", {}, icon("sheet-ghost"), ghosts.text);

/**
 * On the referee's board. Each tap is the next ghost's, and the game never waits for one.
 * @param {{view: TableView, referee: boolean, ui: {ghost?: number | null}, set: Function, send: Function}} board
 */
export function ghostRow(board) {
  const { view, ui } = board;
  const { ghosts } = view;
  if (!ghosts || !board.referee) return haunted(view);
  const seat = ghosts.seats.find((each) => each === ui.ghost) ?? ghosts.waiting[0];
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => board.set({ ghost: target.value ? Number(target.value) : null });
  const names = ghosts.seats.map((each) =>
    h("option", { key: `${each} ${each === seat}`, value: each, selected: each === seat }, view.seats[each].name),
  );
  const pick = (/** @type {number} */ position) => {
    board.set({ ghost: null });
    board.send("haunt", { seat, position });
  };
  const nobody = seat === undefined && h("option", { key: "all", value: "", selected: true }, tr("All have picked"));
  return h(
    ".ghosts",
    { role: "group", "aria-label": tr("Ghosts") },
    h("label", {}, h("span", {}, icon("sheet-ghost"), tr("Whose ghost")), h("select", { onchange }, nobody, names)),
    positions(view, seat, pick),
  );
}
