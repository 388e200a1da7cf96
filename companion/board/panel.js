// The panel under the line: what just happened and why, or the next thing to decide.

import { openCardSheet } from "./box/card_sheet.js";
import { cardTray } from "./box/tray.js";
import { h, icon } from "./dom.js";
import { lastHeals } from "./fallen.js";
import { ghostRow } from "./ghosts.js";
import { openPicker } from "./picker.js";
import { selection } from "./selection.js";
import { instructions, latestStep, offerButton, told, whyButton } from "./story.js";
import { targetEditor } from "./target_editor.js";
import { waitingList } from "./unsaved.js";
import { tr } from "./words.js";

/** The ways to answer an event: what lies ready on the table, and a card from somebody's hand. */
function answering(board, codes) {
  const ready = board.view.offers.filter(({ triggered }) => triggered).slice(0, 2);
  const fromHand = codes.length > 0 && h("button.choice", { onclick: openPicker(board, "answer") }, icon("lightning-bolt"), h("b", {}, tr("Answer with a card…")));
  return h(".row.choices", {}, fromHand, ready.map((offer) => offerButton(board, offer)));
}

function question(board, { actor, card, text, ask, options, answers }) {
  const choice = ({ option, label, verdict, direction }) => {
    const onclick = () => board.finish("choose", { option });
    const arrow = direction && h("span.along", {}, icon(direction === "forward" ? "arrow-left-bold" : "arrow-right-bold"));
    const words = h("span.two-lines", {}, h("b", {}, label), options.length <= 5 && verdict && h("small", {}, verdict));
    return h("button.choice", { "aria-label": tr("Choose: {label}", { label }), "data-means": `${ask} ${label}`, onclick }, arrow, words);
  };
  return [
    instructions(board.view.story?.beats),
    h(".asked", {}, h("p.told", {}, h("b", {}, `${board.name(actor)}, ${card}: `), `${text} `, h("b.ask", {}, ask)), whyButton(board)),
    board.referee && (answers ? answering(board, answers) : h(".row.choices", { on: { many: options.length > 5 } }, options.map(choice))),
  ];
}

function content(board) {
  const { ui, view, preview } = board;
  if (preview) return h(".story", {}, told(preview.story));
  if (ui.editing) return targetEditor(board);
  if (ui.selected !== null) return selection(board, ui.selected);
  if (ui.event) {
    const { title, text } = ui.event;
    return [
      h("p.told", {}, h("b", {}, `${title}: `), `${text} `, h("b.ask", {}, tr("Tap the comrade who plays it."))),
      h(".row", {}, h("button", { onclick: () => board.rest() }, tr("Cancel")), ui.event.card && h("button", { onclick: () => openCardSheet(board, null, ui.event.card) }, icon("pencil"), tr("Edit"))),
    ];
  }
  if (board.link.stalled) return waitingList(board);
  return view.question ? question(board, view.question) : [latestStep(board), lastHeals(board) || cardTray(board), ghostRow(board)];
}

export function panel(board) {
  const { notice, news, dialog } = board.ui;
  return h(
    ".panel",
    {},
    news && h("p.instruction", { role: "status" }, icon("check"), news),
    content(board),
    notice && !dialog && h("p.notice", { role: "alert" }, icon("alert-circle"), notice),
  );
}

/** What a screen reader says after each change. */
export function announcement(board) {
  const { story: last, redo, question: asked, to_reveal: queue } = board.view;
  const said = last ? [last.sentence, ...last.beats.filter((beat) => beat.instruction).map((beat) => beat.text)] : [];
  const next = asked ? `${asked.text} ${asked.ask}` : board.view.options.turns && queue.length && tr("{name} reveals", { name: board.name(queue[0]) });
  return [...(redo === null ? said : [tr("Taken back: {what}", { what: redo })]), next].filter(Boolean).join(" ");
}
