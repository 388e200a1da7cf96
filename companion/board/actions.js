// The buttons under the referee's thumb. The big one is always the likeliest next thing.

import { h } from "./dom.js";
import { entrySwitch, entryTitle, modeButton } from "./entry_switch.js";
import { openPicker } from "./picker.js";
import { afterSaving } from "./unsaved.js";
import { tr } from "./words.js";

function lead(title, hint, onclick, label = title, means = null) {
  const content = [h("b", {}, title), h("small", {}, hint)];
  const on = { wordy: title.length > 20 };
  if (!onclick) return h(".lead.prompt", { on }, content);
  return h("button.lead.gold", { on, "aria-label": label, "data-means": means, onclick }, content);
}

function leads(board) {
  const { view, entry } = board;
  if (entry.wantsPlayer) return lead(entryTitle(board, ""), tr("tap its player"));
  if (entry.mode) return lead(entryTitle(board, ""), tr("this uses up no reveal"));
  if (view.question?.answers) {
    const [{ option, label, verdict }] = view.question.options;
    return lead(label, verdict ?? tr("the event happens"), () => board.finish("choose", { option }), label, "no answer");
  }
  if (view.question) return lead(view.question.ask, tr("{name} chooses", { name: board.name(view.question.actor) }));
  if (view.phase === "impact") {
    return lead(tr("Impact"), tr("last chance for events and equipment"), () => board.finish("impact"));
  }
  if (view.phase === "reveal") {
    const title = tr("{name} reveals", { name: board.name(view.to_reveal[0]) });
    const counting = entry.counting && tr("further − and + taps count as part of the last card");
    if (!view.knows_cards) return lead(title, counting || tr("enter the card, or tap Next"));
    return lead(title, counting || tr("pick the card, or drag a comrade"), openPicker(board, "reveal"), title, "pick the reveal");
  }
  if (!view.knows_cards) return lead(tr("Lay the targets"), tr("tap under a position"));
  return assaultLeads(board);
}

function assaultLeads(board) {
  return [
    lead(tr("Pick the Assault"), tr("from your own pile"), openPicker(board, "assault")),
    lead(tr("Draw it"), tr("the app deals"), () => board.finish("announce"), tr("Draw the Assault")),
  ];
}

function ending(board) {
  const { id, fork_of } = board.view;
  const { host } = board.settings;
  if (fork_of) return h(".leads", {}, lead(tr("Game over"), tr("in this trial only")));
  return [
    h(".leads", {}, lead(tr("Rematch"), tr("same comrades, new line"), () => host.go(host.address("home", { rematch: id })))),
    h(
      ".row",
      {},
      h("a.button", afterSaving(board, { href: host.address("history", { table: id, report: "1" }) }), tr("Battle report")),
      h("a.button", { href: host.address("home", { new: "1" }) }, tr("New game")),
    ),
  ];
}

function withoutTurns(board) {
  const { view } = board;
  if (view.knows_cards && !view.banner && view.phase === "assault") return h(".leads", {}, assaultLeads(board));
  const impact = h("button.lead.gold.impact", { "data-control": "impact", disabled: view.after_impact && !board.doubts.table, onclick: () => board.finish("impact") }, h("b", {}, tr("Impact")));
  const [answer] = view.question?.answers ? view.question.options : [];
  const giveUp = answer ? h("button", { onclick: () => board.finish("choose", { option: answer.option }) }, answer.label) : h("button", { onclick: () => board.finish("abandon") }, tr("By hand"));
  return [view.question && h(".row", {}, giveUp), h(".leads", {}, impact)];
}

export function actions(board) {
  const { view, entry } = board;
  if (view.phase === "over") return h(".actions", {}, ending(board));
  if (!view.options.turns) return h(".actions", {}, withoutTurns(board));
  const event =
    view.knows_cards && entry.mode !== "event"
      ? h("button", { "data-control": "play", onclick: openPicker(board, "event") }, tr("Event"))
      : modeButton(board, "event", tr("Event"));
  const settled = !board.doubts.table; // Otherwise the phase may be about to change.
  const next = view.question
    ? h("button", { onclick: () => board.finish("abandon") }, tr("By hand"))
    : h("button", { "data-control": "next", disabled: settled && view.phase === "impact", onclick: () => board.finish("next") }, tr("Next"));
  const leadIsImpact = view.phase === "impact" && !view.question && !entry.mode;
  const impact = h("button", { disabled: settled && view.phase === "assault", onclick: () => board.finish("impact") }, tr("Impact"));
  return h(
    ".actions",
    {},
    h(".leads", {}, leads(board), entrySwitch(board)),
    h(".row", {}, event, modeButton(board, "ability", tr("Ability")), next, leadIsImpact ? h("span") : impact),
  );
}
