// Finding the card that was played, by its picture, its code or a few letters of its title.

import { layLearnt } from "./assault_sheet.js";
import { playLearnt } from "./box/tray.js";
import { h, toggle } from "./dom.js";
import { tile } from "./tile.js";
import { tr } from "./words.js";

const MOST_SHOWN = 120;

export function openPicker(board, purpose) {
  return () => board.rest({ dialog: { name: "picker", purpose, kind: null, search: "" } });
}

function purposes(board, seat) {
  const revealer = board.view.to_reveal[0];
  const play = (card) => {
    board.entry.choose(null);
    board.rest({ event: card });
  };
  return {
    assault: {
      title: tr("Which Assault was drawn?"),
      usual: ["assault"],
      take: ({ code }) => board.finish("announce", { code }),
    },
    learnt: {
      title: tr("Which Assault was drawn?"),
      usual: ["assault"],
      take: (card) => layLearnt(board, card),
      cards: board.learnt.map((card) => ({ ...card, kind: "assault", code: "", search: folded(card.title) })),
    },
    own: {
      title: tr("Which card is played?"),
      usual: ["manoeuvre", "equipment", "event"],
      take: (card) => playLearnt(board, card),
      cards: board.actions.map((card) => ({ ...card, kind: card.card.kind, code: "", search: folded(card.title) })),
    },
    action: {
      title: tr("Which card is played?"),
      usual: ["manoeuvre", "equipment", "event"],
      take: play,
    },
    reveal: {
      title: revealer === undefined ? tr("Reveal") : tr("What does {name} reveal?", { name: board.name(revealer) }),
      usual: ["manoeuvre", "equipment"],
      others: ["event"],
      take: ({ code }) => board.finish("reveal", { code }),
    },
    event: {
      title: tr("Which event is played?"),
      usual: ["event"],
      take: play,
    },
    answer: {
      title: tr("Which card answers it?"),
      usual: ["event"],
      take: play,
      cards: board.cards?.filter(({ code }) => board.view.question?.answers?.includes(code)),
    },
    equipment: {
      title: tr("Which equipment?"),
      usual: ["equipment"],
      take: ({ code }) => board.finish("play", { seat, code }),
    },
  };
}

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** `m5` finds M05, and `mort` finds Stray Mortar. A matching code comes first. */
function matching(cards, search) {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const short = (code) => code.toLowerCase().replace(/(^|\D)0+(?=\d)/, "$1");
  const byCode = cards.filter((card) => card.code && short(card.code) === short(words.join("")));
  const byWords = cards.filter((card) => words.every((word) => card.search.includes(word)));
  return [...new Set([...byCode, ...byWords])];
}

export function picker(board, dialog) {
  const { title, usual, others = [], take, cards = board.cards ?? [] } = purposes(board, dialog.seat)[dialog.purpose];
  const all = [...usual, ...others];
  const kinds = dialog.kind ? [dialog.kind] : dialog.search.trim() ? all : usual;
  const found = matching(cards.filter((card) => kinds.includes(card.kind)), dialog.search);
  const change = (changes) => board.set({ dialog: { ...dialog, ...changes } });
  const names = { manoeuvre: tr("Manoeuvre"), equipment: tr("Equipment"), event: tr("Event") };
  const filter = (kind) => toggle(dialog.kind === kind, () => change({ kind: dialog.kind === kind ? null : kind }), names[kind]);
  const search = h("input", {
    type: "search",
    maxlength: 60,
    autocomplete: "off",
    placeholder: tr("Code or title"),
    "aria-label": tr("Code or title"),
    oninput: (event) => change({ search: event.target.value }),
    onkeydown: (event) => {
      if (event.key !== "Enter" || !found.length || !dialog.search.trim()) return;
      event.preventDefault();
      take(found[0]);
    },
  });
  const byHand = () => {
    board.entry.choose(dialog.purpose === "event" ? "event" : null);
    board.rest();
  };
  const body = [
    h(".row.filters", {}, search, all.length > 1 && all.map(filter), h("button.end", { onclick: byHand }, tr("By hand"))),
    h(
      ".tiles",
      {},
      found.slice(0, MOST_SHOWN).map((card) => tile(card, take)),
      !found.length && h("p", {}, tr("No card matches.")),
      found.length > MOST_SHOWN && h("p", {}, tr("{n} more: type to narrow them down.", { n: found.length - MOST_SHOWN })),
    ),
  ];
  return { title, body };
}
