// The dialog in which a seat's character is chosen, named, or left to be drawn.

/** @import { Seat } from "./draft.js" */
/** @import { Form, Sheet } from "./form.js" */

import { emblem, findCharacter, portraitButtons } from "../box/character.js";
import { h, icon, toggle } from "../dom.js";
import { tr } from "../words.js";
import { group, textBox, warning } from "./controls.js";
import { isOwnBox, isSameName, seated, take } from "./draft.js";
import { rememberedCharacters } from "./my_box.js";

/**
 * The name on the players' own card: typed, or one that was typed before and is not in My box.
 * @type {(form: Form, seat: Seat) => unknown}
 */
function ownTitle(form, seat) {
  const label = tr("The name on your card");
  const fault = form.previews.get(seat.id)?.fault;
  const earlier = form.choices.titles
    .filter((title) => !findCharacter(form.box, title))
    .map((title) => toggle(isSameName(title, seat.title), () => form.finish(() => take(form.draft, seat, "title", title)), title));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // Or it would go on to press the button that gets the focus back.
    form.show(null);
  };
  return [
    group(
      "own-title",
      label,
      textBox(label, seat.title, (title) => form.edit(() => (seat.title = title)), { enterkeyhint: "done", onkeydown }),
      h("button.gold", { onclick: () => form.show(null) }, tr("Done")),
    ),
    fault?.part === "title" && warning(fault.notice),
    earlier.length > 0 && h(".row", {}, earlier),
  ];
}

/** @type {(form: Form, seat: Seat, labels: [string, string], isDrawn: boolean) => unknown} */
function leaveOpen(form, seat, [one, all], isDrawn) {
  const clear = (/** @type {Seat[]} */ seats) => () =>
    form.finish(() => seats.forEach((each) => Object.assign(each, { character: null, title: "" })));
  return h(
    ".row",
    { key: "draw" },
    toggle(isDrawn, clear([seat]), [icon("dice-multiple"), one]),
    h("button", { onclick: clear(form.draft.seats) }, icon("dice-multiple"), all),
  );
}

/** @type {(form: Form, seat: Seat) => unknown} */
function ofPublishedGame(form, seat) {
  const choose = (/** @type {number} */ index) => form.finish(() => take(form.draft, seat, "character", index));
  return [
    ownTitle(form, seat),
    rememberedCharacters(form, seat),
    !form.remembered(seat) && group("faces", tr("Portrait"), portraitButtons(form.characters, seat.character, choose)),
    leaveOpen(form, seat, [tr("Clear this seat's character"), tr("Clear them all")], seat.character === null && !seat.title),
  ];
}

/** @type {(form: Form, seat: Seat) => unknown} */
function ofDeck(form, seat) {
  const { draft } = form;
  const tiles = form.characters.map((character, index) => {
    const holder = seated(draft).find((other) => other !== seat && other.character === index);
    const words = h(
      "span",
      {},
      h("b", {}, character.title),
      character.ability && h("small", {}, character.ability),
      holder && h("small.holder", {}, tr("Now at seat {n}", { n: form.number(holder) })),
    );
    return toggle(seat.character === index, () => form.finish(() => take(draft, seat, "character", index)), [emblem(character), words]);
  });
  return [
    group("cast", tr("The characters"), tiles),
    leaveOpen(form, seat, [tr("Draw this one"), tr("Draw them all")], seat.character === null),
  ];
}

/** @type {(seat: Seat) => Sheet} */
export const characterSheet = (seat) => (form) => ({
  title: tr("Character of seat {n}", { n: form.number(seat) }),
  body: isOwnBox(form.draft) ? ofPublishedGame(form, seat) : ofDeck(form, seat),
});
