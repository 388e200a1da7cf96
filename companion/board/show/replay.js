// Plays the turning point again, over the podium: the last moves of its round, and then the blow.

/** @import { ReplayedTable, TableView, TurningPointView } from "views" */
/** @import { Looks } from "./fallen.js" */

import { h, patch } from "../dom.js";
import { line } from "../line.js";
import { Show } from "./show.js";

/** The line is shown for this long before each step, and after the last, so that the sentence can be read. */
const PAUSE_MS = 1100;

/** @type {(show: Show, view: TableView, point: TurningPointView, looks?: Looks) => Promise<void>} */
export async function replay(show, view, point, looks) {
  const layer = /** @type {HTMLElement} */ (show.layer);
  const stopped = new AbortController();
  show.end();
  show.cover("replay", () => (stopped.abort(), layer.replaceChildren()));
  const screen = layer.appendChild(Object.assign(document.createElement("div"), { className: "replay field-of-play" }));
  const inner = new Show(screen, stopped.signal);
  const seats = view.seats.map((seat) => ({ ...seat, gear: [], armour: 0, unhittable: false, marked: false }));
  const bare = { ...view, seats, winners: [], redo: null, ending: undefined, deal: undefined, ghosts: undefined };
  /** @type {(table: ReplayedTable, more: Partial<TableView>, text: string) => Promise<void>} */
  const draw = (table, more, text) => {
    const shown = { ...bare, ...table, ...more };
    const drawn = line(shown, { comrade: (seat) => ({ look: looks?.(seats[seat]) }) });
    return inner.draw(shown, () => patch(screen, [h("p.replayed", {}, text), drawn]));
  };
  const pause = () => screen.animate(null, { duration: PAUSE_MS, id: "replay" }).finished.catch(() => {});

  for (const [index, { before, after, story, fallen }] of point.steps.entries()) {
    draw(before, { story: null }, index ? story.sentence : `${point.text} ${point.assault}`);
    await pause();
    if (stopped.signal.aborted) return;
    await draw(after, { story, fallen, head: -1 }, story.sentence);
  }
  await pause();
  if (!stopped.signal.aborted) show.end();
}
