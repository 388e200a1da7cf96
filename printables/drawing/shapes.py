"""A drawing in millimetres, y upwards, that belongs to no document yet.

Shapes are kept as finished PDF operators, which makes them cheap to cache and to repeat.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

from printables.drawing import fonts
from printables.drawing.icon_files import has_icon, is_portrait
from printables.drawing.icons import GRID, icon_path
from printables.drawing.palette import colour_operands
from printables.drawing.portraits import SIDE, portrait_operators

PT = 25.4 / 72
"""One typographic point, in millimetres."""

Point = tuple[float, float]
_KAPPA = 0.5523  # Where a Bézier handle sits to make a quarter circle.


class Box(NamedTuple):
    """A rectangle by its edges."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def x(self) -> float:
        """The middle, across."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        """The middle, up."""
        return (self.bottom + self.top) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)


class Text(NamedTuple):
    """A run of text from the left end of its baseline; `size` is in points."""

    x: float
    y: float
    text: str
    font: str
    size: float
    colour: str


class Picture(NamedTuple):
    """A JPEG or PNG file, cropped to fill its box."""

    data: bytes
    box: Box


class Stamp(NamedTuple):
    """Another drawing, clipped to a box, which a document stores once however often it is used."""

    drawing: "Drawing"
    box: Box
    ground: str = ""
    """The colour at its edges, if it is a side of a card."""


Mark = str | Text | Picture | Stamp


def polygon(points: Iterable[Point]) -> str:
    """The path of a closed polygon."""
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l h"


def rectangle(box: Box) -> str:
    """The path of a rectangle."""
    return f"{box.left:.3f} {box.bottom:.3f} {box.width:.3f} {box.height:.3f} re"


@lru_cache(maxsize=4096)
def rounded(box: Box, radius: float) -> str:
    """The path of a rectangle with round corners."""
    left, bottom, right, top = box
    r, k = radius, radius * (1 - _KAPPA)
    corner = "%.2f %.2f l %.2f %.2f %.2f %.2f %.2f %.2f c "
    return (
        f"{left + r:.2f} {bottom:.2f} m "
        + corner % (right - r, bottom, right - k, bottom, right, bottom + k, right, bottom + r)
        + corner % (right, top - r, right, top - k, right - k, top, right - r, top)
        + corner % (left + r, top, left + k, top, left, top - k, left, top - r)
        + corner % (left, bottom + r, left, bottom + k, left + k, bottom, left + r, bottom)
        + "h"
    )


def circle(x: float, y: float, radius: float) -> str:
    """The path of a circle."""
    return rounded(Box(x - radius, y - radius, x + radius, y + radius), radius)


def star(x: float, y: float, outer: float, inner: float, points: int) -> str:
    """The path of a star with one point straight up."""
    radii = [outer, inner] * points
    angles = (math.pi * index / points for index in range(2 * points))
    return polygon(
        (x + radius * math.sin(angle), y + radius * math.cos(angle))
        for radius, angle in zip(radii, angles, strict=True)
    )


def segment(x1: float, y1: float, x2: float, y2: float) -> str:
    """The path of a straight line."""
    return f"{x1:.3f} {y1:.3f} m {x2:.3f} {y2:.3f} l"


def text_width(text: str, font: str, size: float) -> float:
    """The width in millimetres of text at a size in points."""
    return fonts.em_width(text, font) * size * PT


class Drawing:
    """Marks in the order in which they are painted."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []

    def add(self, other: "Drawing") -> None:
        """Paint another drawing over this one."""
        self.marks += other.marks

    def fill(self, path: str, colour: str) -> None:
        self.marks.append(f"{colour_operands(colour)} rg {path} f")

    def stroke(self, path: str, colour: str, width: float, dash: float = 0) -> None:
        line = f"{colour_operands(colour)} RG {width:.2f} w {path} S"
        self.marks.append(f"q [{dash:.2f}] 0 d {line} Q" if dash else line)

    def icon(self, name: str, x: float, y: float, size: float, colour: str) -> None:
        """An icon centred on x, y. A portrait keeps its own colours."""
        self._icon(name, x, y, size, f"{colour_operands(colour)} rg", "f")

    def icon_outline(self, name: str, x: float, y: float, size: float, colour: str) -> None:
        """The same, as a line that takes little ink."""
        self._icon(name, x, y, size, f"{colour_operands(colour)} RG 1 j .36 w", "S")

    def portrait(self, name: str, x: float, bottom: float, size: float, outline: bool) -> None:
        """A bust that stands on `bottom`, centred on x."""
        scale = size / SIDE
        matrix = f"{scale:.5f} 0 0 {-scale:.5f} {x - size / 2:.2f} {bottom + size:.2f} cm"
        self.marks += [f"q {matrix}", _bust(name, outline), "Q"]

    def emblem(
        self, name: str, frame: str, box: Box, size: float, colour: str, low_ink: bool = False
    ) -> None:
        """An icon of this size in the middle of a frame, or a portrait that fills the frame."""
        if is_portrait(name):
            with self.clipped(frame):
                self.portrait(name, box.x, box.bottom, min(box.height, box.width * 1.2), low_ink)
        elif has_icon(name):
            self.icon(name, box.x, box.y, size, colour)

    def _icon(self, name: str, x: float, y: float, size: float, style: str, paint: str) -> None:
        if is_portrait(name):
            self.portrait(name, x, y - size / 2, size, outline=paint == "S")
            return
        scale = size / GRID
        matrix = f"{scale:.4f} 0 0 {-scale:.4f} {x - size / 2:.2f} {y + size / 2:.2f} cm"
        self.marks.append(f"q {style} {matrix} {icon_path(name)} {paint} Q")

    def text(
        self, x: float, y: float, text: str, font: str, size: float, colour: str, align: float = 0
    ) -> None:
        """One line on the baseline y. `align` is 0 for left, 0.5 for centre and 1 for right."""
        if text:
            left = x - align * text_width(text, font, size) if align else x
            self.marks.append(Text(left, y, text, font, size, colour))

    def label(self, x: float, y: float, text: str, font: str, size: float, colour: str) -> None:
        """One line with its capitals centred on x, y."""
        self.text(x, y - fonts.CAP_HEIGHT * size * PT / 2, text, font, size, colour, 0.5)

    @contextmanager
    def moved(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw with the origin at x, y, turned anticlockwise and scaled."""
        cos = round(math.cos(math.radians(degrees)) * scale, 6)
        sin = round(math.sin(math.radians(degrees)) * scale, 6)
        self.marks.append(f"q {cos:f} {sin:f} {-sin:f} {cos:f} {x:.3f} {y:.3f} cm")
        yield
        self.marks.append("Q")

    @contextmanager
    def clipped(self, path: str) -> Iterator[None]:
        """Draw only inside the path."""
        self.marks.append(f"q {path} W n")
        yield
        self.marks.append("Q")


@cache
def _bust(name: str, outline: bool) -> Stamp:
    drawing = Drawing()
    drawing.marks.append(portrait_operators(name, outline))
    return Stamp(drawing, Box(-SIDE / 10, -SIDE / 10, SIDE * 1.1, SIDE))
