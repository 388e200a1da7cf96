// What set-up is handed by its page, and the seating that it sends to service/setup/form.py.

/**
 * @typedef {object} Settings
 * @property {string} language
 * @property {Record<string, string>} languages
 * @property {import("../host.js").Host} host
 * @property {string | null} rematch The table to begin from.
 */

/** @typedef {{name: string, character: number | null, title: string, hp: number | null, player?: string, former_seat?: number | null, player_id?: string | null}} Player */
/** @typedef {{deck: string | null, deck_of: string | null}} Cards */
/** @typedef {Record<"reduce_hp" | "healing_cap" | "tie_break" | "forecast" | "ghosts" | "short", boolean>} Switches */
/** @typedef {Cards & {seats: Player[], dealt: boolean, paced: boolean, asks?: boolean, rematch_of: string | null, order: number[] | null, options: Switches & {base_hp: number, turns?: boolean}}} Seating */

export {};
