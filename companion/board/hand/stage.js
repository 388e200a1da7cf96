// Beside the line: one card, large, and what it did or would do.

/** @import { Foreseen, HandCard, LogEntry, PlayView, StoryView } from "views" */
/** @import { Game } from "./game.js" */

import { h, icon } from "../dom.js";
import { haunted, positions } from "../ghosts.js";
import { tr } from "../words.js";
import { usable } from "./cards.js";
import { answerButtons, asking } from "./choosing.js";
import { face, spoken } from "./face.js";
import { answers } from "./field.js";
import { PLACES, same } from "./game.js";
import { record } from "./record.js";
import { remark } from "./remark.js";
import { review } from "./review.js";

const CARDS_TOLD = 7;

/** @type {(story: StoryView) => unknown[]} */
export const sentences = ({ beats }) => beats.map((beat) => h(beat.headline ? "b" : "span", {}, `${beat.text} `));

/** @type {(game: Game) => HandCard | null} */
export function assaultCard({ view: { banner, deal } }) {
  const announced = deal.log.findLast(({ card }) => card?.code === banner?.code)?.card;
  return banner && (announced ?? { ...banner, kind: "assault", kind_name: tr("Assault"), badge: "", sign: "", scene: "" });
}

/** @type {(game: Game, card: HandCard | null | undefined, key: unknown, tag?: string | false) => unknown} */
function large(game, card, key, tag) {
  if (!card) return null;
  const props = {
    key: `card ${key}`,
    "aria-label": spoken(card),
    "data-means": "enlarge",
    onclick: () => game.board.rest({ dialog: { name: "card", card } }),
  };
  return h("button.large-card", props, h("span.holder", {}, face(game, card), tag && h("span.flag", {}, tag)));
}

/**
 * A button for each answer, and for any other play that belongs to no card.
 * @param {Game} game
 */
function choices(game) {
  const open = answers(game);
  const others = (game.mine?.plays ?? [])
    .filter(
      ({ command }) => !PLACES[command.type] && !["pass", "haunt"].includes(command.type) && !(open.length && command.type === "choose"),
    )
    .map(({ command, label }) => ({ label, means: JSON.stringify(command), onclick: () => game.send(command) }));
  return answerButtons(open, others);
}

/** @type {(...content: unknown[]) => unknown} */
const words = (...content) => h(".words", { tabindex: 0, role: "region", "aria-label": tr("What happened") }, ...content);

/** @param {Foreseen} foreseen */
const ifPlayed = ({ choices }) => (choices.length ? tr("You will get to choose. For example:") : tr("What would happen:"));

/** @type {(game: Game, play: PlayView) => unknown} What else can be done with a card, in short. */
function otherwise(game, play) {
  const beats = game.outcome(play)?.story.beats.filter((beat) => !beat.headline) ?? [];
  return (
    beats.length > 0 &&
    h(
      "p",
      {},
      h("small", {}, `${play.label}: `),
      beats.map((beat) => `${beat.text} `),
    )
  );
}

/** @param {Game} game */
function considering(game) {
  const { touched, hint, foreseen, mine } = game;
  const card = mine?.cards[touched?.code ?? ""];
  const on = { better: foreseen?.tone === "better", worse: foreseen?.tone === "worse" };
  return [
    large(game, card, JSON.stringify(touched)),
    words(
      hint && h("p.advice", {}, icon("lightbulb-on"), h("span", {}, h("b", {}, `${hint.label}. `), hint.why)),
      foreseen &&
        !hint && [
          foreseen.summary && h("p.summary", { on }, foreseen.summary),
          h("p", {}, h("small", {}, ifPlayed(foreseen), " "), sentences(foreseen.story)),
        ],
      !hint && game.plays.slice(1).map((play) => otherwise(game, play)),
      !foreseen && !hint && card && h("p", {}, h("b", {}, `${card.title}. `), card.text),
    ),
  ];
}

/**
 * The log by card, the latest first. A choice belongs to the card that asked for it.
 * @param {LogEntry[]} log
 */
export function byCard(log) {
  /** @type {LogEntry[][]} */
  const cards = [];
  for (const shown of log) {
    if (shown.kind === "choice" && cards[0]?.[0].card?.code === shown.card?.code) cards[0].push(shown);
    else cards.unshift([shown]);
  }
  return cards;
}

/** @param {Game} game */
function happening(game) {
  const { question, deal, seats, winners } = game.view;
  const { mine } = game;
  const cards = byCard(deal.log);
  // After an answer, the card that asks is no longer the latest.
  const [shown] = cards.find(([{ card }]) => card && card.title === question?.card) ?? cards.find(([{ card }]) => card) ?? [];
  const seat = shown?.seat ?? null;
  const asked = question && asking(question);
  const told = cards.slice(0, CARDS_TOLD).map((steps) =>
    h(
      "p.step",
      { key: steps[0].step },
      steps.map(({ story }) => sentences(story)),
    ),
  );
  return [
    !winners.length && large(game, shown?.card ?? assaultCard(game), shown?.step, seat !== null && seats[seat].name),
    words(asked, !winners.length && haunted(game.view), remark(game.view), deal.drafting ? goal() : told),
    choices(game),
    mine?.duty === "haunt" && positions(game.view, mine.seat, (position) => game.send({ type: "haunt", seat: mine.seat, position })),
  ];
}

function goal() {
  return h(
    "p",
    {},
    h("b", {}, tr("The last comrade alive wins.")),
    " ",
    tr("Each round an Assault lands on the line. Get out of its way, and put the others in it."),
  );
}

/** @param {Game} game */
function result({ view, seat }) {
  const won = same(view.winners, [seat]);
  const [first] = view.winners.map((winner) => view.seats[winner]);
  const title = view.winners.length > 1 ? tr("A draw") : won ? tr("You win!") : tr("{name} wins", first);
  const names = view.winners.map((winner) => view.seats[winner].name).join(", ");
  return h(
    ".result",
    {},
    icon(view.winners.length > 1 ? "skull" : "medal"),
    h("h2", {}, title),
    h("p", {}, view.winners.length > 1 ? names : tr("Report for the next war on Monday.")),
  );
}

/** @param {Game} game */
export function stage(game) {
  const { view, touched, hint } = game;
  const { notice, dialog } = game.board.ui;
  return h(
    "section.stage",
    { on: { asking: view.question || game.mine?.duty === "haunt" } },
    view.winners.length > 0 && result(game),
    record(game),
    review(game),
    touched || hint ? considering(game) : happening(game),
    notice && !dialog && h("p.complaint", { role: "alert" }, notice),
    usable(game),
  );
}

/**
 * What a screen reader says after each change.
 * @param {Game} game
 */
export function announcement({ view, mine, foreseen, hint, pace, news }) {
  if (hint) return `${hint.label}. ${hint.why}`;
  const said = (foreseen ? [foreseen] : news.slice(-CARDS_TOLD)).flatMap(({ story }) => story.beats.map((beat) => beat.text));
  if (foreseen) return [ifPlayed(foreseen), ...said, foreseen.summary].join(" ");
  return [...said, mine?.duty ? mine.prompt : pace?.text || (view.deal.waiting.length ? view.deal.status : "")].join(" ");
}
