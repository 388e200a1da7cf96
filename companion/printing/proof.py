"""Proofreading a user's cards: what would stop them from printing, or from printing well."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from companion.deck import advice
from companion.deck.box import Draft
from companion.deck.importing.reading import Reading
from companion.deck.library import shelf
from companion.deck.model import Card, Deck
from companion.deck.problems import Problem, name_of, once_each, shortened
from companion.errors import InputError
from companion.locale import Translator, translator
from companion.printing.design import Designer
from companion.printing.problems import backs_warnings, explain, look_warnings
from printables.cards.faces import draw_face
from printables.cards.model import Face, Stock
from printables.cards.model import Problem as Misprint
from printables.drawing.icon_search import similar_icons
from printables.drawing.shapes import Picture

LEAST_DPI = 150

_POKER = Stock()
_MOST_GUESSES = 50


class PrintFault(NamedTuple):
    field: str
    """The card's field to mend."""
    error: InputError
    warning: bool = False
    """The card prints all the same."""


def _blurred(picture: Picture) -> InputError | None:
    with Image.open(io.BytesIO(picture.data)) as image:
        dpi = 25.4 * min(image.width / picture.box.width, image.height / picture.box.height)
    if dpi >= LEAST_DPI:
        return None
    return InputError(
        "The picture prints at {dpi} dpi, under {least} dpi, and will look blurred. Use one of "
        "{width}×{height} pixels or more.",
        dpi=int(dpi),
        least=LEAST_DPI,
        width=math.ceil(picture.box.width / 25.4 * LEAST_DPI),
        height=math.ceil(picture.box.height / 25.4 * LEAST_DPI),
    )


class Proofreader:
    """Lays out a deck's cards at poker size, in English and Italian."""

    def __init__(self, deck: Deck, tr: Translator) -> None:
        self._tr = tr
        self._english, self._italian = (Designer(deck, translator(code)) for code in ("en", "it"))
        self._guesses = _MOST_GUESSES

    def faults(self, card: Card) -> list[PrintFault]:
        face = self._english.face(card)
        drawn = draw_face(face, _POKER)
        found = [self._fault(card, face, misprint, "") for misprint in drawn.problems]
        for mark in drawn.stamp.drawing.marks if face.image else ():
            if isinstance(mark, Picture) and (blurred := _blurred(mark)):
                found.append(PrintFault("image", blurred, warning=True))
        return found + list(self._in_italian(card, drawn.problems))

    def _in_italian(self, card: Card, known: tuple[Misprint, ...]) -> Iterator[PrintFault]:
        face = self._italian.face(card)
        for misprint in draw_face(face, _POKER).problems:
            if getattr(card, f"{misprint.part}_it", ""):
                yield self._fault(card, face, misprint, "_it")
            elif misprint not in known:  # Italian is wordier, but this user may never print it.
                field, error, _ = self._fault(card, face, misprint, "")
                yield PrintFault(
                    field, InputError("In Italian: {error}", error=error), warning=True
                )

    def _fault(self, card: Card, face: Face, misprint: Misprint, suffix: str) -> PrintFault:
        field: str = misprint.part + suffix
        if field == "icon" and self._guesses:
            self._guesses -= 1
            for guess in similar_icons(card.icon)[:1]:
                word = shortened(card.icon)
                error = InputError("{word}: did you mean {guess}?", word=word, guess=guess)
                return PrintFault(field, error)
        if field == "badge" or (field == "text" and not card.text):
            field = "effect"
        error = explain(misprint, name_of(card.code, face.title), self._tr)
        return PrintFault("title" if field == "label" else field, error)


def _faults(reading: Reading, cards: Sequence[Card], tr: Translator) -> Iterator[Problem]:
    if not cards:  # A reader loads the Italian catalogue, which would add a tenth to printing.
        return
    reader = Proofreader(reading.draft.box, tr)
    for card in cards:
        for field, error, warning in reader.faults(card) if card.count else ():
            yield reading.records[card.code].problem(field, error, warning=warning)


def _with(reading: Reading, faults: Iterable[Problem], tr: Translator) -> Reading:
    reading = reading.adding(once_each(faults))
    # Cards that are missing, or whose cells are wrong, would only give false alarms.
    if reading.errors:
        return reading
    draft = reading.draft
    backs = backs_warnings(draft, tr) if draft.extends else []
    return reading.adding(
        [*advice.about_cards(draft, tr), *(Problem(each, warning=True) for each in backs)]
    )


def proofread(reading: Reading, tr: Translator, *, lenient: bool = False) -> Reading:
    """The reading, with the faults of its cards among its problems.

    A card that cannot be printed can still be played, so `lenient` makes them all warnings.
    """
    faults = _faults(reading, reading.draft.own.cards, tr)
    return _with(reading, (f._replace(warning=f.warning or lenient) for f in faults), tr)


def skim(reading: Reading, tr: Translator) -> Reading:
    """Only the warnings of `proofread`, and with only the cards that have pictures laid out."""
    faults = _faults(reading, [card for card in reading.draft.own.cards if card.image], tr)
    return _with(reading, (fault for fault in faults if fault.warning), tr)


def warnings_of(draft: Draft, tr: Translator, *, mixed: bool | None = None) -> list[InputError]:
    """What to tell whoever opens this saved deck. Quick enough for every rerun of a page."""
    if shelf.is_ours(draft.own.name):
        return []
    return advice.deck_warnings(draft, tr) + look_warnings(draft, tr, mixed=mixed)
