// The editor of one character of My box, for a dialog of set-up or the board. It needs character.css.

/** @import { NamedCharacter, Portrait, Remembered } from "views" */
/** @import { Answer, Transport } from "../transport.js" */

import { h, icon, toggle } from "../dom.js";
import { counter, field } from "../fields.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { chooseFile, photoOf } from "./files.js";

/** @typedef {Portrait & {photo?: string | null}} Face A photo is a data URL. */

/**
 * @typedef {object} Options
 * @property {Transport} transport
 * @property {string} title The character's name. One that My box does not have, or "", is added.
 * @property {string} [icon] The portrait that a new character starts with.
 * @property {() => void} redraw Called whenever `view` has something else to show.
 * @property {(saved: NamedCharacter | null, box: Remembered) => void} done Null means that it was forgotten.
 */

/** @type {(name: string) => string} */
const folded = (name) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** @type {(box: Remembered | null, title: string) => NamedCharacter | undefined} */
export const findCharacter = (box, title) => box?.characters.find((one) => folded(one.title) === folded(title));

/**
 * With no face, the sign for one that will be drawn.
 * @param {Face} [face]
 */
export function emblem(face) {
  const picture = face?.photo ? h("img", { src: face.photo, alt: "" }) : icon(face?.icon ?? "dice-multiple");
  return h("span.emblem", { style: face && `--colour: ${face.colour}` }, picture);
}

/** @type {(portraits: Face[], chosen: number | null, choose: (index: number) => void) => unknown} */
export function portraitButtons(portraits, chosen, choose) {
  const button = (/** @type {Face} */ face, /** @type {number} */ index) =>
    toggle(index === chosen, () => choose(index), emblem(face), { "aria-label": tr("Portrait {n}", { n: index + 1 }) });
  return h(".portraits", {}, portraits.map(button));
}

export class CharacterEditor {
  /** @type {Remembered | null} Null until it has been read. */
  #box = null;
  /** @type {NamedCharacter | undefined} As it is saved. */
  #saved;
  /** @type {NamedCharacter} As it is on the screen. */
  #shown;
  /** @type {string | null} */
  #notice = null;
  #busy = false;
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#shown = { title: options.title.trim(), note: "", extra_hp: 0, icon: "", colour: "", photo: null };
    this.#load();
  }

  /** The dialog's title, and its content, which goes inside a `.fields`. */
  view() {
    const notice = this.#notice && h("p.dialog-notice", { role: "alert" }, this.#notice);
    const title = this.#saved?.title ?? (this.#options.title.trim() || tr("New character"));
    return {
      title,
      body: h(
        ".character-editor",
        { "aria-busy": String(this.#busy) },
        this.#box && this.#fields(this.#box),
        notice,
        this.#box && this.#buttons(),
      ),
    };
  }

  async #load() {
    const { transport, title, icon: wanted, redraw } = this.#options;
    const answer = await transport.ask("", "box/characters");
    if (answer?.code === 200) {
      const box = (this.#box = /** @type {Answer & Remembered} */ (answer));
      const unused = box.portraits.find((face) => !box.characters.some((one) => one.icon === face.icon));
      this.#saved = findCharacter(box, title);
      Object.assign(this.#shown, this.#saved ?? box.portraits.find((face) => face.icon === wanted) ?? unused ?? box.portraits[0]);
    } else this.#notice = noticeOf(answer);
    redraw();
  }

  /** @param {Partial<NamedCharacter>} change */
  #edit(change) {
    Object.assign(this.#shown, change);
    this.#notice = null;
    this.#options.redraw();
  }

  /** @param {File} file */
  async #usePhoto(file) {
    this.#busy = true;
    const made = await photoOf(file);
    this.#busy = false;
    if ("photo" in made) return this.#edit(made);
    this.#notice = made.notice;
    this.#options.redraw();
  }

  /** @param {Remembered} box */
  #fields(box) {
    const shown = this.#shown;
    const typed = (/** @type {"title" | "note"} */ part) => (/** @type {{target: {value: string}}} */ event) =>
      this.#edit({ [part]: event.target.value });
    const photo = (/** @type {{capture?: "environment"}} */ how) => () =>
      chooseFile({ accept: "image/*", ...how }, (file) => this.#usePhoto(file));
    const asTyped = { autocomplete: "off", autocorrect: "off", autocapitalize: "words", spellcheck: "false" };
    const note = { "aria-label": tr("Ability"), placeholder: tr("A note of what it does"), rows: 2, maxlength: box.longest_note };
    return [
      field(
        tr("Name"),
        h("input", { type: "text", "aria-label": tr("Name"), maxlength: 100, value: shown.title, oninput: typed("title"), ...asTyped }),
      ),
      field(
        tr("Extra HP"),
        counter(tr("Extra HP"), shown.extra_hp, (/** @type {number} */ extra_hp) => this.#edit({ extra_hp }), 0, box.most_extra_hp),
      ),
      field(tr("Ability"), h("textarea", { ...note, oninput: typed("note") }, shown.note)),
      field(
        tr("Portrait"),
        emblem(shown),
        h(
          ".photo-sources",
          {},
          h("button", { onclick: photo({ capture: "environment" }) }, icon("camera"), tr("Take a photo")),
          h("button", { onclick: photo({}) }, icon("image"), tr("Choose a picture")),
        ),
        portraitButtons(box.portraits, shown.photo ? null : this.#portrait(), (index) =>
          this.#edit({ ...box.portraits[index], photo: null }),
        ),
      ),
    ];
  }

  #buttons() {
    const was = this.#saved?.title;
    return h(
      ".row",
      {},
      was &&
        h("button", { onclick: () => this.#send("box/character/forget", { title: was }) }, icon("delete"), tr("Forget this character")),
      h("button.gold.end", { onclick: () => this.#send("box/character", this.#changes(), this.#shown.title) }, tr("Save")),
    );
  }

  /** Null for an icon that was chosen on the Decks page. */
  #portrait() {
    const index = this.#box?.portraits.findIndex((face) => face.icon === this.#shown.icon) ?? -1;
    return index < 0 ? null : index;
  }

  /** Only the parts that were edited, so that whatever else the cards hold stays as it is. */
  #changes() {
    const [shown, saved] = [this.#shown, this.#saved];
    /** @type {(part: keyof NamedCharacter, value?: unknown) => unknown} */
    const ifEdited = (part, value = shown[part]) => (shown[part] === saved?.[part] ? null : value);
    return {
      was: saved?.title ?? "",
      title: shown.title,
      extra_hp: ifEdited("extra_hp"),
      note: ifEdited("note"),
      portrait: ifEdited("icon", this.#portrait()),
      photo: ifEdited("photo", shown.photo ?? ""),
    };
  }

  /**
   * Taps that come while it waits for the answer send nothing.
   * @param {string} action
   * @param {object} body
   * @param {string} title The character's name afterwards.
   */
  async #send(action, body, title = "") {
    if (this.#busy) return;
    const { transport, redraw, done } = this.#options;
    this.#busy = true;
    redraw();
    const answer = await transport.ask("", action, body);
    this.#busy = false;
    if (answer?.code === 200) {
      const box = /** @type {Answer & Remembered} */ (answer);
      return done(findCharacter(box, title) ?? null, box);
    }
    this.#notice = noticeOf(answer);
    redraw();
  }
}
