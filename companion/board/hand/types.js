// The shapes that the files of a dealt game's screen share.

/** @import { DealView, Seated, TableView } from "views" */
/** @import { Board as Paper } from "../types.js" */

/** @typedef {TableView & {deal: DealView}} DealtView */
/** @typedef {Seated & {view: DealtView}} Mine What one seat knows. */

/** @typedef {"hand" | "pack" | "laid" | "in play"} Place */
/** @typedef {{place: Place, code: string, at: number}} Touched `at` is its index, or in play its `gear`. */

/** @typedef {Paper & {go: (action: string) => Promise<void>, coach?: import("../learn/coach.js").Coach}} Board */

export {};
