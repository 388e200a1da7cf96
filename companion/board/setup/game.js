// How the game is played: the cards, the first line and the options. Then the button that starts it.

/** @import { Form, Sheet } from "./form.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Cards, Switches } from "./types.js" */

import { h, icon, tickBox, toggle } from "../dom.js";
import { field } from "../fields.js";
import { tr } from "../words.js";
import { group, numberBox, warning } from "./controls.js";
import { chosenFront, followsTurns, isOwnBox, isSameName, letAppDeal, seated } from "./draft.js";
import { boxSheet } from "./my_box.js";

/** @type {(form: Form, label: string, cards: Partial<Cards>, props?: object) => unknown} */
function cardsButton(form, label, { deck = null, deck_of = null }, props = {}) {
  const now = form.draft.cards;
  return toggle(now.deck === deck && now.deck_of === deck_of, () => form.chooseCards({ deck, deck_of }), label, props);
}

/**
 * My box has a button of its own.
 * @param {Form} form
 */
const savedDecks = ({ choices }) => choices.saved_decks.filter((name) => !isSameName(name, choices.my_box));

/** @type {Sheet} */
function decksSheet(form) {
  return {
    title: tr("Saved decks"),
    body: h(
      ".row",
      {},
      savedDecks(form).map((deck) => cardsButton(form, deck, { deck })),
    ),
  };
}

/** @param {Form} form */
function cards(form) {
  const { builtin_deck, expansion, starter, my_box, table_deck, seating } = form.choices;
  const { deck } = form.draft.cards;
  const saved = deck !== builtin_deck && deck !== expansion && deck !== starter && deck;
  const savedLabel = [h("span", {}, saved || tr("Saved decks")), icon("menu-down")];
  const dealt = Boolean(form.draft.dealt);
  const deal = () => form.edit(() => (dealt ? (form.draft.dealt = false) : letAppDeal(form.draft, builtin_deck)));
  return group(
    "cards",
    tr("Cards"),
    table_deck && cardsButton(form, tr("{deck}, as in the last game", { deck: table_deck }), seating),
    cardsButton(form, tr("The published game: I enter what each card does"), {}, { on: { published: true } }),
    h("button.my-box", { "aria-haspopup": "dialog", onclick: () => form.chooseCards({ deck: null, deck_of: null }, boxSheet()) }, my_box),
    cardsButton(form, tr("The deck printed from this app"), { deck: builtin_deck }, { on: { printed: true } }),
    cardsButton(form, tr("Starter set"), { deck: starter }, { on: { starter: true } }),
    cardsButton(form, tr("With Reinforcements"), { deck: expansion }, { on: { expansion: true } }),
    (saved || savedDecks(form).length > 0) &&
      toggle(Boolean(saved), () => form.show(decksSheet), savedLabel, { "aria-haspopup": "dialog" }),
    tickBox(dealt, deal, tr("The app deals"), { on: { deals: true } }),
    isOwnBox(form.draft) && h("p.replaces", {}, tr("The tablet can replace the line, health, target and Initiative cards.")),
    dealt && warning(form.undealable),
    form.warnings.length > 0 &&
      h(
        ".deck-warnings",
        { role: "note" },
        icon("alert"),
        h(
          "div",
          {},
          form.warnings.map((text) => h("p", {}, text)),
        ),
      ),
  );
}

/** @type {Sheet} */
function lineSheet(form) {
  const { draft } = form;
  const front = chosenFront(draft);
  const buttons = seated(draft).map((seat, place) => {
    const position = front.indexOf(place) + 1;
    const name = form.name(seat);
    const tap = () => form.edit(() => (draft.front = position ? draft.front.filter((id) => id !== seat.id) : [...draft.front, seat.id]));
    const label = position ? tr("{name}, position {position}", { name, position }) : name;
    return toggle(position > 0, tap, [h("b.position", {}, position || ""), h("span", {}, name)], { "aria-label": label });
  });
  return {
    title: tr("From the front to the Kommissar"),
    body: [
      group("queue", tr("Tap them in order. The rest follow as seated."), buttons),
      h(
        ".row",
        {},
        h("button", { disabled: !front.length, onclick: () => form.edit(() => (draft.front = [])) }, tr("Begin again")),
        h("button.gold.end", { onclick: () => form.show(null) }, tr("Done")),
      ),
    ],
  };
}

/** @param {Form} form */
function lineOrder(form) {
  const { draft } = form;
  /** @type {(line: Draft["line"], label: string, sheet?: Sheet) => unknown} */
  const way = (line, label, sheet) => toggle(draft.line === line, () => form.finish(() => (draft.line = line), sheet), label);
  return group(
    "line-order",
    tr("Line order"),
    way("seated", tr("As seated")),
    way("shuffled", tr("Shuffled")),
    way("chosen", tr("Chosen"), lineSheet),
  );
}

/** @type {Sheet} */
function optionsSheet(form) {
  const { draft } = form;
  const turns = followsTurns(draft);
  /** @type {(name: keyof Switches, label: string) => unknown} */
  const option = (name, label) => {
    const on = draft.switches[name];
    return tickBox(on, () => form.edit(() => (draft.switches[name] = !on)), label);
  };
  return {
    title: tr("Options"),
    body: [
      field(
        tr("Base HP"),
        numberBox(tr("Base HP"), draft.baseHp, "", (hp) => form.edit(() => (draft.baseHp = hp))),
      ),
      h(
        ".switches",
        {},
        tickBox(turns, () => form.edit(() => (draft.turns = !turns)), tr("Follow turns"), {
          disabled: Boolean(draft.dealt),
          "aria-describedby": "about-turns",
        }),
        h(
          "p.aside",
          { id: "about-turns" },
          tr(
            "With turns, the board asks for each player's card in order and credits kills. Without them, anybody enters any change at any moment.",
          ),
        ),
        option("reduce_hp", tr("1 HP less for each player past the fifth")),
        option("healing_cap", tr("Healing stops at the starting HP")),
        option("tie_break", tr("If all die together, the most HP wins")),
        option("forecast", tr("Show the forecast")),
        h("b", {}, tr("Our variants")),
        option("ghosts", tr("Ghosts: the dead haunt a position each round")),
        option("short", tr("Short march: half the HP, and nobody dies in round 1")),
      ),
      warning(form.notices.draft),
    ],
  };
}

/** @param {Form} form */
export function game(form) {
  return h(".game", {}, cards(form), lineOrder(form));
}

/** @param {Form} form */
export function launch(form) {
  return h(
    ".launch",
    {},
    warning(form.notices.start ?? (form.sheet === optionsSheet ? null : form.notices.draft)),
    h("button.options", { onclick: () => form.show(optionsSheet) }, icon("tune-variant"), tr("Options")),
    h("button.gold.start", { onclick: () => form.start() }, tr("Start the game")),
  );
}
