// Above set-up: its title, and the way to the other kind of set-up.

/** @import { Form } from "./form.js" */

import { h } from "../dom.js";
import { recall } from "../kept.js";
import { tr } from "../words.js";
import { warning } from "./controls.js";
import { draftKey, seated } from "./draft.js";

const NAMES_SHOWN = 3;

/** @param {Form} form A new game's set-up leads to a rematch's that was left half done. */
function otherSetup({ settings: { host, rematch } }) {
  if (rematch) return h("a.button", { href: host.address("home", { new: "1" }) }, tr("New game"));
  const kept = recall(draftKey(true));
  if (!kept?.rematch) return null;
  const names = seated(kept).flatMap((seat) => seat.name.trim() || []);
  const few = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? "…" : "");
  return h("a.button", { href: host.address("home", { rematch: kept.rematch }) }, [tr("Rematch"), few].filter(Boolean).join(" · "));
}

/** @param {Form} form */
export function welcome(form) {
  const title = h("h1", {}, form.settings.rematch ? tr("Rematch") : tr("New game"));
  return h(".welcome", {}, h("header.hero", {}, title, otherSetup(form)), warning(form.choices.notice));
}
