// Everything about one comrade that can be set by hand.

import { openCharacter } from "./box/character_sheet.js";
import { h, icon, toggle } from "./dom.js";
import { recordedAs } from "./entry_switch.js";
import { counter, field, latest } from "./fields.js";
import { abilityMarker } from "./selection.js";
import { tr } from "./words.js";

function sourceRow(board, seat, source, ...controls) {
  const use = () => board.finish("use", { seat, gear: source.id ?? 0 });
  const label = tr("{name}: use {title}", { name: board.name(seat), title: source.title });
  const unusual = { spent: tr("Use again"), waiting: tr("Use anyway") };
  return h(
    ".source",
    { key: `source-${source.id}` },
    icon(source.icon),
    h("span.two-lines", {}, h("b", {}, source.title), h("small", {}, source.text)),
    controls,
    !source.passive && h("button", { "aria-label": label, onclick: use }, unusual[source.standing] ?? tr("Use")),
  );
}

function gearRow(board, seat, piece) {
  const change = (durability) => board.enter("set_durability", { gear: piece.id, durability }, "sheet");
  const durability = latest(board, "set_durability", "durability", piece.durability, (tap) => tap.gear === piece.id);
  return sourceRow(board, seat, piece, counter(piece.title, durability, change, 0));
}

function newGear(board, seat) {
  const add = (durability) => (event) => {
    const input = event.target.closest(".field").querySelector("input");
    board.enter("equip", { seat, durability, label: input.value }, "sheet");
    input.value = "";
  };
  const pick = () => board.rest({ dialog: { name: "picker", purpose: "equipment", seat, kind: null, search: "" } });
  return field(
    tr("New equipment"),
    h("input", { maxlength: 24, placeholder: tr("Name (optional)"), "aria-label": tr("Name (optional)") }),
    h("span", {}, tr("Durability")),
    [1, 2, 3, 4].map((n) => h("button.square", { "aria-label": tr("Add equipment with durability {n}", { n }), onclick: add(n) }, n)),
    board.view.knows_cards && h("button", { onclick: pick }, tr("Pick a card")),
  );
}

export function comradeSheet(board, { seat }) {
  const comrade = board.view.seats[seat];
  const mine = (tap) => tap.seat === seat;
  const armour = latest(board, "guard", "armour", comrade.armour, mine);
  const unhittable = latest(board, "guard", "unhittable", comrade.unhittable, mine);
  const guard = (changes) => board.enter("guard", { seat, armour, unhittable, ...changes }, "sheet");
  const hp = board.hp(seat);
  const rename = (type, name, value, label) =>
    h("input", { maxlength: 24, value, "aria-label": label, onchange: (event) => board.send(type, { seat, [name]: event.target.value }) });
  const seats = board.view.line.filter((each) => each !== null);
  const hurtEveryone = (n) =>
    h("button", { "aria-label": tr("Everyone loses {n} HP at once", { n }), onclick: () => board.enter("hurt", { seats, damage: n }) }, `−${n}`);
  const own = !board.view.knows_cards;
  const note = board.characters.get(comrade.character)?.note;
  const body = h(
    ".fields",
    {},
    recordedAs(board, "sheet"),
    comrade.ability && sourceRow(board, seat, comrade.ability),
    comrade.gear.map((piece) => gearRow(board, seat, piece)),
    newGear(board, seat),
    field(
      tr("Armour this round"),
      counter(tr("Armour this round"), armour, (value) => guard({ armour: value })),
      toggle(unhittable, () => guard({ unhittable: !unhittable }), [icon("ghost"), tr("Cannot be hit")]),
    ),
    field(
      tr("HP"),
      counter(tr("HP"), hp, (value) => board.enter("change_hp", { seat, delta: value - hp }, "sheet"), 0, hp ? Infinity : 0),
      h("button", { disabled: !hp, onclick: () => board.enter("kill", { seats: [seat] }) }, icon("skull"), tr("Dies now")),
      h("button", { disabled: !hp, onclick: () => board.finish("leave", { seat }) }, icon("exit-run"), tr("Leaves the game")),
    ),
    field(tr("Everyone loses"), [1, 2, 3].map(hurtEveryone)),
    field(
      tr("Initiative"),
      toggle(board.view.initiative === seat, () => board.enter("set_initiative", { seat }), [icon("star"), tr("Holds the Initiative")]),
    ),
    field(tr("Name"), rename("rename", "name", comrade.name, tr("Name"))),
    field(tr("Character"), rename("rename_character", "title", comrade.character, tr("Character")), own && h("button", { onclick: () => openCharacter(board, seat) }, icon("pencil"), tr("Face and ability…"))),
    own && field(tr("Ability"), note && h("p.told", {}, note), abilityMarker(board, seat)),
  );
  return { title: [comrade.name, comrade.character].filter(Boolean).join(" · "), body };
}
