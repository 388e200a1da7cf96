// Puzzles: which card saves you? The service makes each one, and says what comes of each card and choice.

/** @import { Attempt, PuzzleView, TableView, Tried } from "views" */
/** @import { Answer } from "../hand/choosing.js" */
/** @import { Settings } from "../setup/types.js" */
/** @import { Transport } from "../transport.js" */

import { h, icon, iconButton, patch, toggle } from "../dom.js";
import { stylesheet } from "../frame.js";
import { answerButtons, answerTo, asking, comradeChoice, targetChoice, ways } from "../hand/choosing.js";
import { face, spoken } from "../hand/face.js";
import { recall, remember } from "../kept.js";
import { line } from "../line.js";
import { Show, showStyles } from "../show/show.js";
import { noticeOf } from "../transport.js";
import { guardTaps } from "../taps.js";
import { tr } from "../words.js";

const SHEETS = ["board", "line", "hand/screen", "hand/field", "hand/cards", "learn/puzzles"];
const YOU = 0;
const LAST = 999;
/** After this many of a level, the next level is offered. */
const ENOUGH = 5;
/** @type {any} No table holds these cards, so their faces are drawn from their words. */
const UNPRINTED = { view: {}, board: { transport: { cardAddress: () => null } } };

const levels = () => ({ easy: tr("Easy"), medium: tr("Medium"), hard: tr("Hard") });

class Solver {
  /** @type {PuzzleView | null} */
  puzzle = null;
  /** @type {Tried | null} */
  touched = null;
  /** @type {{choices: number[], attempt: Attempt}[]} The touched card as it was played, and after each choice. */
  moves = [];
  /** @type {Map<Tried, string>} What is written on each card that has been tried. */
  flags = new Map();
  done = false;
  /** @type {string | null} */
  notice = null;
  number = 1;
  level = "easy";
  #asked = 0;

  /** @param {Transport} transport @param {() => void} draw */
  constructor(transport, draw) {
    this.transport = transport;
    this.draw = draw;
    /** @type {Record<string, number>} How many of each level. */
    this.solved = { ...recall("puzzles") };
  }

  get played() {
    return this.moves.at(-1)?.attempt;
  }

  /** The answers to the question that the played card asks. */
  get answers() {
    const { choices = [], attempt } = this.moves.at(-1) ?? {};
    const question = attempt?.view.question;
    return question?.options.map((option) => answerTo(question, option, () => this.play([...choices, option.option]))) ?? [];
  }

