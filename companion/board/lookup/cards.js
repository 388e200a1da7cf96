// The cards on the table: the round's Assault, and each comrade's ability and equipment.

/** @import { Face, SeatView } from "views" */
/** @import { Board } from "../types.js" */

import { h, icon, toggle } from "../dom.js";
import { tr } from "../words.js";

/**
 * @param {Board} board
 * @param {Face} face
 * @param {string} kind
 */
function card({ view, transport }, { code, title, text, icon: emblem }, kind) {
  const picture = code && transport.cardAddress(view.id, code);
  return h(
    ".held",
    { key: `${code} ${title}` },
    picture ? h("img", { src: picture, alt: "", loading: "lazy", width: 63, height: 88 }) : icon(emblem),
    h("div", {}, h("p.fl-label", {}, [code, kind].filter(Boolean).join(" · ")), h("h3", {}, title), h("p", {}, text)),
  );
}

/**
 * @param {Board} board
 * @param {SeatView} comrade
 */
export function comradeCards(board, comrade) {
  const { seat, name, character, hp, armour, unhittable, ability, gear } = comrade;
  const facts = [
    character,
    tr("{n} HP", { n: hp }),
    seat === board.view.initiative && tr("has the Initiative"),
    unhittable && tr("cannot be hit"),
    armour > 0 && tr("takes {n} less damage", { n: armour }),
    armour < 0 && tr("takes {n} more damage", { n: -armour }),
  ].filter(Boolean);
  return [
    h("p.told", {}, h("b", {}, `${name}: `), facts.join(", ")),
    ability && card(board, ability, [tr("Ability"), ability.used].filter(Boolean).join(" · ")),
    gear.map((piece) => card(board, piece, `${tr("Equipment")} · ${tr("durability {n}", { n: piece.durability })}`)),
    !board.view.knows_cards && h("p.aside", {}, tr("This is the published game, so the full texts are on the real cards.")),
  ];
}

/**
 * @param {Board} board
 * @param {number | "assault" | undefined} about
 * @param {(about: number | "assault") => void} choose
 */
export function cards(board, about, choose) {
  const { banner, seats, line, targets } = board.view;
  const standing = line.filter((seat) => seat !== null);
  const shown = about ?? (banner ? "assault" : (standing[0] ?? 0));
  const assault = banner
    ? [card(board, banner, tr("Assault")), targets.map(({ label }) => h("p", {}, label))]
    : h("p", {}, tr("No target is on the table."));
  return h(
    ".fields.found",
    { key: "cards" },
    h(
      ".row.whose",
      {},
      toggle(shown === "assault", () => choose("assault"), tr("Assault")),
      standing.map((seat) => toggle(shown === seat, () => choose(seat), seats[seat].name)),
    ),
    shown === "assault" ? assault : comradeCards(board, seats[shown] ?? seats[0]),
  );
}
