// Laying, moving and shaping a target. One tap lays it, a second picks its shape and a third its damage.

/** @import { LaidTarget } from "./line.js" */
/** @import { Board, Target, TargetKind } from "./types.js" */

import { isLaying, openAssault, write } from "./assault_sheet.js";
import { h, icon, iconButton, toggle } from "./dom.js";
import { draggable } from "./drag.js";
import { figures, flies, kindName, shapeName, sign } from "./target_kinds.js";
import { tr } from "./words.js";

const MOST_TARGETS = 4;
const MOST_DAMAGE = 99;

/** @type {(board: Board, position: number, kind?: TargetKind) => void} */
export function lay(board, position, kind = board.recentTargets.next) {
  const index = board.view.targets.length;
  if (index >= MOST_TARGETS) return board.notify(tr("All {most} targets are already on the table.", { most: MOST_TARGETS }));
  const target = { ...kind, position };
  const laying = isLaying(board);
  if (!board.ui.editing) board.rest();
  board.recentTargets.note(kind);
  board.ui.editing = { index, target, laying, earlier: board.recentTargets.all };
  if (laying) board.send("lay_target", { target, index: null });
  else board.enter("lay_target", { target, index: null }, "targets");
}

/**
 * The handlers of a slot. Of several targets there, a drag takes the one being edited, or else the last.
 * @type {(board: Board, here: LaidTarget[], tap: () => unknown) => object}
 */
export function draggableTarget(board, here, tap) {
  const { editing } = board.ui;
  const held = here.find(({ index }) => index === editing?.index) ?? here.at(-1);
  if (!held) return { onclick: tap };
  const { index, target, label } = held;
  /** @param {number} position */
  const drop = (position) => {
    if (position === target.position) return;
    const moved = { target: { ...target, position }, index };
    if (editing?.index === index && editing.laying) board.finish("lay_target", moved);
    else board.enter("lay_target", moved);
  };
  return draggable(board, { words: label, label: [sign(target), figures(target)], tap, drop });
}

/**
 * Each can be dragged to a position, or tapped to make it the one that a tap on a position lays.
 * @param {Board} board
 */
export function recentTargets(board) {
  const { recentTargets: recent } = board;
  const inFixedOrder = recent.all.sort((one, other) => kindName(one).localeCompare(kindName(other)));
  return inFixedOrder.map((kind) => {
    const [words, label] = [kindName(kind), [sign(kind), figures(kind)]];
    const tap = () => {
      recent.note(kind);
      board.set({});
    };
    const handlers = draggable(board, { words, label, tap, drop: (position) => lay(board, position, kind) });
    return h("button.recent", { key: words, "aria-label": words, "aria-pressed": String(kind === recent.next), ...handlers }, label);
  });
}

/** @type {(label: string, value: number | null, usual: number[], choose: (n: number) => void) => unknown[]} */
function numbers(label, value, usual, choose) {
  const shown = value !== null && value > Math.max(...usual) ? [...usual.slice(0, -1), value] : usual;
  return [
    h("span", { "aria-hidden": "true" }, label),
    shown.map((n) => toggle(n === value, () => choose(n), n, { "aria-label": `${label} ${n}` })),
    iconButton("plus", tr("{label}: one more", { label }), () => choose(Math.min((value ?? Math.max(...usual)) + 1, MOST_DAMAGE)), {
      "data-repeats": true,
    }),
  ];
}

/** @param {Board} board */
export function targetEditor(board) {
  /** @type {{index: number, target: Target, laying: boolean, earlier: TargetKind[]}} */
  const editing = board.ui.editing;
  const { index, target, laying, earlier } = editing;
  /** @type {(type: string, fields: object, moved?: boolean) => void} Moving a target that was laid earlier is a card's doing. */
  const record = (type, fields, moved) =>
    laying || (isLaying(board) && !moved) ? board.send(type, fields) : board.enter(type, fields, "targets");
  /** @param {Partial<Target>} changes */
  const change = (changes) => {
    const changed = { ...target, ...changes };
    if (laying) board.recentTargets.note(changed, earlier);
    board.ui.editing = { ...editing, target: changed };
    record("lay_target", { target: changed, index }, "position" in changes);
  };
  const remove = () => {
    record("remove_target", { index });
    board.rest();
  };
  const tickInstead = () => {
    const seat = board.view.line[target.position - 1];
    remove();
    if (typeof seat === "number") write(board, { victims: [seat], damage: target.damage });
    openAssault(board, target.damage);
  };
  /** @type {(shape: string, direction?: string) => unknown} */
  const shapeButton = (shape, direction = target.direction) => {
    const kind = { ...target, shape, direction, side: target.side || 1 };
    const pressed = target.shape === shape && (!flies(kind) || target.direction === direction);
    const label = shapeName(kind);
    const picture = shape === "explosive" ? icon("bomb") : sign(kind);
    return toggle(pressed, () => change({ shape, direction, side: kind.side }), [picture, h("span.label", {}, label)], {
      "aria-label": label,
    });
  };
  /** @type {(step: number, label: string) => unknown} */
  const shift = (step, label) => {
    const position = Math.min(target.position + step, board.view.line.length + 1);
    const disabled = position < 1 || (step > 0 && position <= target.position);
    const picture = h("span.along", {}, icon(step < 0 ? "chevron-left" : "chevron-right"));
    return h(
      "button.square.shift",
      { "aria-label": label, title: label, "data-repeats": true, disabled, onclick: () => change({ position }) },
      picture,
    );
  };
  /** @type {(name: string, picture: string, label: string, onclick: () => unknown) => unknown} */
  const tool = (name, picture, label, onclick) => h(`button.square.${name}`, { "aria-label": label, title: label, onclick }, icon(picture));
  const side = target.shape === "explosive" ? target.side : null;
  const shots = ["linear", "piercing"].flatMap((shape) => ["forward", "back"].map((direction) => shapeButton(shape, direction)));
  return h(
    ".editor",
    {},
    h(".row.shapes", {}, shots, shapeButton("explosive"), shapeButton("special")),
    h(
      ".amounts.damage",
      { role: "group", "aria-label": tr("Damage") },
      numbers(tr("Damage"), target.damage, [1, 2, 3, 4, 5, 6, 7, 8], (damage) => change({ damage })),
    ),
    h(
      ".row.tools",
      {},
      target.shape === "special"
        ? h("button.ticks", { onclick: tickInstead }, tr("Tick comrades…"))
        : h(
            ".amounts.side",
            { role: "group", "aria-label": tr("Sides") },
            numbers(tr("Sides"), side, [0, 1, 2, 3], (n) => change({ shape: "explosive", side: n })),
          ),
      h(
        ".row.end",
        {},
        shift(-1, tr("Move the target forward")),
        shift(1, tr("Move the target back")),
        tool("another", "plus-box-multiple", tr("Another here"), () => lay(board, target.position)),
        tool("remove", "delete", tr("Remove"), remove),
        tool("done", "check", tr("Done"), () => board.rest()),
      ),
    ),
  );
}
