// Cards that are one tap away: those of My box, or a known deck's commonest.

/** @import { LearntView } from "views" */
/** @import { Board } from "../types.js" */

import { layLearnt, openAssault } from "../assault_sheet.js";
import { h, icon, iconButton } from "../dom.js";
import { draggable } from "../drag.js";
import { openPicker } from "../picker.js";
import { recentTargets } from "../target_editor.js";
import { tr } from "../words.js";

/** With more cards than this, the picker's search is quicker than scrolling. */
const FEW = 4;
const MOST_OF_A_DECK = 12;
/** On a tablet a stroke on one of these drags it, so they must fit without scrolling. */
const MOST_EVENTS = 7;

/**
 * With turns, whoever's reveal a card of this kind would be.
 * @type {(board: Board, kind: string) => number | undefined}
 */
function revealer({ view, entry }, kind) {
  return view.options.turns && view.phase === "reveal" && !entry.mode && kind !== "event" ? view.to_reveal[0] : undefined;
}

/**
 * Play a card of My box. If it is not known whose it is, ask for its player.
 * @type {(board: Board, learnt: LearntView, seat?: number) => void}
 */
export function playLearnt(board, learnt, seat) {
  const { card } = learnt;
  const inTurn = revealer(board, card.kind);
  const player = seat ?? (board.entry.mode === "event" ? board.entry.player : null) ?? inTurn;
  if (player === undefined) board.rest({ event: learnt });
  else board.finish("play_own", { card, seat: player === inTurn ? null : player });
}

/**
 * A drop on the empty position or on the Kommissar does nothing.
 * @type {(board: Board, give: (seat: number) => void) => (position: number) => void}
 */
const onComrade = (board, give) => (position) => {
  const seat = board.view.line[position - 1];
  if (typeof seat === "number") give(seat);
};

/**
 * My box's action cards. Each is played by a tap, or by a drag to its player.
 * @type {(board: Board, seat?: number) => unknown[]}
 */
export function cardButtons(board, seat) {
  return board.actions.map((learnt) => {
    const { title, text } = learnt;
    const drop = onComrade(board, (player) => playLearnt(board, learnt, player));
    const handlers = draggable(board, { words: title, label: title, tap: () => playLearnt(board, learnt, seat), drop });
    return h(
      "button.learnt",
      { key: title, "aria-label": title, ...handlers },
      h("span.two-lines", {}, h("b", {}, title), h("small", {}, text)),
    );
  });
}

/**
 * The Initiative and this round's protection. Each is one drag to a comrade.
 * @param {Board} board
 */
function markers(board) {
  /** @type {(words: string, label: unknown, give: (seat: number) => void) => unknown} */
  const marker = (words, label, give) => {
    const tap = () => board.set({ news: tr("{marker}: drag this to a comrade.", { marker: words }) });
    return h(
      "button.token",
      {
        key: `marker ${words}`,
        "aria-label": words,
        title: words,
        ...draggable(board, { words, label, tap, drop: onComrade(board, give) }),
      },
      label,
    );
  };
  /** @type {(more: number, hides?: boolean) => (seat: number) => void} */
  const guard =
    (more, hides = false) =>
    (seat) => {
      const { armour, unhittable } = board.view.seats[seat];
      board.enter("guard", { seat, armour: armour + more, unhittable: unhittable !== hides });
    };
  return [
    marker(tr("Take the Initiative"), icon("star"), (seat) => seat === board.view.initiative || board.enter("set_initiative", { seat })),
    ["+1", "+2", "−1", "−2"].map((figure) =>
      marker(`${tr("Armour")} ${figure}`, [icon("shield"), figure], guard(Number(figure.replace("−", "-")))),
    ),
    marker(tr("Cannot be hit"), icon("ghost"), guard(0, true)),
  ];
}

/**
 * The manoeuvres during the reveals. In the last chance it is the events, which can be dragged to their player.
 * @param {Board} board
 */
function deckButtons(board) {
  const revealing = board.view.phase === "reveal";
  const cards = (board.cards ?? []).filter(({ kind }) => kind === (revealing ? "manoeuvre" : "event"));
  const commonest = cards.sort((one, other) => other.count - one.count).slice(0, revealing ? MOST_OF_A_DECK : MOST_EVENTS);
  return commonest.map((event) => {
    const { code, title } = event;
    const card = `${code} ${title}`;
    const drop = onComrade(board, (seat) => board.finish("play", { seat, code }));
    const props = revealing
      ? { "aria-label": tr("Reveal {card}", { card }), onclick: () => board.finish("reveal", { code }) }
      : {
          "aria-label": tr("Play {card} now", { card }),
          ...draggable(board, { words: title, label: title, tap: () => board.rest({ event }), drop }),
        };
    return h(
      "button.learnt",
      { key: code, on: { token: !revealing }, ...props },
      h("span.two-lines", {}, h("b", {}, code), h("small", {}, title)),
    );
  });
}

/**
 * Under the story.
 * @param {Board} board
 */
export function cardTray(board) {
  const { view } = board;
  if (!board.referee || view.winners.length) return null;
  if (view.knows_cards && !view.options.turns)
    return h(".tray", {}, h("button", { onclick: openPicker(board, "action") }, icon("cards"), tr("Play a card…")));
  // Offers and cards together would leave no room for an instruction, such as to discard.
  const crowded = view.offers.length > 0 && view.story?.beats.some((beat) => beat.instruction);
  if (view.knows_cards) return view.phase !== "assault" && !crowded && h(".tray.codes", {}, deckButtons(board));
  const search = board.actions.length > FEW && iconButton("magnify", tr("Find a card"), openPicker(board, "own"));
  return [
    board.actions.length > 0 &&
      h(".tray.own", { on: { few: !search }, role: "group", "aria-label": tr("Your cards") }, search, cardButtons(board)),
    !view.options.turns && h(".tray.markers", {}, markers(board)),
  ];
}

/**
 * In the banner's place, until the published game's Assault is laid.
 * @param {Board} board
 */
export function assaultTray(board) {
  const cards = board.learnt.map((card) => h("button.named", { key: card.title, onclick: () => layLearnt(board, card) }, card.title));
  return h(
    "section.banner.quiet.learnt",
    { key: "banner", "aria-label": tr("Your Assaults") },
    recentTargets(board),
    h("button", { onclick: () => openAssault(board) }, tr("Special…")),
    cards.length > FEW && iconButton("magnify", tr("Pick the Assault"), openPicker(board, "learnt")),
    cards.length ? cards : h("p", {}, tr("Tap under a position to lay the Assault's target, or drag one of these there.")),
  );
}
