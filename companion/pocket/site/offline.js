// Keeping the site and its tables on this device: the service worker, new versions, and persistence.

import { address, edition, HOME } from "./edition.js";
import { report, status } from "./status.js";

const SCRIPT = address("../sw.js");
const RETRY_MS = 60_000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/**
 * Resolves to whether it got that far, or else was thrown away.
 * @param {ServiceWorker} worker
 * @param {ServiceWorkerState} state
 * @returns {Promise<boolean>}
 */
function reaches(worker, state) {
  return new Promise((done) => {
    const look = () => [state, "activated", "redundant"].includes(worker.state) && done(worker.state !== "redundant");
    worker.addEventListener("statechange", look);
    look();
  });
}

/** @param {ServiceWorkerRegistration} found */
function watchForUpdates(found) {
  const look = async () => {
    const next = found.installing ?? found.waiting;
    if (next && found.active && (await reaches(next, "installed"))) report({ update: true });
  };
  found.addEventListener("updatefound", look);
  look();
  // An app on the home screen may not be loaded anew for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || found.update().catch(() => {}));
}

async function register() {
  registration = await navigator.serviceWorker.register(SCRIPT, { updateViaCache: "none" });
  const first = !registration.active && (registration.installing ?? registration.waiting);
  if (first) {
    const progress = new BroadcastChannel(HOME);
    progress.onmessage = ({ data }) => report({ download: data });
    const whole = await reaches(first, "activated");
    progress.close();
    if (!whole) throw new Error("The download failed.");
  }
  watchForUpdates(registration);
  report({ offline: "ready", download: null });
}

/** Resolves when the engine should start. On a first visit it waits, so that nothing is fetched twice. */
export async function install() {
  // For as long as this lock is held, sw.js keeps this version's files.
  navigator.locks?.request(`${HOME} ${edition.version}`, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  const registered = register().catch(() => {
    const served = navigator.serviceWorker?.controller?.scriptURL === SCRIPT;
    report({ offline: served ? "ready" : "unavailable", download: null });
    if (!served && navigator.serviceWorker) installLater();
  });
  if (navigator.serviceWorker?.controller?.scriptURL !== SCRIPT) await registered;
}

/** Try again when the connection returns, or after a while. */
function installLater() {
  const again = () => {
    clearTimeout(timer);
    removeEventListener("online", again);
    install();
  };
  const timer = setTimeout(again, RETRY_MS);
  addEventListener("online", again);
}

/** Reload into the version that waits. Other tabs carry on with theirs. */
export async function takeUpdate() {
  const next = registration?.waiting;
  next?.postMessage("take over");
  if (next) await reaches(next, "activated");
  location.reload();
}

/** Ask the browser never to clear the tables by itself. */
export async function askToPersist() {
  if (status.storage === "persistent") return;
  const granted = await navigator.storage?.persist?.().catch(() => false);
  // Safari 16, which has no `estimate`, grants this and may still clear the site. No Safari's tab is trusted.
  const inSafariTab = navigator.vendor.startsWith("Apple") && !Reflect.get(navigator, "standalone");
  const promised = granted && "estimate" in navigator.storage;
  report({ storage: inSafariTab ? "safari" : promised ? "persistent" : "refused" });
}
