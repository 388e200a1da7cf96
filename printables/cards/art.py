"""Poster shapes: the patterned panel of a card and the plate that carries its emblem."""

import math
from functools import lru_cache

from printables.cards.model import Look
from printables.drawing.palette import BLACK, GOLD, INK, PAPER, WHITE, contrast, mix, paler
from printables.drawing.scenes.pdf import draw_scene
from printables.drawing.scenes.staging import Scene, headings
from printables.drawing.shapes import (
    Box,
    Drawing,
    Picture,
    Stamp,
    circle,
    polygon,
    rectangle,
    rounded,
    star,
)

ART_ASPECT = 16 / 9
"""Width to height of the window for a maker's art, on every card. The middle of a picture shows."""

# An icon's side, as a share of its plate's radius.
_ICON_SHARE = {Look.ASSAULT: 1.22, Look.EVENT: 1.26, Look.INITIATIVE: 1.2, Look.ABILITY: 1.25}


def rays(x: float, y: float, reach: float, count: int) -> str:
    """Wedges that spread from a point."""
    tips = [
        (x + reach * math.sin(angle), y + reach * math.cos(angle))
        for angle in (math.pi * (index - 0.5) / count for index in range(2 * count))
    ]
    return " ".join(polygon([(x, y), *tips[i : i + 2]]) for i in range(0, 2 * count, 2))


def _chevrons(box: Box) -> str:
    depth = box.height / 3
    return " ".join(
        polygon(
            [
                (x + depth, box.top),
                (x, box.y),
                (x + depth, box.bottom),
                (x + depth + 5, box.bottom),
                (x + 5, box.y),
                (x + depth + 5, box.top),
            ]
        )
        for x in range(int(box.left - depth), int(box.right), 10)
    )


def _planks(box: Box) -> str:
    starts = range(int(box.left) - 1, int(box.right), 8)
    return " ".join(rectangle(Box(x, box.bottom, x + 4, box.top)) for x in starts)


