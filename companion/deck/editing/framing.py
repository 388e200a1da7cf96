"""Turning and trimming a picture, and finding a card in a photo of the table that it lies on."""

import re
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from printables.drawing.palette import GOLD

Span = tuple[int, int]
"""From and to, in percent of a side."""

_ALL = (0, 100)
_CONTRAST = 36
_CARD_SHAPES = (0.6, 0.85)  # Width to height. A poker card's is 0.72.


class Frame(NamedTuple):
    """The part of a picture to keep, after so many quarter turns clockwise."""

    turns: int = 0
    across: Span = _ALL
    down: Span = _ALL

    @property
    def trims(self) -> bool:
        return (self.across, self.down) != (_ALL, _ALL)

    def spelt(self) -> str:
        """The turns, and then the left, right, top and bottom edges: `0 10 90 0 100`."""
        return " ".join(map(str, (self.turns, *self.across, *self.down)))

    @classmethod
    def read(cls, text: str) -> "Frame":
        """What `spelt` gave. Any other text stands for the whole picture."""
        if not re.fullmatch(r"[0-3]( (100|[0-9]{1,2})){4}", text):
            return cls()
        turns, left, right, top, bottom = map(int, text.split())
        return cls(turns, (min(left, right), right), (min(top, bottom), bottom))

    def turned(self) -> "Frame":
        """The same part, a quarter turn further."""
        return Frame((self.turns + 1) % 4, (100 - self.down[1], 100 - self.down[0]), self.across)


def _box(image: Image.Image, frame: Frame) -> tuple[int, int, int, int]:
    def pixels(span: Span, side: int) -> Span:
        start = min(side * span[0] // 100, side - 1)
        return start, max(side * span[1] // 100, start + 1)

    (left, right), (top, bottom) = map(pixels, (frame.across, frame.down), image.size)
    return left, top, right, bottom


def framed(image: Image.Image, frame: Frame) -> Image.Image:
    image = image.rotate(-90 * frame.turns, expand=True)
    return image.crop(_box(image, frame))


def _middle(box: tuple[int, int, int, int], aspect: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = box
    across = int(max(right - left - (bottom - top) * aspect, 0) / 2)
    down = int(max(bottom - top - (right - left) / aspect, 0) / 2)
    return left + across, top + down, right - across, bottom - down


def outlined(image: Image.Image, frame: Frame, side: int, aspect: float | None) -> Image.Image:
    """A small copy that shows what prints: the frame or, given a shape, its middle in that."""
    small = image.copy()
    small.thumbnail((side, side))
    small = small.rotate(-90 * frame.turns, expand=True)
    box = _box(small, frame)
    left, top, right, bottom = box = _middle(box, aspect) if aspect else box
    shown = ImageEnhance.Brightness(small).enhance(0.35)
    shown.paste(small.crop(box), box)
    ImageDraw.Draw(shown).rectangle((left, top, right - 1, bottom - 1), outline=GOLD, width=3)
    return shown


def _busy_span(mask: Image.Image, size: tuple[int, int]) -> Span:
    shares = mask.resize(size, Image.Resampling.BOX).tobytes()
    busy = [index for index, share in enumerate(shares) if share >= max(shares) / 2]
    return busy[0], busy[-1] + 1


def around_card(image: Image.Image) -> Frame:
    """Trim the plain ground round a card, and stand it up. A scan is left as it is."""
    small = image.resize((100, 100), Image.Resampling.BOX)
    sides = [(0, 0, 100, 1), (0, 99, 100, 100), (0, 0, 1, 100), (99, 0, 100, 100)]
    rim = b"".join(small.crop(side).tobytes() for side in sides)
    ground = Image.new("RGB", small.size, tuple(int(median(rim[band::3])) for band in range(3)))
    red, green, blue = ImageChops.difference(small, ground).split()
    mask = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    mask = mask.point(lambda value: 255 * (value > _CONTRAST)).filter(ImageFilter.MedianFilter(3))
    across, down = _busy_span(mask, (100, 1)), _busy_span(mask, (1, 100))
    width, height = (across[1] - across[0]) * image.width, (down[1] - down[0]) * image.height
    is_card = _CARD_SHAPES[0] < min(width, height) / max(width, height) < _CARD_SHAPES[1]
    # On a scan the ground is the card's own border, which is thin or lies round no card shape.
    is_scan = abs(min(image.size) / max(image.size) - 63 / 88) < 0.02
    if is_scan or not is_card:
        return Frame()
    frame = Frame(0, across, down)
    return frame.turned() if width > height else frame
