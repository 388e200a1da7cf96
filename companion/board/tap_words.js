// A tap in a few words, for as long as the service has not told what it did.

/** @import { TableView } from "views" */
/** @import { Command } from "./types.js" */

import { tr } from "./words.js";

/** @type {Record<string, (tap: Record<string, any>, view: TableView) => string>} */
const WORDS = {
  undo: () => tr("Undo"),
  redo: () => tr("Redo"),
  next: () => tr("Next"),
  impact: () => tr("Impact"),
  abandon: () => tr("By hand"),
  change_hp: ({ who, delta }) => `${who} ${delta < 0 ? "−" : "+"}${Math.abs(delta)} ${tr("HP")}`,
  hurt: ({ damage }) => tr("Everyone loses {n} HP at once", { n: damage }),
  kill: ({ seats }, view) => tr("{who} dies now", { who: view.seats[seats[0]]?.name }),
  revive: ({ who }) => tr("Bring back {name}", { name: who }),
  move_to: (tap) => tr("{who} to position {position}", tap),
  place: (tap) => tr("{who} really stands at {position}", tap),
  exchange: ({ who, other }, view) =>
    other === null
      ? tr("{who} to the empty position", { who })
      : tr("{who} changes places with {other}", { who, other: view.seats[other]?.name }),
  lay_target: ({ target, index }) =>
    index === null ? tr("Target on {position}, damage {damage}", target) : tr("Target changed: on {position}, damage {damage}", target),
  remove_target: () => tr("Target removed"),
  write_assault: () => tr("Change to the Assault"),
  play_own: ({ who, card }) => (card.kind === "assault" ? `${tr("Assault")}: ${card.title}` : [who, card.title].filter(Boolean).join(": ")),
  name_card: ({ card }) => `${tr("The card's name")}: ${card.title}`,
  mark_ability: ({ who }) => `${who}: ${tr("Ability used")}`,
  announce: ({ code }) => (code ? `${tr("Assault")}: ${code}` : tr("Draw the Assault")),
  reveal: ({ code }, view) => tr("{who} reveals {code}", { who: view.seats[view.to_reveal[0]]?.name, code }),
  play: (tap) => tr("{who} plays {code}", tap),
  use: ({ who, seat, gear }, view) => {
    const piece = view.seats[seat]?.gear.find(({ id }) => id === gear);
    return piece ? tr("{name}: use {title}", { name: who, title: piece.title }) : tr("{who} uses their ability", { who });
  },
  choose: ({ option }, view) =>
    tr("Choose: {label}", { label: view.question?.options.find((each) => each.option === option)?.label ?? option }),
  guard: ({ who, armour, unhittable }) => `${who}: ${tr("Armour this round")} ${armour}${unhittable ? `, ${tr("cannot be hit")}` : ""}`,
  equip: (tap) => tr("{who} gets equipment with durability {durability}", tap),
  set_durability: ({ gear, durability }, view) => {
    const owner = view.seats.find((seat) => seat.gear.some(({ id }) => id === gear));
    return `${owner?.name ?? tr("Equipment")}: ${tr("Durability")} ${durability}`;
  },
  set_initiative: ({ who }) => `${who} ${tr("has the Initiative")}`,
  set_phase: ({ who, phase }) => {
    /** @type {Record<string, string>} */
    const names = { assault: tr("Assault"), reveal: tr("Reveal"), impact: tr("Before Impact") };
    return who ? tr("{name} reveals", { name: who }) : `${tr("Phase")}: ${names[phase]}`;
  },
  haunt: ({ who, position }) => `${who}: ${tr("Haunt position {n}", { n: position })}`,
  set_round: ({ round }) => tr("Round {n}", { n: round }),
  set_options: () => tr("Options"),
  rename: (tap) => tr("{who} is now called {name}", tap),
  rename_character: ({ who, title }) => `${who}: ${tr("Character")} ${title}`,
  leave: (tap) => tr("{who} leaves the game", tap),
  join: (tap) => tr("{name} joins the game", tap),
};

/**
 * @param {TableView} view The table on which it was tapped.
 * @param {Command} command
 */
export function describe(view, command) {
  const tap = command.part ?? command;
  return WORDS[tap.type]?.({ ...tap, who: view.seats[tap.seat]?.name }, view) ?? tap.type;
}
