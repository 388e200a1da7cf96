// Starts the app with the pocket edition's host, transport and notices.

/** @import { Screen } from "../../../board/app/router.js" */
/** @import { Transport } from "../../../board/transport.js" */

import { LAZY, Router } from "../../../board/app/router.js";
import { h } from "../../../board/dom.js";
import { screenIn } from "../../../board/pages/screen.js";
import { edition } from "../edition.js";
import { status, watch } from "../status.js";
import { lastTable, pocketTransport } from "../transport.js";
import { about } from "./about.js";
import { catchDownloads } from "./files.js";
import { address, amend, language, locate, pocketHost, query } from "./host.js";
import { notices, worksOffline } from "./notices.js";
import { print } from "./print.js";
import { drawSplash } from "./splash.js";

/** @type {Map<string, Transport>} */
const transports = new Map();
let blocked = false;

function transport(code = language()) {
  const found = transports.get(code) ?? pocketTransport(code);
  transports.set(code, found);
  return found;
}

/** @type {(content: (redraw: () => void) => unknown) => Screen} It is about this device or this site, and so needs no Python. */
const withoutEngine = (content) => async (parent, _settings, _transport, signal) => {
  const { draw } = screenIn(parent, signal);
  const redraw = () => draw(h(".page", {}, content(redraw)));
  signal.addEventListener("abort", watch(redraw));
};
const screens = { about: withoutEngine(about), print: withoutEngine(print) };

/** @param {string} screen Nothing can be tapped that this tab could not save. */
const isBlocked = (screen) => (status.elsewhere || status.engine === "failed") && !Object.hasOwn(screens, screen);

/** @type {Router} */
export const router = new Router(
  /** @type {HTMLElement} */ (document.querySelector(".app")),
  {
    host: pocketHost(() => router.show()),
    locate,
    screens,
    speech: () => ({ language: language(), languages: edition.languages, transport: transport() }),
    isBlocked: (screen) => (blocked = isBlocked(screen)),
    badge: worksOffline,
    notices(screen) {
      drawSplash(!Object.hasOwn(screens, screen));
      return notices(screen, () => router.drawTop());
    },
  },
  new AbortController().signal,
);

// An entry of the history that we have been on has a state, so a reload stays where it is.
const opening = history.state === null && !Object.keys(query()).some((name) => !["lang", "theme"].includes(name));
const last = opening && (await lastTable());
language();
amend({});
if (last) history.pushState({}, "", address("home", { table: last }));
catchDownloads(transport);
router.show();
watch(() => {
  if (router.screen && isBlocked(router.screen) !== blocked) router.show();
  else router.drawTop();
  // With no service worker, what is not loaded now may be out of reach later.
  if (status.offline === "unavailable") for (const load of Object.values(LAZY)) load().catch(() => {});
});
