// Why a screen is not there yet: the first download, Python's start, or another tab that has the games.

import { h, icon, patch } from "../../../board/dom.js";
import { tr } from "../../../board/words.js";
import { takeOver } from "../engine.js";
import { status } from "../status.js";

const splash = /** @type {HTMLElement} */ (document.getElementById("splash"));

function progress() {
  const { download } = status;
  if (!download || download.done >= download.total) {
    return [h("progress", { key: "starting", "aria-label": tr("Starting…") }), h("p", { role: "status" }, tr("Starting…"))];
  }
  const size = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(download.done / download.total);
  return [
    h("progress", { value: download.done, max: download.total, "aria-label": tr("Download") }),
    h("p", {}, tr("Downloading: {part}", { part: size })),
    h("p.aside", {}, tr("This happens once. After that it needs no Wi-Fi.")),
  ];
}

function obstacle() {
  if (status.elsewhere) {
    return [
      h(
        "p",
        { role: "alert" },
        tr("Your games are open in another tab or window. Only one at a time can use them, so that none overwrites another."),
      ),
      h("button.gold", { onclick: takeOver }, tr("Use them here")),
    ];
  }
  return (
    status.engine === "failed" && [
      h(
        "p",
        { role: "alert" },
        tr("The app could not start, or has stopped. What was saved is safe. A first visit needs the internet until its download ends."),
      ),
      h("button.gold", { onclick: () => location.reload() }, tr("Try again")),
      h("p.aside", {}, status.fault),
    ]
  );
}

/** @param {boolean} needsEngine */
export function drawSplash(needsEngine) {
  const why = needsEngine && (obstacle() || (status.engine === "starting" && progress()));
  const title = h("header", {}, icon("star"), h("h1", {}, "Front Line Companion"), h("p", {}, tr("The pocket edition")));
  patch(splash, why ? [h(".poster", {}, title, h(".why", {}, why))] : []);
}
