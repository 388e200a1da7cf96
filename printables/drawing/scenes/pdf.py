"""Scenes as PDF operators, in colour or in outline."""

import re
from functools import cache, lru_cache

from printables.drawing.icons import path_operators
from printables.drawing.palette import BLACK, INK, WHITE, colour_operands, mix, paler
from printables.drawing.scenes import kit
from printables.drawing.scenes.figures import HEAD_SCALE
from printables.drawing.scenes.kit import LINE, Group, Place, Shape
from printables.drawing.scenes.staging import GROUND, SKY, WIDTH, WINGS, Scene, backdrop, staged
from printables.drawing.shapes import Box, Drawing, Mark, Stamp

_THINNED = 0.56
_ROUND = "1 J 1 j"
_HEAD = Box(-120, -200, 120, 50)
_BACKDROP = Box(-WIDTH, -2 * SKY, 2 * WIDTH, SKY)
_SUNLIGHT = "#ffe9b0"
_COMMAND = re.compile("([MLHVCQZ])([^MLHVCQZ]*)")
_RARE_COMMAND = re.compile("[a-zAST]")
_HEADS: dict[tuple[str, bool], Stamp] = {}
_PARTS: dict[tuple[str, float, bool], str] = {}


def draw_scene(drawing: Drawing, scene: Scene, box: Box, colour: str, outline: bool) -> None:
    """As large as the box allows, on ground of this colour. The caller clips it."""
    scale = min(box.width / (WIDTH + 2 * WINGS), box.height / (SKY + GROUND))
    spare = box.height - (SKY + GROUND) * scale
    x, y = box.x - WIDTH * scale / 2, box.bottom + GROUND * scale + spare / 3
    drawing.marks.append(f"q {_ROUND} {scale:.4f} 0 0 {-scale:.4f} {x:.2f} {y:.2f} cm")
    drawing.marks.append(_backdrop(backdrop(scene), colour, outline))
    shadows, cast = staged(scene)
    if not outline:
        shade = mix(colour, INK, 0.62)
        drawing.marks.append(" ".join(_shape(s._replace(fill=shade), 0, False) for s in shadows))
    _paint(cast, 1, outline, drawing.marks)
    drawing.marks.append("Q")


@lru_cache(maxsize=256)
def _backdrop(name: str, colour: str, outline: bool) -> Stamp:
    glow = mix(paler(colour, 0.45), _SUNLIGHT, 0.33)
    tints = {"glow": glow, "far": mix(glow, colour, 0.3), "ground": mix(colour, INK, 0.3)}
    drawing = Drawing()
    for shape in kit.backdrop(name):
        if not outline:
            drawing.marks.append(_shape(shape._replace(fill=tints[shape.fill]), LINE, False))
        elif shape.fill == "ground":
            drawing.marks.append(_shape(Shape(shape.path, stroke=INK), LINE, True))
    return Stamp(drawing, _BACKDROP)


def _paint(group: Group, scale: float, outline: bool, marks: list[Mark]) -> None:
    scale *= group.place.scale
    marks.append(_moved(group.place))
    if group.is_head:
        marks.append(_head(group, outline))
    elif group.name:
        marks.append(_part(group, round(scale, 1) or scale, outline))
    else:
        for mark in group.marks:
            if isinstance(mark, Group):
                _paint(mark, scale, outline, marks)
            else:
                marks.append(_shape(mark, round(LINE / scale, 2), outline))
    marks.append("Q")


@lru_cache(maxsize=4096)
def _moved(place: Place) -> str:
    return "q {:.3f} {:.3f} {:.3f} {:.3f} {:.1f} {:.1f} cm".format(*place.matrix)


def _part(group: Group, scale: float, outline: bool) -> str:
    """Scales are rounded, so that one string serves many scenes."""
    if (key := (group.name, scale, outline)) not in _PARTS:
        marks: list[Mark] = []
        _paint(Group(group.marks), scale, outline, marks)
        _PARTS[key] = " ".join(map(str, marks[1:-1]))
    return _PARTS[key]


def _head(group: Group, outline: bool) -> Stamp:
    if (key := (group.name, outline)) not in _HEADS:
        drawing = Drawing()
        drawing.marks += [_ROUND, _part(group, HEAD_SCALE, outline)]
        _HEADS[key] = Stamp(drawing, _HEAD)
    return _HEADS[key]


@cache
def _operators(path: str) -> str:
    """The kit spells most paths plainly, and then their numbers can be copied as they are."""
    if _RARE_COMMAND.search(path):
        return path_operators(path)
    written, x, y = [], "0", "0"
    for letter, numbers in _COMMAND.findall(path):
        if letter == "Q":
            a, b, c, d = map(float, numbers.split())
            a, b = 2 * a, 2 * b
            start = f"{(float(x) + a) / 3:.1f} {(float(y) + b) / 3:.1f}"
            numbers = f"{start} {(c + a) / 3:.1f} {(d + b) / 3:.1f} {c} {d}"
        elif letter in "HV":
            numbers = f"{numbers} {y}" if letter == "H" else f"{x} {numbers}"
        if letter == "Z":
            written.append("h")
        else:
            x, y = numbers.split()[-2:]
            written.append(f"{numbers} {'m' if letter == 'M' else 'c' if letter in 'CQ' else 'l'}")
    return " ".join(written)


@lru_cache(maxsize=8192)
def _shape(shape: Shape, edge: float, outline: bool) -> str:
    path, fill, stroke, width, tube = shape
    path, width = _operators(path), width or edge
    if outline:  # Edged shapes turn white, so that they still hide what lies behind. Shading goes.
        edge *= _THINNED
        if tube:
            stroke = WHITE
        elif stroke:
            fill, stroke, width = fill and WHITE, BLACK, min(width * _THINNED, edge * 1.5)
        else:
            fill = {INK: BLACK, WHITE: WHITE}.get(fill, "")
    if not stroke:
        return fill and f"{colour_operands(fill)} rg {path} f"
    line = f"{colour_operands(stroke)} RG {width:.2f} w {path}"
    if tube:
        ink = colour_operands(BLACK if outline else INK)
        return f"{ink} RG {width + 2 * edge:.2f} w {path} S {line} S"
    return f"{colour_operands(fill)} rg {line} B" if fill else f"{line} S"
