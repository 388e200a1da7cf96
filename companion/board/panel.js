// The panel under the line: what just happened and why, or the next thing to decide.

import { h, icon, toggle } from "./dom.js";
import { ghostRow } from "./ghosts.js";
import { openPicker } from "./picker.js";
import { instructions, latestStep, offerButton, readButton, told } from "./story.js";
import { targetEditor } from "./targets.js";
import { waitingList } from "./unsaved.js";
import { tr } from "./words.js";

const USABLE = ["triggered", "at_will", "by_hand"];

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
    h(".asked", {}, h("p.told", {}, h("b", {}, `${board.name(actor)}, ${card}: `), `${text} `, h("b.ask", {}, ask)), readButton(board)),
    board.referee && (answers ? answering(board, answers) : h(".row.choices", { on: { many: options.length > 5 } }, options.map(choice))),
  ];
}

function selection(board, seat) {
  const { name, ability, gear } = board.view.seats[seat];
  const hints = {
    move: tr("Tap where {name} goes. The app works out the pushes and swaps.", { name }),
    exchange: tr("Tap whoever changes places with {name}.", { name }),
    place: tr("Tap the position where {name} really stands.", { name }),
  };
  const mode = (value, label) => toggle(board.ui.mode === value, () => board.set({ mode: value }), label);
  const usable = [ability && { ...ability, id: 0 }, ...gear].filter((source) => USABLE.includes(source?.standing));
  const offer = (source) => offerButton(board, { ...source, seat, gear: source.id, triggered: source.standing === "triggered" });
  const equips = !board.view.knows_cards && board.view.to_reveal[0] === seat;
  const sheet = () => board.rest({ dialog: { name: "details", seat } });
  return [
    h("p.told", {}, h("b", {}, hints[board.ui.mode])),
    h(
      ".row.modes",
      {},
      mode("move", tr("Move")),
      mode("exchange", tr("Change places")),
      mode("place", tr("Correct the order")),
      h("button.end", { onclick: sheet }, icon("pencil"), tr("More…")),
    ),
    (equips || usable.length > 0) && h(".offers", { on: { equips } }, usable.slice(0, 3).map(offer), equips && newEquipment(board, seat)),
  ];
}

/** For the comrade whose turn it is, since equipment goes to whoever reveals it. */
function newEquipment(board, seat) {
  const button = (n) =>
    h("button", { "aria-label": tr("Add equipment with durability {n}", { n }), onclick: () => board.enter("equip", { seat, durability: n }) }, n);
  return h("span.amounts", {}, h("span", {}, tr("Equipment")), [1, 2, 3, 4].map(button));
}

function content(board) {
  const { ui, view, preview } = board;
  if (preview) return h(".story", {}, told(board, preview.story));
  if (ui.editing) return targetEditor(board);
  if (ui.selected !== null) return selection(board, ui.selected);
  if (ui.event) {
    const { title, text } = ui.event;
    return [
      h("p.told", {}, h("b", {}, `${title}: `), `${text} `, h("b.ask", {}, tr("Tap the comrade who plays it."))),
      h(".row", {}, h("button", { onclick: () => board.rest() }, tr("Cancel"))),
    ];
  }
  if (board.link.stalled) return waitingList(board);
  return view.question ? question(board, view.question) : [latestStep(board), ghostRow(board)];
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
  const said = last ? [...last.beats.map((beat) => beat.text), ...last.cites.map((cite) => `${cite}.`)] : [];
  const next = asked ? `${asked.text} ${asked.ask}` : queue.length && tr("{name} reveals", { name: board.name(queue[0]) });
  return [...(redo === null ? said : [tr("Taken back: {what}", { what: redo })]), next].filter(Boolean).join(" ");
}
