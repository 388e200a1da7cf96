// Where the board is running. Its settings hold one of these, and it knows no address of its own.

/** @typedef {"home" | "history" | "rulings" | "standings" | "room" | "tables" | "print" | "join"} Page */

/**
 * @typedef {object} Host
 * @property {Page[]} menu The pages that a table's menu leads to.
 * @property {(page: Page, query?: Record<string, string>) => string} address "home" is set-up,
 *   and with a `table` that table.
 * @property {(address: string) => void} go
 * @property {() => void} reload Start this screen anew.
 * @property {(code: string) => void} setLanguage
 * @property {(theme: string) => void} setTheme
 * @property {() => object | null} linked The dialog that the address asks a table to open with.
 */

export {};
