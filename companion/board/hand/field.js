// The line of a dealt table: what a touched card would make of it, and the choices that are made on it.

/** @import { Foreseen } from "views" */
/** @import { Controls } from "../line.js" */
/** @import { Answer } from "./choosing.js" */
/** @import { Game } from "./game.js" */
/** @import { DealtView } from "./types.js" */

import { h, icon } from "../dom.js";
import { line } from "../line.js";
import { fallenRow } from "../show/fallen.js";
import { podium } from "../show/podium.js";
import { tr } from "../words.js";
import { answerTo, comradeChoice, targetChoice, ways } from "./choosing.js";

/** @type {WeakMap<Foreseen, DealtView & {imagined: true}>} */
const IMAGINED = new WeakMap();

/**
 * The table as the line shows it. It stays the same object until that changes.
 * @param {Game} game
 */
export function drawnView({ view, foreseen }) {
  if (!foreseen) return view;
  const { line: order, hp, outlook, targets, story } = foreseen;
  if (!IMAGINED.has(foreseen)) IMAGINED.set(foreseen, { ...view, line: order, hp, outlook, targets, story, redo: null, imagined: true });
  return IMAGINED.get(foreseen) ?? view;
}

/**
 * The answers to the open question that this seat may give, each with the way to give it.
 * @param {Game} game
 * @returns {Answer[]}
 */
export function answers(game) {
  const { question } = game.view;
  return (question?.options ?? []).flatMap((option) => {
    const play = game.mine?.plays.find(({ command }) => command.type === "choose" && command.option === option.option);
    return question && play ? [answerTo(question, option, () => game.send(play.command))] : [];
  });
}

/** @type {(game: Game, seat: number, open: Answer[]) => ReturnType<Controls["comrade"]>} */
function comrade(game, seat, open) {
  const { deal } = game.view;
  const choice = comradeChoice(open, seat);
  const picking = open.some((option) => "seat" in option);
  const [own, waited] = [seat === game.seat, deal.waiting.includes(seat)];
  const acts = deal.waiting.length ? waited : deal.log.at(-1)?.seat === seat;
  const read = () => game.board.rest({ dialog: { name: "comrade", seat } });
  return {
    on: { own, reveals: acts && !picking && !game.foreseen, ...choice.on },
    button: choice.button ?? { onclick: read, "data-means": `read ${seat}` },
    signs: [
      own && h("span.mark.you", {}, tr("You")),
      deal.laid[seat] && h("span.mark.face-down", {}),
      waited && !own && h("span.mark.waited", {}, icon("timer-sand")),
    ],
    words: [own && tr("You"), deal.laid[seat] && tr("has laid a card"), waited && tr("is waited for"), choice.word],
  };
}

/** @param {Game} game */
export function field(game) {
  const { view, board } = game;
  if (view.ending) return h(".field-of-play", {}, podium(view, board.show, undefined, game.seats.length === 1 ? game.seats[0] : undefined));
  const open = game.foreseen ? [] : answers(game);
  const choosing = { slot: targetChoice(open), extra: ways(view.question, open) };
  const drawn = line(drawnView(game), { comrade: (seat) => comrade(game, seat, open), ...choosing });
  return h(".field-of-play", { on: { imagined: game.foreseen } }, drawn, fallenRow(view));
}
