// All that has been entered. Seats beyond the number of players keep what they hold, and the line
// refers to seats by an id, so that no change to one thing discards another.

/** @import { Choices } from "views" */
/** @import { Cards, Seating, Switches } from "./types.js" */

/**
 * Numbers are kept as they were typed. An `hp` of null or "" is the usual one. A `player_id` says which of the club's
 * players the name means, or is "new". It lasts until the name is changed.
 * @typedef {{id: number, name: string, character: number | null, title: string, hp: string | null, player?: string, former_seat?: number | null, player_id?: string | null}} Seat
 */

/**
 * @typedef {object} Draft
 * @property {string | null} rematch
 * @property {Seat[]} seats As many as a game can have.
 * @property {number} players
 * @property {Cards} cards
 * @property {boolean} [dealt] The app deals them. Only then does a seat's `player` count.
 * @property {"seated" | "shuffled" | "chosen"} line
 * @property {number[]} front The ids of the seats that were put first in a chosen line.
 * @property {string} baseHp
 * @property {Switches} switches
 * @property {boolean} [turns] Whether to follow turns, once somebody has chosen.
 */

/**
 * The name under which the browser remembers a new game's draft, or the latest rematch's, until the game starts.
 * The number goes up when a draft changes shape.
 */
export const draftKey = (/** @type {boolean} */ isRematch) => `frontline_setup:1:${isRematch ? "rematch" : "new"}`;

const NOBODY = { name: "", character: null, title: "", hp: null, former_seat: null, player_id: null };

/** @type {(choices: Choices, rematch: string | null) => Draft} */
export function newDraft({ seating, most_players }, rematch) {
  const { base_hp, turns, ...switches } = seating.options;
  const seats = Array.from({ length: most_players }, (_, id) => {
    const player = seating.seats[id] ?? NOBODY;
    return { ...player, id, hp: player.hp?.toString() ?? null };
  });
  return {
    rematch,
    seats,
    players: seating.seats.length,
    cards: { deck: seating.deck, deck_of: seating.deck_of },
    dealt: seating.dealt,
    line: seating.order ? "seated" : "shuffled",
    front: [],
    baseHp: String(base_hp),
    switches,
    turns,
  };
}

/** @type {(draft: Draft) => Seat[]} */
export const seated = (draft) => draft.seats.slice(0, draft.players);

/** @type {(draft: Draft) => boolean} */
export const isOwnBox = ({ cards }) => cards.deck === null && cards.deck_of === null;

/**
 * Until somebody chooses, only a deck's turns are followed. A dealt table's always are.
 * @type {(draft: Draft) => boolean}
 */
export const followsTurns = (draft) => Boolean(draft.dealt) || (draft.turns ?? !isOwnBox(draft));

/**
 * The seats that were put first in a chosen line, by their place round the table.
 * @param {Draft} draft
 */
export function chosenFront(draft) {
  const ids = seated(draft).map((seat) => seat.id);
  return draft.front.map((id) => ids.indexOf(id)).filter((place) => place >= 0);
}

/**
 * Anything but a whole number counts as 0, which the service has a message for.
 * @param {string} text
 */
export const wholeNumber = (text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : 0);

/** @type {(draft: Draft) => Seating} */
export function seatingOf(draft) {
  const dealt = Boolean(draft.dealt);
  return {
    ...draft.cards,
    dealt,
    paced: dealt,
    asks: true,
    rematch_of: draft.rematch,
    seats: seated(draft).map(({ name, character, title, hp, player, former_seat = null, player_id = null }) => ({
      name,
      character,
      title,
      hp: hp ? wholeNumber(hp) : null,
      player: (dealt && player) || "person",
      former_seat,
      player_id,
    })),
    order: { seated: [], shuffled: null, chosen: chosenFront(draft) }[draft.line],
    options: { ...draft.switches, base_hp: wholeNumber(draft.baseHp), turns: followsTurns(draft) },
  };
}

/**
 * The first time, bots take the seats that have no name, but for the first.
 * @type {(draft: Draft, builtinDeck: string) => void}
 */
export function letAppDeal(draft, builtinDeck) {
  draft.dealt = true;
  if (isOwnBox(draft)) draft.cards = { deck: builtinDeck, deck_of: null };
  if (draft.seats.some(({ player = "person" }) => player !== "person")) return;
  for (const seat of draft.seats.slice(1)) if (!seat.name.trim()) seat.player = "easy";
}

/** @type {(draft: Draft, seat: Seat, place: number) => void} */
export function moveSeat({ seats }, seat, place) {
  seats.splice(place, 0, ...seats.splice(seats.indexOf(seat), 1));
}

/** @type {(draft: Draft, seat: Seat) => void} */
export function removeSeat(draft, seat) {
  moveSeat(draft, seat, draft.seats.length - 1);
  draft.players -= 1;
  seat.former_seat = null; // Whoever takes this seat next may be somebody else with the same name.
  seat.player_id = null;
}

/** @type {(one: string, other: string) => boolean} */
export const isSameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

/**
 * Give somebody the first seat with no name, or else one more seat: their old one, if they had one.
 * @type {(draft: Draft, name: string, playerId?: string | null) => void}
 */
export function seatPlayer(draft, name, playerId = null) {
  const isFree = (/** @type {Seat} */ seat) => !seat.name.trim();
  const spare = draft.seats.slice(draft.players);
  const old = spare.find((seat) => isSameName(seat.name, name));
  if (old) old.name = "";
  let seat = seated(draft).find(isFree);
  if (!seat) {
    seat = old ?? spare.find(isFree) ?? Object.assign(spare[spare.length - 1], NOBODY);
    moveSeat(draft, seat, draft.players++);
  }
  nameSeat(seat, name, playerId);
  seat.player = "person";
}

/** @type {(seat: Seat, name: string, playerId?: string | null) => void} */
export function nameSeat(seat, name, playerId = null) {
  Object.assign(seat, { name, player_id: playerId });
}

/**
 * Whoever had it gets this seat's old one.
 * @type {<Part extends "character" | "title">(draft: Draft, seat: Seat, part: Part, value: Seat[Part]) => void}
 */
export function take(draft, seat, part, value) {
  const holder = draft.seats.find((other) => other[part] === value);
  if (holder) holder[part] = seat[part];
  seat[part] = value;
}
