"""One real card on the screen, and what would stop it from being printed."""

from companion.deck.model import Card, Deck
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.problems import explain, name_of
from companion.rules.errors import InputError
from printables.cards import Stock
from printables.faces import draw_face
from printables.pictures import screen_images
from printables.raster import png_bytes

_POKER = Stock()
_FILLED_TO_THE_EDGE = Stock(bleed=1)


def card_png(card: Card, deck: Deck, tr: Translator, width: int = 500) -> bytes:
    """The card's face as it prints, `width` pixels wide. A part with a problem is left out."""
    drawn = draw_face(Designer(deck, tr).face(card), _FILLED_TO_THE_EDGE)
    (image,) = screen_images([drawn.stamp], _POKER, width)
    return png_bytes(image)


def card_problems(card: Card, deck: Deck, tr: Translator) -> list[InputError]:
    """Text that cannot fit a poker card, characters that the font lacks, an unknown icon.

    Each error's `values["field"]` is the card's field at fault, such as `title` or `icon`.
    """
    face = Designer(deck, tr).face(card)
    name = name_of(face.code, face.title)
    return [explain(problem, name, tr) for problem in draw_face(face, _POKER).problems]
