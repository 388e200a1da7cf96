// The table as it will be once the waiting taps are saved, as far as that takes no rule to tell.
//
// A tap is drawn by copying what it says, by counting HP, or by looking its outcome up in what the
// service worked out ahead. Any other tap leaves a doubt, and hold.js lets nothing be aimed at that.

/** @import { LinesView, MovePreview, TableView } from "views" */
/** @import { Command } from "./types.js" */

import { describe } from "./tap_words.js";
import { tr } from "./words.js";

/**
 * What the screen cannot vouch for, each with the words of the tap that is the cause.
 * @typedef {object} Doubts
 * @property {string} [table] Anything at all.
 * @property {string} [hp] Even who is alive.
 * @property {string} [assault] The targets, and what is written on the Assault.
 * @property {string} [offers]
 */

/** @typedef {{view: TableView, doubts: Doubts, steps: Command[]}} Sight `steps` leaves out what was undone. */

/**
 * @typedef {object} Known
 * @property {MovePreview} [preview] Of the first waiting tap.
 * @property {LinesView | null} lines
 * @property {boolean} stalled No answer is about to come.
 * @property {boolean} adrift
 * @property {boolean} alone The first waiting tap was made with nothing else waiting.
 */

/**
 * The fields that a tap changes, or null if only the rules know.
 * @typedef {(view: TableView, tap: Command, known: Known, byCard: boolean) => Partial<TableView> | null} Drawing
 */

/** @type {(view: TableView) => Partial<TableView>} */
const nextTurn = ({ ahead }) => ({ ...ahead.turns[0], ahead: { ...ahead, turns: ahead.turns.slice(1) } });

/** @type {(view: TableView, changes: Partial<TableView>) => Partial<TableView>} */
const assault = (view, changes) => ({
  ...(view.phase === "assault" && nextTurn(view)),
  banner: { title: tr("Assault"), icon: "crosshairs", code: "", ...view.banner, text: "" },
  ...changes,
});

/** @type {(view: TableView, seats: number[], changes: (seat: TableView["seats"][0]) => object) => Partial<TableView>} */
function seated(view, seats, changes) {
  const all = view.seats.map((seat) => (seats.includes(seat.seat) ? { ...seat, ...changes(seat) } : seat));
  return { seats: all, hp: all.map((seat) => seat.hp) };
}

/** @type {Drawing} */
function reorder({ line }, tap, { preview, lines, stalled, alone }) {
  if (preview) return { line: preview.story.show.parts.at(-1)?.line ?? line, story: preview.story, outlook: preview.outlook };
  // The very next answer brings the move's steps to animate, and is worth the wait.
  if ((alone && !stalled) || lines?.length !== line.length) return null;
  const there = tap.type === "exchange" ? line.indexOf(tap.other) : tap.position - 1;
  const order = lines.orders[tap.type][line.indexOf(null)][line.indexOf(tap.seat)]?.[there];
  return order ? { line: [...order].map((digit) => line[parseInt(digit, 16)]) } : null;
}

/** @type {Record<string, Drawing>} */
const DRAWINGS = {
  move_to: reorder,
  exchange: reorder,
  place: reorder,
  next: (view) => (view.ahead.turns.length ? nextTurn(view) : null),
  change_hp: (view, { seat, delta }, _, byCard) =>
    seated(view, [seat], ({ hp }) => ({
      hp: Math.max(Math.min(hp + delta, byCard ? Math.max(hp, view.ahead.full_hp[seat]) : Infinity), (byCard && view.ahead.least_hp) || 0),
    })),
  hurt: (view, { seats, damage }) => seated(view, seats, ({ hp }) => ({ hp: Math.max(hp - damage, view.ahead.least_hp ?? 0) })),
  guard: (view, { seat, armour, unhittable }) => seated(view, [seat], () => ({ armour, unhittable })),
  lay_target: (view, { target, index }) => {
    const targets = [...view.targets];
    targets[index ?? targets.length] = { target, label: tr("Position {position}", target), anchors: [] };
    return index !== null && !view.targets[index] ? null : assault(view, { targets });
  },
  remove_target: (view, { index }) => ({ targets: view.targets.filter((_, each) => each !== index) }),
  write_assault: (view, { victims, damage, knock, discard, wear }) =>
    assault(view, { written: { ...view.written, victims, damage, knock, discard, wear } }),
  announce: (view) => assault(view, { named: true }),
  play_own: (view, { card: { kind, title } }) =>
    kind === "assault" ? assault(view, { named: true, banner: { title, icon: "crosshairs", code: "", text: "" } }) : null,
  mark_ability: (view, { seat, used }) => seated(view, [seat], () => ({ marked: used })),
  haunt: ({ ghosts }, { seat, position }) =>
    ghosts
      ? { ghosts: { ...ghosts, waiting: ghosts.waiting.filter((each) => each !== seat), picks: { ...ghosts.picks, [seat]: position } } }
      : null,
  set_round: (_, { round }) => ({ round }),
  set_options: (view, { forecast = view.options.forecast, tie_break = view.options.tie_break, healing_cap, turns }) =>
    healing_cap === undefined && turns === undefined ? { options: { ...view.options, forecast, tie_break } } : null,
  set_durability: (_, { durability }) => (durability ? {} : null),
  equip: () => ({}),
  rename: () => ({}),
  rename_character: () => ({}),
};

