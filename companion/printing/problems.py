"""Why a card cannot be printed, or a deck's look cannot be followed, in words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from companion.deck import builtin
from companion.deck.box import Draft
from companion.deck.library import shelf
from companion.deck.model import Deck
from companion.deck.problems import name_of
from companion.errors import InputError
from companion.locale import N_, Translator, translator
from companion.printing.design import Designer
from companion.printing.options import PrintError
from companion.rules.effects.vocabulary import PLAYED_KINDS
from printables.cards.faces import draw_face
from printables.cards.model import Face, Problem, Stock
from printables.drawing import fonts
from printables.drawing.icon_files import has_icon
from printables.drawing.typeset import tidy

_LISTED = 30
_LEGIBLE_CREDIT = 400
_PARTS = {
    "title": N_("the title"),
    "label": N_("the character's name"),
    "code": N_("the code"),
    "badge": N_("the corner figure"),
    "text": N_("the rules text"),
    "flavour": N_("the flavour text"),
}
_FONT_FAULTS = {
    "broken": N_("This font cannot be read. Use a TrueType (.ttf) file."),
    "postscript": N_(
        "This is an OpenType font with PostScript outlines. Use its TrueType (.ttf) version."
    ),
    "web": N_("This is a web font. Use its TrueType (.ttf) version."),
    "no letters": N_("This font has no letters that can be printed. Choose another."),
}


class CardError(InputError):
    """One fault of one card."""


def explain(problem: Problem, card: str, tr: Translator) -> CardError:
    """The problem of the card with this name."""
    field = problem.part
    if field == "icon":
        return CardError(
            "{card}: there is no icon called “{icon}”.", card=card, icon=problem.detail
        )
    if field == "image":
        return CardError("{card}: its picture cannot be read.", card=card)
    if field == "back":
        return CardError("{card}: the picture for this back cannot be read.", card=card)
    part = tr(_PARTS[field])
    if problem.cause == "too long":
        return CardError(
            "{card}: {part} is too long to fit the card. Shorten it.", card=card, part=part
        )
    return CardError(
        "{card}: {part} has characters that the card's font lacks: {characters}.",
        card=card,
        part=part,
        characters=_spelled_out(problem.detail),
    )


def _spelled_out(characters: str) -> str:
    return ", ".join(
        f"{character if character.isprintable() else ''} (U+{ord(character):04X})".strip()
        for character in characters[:10]
    )


def refuse(errors: Iterable[CardError], tr: Translator) -> None:
    """Raise one error that names all of these, if there are any."""
    lines = [tr.say(error) for error in errors]
    if len(lines) > _LISTED:
        lines[_LISTED:] = [tr("…and {n} more.", n=len(lines) - _LISTED)]
    if lines:
        raise PrintError("These cards cannot be printed:\n{cards}", cards="\n".join(lines))


def font_error(data: bytes) -> InputError | None:
    """Why a maker's font cannot be used, if it cannot."""
    fault = fonts.font_fault(data)
    return InputError(_FONT_FAULTS[fault]) if fault else None


def style_warnings(deck: Deck, tr: Translator | None = None) -> list[InputError]:
    """Each way in which the deck will print otherwise than its style asks, once."""
    style, found = deck.style, list[InputError]()
    if style.symbol and not has_icon(style.symbol):
        found.append(
            InputError(
                "There is no icon called “{icon}”, so no set symbol is printed.", icon=style.symbol
            )
        )
    if len(style.author + style.licence) > _LEGIBLE_CREDIT:
        found.append(
            InputError(
                "The author and the licence have over {most} characters together, so they print "
                "too small to read. Shorten them.",
                most=_LEGIBLE_CREDIT,
            )
        )
    data = deck.images.get(style.font, b"") if style.font else None
    named = tidy(style.title + style.author + style.licence)
    if lacking := fonts.missing(named, fonts.typeface(data).regular):
        found.append(
            InputError(
                "In the deck's title, author or licence, these print as “?”: {characters}.",
                characters=_spelled_out(lacking),
            )
        )
    return found if data is None else [*found, *_font_warnings(deck, data, tr or translator())]


def backs_warnings(draft: Draft, tr: Translator) -> list[InputError]:
    """Whether the deck's cards could be told from behind, among ours printed before."""
    ours = builtin.builtin_deck()
    mine, usual = Designer(draft.box, tr), Designer(ours, tr)
    piles = {usual.back(card.kind) for card in draft.borrowed if card.kind in PLAYED_KINDS}
    mixed = (card for card in draft.own.cards if card.count and usual.back(card.kind) in piles)
    if all(mine.back_of(card) == usual.back(card.kind) for card in mixed):
        return []
    return [
        InputError(
            "These cards' backs differ from those of {deck}. Use opaque sleeves, or print the "
            "whole box with the same backs.",
            deck=shelf.title(ours.name, tr),
        )
    ]


def look_warnings(draft: Draft, tr: Translator, *, mixed: bool | None = None) -> list[InputError]:
    """`mixed`: its cards will join ours that are already printed, as an expansion's usually do."""
    mixed = draft.extends if mixed is None else mixed
    return style_warnings(draft.box, tr) + (backs_warnings(draft, tr) if mixed else [])


def _font_warnings(deck: Deck, data: bytes, tr: Translator) -> Iterator[InputError]:
    name = deck.style.font
    if error := font_error(data):
        yield InputError("Our font is used in place of {font}. {error}", font=name, error=error)
        return
    designer = Designer(replace(deck, images={name: data}), tr)  # Its pictures need not be read.
    faces = [designer.face(card) for card in deck.cards if card.count and not card.whole_card]
    text = "".join(
        (face.title + face.label).upper()
        + "".join(words for words, _ in (*face.text, *face.flavour))
        for face in faces
    )
    if letters := fonts.borrowed(tidy(text + deck.style.title.upper()), fonts.typeface(data)):
        yield InputError(
            "{font} lacks these letters, which print in our font: {letters}",
            font=name,
            letters=" ".join(sorted(letters)[:40]) + " …" * (len(letters) > 40),
        )
    if wide := [name_of(face.code, face.title) for face in faces if _too_wide(face)]:
        yield InputError(
            "These cards' words do not fit in {font}, so they print in our font: {cards}",
            font=name,
            cards=", ".join(wide[:_LISTED]) + "…" * (len(wide) > _LISTED),
        )


@lru_cache(maxsize=1024)
def _too_wide(face: Face) -> bool:
    return draw_face(face, Stock()).font_left_out
