"""Exporting My box, and importing another owner's. The file is a deck's JSON with its pictures.

Reading and writing deck files is slow to import, so that waits until it is needed.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.deck import wording
from companion.deck.box import Draft
from companion.deck.library.saved_file import with_ticks_in_effects
from companion.deck.model import Card, Deck, Style
from companion.deck.problems import MEGABYTE, Problem, listed, shortened
from companion.errors import InputError
from companion.locale import Translator
from companion.service.box.characters import JPEG, PNG
from companion.service.box.merging import Merged, merged
from companion.service.box.saved import change_box, open_box
from companion.service.club.library import Told
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.store import archive

if TYPE_CHECKING:
    from companion.deck.importing.bundles import Bundle
    from companion.deck.importing.reading import Row

MAX_FILE_BYTES = 50 * MEGABYTE
_MAX_PICTURE_MB = 2
_MOST_NAMED = 20


def export(viewer: Viewer, request: Request) -> File:
    from companion.deck.library.export import to_json

    return File(to_json(open_box()), "application/json", "My-box.json")


def _picture(name: str, bundle: "Bundle") -> bytes:
    """As it is in the file, since the pocket edition cannot convert it."""
    content = bundle.find(name).read(_MAX_PICTURE_MB * MEGABYTE)
    if len(content) > _MAX_PICTURE_MB * MEGABYTE or not content.startswith((JPEG, PNG)):
        raise InputError(
            "The picture {name} is left out: it must be a JPEG or PNG file of {most} MB at most.",
            name=shortened(name),
            most=_MAX_PICTURE_MB,
        )
    return content


def _read(content: bytes, tr: Translator) -> tuple[Deck, list[InputError]]:
    """The file's own cards, and what is wrong with their pictures."""
    from companion.deck.importing import bundles, sources
    from companion.deck.importing.reading import read_cards

    if archive.is_export(content) or b"contents.json" in content[-200:]:
        raise InputError("This file holds tables, not a deck. Import it on the Tables page.")
    if content.startswith((JPEG, PNG, b"%PDF")):
        raise InputError("This is a picture or a PDF. Choose the file that “Export” made.")
    source = sources.open_files([(tr("Deck"), bundles.in_memory(content))])
    left_out: list[InputError] = []

    def with_pictures(rows: Sequence["Row"], style: Style, _: list[Problem]) -> Deck:
        deck, pictures = Deck("", tuple(card for card, _ in rows)), {}
        for name in deck.files_used:
            try:
                pictures[name] = _picture(name, source.bundle)
            except InputError as error:
                left_out.append(error)
        return replace(deck, images=pictures, style=Style(markup=style.markup))

    reading = read_cards(source, furnish=with_pictures)
    if reading.errors:
        problems = "\n".join(map(tr.say, listed([each.located() for each in reading.errors])))
        raise InputError("The deck was not loaded:\n{problems}", problems=problems)
    return with_ticks_in_effects(reading.draft).own, [
        *(each.located() for each in reading.warnings),
        *left_out,
    ]


def _titles(cards: list[Card], tr: Translator) -> str:
    titles = [wording.title(card, tr) for card in cards[:_MOST_NAMED]]
    return ", ".join(titles) + "…" * (len(cards) > _MOST_NAMED)


def _outcome(done: Merged, tr: Translator) -> list[str]:
    told = []
    if cards := done.added:
        told.append(tr("Added to My box ({n}): {titles}", n=len(cards), titles=_titles(cards, tr)))
    if cards := done.replaced:
        told.append(tr("Replaced ({n}): {titles}", n=len(cards), titles=_titles(cards, tr)))
        told.append(tr("My box as it was is among the deleted decks."))
    return told or [tr("My box already has everything in this file.")]


def import_(viewer: Viewer, request: Request) -> Told:
    """Merge the deck file in `data` into My box."""
    assert isinstance(request.data, bytes)
    tr, told = request.tr, list[str]()
    theirs, warnings = _read(request.data, tr)

    def merge(draft: Draft) -> Draft:
        done = merged(draft, theirs)
        told.extend(_outcome(done, tr))
        return done.box

    change_box(merge, keep_old=True)
    return {"told": [*told, *map(tr.say, listed(warnings))]}
