"""The saved decks, for a screen that can play them but neither draw nor edit them.

Reading and writing their files is slow to import, so that waits until it is needed.
"""

import re
from dataclasses import replace
from typing import NamedTuple, TypedDict

from companion.deck.box import Draft
from companion.deck.library import recycle_bin, saved_decks, shelf
from companion.deck.problems import listed
from companion.errors import InputError
from companion.rules.formats import codec
from companion.service.box import sharing
from companion.service.club.library import Named, Told
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.routing import File
from companion.store import archive

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")


class DeckRow(TypedDict):
    name: str
    size: str


class DeletedRow(TypedDict):
    name: str
    key: str


class Decks(TypedDict):
    decks: list[DeckRow]
    deleted: list[DeletedRow]


class Exported(TypedDict):
    json: str


class _Key(NamedTuple):
    key: str


def listing(viewer: Viewer, request: Request) -> Decks:
    decks: list[DeckRow] = []
    for name in saved_decks.deck_names():
        count = sum(card.count for card in saved_decks.open_draft(name).own.cards)
        decks.append({"name": name, "size": request.tr.n("{n} card", "{n} cards", count)})
    deleted = recycle_bin.deleted_decks()
    return {"decks": decks, "deleted": [{"name": d.name, "key": d.path.stem} for d in deleted]}


def _check_kind(content: bytes) -> None:
    if archive.is_export(content) or b"contents.json" in content[-200:]:
        raise InputError("This file holds tables, not a deck. Import it on the Tables page.")
    if content.startswith((_OLD_EXCEL, *_PICTURES)):
        raise InputError(
            "This kind of file can be read only by the full app. Import it there, and export the "
            "deck as JSON, CSV or XLSX."
        )


def _twin(draft: Draft) -> str | None:
    """The name of a saved deck that differs in nothing else."""
    for name in saved_decks.deck_names():
        named = replace(draft, own=replace(draft.own, name=name))
        if name.startswith(draft.own.name[:54]) and saved_decks.open_draft(name) == named:
            return name
    return None


def load(viewer: Viewer, request: Request) -> Told:
    """Save the deck in a file, without its pictures. It replaces none that is here.

    Another owner's My box is merged into ours instead, with its pictures.
    """
    from companion.deck.importing import bundles, sources
    from companion.deck.importing.reading import read_cards

    assert isinstance(request.data, bytes)
    tr = request.tr
    _check_kind(request.data)
    source = sources.open_files([(tr("Deck"), bundles.in_memory(request.data))])
    reading = read_cards(source)
    if reading.errors:
        problems = "\n".join(map(tr.say, listed([each.located() for each in reading.errors])))
        raise InputError("The deck was not loaded:\n{problems}", problems=problems)
    if shelf.is_my_box(reading.draft.own.name):
        return sharing.import_(viewer, request)
    if name := _twin(reading.draft):
        return {"told": [tr("{name} is here already.", name=name)]}
    name = saved_decks.add_deck(reading.draft, reading.draft.own.name)
    warnings = listed([each.located() for each in reading.warnings])
    return {"told": [tr("{name} is ready to play.", name=name), *map(tr.say, warnings)]}


def _file(name: str) -> File:
    from companion.deck.library.export import to_json

    stem = re.sub(r"\W+", "-", name).strip("-") or "deck"
    return File(to_json(saved_decks.open_draft(name)), "application/json", f"{stem}.json")


def file(viewer: Viewer, request: Request) -> File:
    """The export of the deck that the query names."""
    return _file(request.query.get("name", ""))


def export(viewer: Viewer, request: Request) -> Exported:
    return {"json": _file(codec.load_record(Named, request.data, "deck").name).content.decode()}


def delete(viewer: Viewer, request: Request) -> Told:
    name = codec.load_record(Named, request.data, "deck").name
    recycle_bin.delete_deck(name)
    return {"told": [request.tr("{name} is among the deleted decks.", name=name)]}


def undelete(viewer: Viewer, request: Request) -> Told:
    key = codec.load_record(_Key, request.data, "deck").key
    for each in recycle_bin.deleted_decks():
        if each.path.stem == key:
            name = recycle_bin.restore_deck(each)
            return {"told": [request.tr("{name} is ready to play.", name=name)]}
    raise NotFoundError("There is nothing at this address.")
