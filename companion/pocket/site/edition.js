// Which version of the site this is, and where its files are.

/**
 * @typedef {object} Edition
 * @property {string} version
 * @property {Record<string, string>} languages What each calls itself, by its code.
 * @property {{language: string, paper: string, part: string, path: string, bytes: number}[]} box The PDFs.
 */

/** @param {string} path Within this version's folder. */
export const address = (path) => new URL(`../../${path}`, import.meta.url).href;

/** Names all that this copy stores, since another may share its origin. sw.js makes the same name. */
export const HOME = `frontline-pocket:${new URL(address("..")).pathname}`;

/**
 * The page says. A worker has none.
 * @type {Edition}
 */
export const edition = JSON.parse(globalThis.document?.querySelector("meta[name=frontline-edition]")?.getAttribute("content") ?? "{}");
