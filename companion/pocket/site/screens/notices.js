// What could cost the referee a game, each with its remedy. At a table, only what cannot wait shows
// before the game is over: frame.css hides the rest.

import { h, icon, iconButton } from "../../../board/dom.js";
import { recall, remember } from "../../../board/kept.js";
import { tr } from "../../../board/words.js";
import { HOME } from "../edition.js";
import { takeUpdate } from "../offline.js";
import { status } from "../status.js";
import { exportEverything } from "./files.js";
import { address } from "./host.js";

const QUIET_MS = 6 * 24 * 3600 * 1000; // Safari may clear after seven days.

/** Why the tables may not last, if they may not. */
export function storageRisk() {
  if (status.storage === "safari")
    return tr("Safari may clear your games after 7 days without a visit. Install the app, and export what you want to keep.");
  return status.storage === "refused"
    ? tr("This browser refused to keep your games for good, and may clear them when space runs low. Export what you want to keep.")
    : null;
}

export const noOffline = () =>
  tr("This copy will not start without a connection. That takes https, a window that is not private, and a complete download.");

export const worksOffline = () => status.offline === "ready" && h("p.works-offline", {}, icon("airplane"), tr("Works offline"));

/** @type {(screen: string, redraw: () => void) => unknown} */
export function notices(screen, redraw) {
  /** @type {(kind: string, picture: string, text: string, ...controls: unknown[]) => unknown} */
  const bar = (kind, picture, text, ...controls) =>
    h(
      `.bar.${kind}`,
      { key: text, role: kind === "failure" ? "alert" : "status" },
      icon(picture),
      h("p", {}, text),
      h(".row", {}, controls),
    );
  const isWanted = (/** @type {string} */ name) => !(Date.now() - Number(recall(`${HOME}:dismissed:${name}`)) < QUIET_MS);
  /** @param {string} name */
  const dismiss = (name) =>
    iconButton("close", tr("Hide this notice"), () => {
      remember(`${HOME}:dismissed:${name}`, Date.now());
      redraw();
    });
  const usable = status.engine === "ready" && !status.elsewhere;
  const keep = h("button", { onclick: exportEverything, "aria-label": tr("Export everything") }, icon("download"), tr("Export"));
  const install = status.storage === "safari" && screen !== "about" && h("a.button", { href: address("about") }, tr("Install"));
  if (screen === "table" && !recall(`${HOME}:played`)) remember(`${HOME}:played`, "yes");
  const newcomer = screen === "home" && !recall(`${HOME}:played`); // They have nothing to lose yet.
  const risk = usable && !status.full && !newcomer && isWanted("storage") && storageRisk();
  return h(
    ".alerts",
    {},
    status.full &&
      bar(
        "failure",
        "alert",
        tr("This browser's storage is full, so nothing more can be saved. Export your games, then free some space on the device."),
        usable && keep,
      ),
    risk && bar("caution", "alert", risk, keep, install, dismiss("storage")),
    status.offline === "unavailable" &&
      usable &&
      isWanted("offline") &&
      bar("caution", "cloud-off-outline", noOffline(), dismiss("offline")),
    status.update &&
      screen !== "table" &&
      bar(
        "trial",
        "update",
        tr("A new version is ready. Your games come along."),
        h("button.gold", { onclick: takeUpdate }, tr("Update now")),
      ),
  );
}
