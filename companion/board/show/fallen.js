// The row of those who have died. The latest comes with what killed them.

/** @import { SeatView, TableView } from "views" */

import { h } from "../dom.js";
import { likeness } from "../line.js";
import { tr } from "../words.js";

/** @typedef {(comrade: SeatView) => import("../line.js").Look | undefined} Looks What replaces a character's portrait. */

/** @type {(view: TableView, looks?: Looks) => unknown} */
export function fallenRow(view, looks) {
  const items = view.fallen.map(({ seat, cause }) => {
    const comrade = view.seats[seat];
    const look = looks?.(comrade) ?? comrade;
    const props = { key: seat, "data-who": look.icon, "data-mood": "dazed", style: `--colour: ${look.colour}` };
    return h("li", props, h("span.bust", {}, likeness(look)), h("b", {}, comrade.name), h("span.cause", {}, cause));
  });
  return items.length > 0 && !view.ending && h("ol.the-fallen", { "aria-label": tr("The fallen"), on: { many: items.length > 4 } }, items);
}
