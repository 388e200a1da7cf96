// A target's shape and damage without its position: its sign, and the ones that were laid lately.

/** @import { TargetKind } from "./types.js" */

import { h, icon } from "./dom.js";
import { recall, remember } from "./kept.js";
import { tr } from "./words.js";

const MOST_RECENT = 4;
/** @type {TargetKind[]} */
const USUAL = [
  { shape: "explosive", damage: 3, side: 1, direction: "back" },
  { shape: "linear", damage: 3, side: 0, direction: "back" },
  { shape: "linear", damage: 3, side: 0, direction: "forward" },
];

/** @param {TargetKind} target */
export const flies = ({ shape }) => shape === "linear" || shape === "piercing";

/** @param {string} direction */
export const arrow = (direction) => h("span.along", {}, icon(direction === "forward" ? "arrow-left-bold" : "arrow-right-bold"));

/** @param {TargetKind} target */
export function sign(target) {
  if (target.shape !== "piercing") return flies(target) ? arrow(target.direction) : icon("crosshairs");
  return h("span.along", {}, icon(target.direction === "forward" ? "chevron-triple-left" : "chevron-triple-right"));
}

/** @param {TargetKind} target */
export function shapeName({ shape, direction }) {
  const forward = direction === "forward";
  if (shape === "linear") return forward ? tr("Linear forward") : tr("Linear back");
  if (shape === "piercing") return forward ? tr("Piercing forward") : tr("Piercing back");
  return shape === "explosive" ? tr("Explosive") : tr("Special");
}

/** @param {TargetKind} target */
export const figures = ({ shape, damage, side }) => (shape === "explosive" ? `${damage}/${side}` : `${damage}`);

/** @param {TargetKind} target */
export const kindName = (target) => `${shapeName(target)} ${figures(target)}`;

/** This device's latest targets. The first is the one that a tap on a position lays. */
export class RecentTargets {
  /** @type {TargetKind[]} */
  #kinds = recall("targets") ?? USUAL;

  get all() {
    return this.#kinds.slice(0, MOST_RECENT);
  }

  get next() {
    return this.#kinds[0];
  }

  /**
   * @param {TargetKind} target
   * @param {TargetKind[]} [earlier] The list as it was before this target was first laid, so that its drafts are dropped.
   */
  note({ shape, damage, side, direction }, earlier = this.all) {
    const kind = { shape, damage, side, direction };
    this.#kinds = [kind, ...earlier.filter((other) => kindName(other) !== kindName(kind))];
    remember("targets", this.all);
  }
}
