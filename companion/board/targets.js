// The slots under the positions, and the panel that shapes the target just laid.

import { isLaying, openAssault, write } from "./assault_sheet.js";
import { h, icon, iconButton, toggle } from "./dom.js";
import { hauntMark } from "./ghosts.js";
import { tr } from "./words.js";

const MOST_TARGETS = 4;
const MOST_DAMAGE = 99;

function arrow(direction) {
  return h("span.along", {}, icon(direction === "forward" ? "arrow-left-bold" : "arrow-right-bold"));
}

const flies = ({ shape }) => shape === "linear" || shape === "piercing";

function mark(target) {
  if (target.shape !== "piercing") return flies(target) ? arrow(target.direction) : icon("crosshairs");
  return h("span.along", {}, icon(target.direction === "forward" ? "chevron-triple-left" : "chevron-triple-right"));
}

function lay(board, position) {
  const index = board.view.targets.length;
  if (index >= MOST_TARGETS) return board.notify(tr("All {most} targets are already on the table.", { most: MOST_TARGETS }));
  const target = { ...board.lastTarget, position };
  const laying = isLaying(board);
  if (!board.ui.editing) board.rest();
  board.ui.editing = { index, target, laying };
  if (laying) board.send("lay_target", { target, index: null });
  else board.enter("lay_target", { target, index: null }, "targets");
}

/** The targets that a slot shows. The Kommissar's also has those that he has marched past. */
function targetsAt({ view }, position) {
  const numbered = view.targets.map((entry, index) => ({ ...entry, index }));
  return numbered.filter(({ target }) => Math.min(target.position, view.line.length + 1) === position);
}

function tapSlot(board, position, here, choice) {
  if (choice) return board.finish("choose", { option: choice.option });
  if (!here.length) return lay(board, position);
  const next = here[here.findIndex(({ index }) => index === board.ui.editing?.index) + 1];
  board.rest({ editing: next ? { index: next.index, target: next.target, laying: false } : null });
}

export function targetSlot(board, position) {
  const { view, ui } = board;
  const here = targetsAt(board, position);
  const threat = (board.preview ?? view).outlook.threats[position - 1];
  const choice = view.question?.options.find((option) => here.some(({ index }) => index === option.target));
  const content = here.map(({ target }) => h("span.target", {}, mark(target), target.damage));
  if (threat.damage) content.push(h("span.splash", {}, threat.damage));
  if (!here.length) content.push(...[...new Set(threat.arrows)].map(arrow));
  const haunt = hauntMark(view, position);
  content.push(...haunt.marks);
  const on = {
    aimed: here.length > 0,
    threatened: content.length > 0,
    crowded: content.length > 1,
    legal: Boolean(choice),
    selected: ui.editing?.target.position === position,
    inviting: view.phase === "assault" && !view.knows_cards && position <= view.line.length,
  };
  const label = here.map((entry) => entry.label).join(". ");
  const style = `--at: ${position}`;
  const answer = board.dress?.target(here.map(({ index }) => index));
  if (answer) {
    const choosing = { "aria-label": tr("Target: {label}", { label }), "data-means": answer.means, onclick: answer.onclick };
    return h("button.slot", { style, on: { ...on, legal: true }, ...choosing }, content);
  }
  if (!board.referee || view.winners.length) {
    const told = [label, ...haunt.words].filter(Boolean).join(". ");
    return h(".slot", { style, on, role: told ? "img" : null, "aria-label": told || null }, content);
  }
  const props = {
    style,
    on,
    "data-means": `slot ${position} ${Boolean(choice)}`,
    "aria-label": [label ? tr("Target: {label}", { label }) : tr("Lay a target on position {position}", { position }), ...haunt.words].join(". "),
    onclick: () => tapSlot(board, position, here, choice),
  };
  return h("button.slot", props, content.length ? content : icon("crosshairs"));
}

export function targetEditor(board) {
  const { index, target, laying } = board.ui.editing;
  // Moving a target that was laid earlier is a card's doing, even the first card of the round.
  const record = (type, fields, moved) =>
    laying || (isLaying(board) && !moved) ? board.send(type, fields) : board.enter(type, fields, "targets");
  const change = (changes) => {
    const changed = { ...target, ...changes };
    board.lastTarget = changed;
    board.ui.editing = { index, target: changed, laying };
    record("lay_target", { target: changed, index }, "position" in changes);
  };
  const remove = () => {
    record("remove_target", { index });
    board.rest();
  };
  const tickInstead = () => {
    const seat = board.view.line[target.position - 1];
    remove();
    if (seat != null) write(board, { victims: [seat], damage: target.damage });
    openAssault(board, target.damage);
  };
  const shape = (name, label, picture, direction = target.direction) => {
    const pressed = target.shape === name && target.direction === direction;
    const side = target.side || board.lastTarget.side || 1;
    const onclick = () => change({ shape: name, direction, side });
    return toggle(pressed, onclick, [picture, h("span.label", {}, label)], { "aria-label": label });
  };
  const pierces = target.shape === "piercing";
  const piercing = [mark({ ...target, shape: "piercing" }), h("span.label", {}, tr("Piercing"))];
  const shot = pierces ? "piercing" : "linear";
  const amounts = (field, label, usual) => {
    const value = target[field];
    const shown = value > usual.at(-1) ? [...usual.slice(0, -1), value] : usual;
    const more = () => change({ [field]: Math.min(value + 1, MOST_DAMAGE) });
    return h(
      `.amounts.${field}`,
      { role: "group", "aria-label": label },
      h("span", { "aria-hidden": "true" }, label),
      shown.map((n) => toggle(n === value, () => change({ [field]: n }), n, { "aria-label": `${label} ${n}` })),
      iconButton("plus", tr("{label}: one more", { label }), more, { "data-repeats": true }),
    );
  };
  const shift = (step, label) => {
    const position = Math.min(target.position + step, board.view.line.length + 1);
    const disabled = position < 1 || (step > 0 && position <= target.position);
    const picture = h("span.along", {}, icon(step < 0 ? "chevron-left" : "chevron-right"));
    return h("button.square", { "aria-label": label, title: label, "data-repeats": true, disabled, onclick: () => change({ position }) }, picture);
  };
  const worded = (kind, picture, label, onclick) =>
    h(`button.${kind}`, { "aria-label": label, onclick }, icon(picture), h("span.label", {}, label));
  return h(
    ".editor",
    {},
    h(
      ".row.shapes",
      {},
      shape(shot, tr("Linear forward"), arrow("forward"), "forward"),
      shape(shot, tr("Linear back"), arrow("back"), "back"),
      shape("explosive", tr("Explosive"), icon("bomb")),
      shape("special", tr("Special"), icon("crosshairs")),
    ),
    h(
      ".row.figures",
      {},
      amounts("damage", tr("Damage"), [1, 2, 3, 4, 5]),
      target.shape === "explosive" && amounts("side", tr("Sides"), [0, 1, 2]),
      flies(target) && toggle(pierces, () => change({ shape: pierces ? "linear" : "piercing" }), piercing, { "aria-label": tr("Piercing") }),
      target.shape === "special" && h("button.ticks", { onclick: tickInstead }, tr("Tick comrades…")),
    ),
    h(
      ".row.tools",
      {},
      shift(-1, tr("Move the target forward")),
      shift(1, tr("Move the target back")),
      worded("another", "plus-box-multiple", tr("Another here"), () => lay(board, target.position)),
      worded("remove", "delete", tr("Remove"), remove),
      worded("end", "check", tr("Done"), () => board.rest()),
    ),
  );
}