def _waves(box: Box, x: float, y: float) -> str:
    """Nested diamonds. Each inner edge runs the other way round, which leaves it hollow."""
    diamonds = []
    for index, reach in enumerate(range(8, int(box.width + box.height) // 2 + 18, 5)):
        corners = [(x, y + reach), (x + reach, y), (x, y - reach), (x - reach, y)]
        diamonds.append(polygon(corners[::-1] if index % 2 else corners))
    return " ".join(diamonds[: len(diamonds) // 2 * 2])


def _pattern(look: Look, box: Box, x: float, y: float) -> str:
    if look is Look.MANOEUVRE:
        return _chevrons(box)
    if look is Look.EQUIPMENT:
        return _planks(box)
    if look is Look.EVENT:
        return _waves(box, x, y)
    if look in (Look.LINE, Look.ABILITY):
        return rays(x, box.bottom - 2, 110, 20)
    return rays(x, y, 70, 14)


def _shade(colour: str) -> str:
    """The pattern's colour: paler, unless the ground is as pale as the paper."""
    return mix(colour, PAPER, 0.17) if contrast(colour, PAPER) > 1.4 else mix(colour, INK, 0.12)


def plate(look: Look, x: float, y: float, radius: float) -> str:
    """The outline of the plate behind an emblem."""
    if look is Look.ASSAULT:
        return star(x, y, radius * 1.08, radius * 0.88, 14)
    if look is Look.INITIATIVE:
        return star(x, y, radius * 1.08, radius * 0.82, 8)
    if look is Look.EQUIPMENT:
        return rounded(Box(x, y, x, y).grown(radius * 0.9), radius * 0.16)
    if look is Look.EVENT:
        return star(x, y, radius * 1.04, radius * 1.04, 3)
    if look is Look.ABILITY:
        shield = [(-0.88, 0.9), (0.88, 0.9), (0.88, -0.62), (0, -1.08), (-0.88, -0.62)]
        return polygon((x + across * radius, y + up * radius) for across, up in shield)
    return circle(x, y, radius)


def panel_outline(box: Box, slant: float) -> str:
    """A box whose lower edge climbs to the right."""
    left, bottom, right, top = box
    return polygon([(left, bottom), (right, bottom + slant), (right, top), (left, top)])


def emblem_place(look: Look, box: Box, slant: float) -> tuple[float, float, float]:
    """The centre and radius of the plate in a panel."""
    room = box.height - slant * 0.6
    radius = min(room * 0.42, box.width * 0.4)
    if look is Look.TARGET:
        return box.x + box.width * 0.19, box.top - room / 2, min(radius, box.width * 0.24)
    return box.x, box.top - room / 2, radius


def icon_size(look: Look, radius: float) -> float:
    return radius * _ICON_SHARE.get(look, 1.36)


@lru_cache(maxsize=512)
def panel(look: Look, colour: str, box: Box, slant: float, low_ink: bool) -> Drawing:
    """The patterned panel with an empty plate, or in low ink the plate alone. It is shared."""
    drawing = Drawing()
    x, y, radius = emblem_place(look, box, slant)
    shapes = [(_arrow(box, x, y, radius), GOLD)] if look is Look.TARGET else []
    if low_ink:
        for path, _ in [*shapes, (plate(look, x, y, radius), PAPER)]:
            drawing.fill(path, WHITE)
            drawing.stroke(path, BLACK, 0.25)
        return drawing
    outline = panel_outline(box, slant)
    shadow = plate(look, x + radius * 0.06, y - radius * 0.06, radius)
    shapes += [(shadow, mix(colour, INK, 0.6)), (plate(look, x, y, radius), PAPER)]
    with drawing.clipped(outline):
        drawing.fill(outline, colour)
        drawing.fill(_pattern(look, box, x, y), _shade(colour))
        for path, fill in shapes:
            drawing.fill(path, fill)
    return drawing


@lru_cache(maxsize=512)
def portrait_panel(
    icon: str, look: Look, colour: str, box: Box, slant: float, low_ink: bool
) -> Drawing:
    """A bust that fills the panel. In low ink it keeps to the plate, which tells a card's kind."""
    drawing, outline = Drawing(), panel_outline(box, slant)
    x, y, radius = emblem_place(look, box, slant)
    if low_ink and look is not Look.LINE:
        frame = plate(look, x, y, radius * 1.04)
        with drawing.clipped(frame):
            drawing.portrait(icon, x, y - radius * 1.13, radius * 2.04, outline=True)
        drawing.stroke(frame, BLACK, 0.25)
        return drawing
    size = min(box.width, box.height * (0.97 if look is Look.LINE else 1.06))
    bottom = min(box.bottom, box.top - size - 0.5)
    with drawing.clipped(outline):
        if not low_ink:
            drawing.fill(outline, colour)
            drawing.fill(_pattern(look, box, x, y), _shade(colour))
            halo = circle(x, bottom + size * 0.5, size * 0.46)
            drawing.fill(halo, mix(colour, PAPER, 0.42))
        drawing.portrait(icon, x, bottom, size, low_ink)
    return drawing


@lru_cache(maxsize=64)
def _sky(look: Look, colour: str, box: Box, heading: int) -> Stamp:
    """A Manoeuvre's chevrons point the way that its scene moves, and lie flat if it has none."""
    drawing = Drawing()
    drawing.fill(rectangle(box), colour)
    pattern = _pattern(look, box, box.x, box.y)
    if look is Look.MANOEUVRE and not heading:
        starts = range(int(box.bottom), int(box.top), 6)
        pattern = " ".join(rectangle(box._replace(bottom=y, top=y + 3)) for y in starts)
    with drawing.moved(*((2 * box.x, 2 * box.y, 180) if heading > 0 else (0, 0, 0))):
        drawing.fill(pattern, paler(colour, 0.14))
    return Stamp(drawing, box)


def scene_panel(scene: Scene, look: Look, colour: str, box: Box, low_ink: bool) -> Drawing:
    """A scene on the pattern of its kind, or in low ink its outlines in a frame."""
    drawing = Drawing()
    with drawing.clipped(rectangle(box)):
        if not low_ink:
            heading = sum(headings(scene)) if look is Look.MANOEUVRE else 0
            drawing.marks.append(_sky(look, colour, box, heading))
        draw_scene(drawing, scene, box, colour, low_ink)
    if low_ink:
        drawing.stroke(rectangle(box), BLACK, 0.2)
    return drawing


def window(picture: bytes, look: Look, colour: str, box: Box) -> Drawing:
    """A maker's art, as large as the box allows in its one shape, on the pattern of its kind."""
    drawing = Drawing()
    with drawing.clipped(rectangle(box)):
        drawing.fill(rectangle(box), colour)
        drawing.fill(_pattern(look, box, box.x, box.y), _shade(colour))
    across = min(box.width, box.height * ART_ASPECT) / 2
    up = across / ART_ASPECT
    drawing.marks.append(
        Picture(picture, Box(box.x - across, box.y - up, box.x + across, box.y + up))
    )
    return drawing


def _arrow(box: Box, x: float, y: float, radius: float) -> str:
    tip = box.left + 2
    neck, head, shaft = tip + radius * 1.15, radius * 1.05, radius * 0.45
    upper = [(neck, y + head), (neck, y + shaft), (x, y + shaft)]
    return polygon([(tip, y), *upper, *((across, 2 * y - up) for across, up in reversed(upper))])
