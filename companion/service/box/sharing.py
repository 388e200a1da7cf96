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
from companion.deck.problems import MEGABYTE, Problem, shortened
from companion.errors import InputError
from companion.locale import Translator
from companion.service.box.characters import JPEG, PNG
from companion.service.box.merging import Merged, merged
from companion.service.box.saved import change_box, open_box
from companion.service.request import Request, Viewer
from companion.service.routing import File

if TYPE_CHECKING:
    from companion.deck.importing.bundles import Bundle
    from companion.deck.importing.reading import Reading, Row
    from companion.deck.importing.sources import Source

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


def read_box(source: "Source") -> "Reading":
    """The file's cards, with the pictures that My box can hold."""
    from companion.deck.importing.reading import read_cards

    def with_pictures(rows: Sequence["Row"], style: Style, problems: list[Problem]) -> Deck:
        deck, pictures = Deck("", tuple(card for card, _ in rows)), {}
        for name in deck.files_used:
            try:
                pictures[name] = _picture(name, source.bundle)
            except InputError as error:
                problems.append(Problem(error, warning=True))
        return replace(deck, images=pictures, style=Style(markup=style.markup))

    return read_cards(source, furnish=with_pictures)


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


def merge_into_box(file: Draft, tr: Translator) -> list[str]:
    """Returns the sentences that say what changed."""
    theirs, told = with_ticks_in_effects(file).own, list[str]()

    def merge(draft: Draft) -> Draft:
        done = merged(draft, theirs)
        told.extend(_outcome(done, tr))
        return done.box

    change_box(merge, keep_old=True)
    return told
