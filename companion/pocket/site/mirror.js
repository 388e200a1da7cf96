// Python's data folder is in memory. This keeps it in the browser's database, a changed block at a time.

/** @import { Kept } from "./storage.js" */

import { database, result, STORES } from "./storage.js";

export const FOLDER = "/data";
/** Four of SQLite's pages. Smaller blocks would slow the start, and larger ones each save. */
const BLOCK = 16384;

/** @typedef {{generation: number, files: Map<string, Uint8Array>}} Stored */

/** Another tab has saved since this one read. */
export class Overtaken extends Error {}

/** @param {IDBTransaction} transaction */
const generationIn = async (transaction) => (await result(transaction.objectStore("state").get("generation"))) ?? 0;

/** @returns {Promise<Stored>} */
export async function readStored() {
  const transaction = (await database()).transaction(["state", "files", "blocks"]);
  const [files, blocks] = [transaction.objectStore("files"), transaction.objectStore("blocks")];
  const [generation, paths, sizes, keys, contents] = await Promise.all([
    generationIn(transaction),
    ...[files, blocks].flatMap((store) => [result(store.getAllKeys()), result(store.getAll())]),
  ]);
  const whole = new Map(paths.map((path, index) => [path, new Uint8Array(sizes[index])]));
  keys.forEach(([path, number], index) => whole.get(path)?.set(contents[index], number * BLOCK));
  return { generation, files: whole };
}

export class Mirror {
  #generation = 0;
  /** @type {Map<string, {node: object, size: number}>} What is stored. */
  #known = new Map();
  /** @type {Map<object, Set<number>>} The blocks written since, by their file's node. */
  #written = new Map();
  #fs;

  /** @param {any} fs Emscripten's file system. */
  constructor(fs) {
    this.#fs = fs;
    fs.mkdirTree(FOLDER);
    const { write, doTruncate } = fs;
    fs.write = (/** @type {any[]} */ ...given) => {
      const [stream, , , , position] = given;
      const count = write(...given);
      const start = position ?? stream.position - count;
      if (stream.path.startsWith(FOLDER)) this.#note(stream.node, start, start + count);
      return count;
    };
    fs.doTruncate = (/** @type {any[]} */ ...given) => {
      const [, node, size] = given;
      this.#note(node, Math.min(size, node.usedBytes), Math.max(size, node.usedBytes));
      return doTruncate(...given);
    };
  }

  /** @type {(node: object, start: number, end: number) => void} */
  #note = (node, start, end) => {
    const blocks = this.#written.get(node) ?? new Set();
    for (let block = Math.floor(start / BLOCK); block * BLOCK < end; block++) blocks.add(block);
    this.#written.set(node, blocks);
  };

  /**
   * @param {any} [folder]
   * @returns {[string, any][]} Each file's path and node.
   */
  #files(folder = this.#fs.lookupPath(FOLDER).node, within = "") {
    return Object.entries(folder.contents).flatMap(([name, node]) =>
      this.#fs.isDir(node.mode) ? this.#files(node, `${within}${name}/`) : [[within + name, node]],
    );
  }

  #settle() {
    this.#known = new Map(this.#files().map(([path, node]) => [path, { node, size: node.usedBytes }]));
    this.#written.clear();
  }

  /**
   * Make the folder what is stored.
   * @param {Stored} stored
   */
  load({ generation, files }) {
    for (const [path] of this.#files()) this.#fs.unlink(`${FOLDER}/${path}`);
    for (const [path, content] of files) {
      this.#fs.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
      this.#fs.writeFile(`${FOLDER}/${path}`, content, { canOwn: true });
    }
    this.#generation = generation;
    this.#settle();
  }

  async isCurrent() {
    return (await generationIn((await database()).transaction("state"))) === this.#generation;
  }

  get changed() {
    const files = this.#files();
    return (
      files.length !== this.#known.size || files.some(([path, node]) => this.#known.get(path)?.node !== node || this.#written.has(node))
    );
  }

  /** @param {IDBTransaction} transaction */
  #putChanges(transaction) {
    const [sizes, blocks] = [transaction.objectStore("files"), transaction.objectStore("blocks")];
    /** @type {(path: string, first: number) => void} */
    const cut = (path, first) => void blocks.delete(IDBKeyRange.bound([path, first], [path, Infinity]));
    const files = new Map(this.#files());
    for (const path of this.#known.keys()) {
      if (files.has(path)) continue;
      sizes.delete(path);
      cut(path, 0);
    }
    for (const [path, node] of files) {
      const [known, size] = [this.#known.get(path), node.usedBytes];
      const count = Math.ceil(size / BLOCK);
      if (known?.size !== size) sizes.put(size, path);
      if (known && known.size > size) cut(path, count);
      for (const block of known?.node === node ? (this.#written.get(node) ?? []) : Array(count).keys()) {
        // A view would be stored with the whole of its buffer.
        if (block < count)
          blocks.put(new Uint8Array(node.contents.subarray(block * BLOCK, Math.min(size, (block + 1) * BLOCK))), [path, block]);
      }
    }
    transaction.objectStore("state").put(this.#generation + 1, "generation");
  }

  /**
   * Store all that has changed, or none of it. Resolves once it is on the disk.
   * @param {string} action
   * @param {Kept | null} kept What to keep as that action's answer.
   */
  async save(action, kept) {
    const { changed } = this;
    const transaction = (await database()).transaction(STORES, "readwrite", { durability: changed ? "strict" : "relaxed" });
    const ended = new Promise((done) => (transaction.oncomplete = transaction.onabort = done));
    let failure;
    try {
      const generation = generationIn(transaction);
      generation.catch(() => {}); // A put may throw before it is awaited.
      if (changed) this.#putChanges(transaction);
      if (kept) transaction.objectStore("kept").put(kept, action);
      else transaction.objectStore("kept").clear();
      if ((await generation) !== this.#generation) throw new Overtaken();
    } catch (error) {
      failure = error;
      if (!transaction.error) transaction.abort();
    }
    if ((await ended).type === "abort") throw transaction.error ?? failure ?? new Error("The save was cut short.");
    if (changed) this.#generation += 1;
    this.#settle();
  }
}
