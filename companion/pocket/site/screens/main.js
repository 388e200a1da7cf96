// Shows the screen that the address names, in the frame that all of them share.

/** @import { Transport } from "../../../board/transport.js" */
/** @import { Screen } from "./page.js" */

import { keepIcons } from "../../../board/dom.js";
import { mount as mountBoard } from "../../../board/main.js";
import { loadWords } from "../../../board/words.js";
import { edition } from "../edition.js";
import { status, watch } from "../status.js";
import { lastTable, pocketTransport } from "../transport.js";
import { catchDownloads } from "./files.js";
import { drawFrame } from "./frame.js";
import { address, amend, host, language, onNavigation, query } from "./host.js";
import "./installer.js";

/** @type {Record<string, () => Promise<Screen>>} Each loads when wanted, so that a table never waits for them. */
const PAGES = {
  history: async () => (await import("./history.js")).history,
  tables: async () => (await import("./tables.js")).tables,
  decks: async () => (await import("./decks.js")).decks,
  rules: async () => (await import("./rules.js")).rules,
  rulings: async () => (await import("./rules.js")).rulings,
  print: async () => (await import("./print.js")).print,
  about: async () => (await import("./about.js")).about,
};
const setup = () => import("../../../board/setup/main.js");
const WITHOUT_ENGINE = ["print", "about"];

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const icons = keepIcons();
/** @type {Map<string, Transport>} */
const transports = new Map();
let leave = () => {};
let blocked = false;

function transport(code = language()) {
  const found = transports.get(code) ?? pocketTransport(code);
  transports.set(code, found);
  return found;
}

/** One of the pages, or else "table" or "home". */
function screenName() {
  const { page, table } = query();
  if (Object.hasOwn(PAGES, page) && (table || page !== "history")) return page;
  return table ? "table" : "home";
}

/** Nothing can be tapped that this tab could not save. */
const isBlocked = () => (status.elsewhere || status.engine === "failed") && !WITHOUT_ENGINE.includes(screenName());

/** @type {(name: string, holder: HTMLElement) => Promise<() => void>} */
async function mount(name, holder) {
  const { table = "", rematch = null } = query();
  const settings = { table, rematch, host, language: language(), languages: edition.languages, lang: null, alone: true };
  if (name === "table") return mountBoard(holder, settings, transport());
  if (name === "home") return (await setup()).mount(holder, settings, transport());
  const [{ mountPage }, screen] = await Promise.all([import("./page.js"), PAGES[name]()]);
  return mountPage(holder, screen, settings, transport());
}

async function show() {
  leave();
  const [name, holder] = [screenName(), stage.appendChild(document.createElement("div"))];
  leave = () => holder.remove();
  blocked = isBlocked();
  document.documentElement.lang = language();
  await Promise.all([icons, loadWords(transport()).catch(() => {})]);
  if (!holder.isConnected) return;
  drawFrame(name, !WITHOUT_ENGINE.includes(name));
  if (blocked) return;
  const remove = await mount(name, holder);
  if (!holder.isConnected) return remove();
  leave = () => {
    remove();
    holder.remove();
  };
}

// An entry of the history that we have been on has a state, so a reload stays where it is.
const opening = history.state === null && !Object.keys(query()).some((name) => !["lang", "theme"].includes(name));
const last = opening && (await lastTable());
language();
amend({});
if (last) history.pushState({}, "", address("home", { table: last }));
onNavigation(show);
catchDownloads(transport);
show();
watch(() => {
  if (isBlocked() !== blocked) show();
  // With no service worker, what is not loaded now may be out of reach later.
  if (status.offline === "unavailable") for (const load of [setup, ...Object.values(PAGES)]) load().catch(() => {});
});
