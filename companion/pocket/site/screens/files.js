// Handing a file to the person: by the share sheet where there is one, and else as a download.

/** @import { Transport } from "../../../board/transport.js" */

import { h, icon, patch } from "../../../board/dom.js";
import { dialogFrame } from "../../../board/frame.js";
import { sendWaitingTaps } from "../../../board/waiting.js";
import { tr } from "../../../board/words.js";

/** @typedef {{file: File, omissions?: string[]}} Made Each omission is a sentence about what the file lacks. */

const KEPT_MS = 60_000;
const SLOW_MS = 400;
/** In an iOS home-screen app a download covers the app, and leaves no way back. */
const mustShare = Boolean(Reflect.get(navigator, "standalone") && navigator.maxTouchPoints);
const root = Object.assign(document.createElement("div"), { id: "handover", className: "board" });
/** @type {() => Transport} */
let transport;
/** @type {object | null} The file that is being made. A second tap meanwhile makes no other. */
let making = null;

function close() {
  making = null;
  root.querySelector("dialog")?.close(); // This gives the focus back.
  patch(root, []);
}

/** @type {(title: string, ...body: unknown[]) => void} */
function sheet(title, ...body) {
  patch(root, [dialogFrame({ kind: "sheet", title, body: h(".fields", {}, body) }, close)]);
  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
}

/** @param {File} file */
function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
  close();
}

/** @param {Made} made */
function offer({ file, omissions = [] }) {
  sheet(
    file.name,
    omissions.map((text) => h(".bar.caution", { role: "alert" }, icon("alert"), h("p", {}, text))),
    h("p", {}, tr("The file is ready.")),
    h(
      ".row",
      {},
      h("button.gold", { onclick: () => share(file, true) }, icon("share-variant"), tr("Share or save")),
      h("button", { onclick: () => download(file) }, icon("download"), tr("Download")),
    ),
  );
}

/** @type {(file: File, again?: boolean) => Promise<void>} */
async function share(file, again = false) {
  if (!navigator.canShare?.({ files: [file] })) return download(file);
  try {
    await navigator.share({ files: [file] });
    close();
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (cancelled && navigator.maxTouchPoints) close();
    // A computer's share sheet cannot save, and Safari's opens only just after a tap.
    else if (cancelled || (mustShare && !again)) offer({ file });
    else download(file); // Chrome shares only some kinds of file.
  }
}

/** @type {(title: string, make: () => Promise<Made | string>) => Promise<void>} A string says why there is no file. */
async function handOver(title, make) {
  if (making) return;
  const job = (making = {});
  const timer = setTimeout(() => sheet(title, h("progress", { "aria-label": tr("One moment…") })), SLOW_MS);
  const made = await make();
  clearTimeout(timer);
  if (making !== job) return;
  making = null;
  if (typeof made === "string") sheet(title, h("p.dialog-notice", { role: "alert" }, made));
  else if (made.omissions?.length) offer(made);
  else await share(made.file);
}

/** @param {string[]} taps */
export const unsavedWords = (taps) =>
  tr("These taps cannot be saved yet, so History and exports leave them out: {taps}.", { taps: taps.join(", ") });

/** @type {(table: string, action: string, read: (answer: Record<string, any>) => File) => Promise<void>} With no table, it is of them all. */
const exportGames = (table, action, read) =>
  handOver(tr("Export"), async () => {
    const { unsaved } = await sendWaitingTaps(transport(), table);
    const answer = await transport().ask(table, action);
    if (answer?.code !== 200) return answer?.notice ?? "";
    return { file: read(answer), omissions: [...(answer.told ?? []), ...(unsaved.length ? [unsavedWords(unsaved)] : [])] };
  });

/** @type {(text: string, name: string) => File} */
const json = (text, name) => new File([text], `${name}.json`, { type: "application/json" });

/** @param {string} table */
export const exportTable = (table) =>
  exportGames(
    table,
    "export",
    ({ name, base64 }) => new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type: "application/json" }),
  );

/** @param {string} name */
export const exportDeck = (name) =>
  handOver(tr("Export"), async () => {
    const answer = await transport().ask("", "decks/export", { name });
    return answer?.code === 200 ? { file: json(answer.json, name.replace(/[^\p{L}\p{N}]+/gu, "-")) } : (answer?.notice ?? "");
  });

export const exportEverything = () =>
  exportGames("", "library/export", ({ name, base64 }) => {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return new File([bytes], name, { type: "application/octet-stream" });
  });

/** @param {HTMLAnchorElement} link */
async function fetched({ href, download: name }) {
  const blob = await fetch(href)
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  return blob
    ? { file: new File([blob], name, { type: blob.type }) }
    : tr("This file is not on the device yet. Connect to the internet, and try again.");
}

/** @param {() => Transport} current The transport in the present language. */
export function catchDownloads(current) {
  transport = current;
  document.body.append(root);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const query = new URL(link.href).searchParams;
    const table = query.get("export");
    if (table) exportTable(table);
    else if (query.has("box")) exportDeck("My box");
    else handOver(link.download, () => fetched(link));
  });
}
