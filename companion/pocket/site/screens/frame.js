// What stands around a screen: the tabs and the notices above it, and behind it why it is not there yet.

import { h, icon, patch } from "../../../board/dom.js";
import { guardTaps } from "../../../board/taps.js";
import { tr } from "../../../board/words.js";
import { takeOver } from "../engine.js";
import { status, watch } from "../status.js";
import { address } from "./host.js";
import { notices } from "./notices.js";

const [top, splash] = ["top", "splash"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const beforeRedraw = guardTaps(top, new AbortController().signal);
/** @type {{name: string, needsEngine: boolean} | null} */
let shown = null;

/** @param {string} current */
function tabs(current) {
  const all = [
    ["home", "play", tr("Play")],
    ["tables", "table-furniture", tr("Tables")],
    ["rules", "book-open-variant", tr("Rules")],
    ["decks", "cards", tr("Decks")],
    ["print", "printer", tr("Print")],
    ["about", "information", tr("About")],
  ];
  const here = { rulings: "rules", history: "tables" }[current] ?? current;
  const links = all.map(([page, picture, label]) =>
    h("a.button", { href: address(page), "aria-current": page === here && "page" }, icon(picture), label),
  );
  const ready = status.offline === "ready" && h("p.works-offline", {}, icon("airplane"), tr("Works offline"));
  return h("nav.tabs", { "aria-label": tr("Pages") }, links, ready);
}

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
        tr("Your tables are open in another tab or window. Only one at a time can use them, so that none overwrites another."),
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

function draw() {
  if (!shown) return;
  const { name, needsEngine } = shown;
  beforeRedraw();
  patch(top, [name !== "table" && tabs(name), notices(name, draw)]);
  const why = needsEngine && (obstacle() || (status.engine === "starting" && progress()));
  const title = h("header", {}, icon("star"), h("h1", {}, "Front Line Companion"), h("p", {}, tr("The pocket edition")));
  patch(splash, why ? [h(".poster", {}, title, h(".why", {}, why))] : []);
}

/** @type {(name: string, needsEngine: boolean) => void} */
export function drawFrame(name, needsEngine) {
  shown = { name, needsEngine };
  document.body.dataset.screen = name;
  draw();
}

watch(draw);
