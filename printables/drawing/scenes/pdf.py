"""Scenes as PDF operators, in colour or in outline."""

from functools import cache, lru_cache

from printables.drawing.icons import path_operators
from printables.drawing.palette import BLACK, INK, WHITE, colour_operands, mix, paler
from printables.drawing.scenes.figures import HEAD_SCALE
from printables.drawing.scenes.kit import LINE, Group, Shape
from printables.drawing.scenes.staging import GROUND, SKY, WIDTH, WINGS, Scene, staged
from printables.drawing.shapes import Box, Drawing, Stamp

_THINNED = 0.5
_HEAD = Box(-120, -200, 120, 50)
_TINTS = ("glow", "far", "ground", "shadow")
_SUNLIGHT = "#ffe9b0"
_HEADS: dict[tuple[str, bool], Stamp] = {}
_operators = cache(path_operators)


def draw_scene(drawing: Drawing, scene: Scene, box: Box, colour: str, outline: bool) -> None:
    """As large as the box allows, on ground of this colour. The caller clips it."""
    scale = min(box.width / (WIDTH + 2 * WINGS), box.height / (SKY + GROUND))
    spare = box.height - (SKY + GROUND) * scale
    x, y = box.x - WIDTH * scale / 2, box.bottom + GROUND * scale + spare / 3
    drawing.marks.append(f"q 1 J 1 j {scale:.4f} 0 0 {-scale:.4f} {x:.2f} {y:.2f} cm")
    drawing.add(_painted(scene, colour, outline))
    drawing.marks.append("Q")


@lru_cache(maxsize=512)
def _painted(scene: Scene, colour: str, outline: bool) -> Drawing:
    drawing, written = Drawing(), [""]
    _paint(staged(scene), 1, colour, outline, written, drawing)
    drawing.marks.append(" ".join(written))
    return drawing


def _paint(
    group: Group, scale: float, colour: str, outline: bool, written: list[str], drawing: Drawing
) -> None:
    """Operators gather in `written`, and go to the drawing whenever a stamp must follow them."""
    scale *= group.place.scale
    written.append("q %.3f %.3f %.3f %.3f %.1f %.1f cm" % group.place.matrix)  # noqa: UP031
    if group.shared:
        drawing.marks += [" ".join(written), _head(group, outline)]
        written.clear()
    else:
        edge = round(LINE / scale, 1 if scale < 0.6 else 2)
        for mark in group.marks:
            if isinstance(mark, Group):
                _paint(mark, scale, colour, outline, written, drawing)
            elif mark.fill in _TINTS and not outline:
                tinted = mark._replace(fill=_tint(mark.fill, colour))
                written.append(_shape(tinted, edge, outline))
            else:
                written.append(_shape(mark, edge, outline))
    written.append("Q")


def _tint(name: str, colour: str) -> str:
    glow = mix(paler(colour, 0.45), _SUNLIGHT, 0.33)
    if name in ("glow", "far"):
        return mix(glow, colour, 0.3 if name == "far" else 0)
    return mix(colour, INK, 0.3 if name == "ground" else 0.62)


def _head(group: Group, outline: bool) -> Stamp:
    if (key := (group.shared, outline)) not in _HEADS:
        drawing, written = Drawing(), ["1 J 1 j"]
        _paint(Group(group.marks), HEAD_SCALE, INK, outline, written, drawing)
        drawing.marks.append(" ".join(written))
        _HEADS[key] = Stamp(drawing, _HEAD)
    return _HEADS[key]


@lru_cache(maxsize=8192)
def _shape(shape: Shape, edge: float, outline: bool) -> str:
    path, fill, stroke, width, tube = shape
    path, width = _operators(path), width or edge
    if outline:  # Edged shapes turn white, so that they still hide what lies behind. Shading goes.
        edge *= _THINNED
        if fill == "ground":
            fill, stroke, width = "", BLACK, edge
        elif tube:
            stroke = WHITE
        elif stroke:
            fill, stroke, width = fill and WHITE, BLACK, min(width * _THINNED, edge * 1.5)
        else:
            fill = {INK: BLACK, WHITE: WHITE, "glow": WHITE}.get(fill, "")
    if not stroke:
        return fill and f"{colour_operands(fill)} rg {path} f"
    line = f"{colour_operands(stroke)} RG {width:.2f} w {path}"
    if tube:
        ink = colour_operands(BLACK if outline else INK)
        return f"{ink} RG {width + 2 * edge:.2f} w {path} S {line} S"
    return f"{colour_operands(fill)} rg {line} B" if fill else f"{line} S"
