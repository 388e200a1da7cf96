// Who plays a seat of a dealt table: a person, or which bot.

import { h } from "./dom.js";
import { tr } from "./words.js";

/** @returns {Record<string, string>} */
export function playerNames() {
  return { person: tr("Person"), easy: tr("Easy bot"), hard: tr("Hard bot"), expert: tr("Expert bot") };
}

/**
 * The box goes on showing `now` until it is drawn with another.
 * @type {(label: string, now: string, change: (player: string) => void) => unknown}
 */
export function playerSelect(label, now, change) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const player = target.value;
    target.value = now;
    change(player);
  };
  const options = Object.entries(playerNames()).map(([value, name]) =>
    h("option", { key: `${value} ${value === now}`, value, selected: value === now }, name),
  );
  return h("select", { "aria-label": label, onchange }, options);
}