/** @type {(words: string) => Doubts} */
const everything = (words) => ({ table: words, hp: words, assault: words, offers: words });

/**
 * @param {Sight} sight
 * @param {Command} command
 * @param {Known} known
 * @returns {Sight}
 */
function after({ view, doubts, steps }, command, known) {
  const tap = command.part ?? command;
  const words = describe(view, command);
  const passes = command.card === "reveal" && view.phase === "reveal";
  const entered = {
    ...view,
    ...(passes && nextTurn(view)),
    ...(["event", "ability"].includes(command.card) && { player: command.player }),
  };
  const byCard = command.type === "enter" && !["correction", "ability"].includes(command.card);
  const changes = doubts.hp ? null : DRAWINGS[tap.type]?.(entered, tap, known, byCard);
  const drawn = changes ? { ...entered, ...changes } : view;

  /** @type {Doubts} */
  let raised = { offers: words };
  if (!changes || drawn.hp.some((hp, seat) => !hp !== !view.hp[seat])) raised = everything(words);
  // Anything may settle a card's open choice. HP can still be counted, so that a run of taps goes on.
  else if (view.question) raised = { ...everything(words), ...(tap.type === "change_hp" && { hp: undefined }) };
  else if (tap.type === "announce" || tap.type === "play_own") raised.assault = words;

  const undo = known.stalled ? words : (view.undo ?? "");
  return {
    view: { ...drawn, by_hand: false, after_impact: false, undo, redo: null },
    doubts: { ...raised, ...Object.fromEntries(Object.entries(doubts).filter(([, cause]) => cause)) },
    steps: [...steps, command],
  };
}

/**
 * A forecast is left out once it is out of date, unless the new one is about to come.
 * @type {(view: TableView) => TableView}
 */
function withoutForecast(view) {
  const threats = [...view.line, null].map(() => ({ damage: 0, arrows: [] }));
  const banner = view.banner && { ...view.banner, text: tr("The forecast returns once the taps are saved.") };
  return { ...view, banner, outlook: { threats, damage: {}, dying: [], verdict: null } };
}

/**
 * @param {TableView} view
 * @param {Command[]} waiting
 * @param {Known} known
 * @returns {Sight}
 */
export function foresee(view, waiting, known) {
  /** @type {Sight} */
  const saved = { view, doubts: {}, steps: [] };
  if (!view || !waiting.length) return saved;
  /** @type {(command: Command) => Sight} */
  const lost = (command) => ({ ...saved, doubts: everything(describe(view, command)) });
  if (known.adrift) return lost(waiting[0]);

  let [sights, at, sight] = [[saved], 0, saved];
  for (const [index, command] of waiting.entries()) {
    if (command.type === "undo") at -= 1;
    else if (command.type === "redo") at += 1;
    else {
      const kept = sights[at] ? sights.slice(0, at + 1) : [sight];
      sights = [...kept, after(sight, command, index ? { ...known, preview: undefined, alone: false } : known)];
      at = kept.length;
    }
    sight = sights[at] ?? lost(command);
  }

  let shown = sight.view;
  const undone = at >= 0 && sights[at + 1]?.steps.at(-1);
  if (undone) shown = { ...shown, redo: describe(shown, undone) };
  const forecast = sight.steps.every((step) => known.preview && step === waiting[0]);
  return { ...sight, view: known.stalled && !forecast ? withoutForecast(shown) : shown };
}
