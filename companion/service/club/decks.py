"""The saved decks, for a screen that can play them but neither draw nor edit them.

Writing their files is slow to import, so that waits until it is needed.
"""

import re
from typing import NamedTuple, TypedDict

from companion.deck.library import recycle_bin, saved_decks
from companion.rules.formats import codec
from companion.service.club.library import Named, Told
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.routing import File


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
