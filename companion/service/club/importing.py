"""Imports any of our files by what it holds: a game, everything, a deck or another owner's My box.

The modules that read decks and zips are slow to import, so that waits until they are needed.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import IO, TYPE_CHECKING, NamedTuple, TypedDict

from companion.deck.box import Draft
from companion.deck.library import saved_decks, shelf
from companion.deck.problems import listed
from companion.errors import InputError
from companion.locale import Translator
from companion.service.box import sharing
from companion.service.box.characters import JPEG, PNG
from companion.service.request import Request, Upload, Viewer
from companion.store import wording
from companion.store.tables import open_store
from companion.store.transfer import game_export
from companion.store.transfer.merging import MergeReport

if TYPE_CHECKING:
    from companion.deck.importing.reading import Reading

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Imported(TypedDict):
    told: list[str]
    """What happened, a sentence each."""
    whole: bool
    """False if a part of the file was left out, or there is a warning among the sentences."""
    id: str | None
    """The game, if the file was one game's export."""


class ImportOutcome(NamedTuple):
    told: list[str]
    whole: bool = True
    id: str | None = None
    games: Sequence[str] = ()
    """The ids of the games that the file which moves everything has added or extended."""

    def answer(self) -> Imported:
        return {"told": self.told, "whole": self.whole, "id": self.id}


def import_(viewer: Viewer, request: Request) -> Imported:
    assert isinstance(request.data, Upload)
    return import_file(request.data, request.tr).answer()


def import_into_box(viewer: Viewer, request: Request) -> Imported:
    assert isinstance(request.data, Upload)
    return import_file(request.data, request.tr, into_box=True).answer()


def import_file(upload: Upload, tr: Translator, *, into_box: bool = False) -> ImportOutcome:
    """With `into_box`, a deck is merged into My box whatever it is called."""
    return import_games(upload.content, tr) or _import_deck(upload, tr, into_box)


def import_games(file: IO[bytes], tr: Translator) -> ImportOutcome | None:
    """Import a game's export or the file that moves everything. For any other file, return None."""
    from companion.store.transfer import import_everything

    store = open_store()
    if import_everything.is_packed(file):
        done = import_everything.unpack(store, file)
        whole = done.is_whole and not done.differences
        return ImportOutcome(wording.moved_in(done, tr), whole, games=done.tables)
    file.seek(0)
    content = file.read(game_export.MAX_MEGABYTES * 2**20 + 1)
    if not game_export.is_export(content):
        return None
    done = MergeReport()
    saved = store.load(store.import_(content, done))
    return ImportOutcome(wording.imported(saved, done, tr), id=saved.id)


def _import_deck(upload: Upload, tr: Translator, into_box: bool) -> ImportOutcome:
    """A deck replaces none that is here."""
    from companion.deck.importing import bundles, sources
    from companion.deck.importing.reading import read_cards

    file = bundles.in_open_file(upload.content)
    if (start := file.read(8)).startswith((JPEG, PNG, b"%PDF")):
        raise InputError("This is a picture or a PDF. Choose the file that “Export” made.")
    if start.startswith(_OLD_EXCEL) and not upload.read_deck:
        raise InputError(
            "This kind of file can be read only by the full app. Import it there, and export the "
            "deck as JSON, CSV or XLSX."
        )
    source = sources.open_files([(PureWindowsPath(upload.name).name or tr("Deck"), file)])
    reading = read_cards(source)
    if into_box := into_box or shelf.is_my_box(reading.draft.own.name):
        reading = sharing.read_box(source)
    elif upload.read_deck:
        reading = upload.read_deck(source)
    if reading.errors:
        raise _refusal(reading, bool(source.undecoded), upload, tr)
    warnings = [tr.say(each) for each in listed([each.located() for each in reading.warnings])]
    if into_box:
        told = sharing.merge_into_box(reading.draft, tr)
    elif name := _twin(reading.draft):
        told = [tr("{name} is here already.", name=name)]
    else:
        name = saved_decks.add_deck(reading.draft, reading.draft.own.name)
        told = [tr("{name} is ready to play.", name=name)]
    return ImportOutcome([*told, *warnings], whole=not warnings)


def _refusal(reading: "Reading", undecoded: bool, upload: Upload, tr: Translator) -> InputError:
    lines = [tr.say(each) for each in listed([each.located() for each in reading.errors])]
    if undecoded or any(each.option for each in reading.errors):
        lines.append(
            tr("If it is a deck, import it on the Decks page, which asks how to read it.")
            if upload.read_deck
            else tr(
                "If it is a deck, import it on the Decks page of the full app, which asks how to "
                "read it, and export it from there."
            )
        )
    return InputError(
        "The file holds no game, and it cannot be read as a deck:\n{problems}",
        problems="\n".join(lines),
    )


def _twin(draft: Draft) -> str | None:
    """The name of a saved deck that differs from this one in its name at most."""
    for name in saved_decks.deck_names():
        named = replace(draft, own=replace(draft.own, name=name))
        if name.startswith(draft.own.name[:54]) and saved_decks.open_draft(name) == named:
            return name
    return None
