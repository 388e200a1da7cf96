// Above the hand: whose turn it is, and the buttons for what can be done now.

/** @import { PaceView, PlayView } from "views" */
/** @import { Game } from "./game.js" */

import { h, icon, iconButton } from "../dom.js";
import { lookUp } from "../lookup/main.js";
import { tr } from "../words.js";

/** @returns {[PaceView["speed"], string, string][]} Each speed's name, icon and label. */
export function speeds() {
  return [
    ["slow", "speedometer-slow", tr("Slow")],
    ["normal", "speedometer-medium", tr("Normal")],
    ["fast", "speedometer", tr("Fast")],
  ];
}

/** @type {(name: string, picture: string, label: string, onclick: () => unknown, props?: object) => unknown} */
const tool = (name, picture, label, onclick, props = {}) =>
  h("button.tool", { key: name, "data-control": name, onclick, ...props }, icon(picture), h("span", {}, label));

/** @type {(name: string, label: string, onclick: () => unknown, props?: object) => unknown} */
const big = (name, label, onclick, props = {}) =>
  h("button.big", { key: name, "data-control": name, onclick, on: { gold: true }, ...props }, label);

/** @type {(game: Game, play: PlayView, gold: boolean) => unknown} */
function playButton(game, { command, label }, gold) {
  return big(command.type, label, () => game.send(command), { on: { gold }, "data-means": JSON.stringify(command) });
}

/** @param {Game} game */
function ending({ board, view, link }) {
  const { host } = board.settings;
  return [
    big("report", tr("Battle report"), () => lookUp(board, { tab: "report" }), { on: {} }),
    link.referee &&
      big("others", tr("Other players"), () => host.go(host.address("home", { rematch: view.id })), {
        on: {},
        "aria-label": tr("Rematch with other players"),
      }),
    link.referee && big("again", tr("Play again"), () => board.go("rematch")),
    link.referee && iconButton("home", tr("Home"), () => host.go(host.address("home")), { key: view.id }),
  ];
}

/** @param {Game} game */
function countdown(game) {
  if (game.countdown === null) return null;
  const seconds = h("b", { role: "timer" }, game.countdown);
  if (!game.mayStop) return h("span.countdown", { key: "countdown" }, seconds);
  const props = {
    key: "hold",
    "data-control": "hold",
    "data-means": "hold",
    "aria-label": tr("Hold the countdown"),
    onclick: () => game.holdCountdown(),
  };
  return h("button.countdown", props, seconds, h("span", {}, tr("Hold")));
}

/**
 * While the game goes on by itself.
 * @param {Game} game
 */
function pacing(game) {
  const { mine, view, pace, link } = game;
  const stopper = mine !== null && pace?.stopped.includes(mine.seat);
  if (stopper) return big("go", tr("Go on"), () => (game.holder === null ? game.setPace({ stop: false }) : game.cover()));
  const liftAll = () => game.setPace({ stop: false, seat: undefined });
  if (link.referee && pace?.stopped.length) {
    const names = pace.stopped.map((seat) => view.seats[seat].name).join(", ");
    return big("overrule", tr("Go on without {names}", { names }), liftAll, { on: {} });
  }
  if (link.referee && pace?.paused) return big("go", tr("Go on"), liftAll);
  if (!game.runs) return null;
  const skip = () => game.setPace({ skip: true });
  if (game.countdown !== null) return game.setsPace && tool("skip", "skip-next", tr("Skip"), skip, { "data-means": "skip the countdown" });
  const all = speeds();
  const now = all.findIndex(([speed]) => speed === (pace?.speed ?? "normal"));
  const faster = () => game.setPace({ speed: all[(now + 1) % all.length][0] });
  const nobodyLeft = !view.deal.people.some((seat) => view.hp[seat] || view.ghosts);
  return [
    game.setsPace &&
      tool("speed", all[now][1], all[now][2], faster, {
        "aria-label": tr("Speed: {speed}", { speed: all[now][2] }),
        "data-means": "speed",
      }),
    mine?.can.stop
      ? tool("stop", "hand-back-right", tr("Stop"), () => game.setPace({ stop: true }), { "aria-label": tr("Stop for an event") })
      : link.referee && tool("pause", "pause", tr("Pause"), () => game.setPace({ stop: true, seat: undefined })),
    game.setsPace && tool("skip", "skip-next", nobodyLeft ? tr("Skip to the end") : tr("Skip"), skip),
  ];
}

/** @param {Game} game */
export function bar(game) {
  const { mine, view, plays, pace, touched, hint } = game;
  if (view.winners.length) return h(".turn", { on: { bare: true } }, ending(game));
  const pass = mine?.plays.find(({ command }) => command.type === "pass");
  const hinting = mine?.duty && mine.can.hint && !hint && plays.length + (pass && plays.length ? 1 : 0) < 2;
  const stopper = mine && !mine.duty && pace?.stopped.includes(mine.seat);
  const text =
    (stopper && tr("The game waits for you. Play an event, or go on.")) || (!mine?.duty && pace?.text) || mine?.prompt || view.deal.status;
  const mayEnd = mine?.duty === "haunt" && !plays.length && game.setsPace && view.deal.people.length === 1;
  const whose = game.isShared && mine && h("b", {}, `${view.seats[mine.seat].name}: `);
  return h(
    ".turn",
    { on: { mine: mine?.duty || stopper, bare: plays.length } },
    (touched || hint) && iconButton("close", tr("Put it back"), () => game.touch(null)),
    !plays.length && h("p.prompt", {}, whose, text),
    countdown(game),
    game.holder !== null && !touched && tool("cover", "eye-off", tr("Cover"), () => game.cover()),
    hinting && tool("hint", "lightbulb-on", tr("Hint"), () => game.askHint()),
    mayEnd && tool("end", "skip-next", tr("Skip to the end"), () => game.setPace({ skip: true, to_end: true })),
    plays.map((play, index) => playButton(game, play, index === 0)).reverse(),
    pass && plays[0]?.command.type !== "pass" && playButton(game, pass, !plays.length),
    !mine?.duty && !plays.length && pacing(game),
  );
}
