// My box in set-up: its characters, and the dialog that exports and imports it.

/** @import { NamedCharacter } from "views" */
/** @import { Seat } from "./draft.js" */
/** @import { Form, Sheet } from "./form.js" */

import { CharacterEditor, emblem } from "../box/character.js";
import { chooseFile } from "../box/files.js";
import { h, icon, iconButton, toggle } from "../dom.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { group, warning } from "./controls.js";
import { isSameName, seated, take } from "./draft.js";

/**
 * Open the editor, and then go back to the dialog that is open now.
 * @param {Form} form
 * @param {string} title
 * @param {Seat} [seat] It takes the character, which ends the dialog.
 */
function edit(form, title, seat) {
  const back = form.sheet;
  /** @type {Sheet} */
  const sheet = () => editor.view();
  const editor = new CharacterEditor({
    transport: form.transport,
    title,
    icon: form.characters[seat?.character ?? -1]?.icon,
    redraw: form.draw,
    done(saved, box) {
      form.box = box;
      const reseat = () => {
        for (const one of form.draft.seats) if (title.trim() && isSameName(one.title, title)) one.title = saved?.title ?? "";
        if (seat && saved) take(form.draft, seat, "title", saved.title);
      };
      const next = seat ? null : back;
      form.finish(reseat, form.sheet === sheet ? next : form.sheet);
    },
  });
  form.show(sheet);
}

/** @type {(form: Form, character: NamedCharacter, seat?: Seat) => unknown} */
function tile(form, character, seat) {
  const { title, extra_hp, note } = character;
  const holder = seated(form.draft).find((other) => other !== seat && isSameName(other.title, title));
  const words = h(
    "span",
    {},
    h("b", {}, title),
    extra_hp > 0 && h("small", {}, tr("+{n} HP", { n: extra_hp })),
    note && h("small.ability", {}, note),
    holder && h("small.holder", {}, tr("Now at seat {n}", { n: form.number(holder) })),
  );
  const content = [emblem(character), words];
  const open = () => edit(form, title);
  const main = seat
    ? toggle(isSameName(title, seat.title), () => form.finish(() => take(form.draft, seat, "title", title)), content)
    : h("button", { onclick: open }, content);
  return h(".remembered", { key: title }, main, iconButton("pencil", tr("Edit {name}", { name: title }), open));
}

/**
 * The characters of My box, to edit and, given a seat, to choose for it.
 * @type {(form: Form, seat?: Seat) => unknown}
 */
export function rememberedCharacters(form, seat) {
  if (!form.box) return warning(form.notices.box);
  const typed = seat && !form.remembered(seat) ? seat.title : "";
  const label = typed.trim() ? tr("Add HP, an ability or a photo") : tr("Add a character");
  const add = h("button.add", { onclick: () => edit(form, typed, seat) }, icon("plus-thick"), h("span", {}, label));
  return group(
    "cast.own-cast",
    tr("Your characters"),
    add,
    form.box.characters.map((character) => tile(form, character, seat)),
  );
}

/**
 * Each opening of the dialog starts without the outcome of an earlier import.
 * @returns {Sheet}
 */
export function boxSheet() {
  /** @type {{reading?: string, told?: string[], notice?: string}} */
  let outcome = {};

  /** @type {(form: Form, file: File) => Promise<void>} */
  async function importFile(form, file) {
    outcome = { reading: file.name };
    form.draw();
    const answer = await form.transport.ask("", `box/import?name=${encodeURIComponent(file.name)}`, file);
    outcome = answer?.code === 200 ? { told: answer.told } : { notice: noticeOf(answer) };
    await form.refresh();
  }

  return (form) => {
    const { box, transport } = form;
    const { reading, told = [], notice } = outcome;
    const lines = reading ? [tr("Reading {name}…", { name: reading })] : told;
    const exported = [icon("download"), tr("Export")];
    return {
      title: form.choices.my_box,
      body: [
        h(
          "p.aside",
          {},
          tr(
            "What the app has learnt of the published game. You play it with your own cards: the app cannot deal it. Export it for another owner, or import theirs.",
          ),
        ),
        h(
          ".row",
          {},
          box?.cards || box?.characters.length
            ? h("a.button", { href: transport.boxAddress(), download: "My-box.json" }, exported)
            : h("button", { disabled: true }, exported),
          h(
            "button",
            { key: "import", disabled: Boolean(reading), onclick: () => chooseFile({}, (file) => importFile(form, file)) },
            icon("upload"),
            tr("Import"),
          ),
          box &&
            h(
              "span.aside.end",
              {},
              tr("Characters: {characters} · Other cards: {cards}", { characters: box.characters.length, cards: box.cards }),
            ),
        ),
        h(
          ".imported",
          { role: "status" },
          lines.map((text) => h("p", {}, text)),
        ),
        warning(notice, { key: "refusal" }),
        rememberedCharacters(form),
      ],
    };
  };
}
