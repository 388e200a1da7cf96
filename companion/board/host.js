// Where the app is running. A screen is handed one of these, and knows no address of its own.

/** @typedef {"home" | "tables" | "history" | "standings" | "search" | "rulings" | "room" | "print" | "decks" | "playtest" | "about" | "join"} Page */

/**
 * @typedef {object} Host
 * @property {Page[]} pages Those that it has, of the ones that only some hosts have.
 * @property {(page: Page, query?: Record<string, string>) => string} address "home" with a `table` is that game, and with
 *   `new`, `rematch` or `deck` it is set-up.
 * @property {(address: string) => void} go
 * @property {() => void} reload Start this screen anew.
 * @property {(code: string) => void} setLanguage
 * @property {(theme: string) => void} setTheme
 * @property {() => object | null} linked The dialog that the address asks a game to open with.
 */

/** @type {(path: string, query?: Record<string, string>) => string} */
export const withQuery = (path, query) => `${path}?${new URLSearchParams(query)}`.replace(/\?$/, "");
