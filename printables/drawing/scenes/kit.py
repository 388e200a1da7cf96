"""The parts that scenes are made of, read from people.txt, props.txt and effects.txt.

A part starts with `[name]`. Its other lines are painted in order, with y running downwards:

    red OUTLINE             filled, with an inked edge
    red! OUTLINE            filled, with no edge
    white~2 OUTLINE         a line of this width
    wood=3 OUTLINE          a tube of this width, with an inked edge
    +star 4 -8 *.5 30° flip another part, at x and y, scaled, turned clockwise and mirrored
    moves                   the part shows a movement to the left

An OUTLINE is an SVG path, `o x y radius [height]`, `box x y width height [radius]` or
`star x y outer inner points`. A colour is a name from `COLOURS` or `#rrggbb`.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from printables.drawing import palette

LINE = 1.15
"""The width of an inked edge on the stage, whatever the scale of its part."""

COLOURS = {
    "ink": palette.INK,
    "white": palette.WHITE,
    "paper": palette.PAPER,
    "gold": palette.GOLD,
    "red": "#d2352a",
    "wine": "#5a1410",
    "pink": "#ee958c",
    "orange": "#f07f24",
    "yellow": "#ffdd55",
    "olive": "#7d9143",
    "moss": "#566a2c",
    "green": "#6fb043",
    "blue": "#3f86a8",
    "sky": "#a9dcf2",
    "plum": "#8d5fb5",
    "tan": "#dcb073",
    "wood": "#b57a3e",
    "brown": "#6b4022",
    "steel": "#c9d1d6",
    "iron": "#858b8f",
    "dark": "#45423e",
}


class Place(NamedTuple):
    """Where a part goes. It is scaled and mirrored first, and then turned clockwise."""

    x: float = 0
    y: float = 0
    scale: float = 1
    degrees: float = 0
    flipped: bool = False

    @property
    def matrix(self) -> tuple[float, float, float, float, float, float]:
        angle, side = math.radians(self.degrees), -1 if self.flipped else 1
        cos, sin = math.cos(angle) * self.scale, math.sin(angle) * self.scale
        return cos * side, sin * side, -sin, cos, self.x, self.y

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the part ends up."""
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f


class Shape(NamedTuple):
    """An SVG path with its paint. An empty colour paints nothing."""

    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 0
    """Of the stroke. With 0 it is `LINE`."""
    tube: bool = False
    """The stroke has an inked edge."""


class Group(NamedTuple):
    marks: tuple["Shape | Group", ...]
    place: Place = Place()
    name: str = ""
    """Groups of one name have the same marks, which need working out only once."""
    is_head: bool = False
    """A PDF stores each head once."""


Mark = Shape | Group


def read_place(words: list[str]) -> Place:
    """From words such as `4 -8 *.5 30° flip`, any of which may be left out."""
    numbers, scale, degrees = [], 1.0, 0.0
    for word in words:
        if word[0] == "*":
            scale = float(word[1:])
        elif word[-1] == "°":
            degrees = float(word[:-1])
        elif word != "flip":
            numbers.append(float(word))
    x, y, *_ = *numbers, 0, 0
    return Place(x, y, scale, degrees, "flip" in words)


@cache
def sections(file: str) -> dict[str, list[str]]:
    """The lines under each `[name]` of a file in this folder, without its comments."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in Path(__file__).with_name(f"{file}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = found[line[1:-1]] = []
        elif line and not line.startswith("# "):
            lines.append(line)
    return found


@cache
def _parts() -> dict[str, list[str]]:
    return sections("people") | sections("props") | sections("effects")


def moves(name: str) -> bool:
    return "moves" in _parts()[name]


@cache
def ellipse(x: float, y: float, across: float, up: float = 0) -> str:
    up = up or across
    left, right, top, bottom, pull = x - across, x + across, y - up, y + up, 0.552
    west, east, north, south = x - across * pull, x + across * pull, y - up * pull, y + up * pull
    upper = (left, y, left, north, west, top, x, top, east, top, right, north, right, y)
    lower = (right, south, east, bottom, x, bottom, west, bottom, left, south, left, y)
    return ("M%.1f %.1f" + "C%.1f %.1f %.1f %.1f %.1f %.1f" * 4 + "Z") % (*upper, *lower)


def _box(x: float, y: float, width: float, height: float, r: float = 0) -> str:
    right, bottom = x + width, y + height
    if not r:
        return f"M{x:g} {y:g}H{right:g}V{bottom:g}H{x:g}Z"
    return (
        f"M{x + r:g} {y:g}H{right - r:g}Q{right:g} {y:g} {right:g} {y + r:g}V{bottom - r:g}"
        f"Q{right:g} {bottom:g} {right - r:g} {bottom:g}H{x + r:g}Q{x:g} {bottom:g} {x:g} "
        f"{bottom - r:g}V{y + r:g}Q{x:g} {y:g} {x + r:g} {y:g}Z"
    )


def _star(x: float, y: float, outer: float, inner: float, points: float) -> str:
    corners = (
        f"{x + radius * math.sin(angle):.1f} {y - radius * math.cos(angle):.1f}"
        for index, radius in enumerate([outer, inner] * int(points))
        for angle in [math.pi * index / points]
    )
    return f"M{'L'.join(corners)}Z"


def _path(outline: str) -> str:
    name, _, rest = outline.partition(" ")
    match name:
        case "o":
            return ellipse(*map(float, rest.split()))
        case "box":
            return _box(*map(float, rest.split()))
        case "star":
            return _star(*map(float, rest.split()))
    return outline


@cache
def _shape(line: str) -> Shape:
    paint, _, outline = line.partition(" ")
    path = _path(outline)
    for sign in "~=":
        colour, found, width = paint.partition(sign)
        if found:
            return Shape(path, "", COLOURS.get(colour, colour), float(width or 0), sign == "=")
    colour = paint.removesuffix("!")
    return Shape(path, COLOURS.get(colour, colour), palette.INK if colour == paint else "")


def marks_of(name: str, stand_ins: Mapping[str, str] | None = None) -> Iterator[Mark]:
    """A part's marks. `stand_ins` names the `eyes` and the `mouth` of a face."""
    for line in _parts()[name]:
        if line[0] == "+":
            other, *words = line[1:].split()
            other = stand_ins.get(other, other) if stand_ins else other
            if other.endswith("-face"):
                yield Group(tuple(marks_of(other, stand_ins)), read_place(words))
            else:
                yield part(other, read_place(words))
        elif line != "moves":
            yield _shape(line)


@cache
def _plain(name: str) -> tuple[Mark, ...]:
    return tuple(marks_of(name))


def part(name: str, place: Place) -> Group:
    return Group(_plain(name), place, name)


def backdrop(horizon: str) -> list[Shape]:
    """What lies behind the cast, in the colours `glow`, `far` and `ground`."""
    marks = (*_plain("glow"), *_plain(horizon), *_plain("ground"))
    return [mark for mark in marks if isinstance(mark, Shape)]
