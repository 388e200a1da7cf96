"""Real cards and sheets on the screen."""

import math
from functools import lru_cache

from PIL import Image

from companion.deck.model import Card, Deck
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.job import STACKS, Job
from printables.cards.model import Side, Stock
from printables.cards.pictures import screen_images, shop_pngs
from printables.cards.sides import draw_side
from printables.drawing.raster import page_count, page_images, png_bytes

_PICTURES_A_VIEW = 8
_PAGE_PIXELS = 900
_POKER = Stock()
_FILLED_TO_THE_EDGE = Stock(bleed=1)


def card_png(card: Card, deck: Deck, tr: Translator, width: int = 500) -> bytes:
    """The card's face as it prints, `width` pixels wide. A part with a problem is left out."""
    return face_png(Designer(deck, tr).face(card), width)


@lru_cache(maxsize=200)
def face_png(face: Side, width: int) -> bytes:
    """A face or a back, at poker size."""
    drawn = draw_side(face, _FILLED_TO_THE_EDGE)
    (image,) = screen_images([drawn.stamp], _POKER, width)
    return png_bytes(image)


def under_scene(card: Card, deck: Deck, tr: Translator, width: int) -> Image.Image:
    """The card's face, see-through down to the foot of its scene, for a screen that draws that."""
    drawn = draw_side(Designer(deck, tr).face(card), _FILLED_TO_THE_EDGE)
    (printed,) = screen_images([drawn.stamp], _POKER, width)
    image = printed.convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, width, math.ceil(image.height * (1 - drawn.under_scene))))
    return image


def back_png(card: Card, deck: Deck, tr: Translator, width: int = 500) -> bytes:
    """The card's back as it prints."""
    return face_png(Designer(deck, tr).back_of(card), width)


class JobPreview:
    """One part of a job, a sheet or a handful of pictures at a time."""

    def __init__(self, job: Job, part: str) -> None:
        self._job, self._part = job, part
        self._whole = b"" if part in STACKS else job.pdf(part)
        self.as_cards = part in STACKS and job.options.format != "pdf"
        """Whether a view shows loose cards rather than pages."""

    @property
    def length(self) -> int:
        """How many views there are."""
        if self._whole:
            return page_count(self._whole)
        items = self._job.stacks[self._part]
        if self.as_cards:
            return -(-len(items) // _PICTURES_A_VIEW)
        return len(self._job.sheets(self._part))

    def view(self, number: int) -> list[bytes]:
        """PNG files for the view with this number, counting from 1."""
        job = self._job
        if self.as_cards:
            items = job.stacks[self._part][(number - 1) * _PICTURES_A_VIEW :][:_PICTURES_A_VIEW]
            job.stamps.draw(items)
            faces = [job.stamps[item.front] for item in items]
            return list(shop_pngs(faces, job.stamps.stock, job.stock.bleed, dpi=130))
        if self._whole:
            pages = page_images(self._whole, [number - 1], width=_PAGE_PIXELS)
        else:
            pages = page_images(job.pdf(self._part, number), width=_PAGE_PIXELS)
        return [png_bytes(page) for page in pages]
