// How comrades get from one position to another: a step walks, a push shoves, and a swap passes.

/** @import { ShowPart, TableView } from "views" */
/** @import { Stage } from "./stage.js" */

/** @typedef {TableView["line"]} Line */

/** @type {Record<string, number>} How long each kind of move takes, in milliseconds. */
const LENGTHS = { step: 170, push: 300, swap: 280, blocked: 200, jump: 240 };
const MARCH_MS = 420;

/** Keeps each card's distance from where it is drawn, and moves it on from there. */
export class Walk {
  /**
   * @param {Stage} stage
   * @param {Line} line Where everybody starts.
   * @param {Line} drawn Where the stage's cards are when nothing moves them.
   * @param {number | null} dropped Whoever a finger has already carried to their place.
   */
  constructor(stage, line, drawn, dropped) {
    this.stage = stage;
    this.line = line;
    this.drawn = drawn;
    this.dropped = dropped;
    /** @type {Set<number>} */
    this.started = new Set();
  }

  /** @type {(seat: number, line?: Line) => number} */
  position(seat, line = this.line) {
    return line.indexOf(seat) + 1;
  }

  /** @type {(seat: number, position?: number, across?: number, more?: string) => Keyframe} */
  pose(seat, position = this.position(seat), across = 0, more = "") {
    const { stage } = this;
    const along = stage.along(position) - stage.along(this.position(seat, this.drawn));
    return { transform: `${stage.shift(along, across)} ${more}`, easing: "ease-in-out" };
  }

  /** @type {(seat: number, frames: Keyframe[], length: number, after?: number) => void} The card stays as the last frame leaves it. */
  move(seat, frames, length, after = 0) {
    if (seat === this.dropped) return;
    const fill = this.started.has(seat) ? "forwards" : "both";
    this.started.add(seat);
    this.stage.move(this.stage.card(seat), frames, after, length, { fill });
  }

  /**
   * Take everybody whose position differs to this line.
   * @type {(line: Line, length: number, between: (seat: number, from: number, to: number) => Keyframe[]) => void}
   */
  #goTo(line, length, between) {
    for (const seat of line) {
      if (seat === null) continue;
      const [from, to] = [this.position(seat), this.position(seat, line)];
      if (from && from !== to) this.move(seat, [this.pose(seat, from), ...between(seat, from, to), this.pose(seat, to)], length);
    }
    this.line = line;
  }

  /** @param {ShowPart} part */
  stride({ kind, seats: [mover, ...others], line, direction = 0 }) {
    const { stage } = this;
    const [length, start] = [LENGTHS[kind], this.position(mover)];
    const lean = (/** @type {number} */ degrees) => `rotate(${degrees * direction * (stage.upright ? 0.25 : 1)}deg)`;
    const aside = Math.min(stage.pitch * 0.3, 34);
    if (kind === "blocked") this.move(mover, [this.pose(mover), this.pose(mover, start + direction * 0.14), this.pose(mover)], length);
    this.#goTo(line, length, (seat, from, to) => {
      const leads = seat === mover;
      if (kind === "step") return [];
      if (kind !== "push") return [this.pose(seat, (from + to) / 2, leads ? -aside : aside, `scale(${leads ? 1.04 : 0.86})`)];
      const wait = leads ? this.pose(seat, from - direction * 0.18, 0, lean(-3)) : this.pose(seat, from);
      const shove = this.pose(seat, to + direction * (leads ? 0.04 : 0.14), 0, lean(leads ? 3 : 7));
      return [
        { ...wait, offset: 0.28, easing: "ease-in" },
        { ...shove, offset: 0.7 },
      ];
    });
    if (kind === "push") {
      const burst = stage.sprite("pow", start + direction * 1.1, 1.1);
      stage.show(burst, [{ transform: "scale(0.3)" }, { transform: "scale(1)", offset: 0.5 }], length * 0.3, length);
      stage.react(mover, "angry");
      for (const seat of others) stage.react(seat, "hurt", length * 0.3);
    } else if (kind === "swap") {
      stage.react(mover, "smug");
      for (const seat of others) stage.react(seat, "angry");
    }
    stage.sound(kind === "jump" ? "swap" : kind, kind === "push" ? length * 0.3 : 0);
    stage.now += length;
  }

  /** @param {Line} line The Kommissar marches up to the end of this shorter line, and drives the others before him. */
  march(line) {
    const { stage } = this;
    const [home, from, to] = [this.drawn, this.line, line].map(({ length }) => stage.along(length + 1));
    const stamps = [0, 1, 2, 3, 4, 5, 6].map((beat) => ({
      transform: stage.shift(from - home + ((to - from) * beat) / 6, (beat % 2) * -9),
    }));
    stage.move(stage.line.querySelector(".kommissar"), stamps, 0, MARCH_MS, { fill: "forwards" });
    stage.move(stage.line.querySelector(".gap"), [{ opacity: 1 }, { opacity: 0 }], 0, MARCH_MS / 3, { fill: "forwards" });
    stage.sound("march");
    this.#goTo(line, MARCH_MS, () => []);
    stage.now += MARCH_MS;
  }
}
