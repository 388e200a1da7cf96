// Installing, this device's storage, and the credits.

import { h, icon } from "../../../board/dom.js";
import { tr } from "../../../board/words.js";
import { address, edition } from "../edition.js";
import { askToPersist } from "../offline.js";
import { status } from "../status.js";
import { exportEverything } from "./files.js";
import { installer } from "./installer.js";
import { noOffline, storageRisk } from "./notices.js";

/** @type {(picture: string, title: string, ...content: unknown[]) => unknown} */
const card = (picture, title, ...content) => h("section.framed", { key: picture }, h("h2", {}, icon(picture), title), content);

function offline() {
  if (status.offline === "unavailable") return h("p", {}, noOffline());
  if (status.offline === "pending") return h("p", {}, tr("Still downloading what it needs to start offline…"));
  return h("p.good", {}, icon("airplane"), tr("It is all on this device, and starts in aeroplane mode."));
}

/** @param {() => void} redraw */
function installing(redraw) {
  if (Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches || installer.done) {
    return h("p.good", {}, icon("check"), tr("It is installed."));
  }
  /** @type {(device: string, steps: string) => unknown} */
  const way = (device, steps) => h("p", {}, h("b", {}, `${device}: `), steps);
  return [
    installer.ready &&
      h(".row", {}, h("button.gold", { onclick: () => installer.ask().then(redraw) }, icon("cellphone-arrow-down"), tr("Install"))),
    way(
      "iPad, iPhone",
      tr(
        "in Safari, tap Share, then Add to Home Screen, and open it once while online. It has storage of its own, so export your games here and import them there.",
      ),
    ),
    way("Android, Chrome, Edge", tr("open the browser's menu, and choose Install app or Add to Home screen.")),
  ];
}

function storage() {
  const risk = storageRisk();
  return [
    h("p", {}, tr("Every tap is saved in this browser, and nothing leaves the device. Clearing the browser's data erases your games.")),
    status.storage === "persistent" && h("p.good", {}, icon("check"), tr("The browser has promised not to clear them by itself.")),
    risk && h("p.risk", {}, icon("alert"), risk),
    h(
      ".row",
      {},
      h("button", { onclick: exportEverything, disabled: status.elsewhere }, icon("download"), tr("Export everything")),
      status.storage === "refused" && h("button", { onclick: askToPersist }, tr("Ask the browser again")),
    ),
  ];
}

/** @param {() => void} redraw */
export const about = (redraw) => [
  h("header.heading", {}, h("h1", {}, tr("The pocket edition"))),
  h(
    ".columns.about-device",
    {},
    card("cellphone-arrow-down", tr("On your home screen"), offline(), installing(redraw)),
    card("content-save", tr("Your games"), storage()),
    card(
      "star",
      tr("Credits"),
      h("p", {}, tr("An unofficial companion to Front Line No Komrades, a game by Anvil 8 Games. The deck and the art here are our own.")),
      h("p", {}, tr("Will Conway created the game. Neither he nor Anvil 8 Games made or approved this app. If you enjoy it, buy theirs.")),
      h(
        ".row",
        {},
        h("a.button", { href: address("licences.txt"), target: "_blank" }, tr("Licences")),
        h("p.aside", {}, tr("Version {version}", edition)),
      ),
    ),
  ),
];
