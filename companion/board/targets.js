// The slots under the positions.

import { h, icon } from "./dom.js";
import { hauntMark } from "./ghosts.js";
import { draggableTarget, lay } from "./target_editor.js";
import { arrow, sign } from "./target_kinds.js";
import { tr } from "./words.js";

/** The targets that a slot shows. The Kommissar's also has those that he has marched past. */
function targetsAt({ view }, position) {
  const numbered = view.targets.map((entry, index) => ({ ...entry, index }));
  return numbered.filter(({ target }) => Math.min(target.position, view.line.length + 1) === position);
}

function tapSlot(board, position, here, choice) {
  if (choice) return board.finish("choose", { option: choice.option });
  if (!here.length) return lay(board, position);
  const next = here[here.findIndex(({ index }) => index === board.ui.editing?.index) + 1];
  board.rest({ editing: next ? { index: next.index, target: next.target, laying: false, earlier: board.recentTargets.all } : null });
}

export function targetSlot(board, position) {
  const { view, ui } = board;
  const here = targetsAt(board, position);
  const threat = (board.preview ?? view).outlook.threats[position - 1];
  const choice = view.question?.options.find((option) => here.some(({ index }) => index === option.target));
  const content = here.map(({ target }) => h("span.target", {}, sign(target), target.damage));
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
    ...draggableTarget(board, here, () => tapSlot(board, position, here, choice)),
  };
  return h("button.slot", props, content.length ? content : icon("crosshairs"));
}
