// What just happened and what is on offer: in one sentence under the line, and in full in a dialog.

/** @import { OfferView, StoryView } from "views" */
/** @import { Board } from "./types.js" */

import { h, icon, iconButton } from "./dom.js";
import { pageInDialog } from "./lookup/main.js";
import { tr } from "./words.js";

/** @param {StoryView["beats"]} beats */
export function instructions(beats = []) {
  return beats.filter((beat) => beat.instruction).map((beat) => h("p.instruction", {}, icon("cards"), beat.text));
}

/** @param {StoryView} story */
export function told({ beats, sentence, correction }) {
  return [h("p.told.sentence", {}, correction && h("span.tag", {}, tr("Correction")), h("b", {}, sentence)), instructions(beats)];
}

/**
 * @param {Board} board
 * @param {OfferView} offer
 */
export function offerButton(board, { seat, gear, title, text, icon: picture, triggered }) {
  const label = tr("{name}: use {title}", { name: board.name(seat), title });
  const props = { on: { gold: triggered }, "aria-label": label, onclick: () => board.finish("use", { seat, gear }) };
  const words = h("span.two-lines", {}, h("b", {}, board.name(seat)), h("small", {}, h("b", {}, title), text && ` · ${text}`));
  return h("button.offer", props, icon(picture), words);
}

/** @param {Board} board */
function lastStep(board) {
  const { view } = board;
  const opening = view.fork_of
    ? tr("Try any cards and moves, then keep the result or throw it away.")
    : tr("Deal five action cards each and draft them. The game starts with the first Assault.");
  return [
    view.redo !== null && h("p.undone", {}, tr("Taken back: {what}", { what: view.redo })),
    view.story ? told(view.story) : h("p.told", {}, opening),
  ];
}

/** @param {Board} board */
function offersOf({ view, referee }) {
  return referee ? view.offers : [];
}

/** @type {(board: Board) => void} */
const openReader = (board) => board.rest({ dialog: { name: "reader" } });

/** @param {Board} board */
export const whyButton = (board) => h("button.read", { onclick: () => openReader(board) }, tr("Why?"));

/** @param {Board} board */
function notes(board) {
  const items = board.view.in_play.map(({ seat, title, note }) => h("p", {}, h("b", {}, `${board.name(seat)}, ${title}: `), note));
  return items.length > 0 && h(".notes", { tabindex: 0, role: "region", "aria-label": tr("In play") }, items);
}

/**
 * The panel at rest. The offers keep to one row, and the style sheet says how many fit in it.
 * @param {Board} board
 */
export function latestStep(board) {
  const offers = offersOf(board);
  const story = h(".story", { tabindex: 0, role: "region", "aria-label": tr("What happened") }, lastStep(board), notes(board));
  const all = offers.length > 2 && iconButton("dots-horizontal", tr("All {n} offers", { n: offers.length }), () => openReader(board));
  return [
    h(".latest", {}, story, whyButton(board)),
    offers.length > 0 &&
      h(
        ".offers",
        {},
        offers.slice(0, 3).map((offer) => offerButton(board, offer)),
        all,
      ),
  ];
}

/**
 * The last step with its diagrams and sources, and everything that the board has had to cut short.
 * @type {(board: Board, dialog: object) => {title: string, body: unknown}}
 */
export function reader(board, dialog) {
  const { banner, story } = board.view;
  const why = pageInDialog(board, dialog, "why");
  const withoutDiagrams =
    story &&
    h(
      "p.told",
      {},
      story.beats.map(({ text }) => `${text} `),
      h("span.cites", {}, story.cites.join(" · ")),
    );
  const body = h(
    ".fields",
    { tabindex: 0 },
    offersOf(board).map((offer) => offerButton(board, offer)),
    story ? [why.nodes(), why.failed && withoutDiagrams] : lastStep(board),
    banner && h("p.told", {}, h("b", {}, `${banner.title}: `), banner.text),
    notes(board),
  );
  return { title: tr("What happened"), body };
}
