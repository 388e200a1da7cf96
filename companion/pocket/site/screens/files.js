// Handing a file to the person: by the share sheet where there is one, and else as a download.

/** @import { Transport } from "../../../board/transport.js" */

import { h, icon, patch } from "../../../board/dom.js";
import { dialogFrame } from "../../../board/frame.js";
import { sendWaitingTaps, unsavedWords } from "../../../board/waiting.js";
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

/** @param {string} action A route that answers with a file. The taps that wait for what it exports are sent first. */
const fromEngine = (action) =>
  handOver(tr("Export"), async () => {
    const { unsaved } = await sendWaitingTaps(transport(), /^tables\/(\w+)/.exec(action)?.[1]);
    const answer = await transport().ask("", action);
    if (answer?.code !== 200) return answer?.notice ?? "";
    const bytes = Uint8Array.from(atob(answer.base64), (byte) => byte.charCodeAt(0));
    const file = new File([bytes], answer.name, { type: answer.type ?? "application/octet-stream" });
    return { file, omissions: [...(answer.told ?? []), ...(unsaved.length ? [unsavedWords(unsaved)] : [])] };
  });

export const exportEverything = () => fromEngine("library/export");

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
    const href = link.getAttribute("href") ?? "";
    if (href.startsWith("/api/")) fromEngine(href.slice("/api/".length));
    else handOver(link.download, () => fetched(link));
  });
}
