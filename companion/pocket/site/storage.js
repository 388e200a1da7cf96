// The browser's database. docs/reference/pocket.md describes its form.

import { HOME } from "./edition.js";

const FORM = 1;
export const STORES = ["state", "files", "blocks", "kept"];
/** The actions whose answers are kept. */
export const KEPT = ["", "lines", "deck"];

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });
}

/** Let go of the connection, which Safari sometimes loses. The next use makes another. */
export function disconnect() {
  opened?.then((database) => database.close()).catch(() => {});
  opened = null;
}

async function connect() {
  const request = indexedDB.open(HOME, FORM);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await result(request);
  database.onversionchange = database.onclose = disconnect;
  return database;
}

export const database = () => (opened ??= connect());

/**
 * An answer about the last table, to show while the engine starts.
 * @typedef {{version: string, table: string, language: string, text: string}} Kept
 */

/**
 * @param {string} action
 * @returns {Promise<Kept | undefined>}
 */
export async function kept(action) {
  try {
    return await result((await database()).transaction("kept").objectStore("kept").get(action));
  } catch {
    disconnect(); // The engine will meet the same fault, and say so.
  }
}
