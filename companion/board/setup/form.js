// Set-up's state: the draft, what the service makes of it, and what this screen is looking at.

/** @import { Choices, DeckCharacter, FaultView, Preview, PlayerQuestion, Remembered, SeatPreview } from "views" */
/** @import { Answer, Transport } from "../transport.js" */
/** @import { Draft, Seat } from "./draft.js" */
/** @import { Cards, Settings } from "./types.js" */

import { findCharacter } from "../box/character.js";
import { recall, remember } from "../kept.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { draftKey, isOwnBox, isSameName, newDraft, seated, seatingOf } from "./draft.js";

/** @typedef {(form: Form) => {title: string, body: unknown}} Sheet */

export class Form {
  /** @type {DeckCharacter[]} */
  characters = [];
  /** @type {Remembered | null} Null if My box cannot be read. */
  box = null;
  /** @type {string[]} About the chosen deck. */
  warnings = [];
  /** @type {string | null} Why the app cannot deal it. */
  undealable = null;
  /** @type {Map<number, SeatPreview & {fault?: FaultView, question?: PlayerQuestion}>} By seat id. */
  previews = new Map();
  /**
   * Why the service would refuse the whole draft, why it refused to start, and why
   * it could not read My box.
   * @type {{draft: string | null, start: string | null, box: string | null}}
   */
  notices = { draft: null, start: null, box: null };
  /** @type {Sheet | null} The open dialog. */
  sheet = null;
  /** A table is being made or opened. */
  leaving = false;
  #previewsAsked = 0;
  #draftKey;

  /**
   * @param {Settings} settings
   * @param {Transport} transport
   * @param {Choices} choices
   * @param {(form: Form) => void} draw
   */
  constructor(settings, transport, choices, draw) {
    this.settings = settings;
    this.transport = transport;
    this.choices = choices;
    this.draw = () => draw(this);
    const { rematch } = settings;
    const asked = new URLSearchParams(location.search).get("deck")?.toLowerCase() ?? "";
    const named = [choices.builtin_deck, choices.my_box, ...choices.saved_decks].find((name) => name.toLowerCase() === asked);
    const deck = named ?? new Map(Object.entries(choices.spellings)).get(asked);
    this.#draftKey = draftKey(rematch !== null);
    const kept = recall(this.#draftKey);
    /** @type {Draft} */
    this.draft = kept?.rematch === rematch ? kept : newDraft(choices, rematch);
    if (deck) this.draft.cards = { deck, deck_of: null };
    if (isSameName(this.draft.cards.deck ?? "", choices.my_box))
      Object.assign(this.draft, { cards: { deck: null, deck_of: null }, dealt: false });
    if (deck) remember(this.#draftKey, this.draft);
  }

  /** @param {() => unknown} change Alters the draft. */
  edit(change) {
    change();
    remember(this.#draftKey, this.draft);
    this.notices.start = null;
    this.draw();
    this.preview();
  }

  /**
   * Make a change that ends a dialog, or leads to one.
   * @param {() => unknown} change
   * @param {Sheet | null} sheet
   */
  finish(change, sheet = null) {
    this.sheet = sheet;
    this.edit(change);
  }

  /**
   * @param {Cards} cards
   * @param {Sheet | null} sheet
   */
  chooseCards(cards, sheet = null) {
    const address = new URL(location.href);
    address.searchParams.delete("deck"); // A reload would preselect it again.
    address.searchParams.set("new", "1");
    history.replaceState(history.state, "", address);
    this.finish(() => {
      this.draft.cards = cards;
      if (isOwnBox(this.draft)) this.draft.dealt = false;
    }, sheet);
  }

  /** @param {Sheet | null} sheet */
  show(sheet) {
    this.sheet = sheet;
    this.draw();
  }

  /** @param {Seat} seat */
  number(seat) {
    return this.draft.seats.indexOf(seat) + 1;
  }

  /** @param {Seat} seat */
  name(seat) {
    return this.previews.get(seat.id)?.name || tr("Seat {n}", { n: this.number(seat) });
  }

  /** @param {Seat} seat */
  remembered(seat) {
    return isOwnBox(this.draft) ? findCharacter(this.box, seat.title) : undefined;
  }

  /** Read My box, and then what the draft comes to. */
  async refresh() {
    const answer = await this.transport.ask("", "box/characters");
    this.box = answer?.code === 200 ? /** @type {Answer & Remembered} */ (answer) : null;
    this.notices.box = this.box ? null : noticeOf(answer);
    await this.preview();
  }

  async preview() {
    const asked = ++this.#previewsAsked;
    const ids = seated(this.draft).map((seat) => seat.id);
    const answer = await this.transport.ask("", "setup/preview", seatingOf(this.draft));
    if (asked !== this.#previewsAsked) return;
    this.notices.draft = answer?.code === 200 ? null : noticeOf(answer);
    this.warnings = [];
    this.undealable = null;
    if (answer?.code === 200) {
      const { characters, seats, faults, questions, warnings, undealable } = /** @type {Answer & Preview} */ (answer);
      this.characters = characters;
      this.warnings = warnings;
      this.undealable = undealable;
      ids.forEach((id, place) => {
        const isHere = (/** @type {{seat: number}} */ { seat }) => seat === place;
        this.previews.set(id, { ...seats[place], fault: faults.find(isHere), question: questions.find(isHere) });
      });
    }
    this.draw();
  }

  /** Make the game and open it. Taps that come meanwhile make no other. */
  async start() {
    if (this.leaving) return;
    this.leaving = true;
    this.draw();
    const answer = await this.transport.ask("", "tables", seatingOf(this.draft));
    if (answer?.id) {
      remember(this.#draftKey, null);
      this.settings.host.go(this.settings.host.address("home", { table: answer.id }));
      return;
    }
    if (answer) await this.preview();
    this.leaving = false;
    this.notices.start = noticeOf(answer);
    this.draw();
  }
}
