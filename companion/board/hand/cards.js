// A seat's own cards: the hand, the draft's pack, what it can use, and the cover that hides them.

/** @import { Game } from "./game.js" */
/** @import { Mine, Place } from "./types.js" */

import { h, icon, toggle } from "../dom.js";
import { tr } from "../words.js";
import { face, spoken } from "./face.js";
import { PLACES, same } from "./game.js";

/** @type {(game: Game, mine: Mine, place: Place, code: string, at: number) => unknown} */
function cardButton(game, mine, place, code, at) {
  const card = mine.cards[code];
  const plays = mine.plays.filter((play) => play.code === code && PLACES[play.command.type] === place);
  const event = plays.some(({ command }) => command.type === "play");
  const flag = place === "laid" ? tr("Face down") : event && (mine.duty === "answer" ? tr("Answer") : tr("Any time"));
  const codes = place === "pack" ? mine.pack : mine.hand;
  const props = {
    key: `${place} ${code} ${codes.slice(0, at).filter((each) => each === code).length}`,
    on: { "own-card": true, laid: place === "laid", idle: ["last_chance", "answer"].includes(mine.duty ?? "") && !plays.length },
    "aria-label": place === "laid" ? `${flag}: ${spoken(card)}` : spoken(card),
    "data-code": code,
    "data-means": `${place} ${codes.length} ${at} ${code}`,
  };
  const touched = { place, code, at };
  return toggle(same(touched, game.touched), () => game.touch(touched), [face(game, card), flag && h("span.flag", {}, flag)], props);
}

/** @type {(game: Game, mine: Mine) => unknown} */
export function pack(game, mine) {
  const cards = mine.pack.map((code, at) => cardButton(game, mine, "pack", code, at));
  return h("section.pack", { "aria-label": tr("Cards to choose from") }, cards);
}

/**
 * The ability and the equipment that can be used now.
 * @param {Game} game
 */
export function usable(game) {
  const { mine } = game;
  if (!mine || game.covered) return null;
  const uses = mine.plays.filter(({ command }) => command.type === "use");
  const buttons = uses.map(({ command, code }) => {
    const { title, icon: emblem } = mine.cards[code ?? ""];
    const touched = { place: PLACES.use, code: code ?? "", at: command.gear };
    const props = {
      key: command.gear,
      on: { fired: ["trigger", "last_chance", "answer", "opening"].includes(mine.duty ?? "") },
      "data-code": code,
    };
    return toggle(same(touched, game.touched), () => game.touch(touched), [icon(emblem), h("span", {}, title)], props);
  });
  return buttons.length > 0 && h(".usable", { role: "group", "aria-label": tr("Ready to use") }, buttons);
}

/** @param {Game} game */
function cover(game) {
  const { deal, seats } = game.view;
  const next = game.seats.find((seat) => deal.waiting.includes(seat));
  const anybodys = deal.duty === "last_chance" && game.countdown !== null;
  const buttons = game.seats
    .filter((seat) => seats[seat].hp || deal.waiting.includes(seat))
    .map((seat) => {
      const { name } = seats[seat];
      const props = {
        key: seat,
        on: { gold: seat === next && !anybodys },
        "aria-label": tr("Show {name}'s hand", { name }),
        onclick: () => game.uncover(seat),
      };
      return h("button", props, icon("eye"), name);
    });
  let words = tr("The hands are covered. Tap your name to play an event.");
  if (next !== undefined && deal.duty !== "choose" && !anybodys) {
    words =
      game.seats.length > 1 ? tr("Pass the screen to {name}.", seats[next]) : tr("{name}, tap your name to see your cards.", seats[next]);
  }
  return h("section.hand.covered", { key: "cover" }, h("b", {}, words), h(".row", {}, buttons));
}

/** @param {Game} game */
export function hand(game) {
  const { mine, view } = game;
  if (view.winners.length || !game.seats.some((seat) => view.hp[seat] || (game.covered && view.deal.waiting.includes(seat)))) return null;
  if (game.covered) return cover(game);
  const cards = mine ? mine.hand.map((code, at) => cardButton(game, mine, "hand", code, at)) : [];
  if (mine?.laid) cards.push(cardButton(game, mine, "laid", mine.laid, 0));
  const none = view.deal.drafting ? tr("The cards that you keep become your hand.") : tr("Your hand is empty.");
  const empty = mine ? h("p", {}, none) : h("p.awaited", { key: "awaited" }, tr("Fetching your cards…"));
  return h("section.hand", { "aria-label": tr("Your hand"), on: { many: cards.length > 5 } }, cards.length ? cards : empty);
}
