// What a bot has just said, as a speech bubble beside its portrait. It takes its own room, and so covers nothing.

/** @import { DealtView } from "./types.js" */

import { h, icon } from "../dom.js";

/** @param {DealtView} view */
export function remark({ deal, seats }) {
  if (!deal.remark) return null;
  const { seat, text } = deal.remark;
  const speaker = seats[seat];
  return h(
    ".remark",
    { key: text, style: `--colour: ${speaker.colour}` },
    h("span.art", {}, icon(speaker.icon)),
    h("p.bubble", {}, h("b", {}, speaker.name), " ", text),
  );
}
