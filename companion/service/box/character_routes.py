"""What set-up and the board ask about the characters of My box."""

import base64
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

from companion.deck import wording
from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.model import Character, Deck
from companion.deck.text import clean_text
from companion.errors import InputError, RefusedError
from companion.locale import Translator
from companion.rules.formats import codec
from companion.rules.table.setup import clean_name
from companion.service.box import characters
from companion.service.box.characters import JPEG, MAX_EXTRA_HP, MAX_NOTE, PNG, Change
from companion.service.box.saved import change_box, open_box
from companion.service.request import Request, Viewer
from companion.store.tables import open_store

MAX_PHOTO_KB = 200
_JPEG_URL = "data:image/jpeg;base64,"


class Portrait(TypedDict):
    icon: str
    colour: str


class CharacterView(Portrait):
    photo: str | None
    """A data URL."""
    note: str
    extra_hp: int


class NamedCharacter(CharacterView):
    title: str


class Remembered(TypedDict):
    characters: list[NamedCharacter]
    """In alphabetical order."""
    portraits: list[Portrait]
    """Ours, in the order that a seat's `character` counts them."""
    cards: int
    """How many cards the box has, apart from its characters."""
    most_extra_hp: int
    longest_note: int


class AtTable(TypedDict):
    characters: dict[str, CharacterView]
    """By the title on the seat."""


@dataclass(frozen=True)
class _Edit:
    """A part that is left out stays as it is."""

    title: str
    was: str = ""
    """The name of the character to change. Empty adds one."""
    extra_hp: int | None = None
    note: str | None = None
    portrait: int | None = None
    photo: str | None = None
    """A JPEG as a data URL. Empty removes the photo."""


@dataclass(frozen=True)
class _Named:
    title: str


def _data_url(picture: bytes) -> str | None:
    start = "data:image/png;base64," if picture.startswith(PNG) else _JPEG_URL
    return start + base64.b64encode(picture).decode() if picture else None


def _title(character: Character, tr: Translator) -> str:
    return characters.as_on_seat(wording.title(character.line, tr))


def _view(character: Character, box: Deck, tr: Translator) -> CharacterView:
    ability, extra_hp = character.ability, characters.extra_hp(character)
    has_note = ability and (ability.text or ability.text_it or not extra_hp)
    return {
        "icon": wording.icon(character.line),
        "colour": character.colour,
        "photo": _data_url(box.images.get(character.line.image, b"")),
        "note": wording.rules_text(ability, tr, box.style.markup) if ability and has_note else "",
        "extra_hp": extra_hp,
    }


def _remembered(draft: Draft, tr: Translator) -> Remembered:
    box = draft.own
    cast = sorted(box.characters, key=lambda each: _title(each, tr).casefold())
    ours = builtin_deck().characters
    return {
        "characters": [{**_view(each, box, tr), "title": _title(each, tr)} for each in cast],
        "portraits": [{"icon": each.line.icon, "colour": each.colour} for each in ours],
        "cards": len(box.cards) - sum(1 + bool(each.ability) for each in cast),
        "most_extra_hp": MAX_EXTRA_HP,
        "longest_note": MAX_NOTE,
    }


def remembered(viewer: Viewer, request: Request) -> Remembered:
    return _remembered(open_box(), request.tr)


def at_table(viewer: Viewer, request: Request) -> AtTable:
    """The remembered characters that sit at this table. One with a deck has none."""
    saved = open_store().load(request.table)
    titles = [seat.title for seat in saved.table.seats if seat.title]
    if saved.deck or not titles:
        return {"characters": {}}
    box = open_box().own
    found = {title: characters.find(box.characters, title) for title in titles}
    return {"characters": {t: _view(each, box, request.tr) for t, each in found.items() if each}}


def _photo(address: str) -> bytes:
    content = b""
    with suppress(ValueError):
        content = base64.b64decode(address.removeprefix(_JPEG_URL), validate=True)
    if address and not content.startswith(JPEG):
        raise InputError("A character's photo must be a JPEG file.")
    if len(content) > MAX_PHOTO_KB * 1024:
        raise InputError("A character's photo can be {most} KB at most.", most=MAX_PHOTO_KB)
    return content


def _checked(edit: _Edit) -> Change:
    if not 0 <= (edit.extra_hp or 0) <= MAX_EXTRA_HP:
        raise InputError("Extra HP must be from 0 to {most}.", most=MAX_EXTRA_HP)
    if len(edit.note or "") > MAX_NOTE:
        raise InputError("An ability's note has {most} characters at most.", most=MAX_NOTE)
    if not 0 <= (edit.portrait or 0) < (portraits := len(builtin_deck().characters)):
        raise InputError("There are only {count} portraits.", count=portraits)
    return Change(
        None if edit.title == edit.was else clean_name(clean_text(edit.title)),
        edit.extra_hp,
        edit.note and clean_text(edit.note, paragraphs=True),
        edit.portrait,
        None if edit.photo is None else _photo(edit.photo),
    )


def save(viewer: Viewer, request: Request) -> Remembered:
    """Add or change the character in `data`. The box as it was stays among the deleted decks."""
    edit = codec.load_record(_Edit, request.data, "character")
    title, change = clean_name(clean_text(edit.title)), _checked(edit)

    def changed(draft: Draft) -> Draft:
        old, namesake = (characters.find(draft.own.characters, t) for t in (edit.was, title))
        if namesake and namesake != old:
            raise RefusedError("My box already has a character called {name}.", name=title)
        return characters.with_character(draft, edit.was if old else title, change)

    return _remembered(change_box(changed, keep_old=True), request.tr)


def forget(viewer: Viewer, request: Request) -> Remembered:
    """Remove the character whose `title` is in `data`, and keep the old box as `save` does."""
    title = codec.load_record(_Named, request.data, "character").title
    box = change_box(lambda draft: characters.without_character(draft, title), keep_old=True)
    return _remembered(box, request.tr)
