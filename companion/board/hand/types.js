// What a dealt table's screens are sent. The views are made in companion/service/views.

/** @import { Board as Paper, Command, Face, Story, View as PaperView } from "../types.js" */

/** @typedef {Face & {kind: string, kind_name?: string, badge?: string}} Card */
/** @typedef {"person" | "easy" | "hard"} Player */
/** @typedef {"slow" | "normal" | "fast"} Speed */
/** @typedef {{speed: Speed, stopped: number[], paused: boolean, text: string, countdown: number | null}} Pace */
/** @typedef {{step: number, round: number, kind: string, seat: number | null, card: Card | null, story: Story}} Shown */
/** @typedef {{damage: Record<number, number>, dying: number[], verdict: string | null}} Outlook */
/** @typedef {{option: number, label: string, seat?: number, target?: number, direction?: string, verdict?: string}} Option */
/** @typedef {{actor: number, card: string, text: string, ask: string, options: Option[], position?: number | null}} Question */

/**
 * @typedef {object} Deal What everyone may know.
 * @property {Player[]} players
 * @property {number[]} cards
 * @property {boolean[]} laid
 * @property {boolean} drafting
 * @property {boolean} laying
 * @property {number[]} people
 * @property {boolean} alone
 * @property {string | null} duty
 * @property {number[]} waiting
 * @property {string} status
 * @property {Shown[]} log
 */

/**
 * @typedef {Omit<PaperView, "outlook" | "question"> & {
 *   deal: Deal, winners: number[], revealing: boolean, outlook: Outlook, question: Question | null
 * }} View
 */

/** @typedef {{command: Command, code: string | null, label: string}} Play */
/** @typedef {Pick<View, "line" | "hp" | "outlook" | "targets"> & {story: Story, summary: string, damage_before: number, damage_after: number, choices: Question[]}} Foreseen */
/** @typedef {Play & {why: string, foreseen: Foreseen | null}} Hint */

/**
 * @typedef {object} Mine What one seat knows.
 * @property {View} view
 * @property {number} seat
 * @property {string[]} hand
 * @property {string[]} pack
 * @property {string | null} laid
 * @property {Record<string, Card>} cards
 * @property {string | null} duty
 * @property {string} prompt
 * @property {Play[]} plays
 * @property {Record<"undo" | "stop" | "skip" | "hint", boolean>} can
 */

/** @typedef {"hand" | "pack" | "laid" | "in play"} Place */
/** @typedef {{place: Place, code: string, at: number}} Touched `at` is its index, or in play its `gear`. */

/** @typedef {Paper & {go: (action: string) => Promise<void>, coach?: import("../learn/coach.js").Coach}} Board */

export {};
