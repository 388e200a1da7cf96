// The end of a game, in place of the line: everybody's place, the awards, and the turning point.

/** @import { EndingView, PlaceView, TableView } from "views" */
/** @import { Looks } from "./fallen.js" */
/** @import { Show } from "./show.js" */

import { h, icon } from "../dom.js";
import { likeness, showLayer } from "../line.js";
import { tr } from "../words.js";
import { replay } from "./replay.js";

const STEPS = 3;
/** More than this many on the top three places do not fit on the steps, and are listed beside them. */
const MOST_STANDING = 4;

/** @type {(view: TableView, seat: number) => boolean} */
const wentHome = ({ seats, fallen }, seat) => seats[seat].left && !fallen.some((each) => each.seat === seat);

/** @type {(view: TableView, seat: number) => string} */
function fate(view, seat) {
  const { hp, fell } = view.seats[seat];
  if (hp) return tr("{n} HP left", { n: hp });
  return wentHome(view, seat) ? tr("went home") : tr("fell in round {n}", { n: fell });
}

/** @type {(view: TableView, placed: PlaceView, onStep: boolean, looks?: Looks, you?: number) => unknown} */
function finisher(view, { seat, place }, onStep, looks, you) {
  const comrade = view.seats[seat];
  const look = looks?.(comrade) ?? comrade;
  const died = !comrade.hp && !wentHome(view, seat);
  const drawn = onStep && look.icon.startsWith("portrait-") && !("photo" in look && look.photo);
  const picture = drawn
    ? h("span.standing", { "data-sprite": comrade.hp ? "cheering" : place > 2 && died ? "dazed" : "glum" })
    : h("span.bust", {}, likeness(look));
  const words = h(
    "span.wording",
    {},
    h("b", {}, comrade.name, seat === you && [" ", h("span.you", {}, tr("You"))]),
    h("small", {}, fate(view, seat)),
  );
  const style = `--colour: ${look.colour}; --letters: ${Math.max(...comrade.name.split(" ").map((word) => word.length))}`;
  const props = { key: seat, "data-who": look.icon, "data-mood": died && "dazed", style };
  return h(`li.place-${place}`, props, picture, h("span.plinth", {}, h("span.placing", {}, place), words));
}

/** @type {(view: TableView, award: EndingView["awards"][0]) => unknown} */
function award(view, { seat, prop, title, reason }) {
  const words = h("span.wording", {}, h("b", {}, title), h("small", {}, `${view.seats[seat].name}: ${reason}`));
  return h("li", {}, h("span.prize", { "data-sprite": prop }), words);
}

/** @type {(view: TableView, show: Show, looks?: Looks, you?: number) => unknown} */
export function podium(view, show, looks, you) {
  const { places, awards, turning_point: point } = /** @type {EndingView} */ (view.ending);
  const fits = (/** @type {PlaceView} */ { place }) =>
    place === 1 || (place <= STEPS && places.filter((each) => each.place <= place).length <= MOST_STANDING);
  const [top, rest] = [places.filter(fits), places.filter((each) => !fits(each))];
  /** @type {(kind: string, label: string, items: unknown[]) => unknown} */
  const list = (kind, label, items) => items.length > 0 && h(`ol.${kind}`, { "aria-label": label }, items);
  const again =
    point &&
    h(
      "button.turning-point",
      { onclick: () => replay(show, view, point, looks) },
      icon("play"),
      h("span.wording", {}, h("b", {}, tr("Replay the turning point")), h("small", {}, point.text)),
    );
  return h(
    "section.ending",
    { "aria-label": tr("Podium") },
    h(
      ".honours",
      { tabindex: 0 },
      list(
        "pedestals",
        tr("The first places"),
        top.map((each) => finisher(view, each, true, looks, you)),
      ),
      h(
        ".beside-podium",
        {},
        list(
          "also-ran",
          tr("The other places"),
          rest.map((each) => finisher(view, each, false, looks, you)),
        ),
        list(
          "awards",
          tr("Awards"),
          awards.map((each) => award(view, each)),
        ),
        again,
      ),
    ),
    showLayer(),
  );
}