  /** @param {string} level */
  async open(level) {
    const [asked, number] = [++this.#asked, ((Number(this.solved[level]) || 0) % LAST) + 1];
    const answer = await this.transport.ask("", `puzzle?level=${level}&number=${number}`);
    if (asked !== this.#asked) return;
    const found = answer?.code === 200;
    Object.assign(this, {
      level,
      number,
      puzzle: found ? answer : null,
      notice: found ? null : noticeOf(answer),
      touched: null,
      moves: [],
      flags: new Map(),
      done: false,
    });
    remember("puzzle level", level);
    this.draw();
  }

  /** @param {Tried | null} card Once it is solved, a touch is enough to see the best that another card does. */
  touch(card) {
    this.touched = card === this.touched ? null : card;
    const shown = this.done && this.touched;
    if (shown && !shown.saves) this.flags.set(shown, tr("No"));
    this.#show(shown ? [{ choices: [], attempt: shown }] : []);
  }

  /** @param {number[]} choices Those made so far for the touched card. */
  async play(choices) {
    const { touched: card, level, number, moves } = this;
    if (!card) return;
    const asked = ++this.#asked;
    const answer = await this.transport.ask("", `puzzle/attempt?level=${level}&number=${number}&card=${card.card.code}&choices=${choices}`);
    if (asked !== this.#asked) return;
    if (answer?.code !== 200) return this.#show(moves, noticeOf(answer));
    /** @type {Attempt} */
    const attempt = /** @type {any} */ (answer);
    if (attempt.saves) {
      this.done = true;
      this.flags.set(card, tr("Saves you"));
      remember("puzzles", Object.assign(this.solved, { [level]: number }));
    } else if (attempt.verdict) this.flags.set(card, choices.length ? tr("Tried") : tr("No"));
    this.#show([...moves, { choices, attempt }]);
  }

  takeBack() {
    this.#show(this.moves.slice(0, -1));
  }

  /** @type {(moves: Solver["moves"], notice?: string | null) => void} An answer that is still on its way is dropped. */
  #show(moves, notice = null) {
    this.#asked++;
    Object.assign(this, { moves, notice });
    this.draw();
  }
}

/** @type {(view: TableView, open: Answer[]) => unknown} */
function field(view, open) {
  /** @param {number} seat */
  const comrade = (seat) => {
    const [{ on, button, word }, own] = [comradeChoice(open, seat), seat === YOU];
    return {
      on: { ...on, own },
      button: button ?? { tabindex: -1 },
      signs: own && h("span.mark.you", {}, tr("You")),
      words: [own && tr("You"), word],
    };
  };
  return h(".field-of-play", {}, line(view, { comrade, slot: targetChoice(open), extra: ways(view.question, open) }));
}

/** @type {(solver: Solver, puzzle: PuzzleView) => unknown} */
function words({ played, touched }, { odds }) {
  if (played?.view.question) return [asking(played.view.question), h("p", {}, played.told[0])];
  if (played) {
    const on = { better: played.saves, worse: !played.saves };
    return [
      h("p.summary", { on }, played.verdict),
      played.told.map((text) => h("p", {}, text)),
      h("p", {}, h("small", {}, played.cites.join(" · "))),
    ];
  }
  return [
    h("p.summary", {}, tr("You are about to die. Which card saves you?")),
    touched
      ? h("p", {}, h("b", {}, `${touched.card.title}. `), touched.card.text)
      : h("p", {}, tr("Yours is the last card before Impact, and you make any choice that it offers.")),
    h("p", {}, h("small", {}, tr("Played at random, 1 try in {n} survives.", { n: odds }))),
  ];
}

/** @param {Solver} solver */
function bar(solver) {
  const { touched, played, level, number } = solver;
  /** @type {(name: string, label: string, onclick: () => unknown, gold?: boolean) => unknown} */
  const big = (name, label, onclick, gold = true) => h("button.big", { key: name, "data-control": name, on: { gold }, onclick }, label);
  if (solver.done) {
    const harder = number >= ENOUGH && { easy: "medium", medium: "hard" }[level];
    return h(
      ".turn.bare",
      {},
      harder && big("harder", tr("A harder one"), () => solver.open(harder), false),
      big("another", tr("Next puzzle"), () => solver.open(level)),
    );
  }
  if (played) {
    return h(
      ".turn.bare",
      {},
      solver.moves.length > 1 && big("back", tr("Change your choice"), () => solver.takeBack(), false),
      played.verdict
        ? big("retry", tr("Try again"), () => solver.touch(null))
        : big("put-back", tr("Put it back"), () => solver.touch(null), false),
    );
  }
  if (touched)
    return h(
      ".turn.bare",
      {},
      big("play", tr("Play {card} now", { card: touched.card.title }), () => solver.play([])),
    );
  return h(".turn.mine", {}, h("p.prompt", {}, tr("Touch a card, and then play it.")));
}

/** @type {(solver: Solver, puzzle: PuzzleView, view: TableView) => unknown[]} */
function table(solver, puzzle, view) {
  const cards = puzzle.hand.map((each) => {
    const { card } = each;
    const flag = solver.flags.get(each);
    const props = {
      key: card.code,
      on: { "own-card": true, idle: flag === tr("No") },
      "aria-label": spoken(card),
      "aria-description": flag,
      "data-code": card.code,
    };
    return toggle(each === solver.touched, () => solver.touch(each), [face(UNPRINTED, card), flag && h("span.flag", {}, flag)], props);
  });
  const [{ banner }, { answers, notice }] = [puzzle.view, solver];
  const stage = h(
    "section.stage",
    {},
    h(".words", { tabindex: 0, role: "status" }, words(solver, puzzle)),
    answerButtons(answers),
    notice && h("p.complaint", { role: "alert" }, notice),
  );
  return [
    banner && h(".assault", {}, icon(banner.icon), h("p", {}, h("b", {}, `${banner.title}. `), banner.text)),
    h(".middle", {}, field(view, answers), stage),
    bar(solver),
    h("section.hand", { "aria-label": tr("Your hand") }, cards),
  ];
}

/** @type {(solver: Solver, leave: () => unknown) => unknown} */
function top(solver, leave) {
  const buttons = Object.entries(levels()).map(([level, label]) => toggle(level === solver.level, () => solver.open(level), label));
  return h(
    "header.dealt-top",
    {},
    h(".round", {}, h("h1", {}, tr("Puzzle {n}", { n: solver.number }))),
    h(".levels", {}, buttons),
    iconButton("home", tr("Home"), leave),
  );
}

/**
 * Returns the function that removes the screen.
 * @type {(holder: HTMLElement, settings: Pick<Settings, "host" | "language"> & Partial<Settings>, transport: Transport) => Promise<() => void>}
 */
export async function mount(holder, { host, language }, transport) {
  await Promise.all([showStyles(holder), ...SHEETS.map((name) => stylesheet(holder, name))]);
  const root = holder.appendChild(Object.assign(document.createElement("main"), { className: "board watching", lang: language }));
  const leaving = new AbortController();
  const beforeRedraw = guardTaps(root, leaving.signal);
  const leave = () => host.go(host.address("home"));
  const show = new Show(root, leaving.signal);
  const solver = new Solver(transport, () => {
    const { puzzle, played, notice } = solver;
    const view = played?.view ?? puzzle?.view;
    const failed = h(
      ".waiting-room",
      {},
      h("p", { role: "alert" }, notice),
      h("button", { onclick: () => solver.open(solver.level) }, tr("Try again")),
    );
    const nodes = [h(".dealt.puzzle", {}, top(solver, leave), puzzle && view ? table(solver, puzzle, view) : failed)];
    show.draw(view ?? null, () => (beforeRedraw(), patch(root, nodes)));
  });
  const last = recall("puzzle level");
  await solver.open(Object.hasOwn(levels(), last) ? last : "easy");
  return () => {
    leaving.abort();
    holder.remove();
  };
}
