"""A portrait's SVG file as PDF operators, in colour or in outline.

A file is a bust on no ground, cut off by the lower edge of its square. It may hold `path`, `circle`
and `ellipse`, with `fill`, `stroke` and `stroke-width`, and `g` with one `rotate(angle x y)`.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from printables.drawing.icon_files import icon_svg
from printables.drawing.icons import path_operators
from printables.drawing.palette import BLACK, INK, WHITE, colour_operands

SIDE = 200
"""Portraits are drawn on a square of this side, with y running downwards."""

_NONE = "none"
_THINNED = 0.4
_TUBE = 10  # A line this wide is the edge of a tube, whose inside is the next line.


@cache
def portrait_operators(name: str, outline: bool) -> str:
    root = fromstring(icon_svg(name) or "")
    return " ".join(["1 J 1 j", *_painted(root, root.attrib, outline)])


def _painted(group: Element, inherited: Mapping[str, str], outline: bool) -> Iterator[str]:
    tube = False
    for element in group:
        tag, given = element.tag.rpartition("}")[2], {**inherited, **element.attrib}
        if tag == "g":
            yield f"q {_rotation(given['transform'])} cm"
            yield from _painted(element, given, outline)
            yield "Q"
            continue
        fill, stroke, width = given["fill"], given["stroke"], float(given["stroke-width"])
        if outline:
            inside, tube = tube, width >= _TUBE
            fill, stroke, width = (_NONE, WHITE, width) if inside else _bare(fill, stroke, width)
        if paint := _paint(fill, stroke, width):
            yield paint % _path(tag, given)


def _bare(fill: str, stroke: str, width: float) -> tuple[str, str, float]:
    """Edged shapes turn white, so that they still hide what lies behind. Shading goes."""
    if stroke == _NONE:
        return {INK: BLACK, "#fff": WHITE}.get(fill, _NONE), _NONE, 0
    return _NONE if fill == _NONE else WHITE, BLACK, width * (0.7 if width >= _TUBE else _THINNED)


def _paint(fill: str, stroke: str, width: float) -> str:
    """Operators with a place for the path, or nothing for a shape that leaves no mark."""
    if stroke == _NONE:
        return "" if fill == _NONE else f"{_colour(fill)} rg %s f"
    line = f"{_colour(stroke)} RG {width:.1f} w %s"
    return f"{line} S" if fill == _NONE else f"{_colour(fill)} rg {line} B"


def _colour(colour: str) -> str:
    return colour_operands(WHITE if colour == "#fff" else colour)


def _path(tag: str, given: Mapping[str, str]) -> str:
    if tag == "path":
        return path_operators(given["d"])
    x, y = float(given["cx"]), float(given["cy"])
    across, up = (float(given["r" if tag == "circle" else key]) for key in ("rx", "ry"))
    half = f"A{across} {up} 0 0 0"
    return path_operators(f"M{x - across} {y}{half} {x + across} {y}{half} {x - across} {y}Z")


def _rotation(transform: str) -> str:
    degrees, x, y = map(float, transform.removeprefix("rotate(").removesuffix(")").split())
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    shift = x - x * cos + y * sin, y - x * sin - y * cos
    return " ".join(f"{number:.4f}" for number in (cos, sin, -sin, cos, *shift))
