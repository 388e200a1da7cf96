// Finds what happened between two views of a game, as the parts of a show.

/** @import { ShowPart, ShowView, TableView } from "views" */

/** @typedef {TableView & {imagined?: boolean}} Shown An imagined view is a preview, so its blows are not played. */

/** A screen that has missed more steps than this goes straight to the latest. */
const MOST_STEPS = 3;

/** @type {(one: unknown[], other: unknown[]) => boolean} */
export const same = (one, other) => String(one) === String(other);

/** @param {ShowPart} part */
export const isBlow = ({ kind }) => ["strike", "haunt", "death"].includes(kind);

/** @type {(before: Shown, view: Shown) => ShowView[]} The steps that lead from one view to the other. */
function stepsBetween(before, view) {
  if (view.deal && before.deal && !view.imagined) {
    const { log } = view.deal;
    const known = log.findIndex(({ step }) => step === before.deal?.log.at(-1)?.step);
    return known < 0 || log.length - known - 1 > MOST_STEPS ? [] : log.slice(known + 1).map(({ story }) => story.show);
  }
  const isNew = view.head !== before.head || !same(view.line, before.line);
  return view.story && view.story !== before.story && view.redo === null && isNew ? [view.story.show] : [];
}

/** @type {(before: Shown, view: Shown) => ShowPart[]} After an Undo or a missed step, everybody just goes to their place. */
export function partsBetween(before, view) {
  const steps = stepsBetween(before, view);
  const parts = steps.flatMap((step) => step.parts);
  const fits = steps.length > 0 && same(steps[0].line, before.line) && same(parts.at(-1)?.line ?? before.line, view.line);
  if (!fits || (view.imagined && parts.some(isBlow)))
    return same(before.line, view.line) ? [] : [{ kind: "jump", seats: [], line: view.line }];
  // A tap on − or + is drawn before it is saved, so its step has nothing left to show.
  return parts.filter(({ kind, hp = [] }) => kind !== "hp" || !(view.imagined || same(hp, before.hp)));
}
