// What hurts: shots, blasts, ghosts and cards, the faces of those who are hit, and a death.

/** @import { ShowPart, StrikeView, TableView } from "views" */
/** @import { Walk } from "./moves.js" */

import { tr } from "../words.js";

/** With more deaths than this, the caption gives one cause and counts the others. */
const MOST_CAUSES = 2;
/** From the start of an Impact until everything lands. */
const FLIGHT_MS = 340;
const REACTION_MS = 380;
const DEATH_MS = 620;
/** The number of HP lost or gained stays over a comrade for this long. */
const FIGURE_MS = 750;
const POP = [{ transform: "scale(0.2)" }, { transform: "scale(1.15)", offset: 0.15 }, { transform: "scale(1)", offset: 0.7 }];

/** @type {(walk: Walk, strike: StrikeView) => void} */
function shoot({ stage }, { positions, direction, spent }) {
  const [from, to] = [positions[0] - direction * 0.7, (positions.at(-1) ?? 0) + direction * (spent ? -0.3 : 0.8)];
  const turn = `rotate(${(direction > 0 ? 180 : 0) + (stage.upright ? 90 : 0)}deg)`;
  const bullet = stage.sprite("shot", to, 1.5);
  const start = `${stage.shift(stage.along(from) - stage.along(to))} ${turn}`;
  bullet.style.transform = turn;
  stage.show(bullet, [{ transform: start }, { transform: `${stage.shift(0)} ${turn}`, offset: 0.85 }], 0, FLIGHT_MS / 0.85);
  stage.show(stage.sprite("smoke", from + direction * 0.3, 0.9), POP, 0, FLIGHT_MS * 1.6);
  stage.sound("shot");
}

/** @type {(walk: Walk, strike: StrikeView) => void} */
function drop({ stage }, { kind, positions: [centre, ...sides] }) {
  const falling = [
    { transform: `translateY(${-stage.size * 2.5}px)`, easing: "ease-in" },
    { transform: "none", offset: 0.95 },
  ];
  if (!stage.still) stage.show(stage.sprite("shell", centre, kind === "blast" ? 1 : 0.7), falling, 0, FLIGHT_MS);
  stage.sound("shell");
  stage.sound(kind === "blast" ? "blast" : "push", FLIGHT_MS);
  stage.show(stage.sprite(kind === "blast" ? "boom" : "dust", centre, stage.still ? 1 : 1.9), POP, FLIGHT_MS, REACTION_MS);
  for (const side of sides) stage.show(stage.sprite("boom", side, stage.still ? 0.6 : 1), POP, FLIGHT_MS + 50, REACTION_MS);
  const quake = [0, 7, -6, 4, -2, 0].map((pixels) => ({ translate: `0 ${pixels}px` }));
  if (kind === "blast") stage.move(stage.line, quake, FLIGHT_MS, 260);
}

/** @type {(walk: Walk, part: ShowPart) => void} Shows each change of HP as a number over that comrade. */
export function changeHp(walk, { kind, seats, changes = [], hp = [] }) {
  const { stage } = walk;
  seats.forEach((seat, index) => {
    const [change, position] = [changes[index], walk.position(seat)];
    const figure = stage.put(`figure ${change > 0 ? "healed" : ""}`, position);
    figure.textContent = change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "0";
    stage.show(
      figure,
      [{ transform: "scale(2)" }, { transform: "scale(1)", offset: 0.1 }, { transform: "scale(1)", offset: 0.85 }],
      0,
      FIGURE_MS,
    );
    if (change >= 0) stage.show(stage.sprite(change ? "hearts" : "pow", position, 0.8), POP, 0, REACTION_MS);
    else
      walk.move(
        seat,
        [0, -7, 6, -4, 0].map((pixels) => walk.pose(seat, position, pixels)),
        240,
      );
    stage.react(seat, change < 0 ? "hurt" : "smug");
    stage.onCopy(seat, (card) => {
      card.querySelector(".harm")?.remove();
      card.querySelector(".hp b")?.replaceChildren(String(hp[seat]));
    });
  });
  if (seats.length) stage.sound(changes.some((change) => change < 0) ? "hurt" : kind === "strike" ? "armour" : "heal");
  stage.now += REACTION_MS;
}

/** @type {(walk: Walk, part: ShowPart) => void} */
export function strike(walk, part) {
  const { stage } = walk;
  for (const each of part.strikes ?? []) (each.kind === "shot" ? shoot : drop)(walk, each);
  stage.now += FLIGHT_MS;
  for (const seat of walk.line) if (seat !== null && !part.seats.includes(seat)) stage.react(seat, "smug", 120);
  changeHp(walk, part);
}

/** @type {(walk: Walk, part: ShowPart) => void} */
export function haunt({ stage }, { position = 1 }) {
  const rise = [
    { transform: `translateY(${stage.size / 2}px)`, opacity: 0 },
    { transform: "none", offset: 0.6 },
  ];
  stage.show(stage.sprite("sheet", position), rise, 0, REACTION_MS * 1.5);
  stage.sound("haunt");
  stage.now += REACTION_MS * 0.6;
}

/** @type {(walk: Walk, part: ShowPart, fallen: TableView["fallen"]) => void} The card topples, and the Kommissar marches up. */
export function die(walk, { seats, line }, fallen) {
  const { stage } = walk;
  for (const seat of seats) {
    const position = walk.position(seat);
    const pose = (/** @type {number} */ across, /** @type {string} */ more) => walk.pose(seat, position, across, more);
    const tilt = stage.upright ? 3 : 9;
    const frames = [
      { ...pose(0, "rotate(0deg) scale(1)"), opacity: 1 },
      { ...pose(-10, `rotate(${-tilt / 2}deg) scale(1.06)`), offset: 0.2 },
      { ...pose(-6, `rotate(${-tilt / 2}deg) scale(1.04)`), opacity: 1, offset: 0.6 },
      { ...pose(70, `rotate(${tilt * 2}deg) scale(0.7)`), opacity: 0 },
    ];
    walk.move(seat, frames, DEATH_MS);
    stage.react(seat, "dazed");
    const rise = [{ transform: "translateY(40%) scaleY(0.1)" }, { transform: "none", offset: 0.3 }, { transform: "none", offset: 0.7 }];
    if (!stage.still) stage.show(stage.sprite("tombstone", position, 1.3), rise, DEATH_MS * 0.6, DEATH_MS * 0.9);
    stage.onCopy(seat, (card) => card.classList.add("dead"));
  }
  const causes = fallen.filter(({ seat }) => seats.includes(seat)).map(({ cause }) => cause);
  const told = causes.length > MOST_CAUSES ? [causes[0], tr("{n} more have fallen.", { n: causes.length - 1 })] : causes;
  if (told.length) stage.caption(told.join(" "), walk.position(seats[0]));
  stage.sound("death");
  stage.now += DEATH_MS;
  walk.march(line);
}
