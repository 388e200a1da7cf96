// Serves one version of the site from a cache. It takes charge only when it has all of that version's code.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/**
 * The build writes this above. A file has its digest, its size, and its compressed size, which is 0
 * for one that is fetched only when it is wanted.
 * @type {{version: string, files: Record<string, [string, number, number]>}}
 */
const { version, files } = Reflect.get(self, "EDITION");
const ROOT = worker.registration.scope;
const HOME = `frontline-pocket:${new URL(ROOT).pathname}`;
const CACHE = `${HOME} ${version}`;
const PAGE = "index.html";
const AT_ONCE = 6;
/** How long an install waits before each further attempt at a file. */
const RETRY_MS = [500, 2000, 5000];
/** A download that brings nothing for this long counts as broken. */
const SILENCE_MS = 30_000;
/** The app runs without these pictures, fonts and texts, so one that cannot be had fails no install. */
const OPTIONAL = /\.(png|svg|webp|ttf|txt|webmanifest)$/;
const PLAIN_ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="7"/></svg>';
/** @type {Record<string, string>} Hosts get these wrong. */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  pdf: "application/pdf",
  png: "image/png",
  svg: "image/svg+xml",
  ttf: "font/ttf",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
  webp: "image/webp",
};

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${HOME} `));
const cachedAddresses = async () => new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));

/** @type {(path: string, content: ArrayBuffer) => Promise<boolean>} */
async function isRight(path, content) {
  if (path === PAGE) return new TextDecoder().decode(content).includes(`${version}/`); // Some hosts add to a page.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return [...digest]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(files[path][0]);
}

/**
 * A file's content, or null if the host refuses it. Rejects if the download breaks off or stalls.
 * @param {string} path
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [arrived]
 */
async function contentOf(path, cache, arrived) {
  const stalled = new AbortController();
  const abortIfSilent = () => setTimeout(() => stalled.abort(), SILENCE_MS);
  let timer = abortIfSilent();
  try {
    const response = await fetch(ROOT + path, { cache, signal: stalled.signal });
    if (!response.ok || !response.body) return null;
    const reader = response.body.getReader();
    const chunks = [];
    for (let next, size = 0; !(next = await reader.read()).done;) {
      clearTimeout(timer);
      timer = abortIfSilent();
      chunks.push(next.value);
      arrived?.((size += next.value.length));
    }
    return await new Blob(chunks).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * From the host, and only if it is this version's.
 * @param {string} path
 * @param {(bytes: number) => void} [arrived]
 */
async function download(path, arrived) {
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const content = await contentOf(path, cache, arrived);
    if (!content) continue;
    const type = TYPES[path.slice(path.lastIndexOf(".") + 1)] ?? "application/octet-stream";
    if (await isRight(path, content)) return new Response(content, { headers: { "Content-Type": type, ETag: files[path][0] } });
    // A later version's PDF or icons will do, since no code depends on them.
    if (cache === "reload" && !files[path][2]) return new Response(content, { headers: { "Content-Type": type } });
  }
  throw new Error(`The host does not have ${path}.`);
}

/** @type {(path: string, names: string[]) => Promise<Response | undefined>} The same file, in another version's cache. */
async function unchanged(path, names) {
  for (const cacheName of names) {
    const found = await caches.match(ROOT + path.replace(version, cacheName.slice(HOME.length + 1)), { cacheName });
    if (found?.headers.get("ETag") === files[path][0]) return found;
  }
}

/** Returns the function that is told how many bytes of a file have come, and tells the page the sum. */
function progress() {
  const channel = new BroadcastChannel(HOME);
  const total = Object.values(files).reduce((sum, [, , packed]) => sum + packed, 0);
  /** @type {Map<string, number>} */
  const shares = new Map();
  let [done, told] = [0, 0];
  return (/** @type {string} */ path, /** @type {number} */ bytes) => {
    const [, size, packed] = files[path];
    const counted = shares.get(path) ?? 0;
    const share = Math.max(counted, Math.round(packed * Math.min(1, bytes / size)));
    shares.set(path, share);
    done += share - counted;
    if (Date.now() - told < 100 && done < total) return;
    told = Date.now();
    channel.postMessage({ done, total });
  };
}

/**
 * Run a job for each file, a few at a time and the largest first. Resolves to the files for which it failed.
 * @param {(path: string) => Promise<unknown>} job
 * @param {string[]} paths
 */
async function failuresOf(job, paths) {
  const waiting = [...paths].sort((one, other) => files[one][2] - files[other][2]);
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let path; (path = waiting.pop());) {
      try {
        await job(path);
      } catch {
        failed.push(path);
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return failed;
}

/**
 * Fetch the files that the cache lacks. Those that fail are tried again after all the others.
 * What an install that was cut short has fetched is not fetched again.
 */
async function install() {
  const [cache, had] = [await caches.open(CACHE), await cachedAddresses()];
  const others = (await ourCaches()).filter((name) => name !== CACHE);
  const arrived = progress();

  /** @param {string} path */
  const keep = async (path) => {
    const [, size, packed] = files[path];
    const response =
      !had.has(ROOT + path) && ((await unchanged(path, others)) ?? (packed && (await download(path, (bytes) => arrived(path, bytes)))));
    if (response) await cache.put(ROOT + path, response);
    if (packed) arrived(path, size);
  };

  let missing = await failuresOf(keep, Object.keys(files));
  for (const pause of RETRY_MS) {
    if (!missing.length) break;
    await new Promise((done) => setTimeout(done, pause));
    missing = await failuresOf(keep, missing);
  }
  const needed = missing.find((path) => !OPTIONAL.test(path));
  if (needed) throw new Error(`${needed} could not be downloaded.`);
}

/** Fetch what the install had to do without. */
async function complete() {
  const had = await cachedAddresses();
  await failuresOf(
    serve,
    Object.keys(files).filter((path) => files[path][2] && !had.has(ROOT + path)),
  );
}

/** Drop the versions that no tab runs. Each tab holds a lock with its cache's name. */
async function sweep() {
  const [names, { held = [] }] = [await ourCaches(), await navigator.locks.query()];
  if (worker.registration.installing || worker.registration.waiting) return;
  const unused = names.filter((name) => name !== CACHE && !held.some((lock) => lock.name === name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

/** @param {string} path One of this version's. */
async function serve(path) {
  const found = await caches.match(ROOT + path, { cacheName: CACHE });
  if (found) return found;
  const response = await download(path);
  await (await caches.open(CACHE)).put(ROOT + path, response.clone()).catch(() => {}); // The storage may be full.
  return response;
}

/** @type {Promise<Record<string, string>> | null} */
let everyIcon = null;

/** @param {string} name One that only somebody's own deck has. */
async function icon(name) {
  everyIcon ??= serve("all-icons.json").then((response) => response.json());
  const svg = await everyIcon.then((all) => all[name]).catch(() => (everyIcon = null));
  return new Response(svg ?? PLAIN_ICON, { headers: { "Content-Type": TYPES.svg, "Cache-Control": "no-store" } });
}

/** @type {(path: string, request: Request) => Promise<Response>} For a deck's own icon, or a tab that still runs an earlier version. */
async function another(path, request) {
  const name = path.match(/^[^/]+\/icons\/([\w-]+)\.svg$/)?.[1];
  return (await caches.match(ROOT + path)) ?? (name ? icon(name) : fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.data === "take over" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT) || !["GET", "HEAD"].includes(request.method)) return;
  // Any other address belongs to something else on this host, such as a copy in a folder of ours.
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "") || PAGE;
  if (Object.hasOwn(files, path)) event.respondWith(serve(path));
  else if (/^app-[0-9a-f]{12}\//.test(path)) event.respondWith(another(path, request));
  if (path === `${version}/python.bin`) event.waitUntil(sweep().then(complete));
});
