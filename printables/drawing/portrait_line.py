"""A front line as a row of portraits, and a change to it as two rows joined by arrows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from printables.drawing import fonts, palette
from printables.drawing.icon_files import KOMMISSAR
from printables.drawing.shapes import PT, Box, Drawing, polygon, rounded, segment, text_width
from printables.drawing.tiles import Inks, Tile

Row = tuple[Tile, ...]


class PortraitLine(NamedTuple):
    """How lines are drawn. `pitch` is a position's width in millimetres, and `size` is in points.

    Every comrade's tile must have a face.
    """

    pitch: float
    size: float
    inks: Inks
    named: bool = False
    """Each comrade's name stands under the portrait."""

    @property
    def _side(self) -> float:
        return self.pitch * 0.9

    @property
    def _label(self) -> float:
        """The height of a name, a badge or a target."""
        return self.size * PT * 1.15

    def _above(self, row: Row) -> float:
        return self._label * 0.8 if any(tile.badge for tile in row) else 0

    def _below(self, row: Row) -> float:
        targets = self._label + 0.7 if any(tile.under for tile in row) else 0
        return self._label * self.named + targets

    @property
    def _between(self) -> float:
        return self.pitch * 0.45

    def height(self, rows: Sequence[Row]) -> float:
        """The room that `draw` needs."""
        tall = sum(self._above(row) + self._side + self._below(row) for row in rows)
        return tall + self._between * (len(rows) - 1) if rows else 0

    def draw(self, drawing: Drawing, rows: Sequence[Row], left: float, top: float) -> None:
        """Draw downwards from `top`. Arrows show who has moved, and a cross a blocked mover."""
        for index, row in enumerate(rows):
            if index:
                self._arrows(drawing, rows[index - 1], row, left, top)
                top -= self._between
            top -= self._above(row)
            boxes = [
                Box(x, top - self._side, x + self._side, top)
                for x in (left + place * self.pitch for place in range(len(row)))
            ]
            for tile, box in zip(row, boxes, strict=True):
                self._tile(drawing, tile, box)
            for tile, box in zip(row, boxes, strict=True):
                self._marks(drawing, tile, box)
            top -= self._side + self._below(row)

    def _tile(self, drawing: Drawing, tile: Tile, box: Box) -> None:
        inks, outline = self.inks, rounded(box, box.width * 0.12)
        if tile.role == "gap":
            drawing.stroke(outline, inks(palette.GREY), 0.25, dash=0.7)
        elif face := (KOMMISSAR, palette.RED) if tile.role == "kommissar" else tile.face:
            icon, colour = face
            if not inks.low:
                tint = palette.GOLD if tile.focus else palette.mix(colour, palette.WHITE, 0.5)
                drawing.fill(outline, tint)
            with drawing.clipped(outline):
                bottom = box.bottom - box.height * 0.12
                drawing.portrait(icon, box.x, bottom, box.width * 1.14, inks.low)
            drawing.stroke(outline, inks(palette.INK), 0.7 if tile.focus else 0.2)

    def _marks(self, drawing: Drawing, tile: Tile, box: Box) -> None:
        inks, tall = self.inks, self._label
        if self.named:
            y = box.bottom - tall * 0.6
            drawing.label(box.x, y, tile.name, fonts.BOLD, self.size, inks(palette.INK))
        if tile.badge:
            width = max(text_width(tile.badge, fonts.HEAVY, self.size) + 1.4, tall)
            pill = Box(box.right - width, box.top - tall * 0.2, box.right, box.top + tall * 0.8)
            drawing.fill(rounded(pill, tall / 2), palette.WHITE)
            ground = palette.RED if tile.hit else palette.INK
            colour = inks.solid(drawing, rounded(pill, tall / 2), ground)
            drawing.label(pill.x, pill.y, tile.badge, fonts.HEAVY, self.size, colour)
        if tile.under:
            top = box.bottom - tall * self.named - 0.7
            self._target(drawing, tile, box._replace(top=top, bottom=top - tall))

    def _target(self, drawing: Drawing, tile: Tile, box: Box) -> None:
        """A target with its damage, or what reaches this position from one."""
        colour, figure = self.inks(palette.RED), tile.under.strip("‹›")
        if tile.target:
            colour = self.inks.solid(drawing, rounded(box, 0.6), palette.RED)
        ways = {"‹": "arrow-left-bold", "›": "arrow-right-bold"}
        icons = [icon for sign, icon in ways.items() if sign in tile.under]
        icon = next(iter(icons), "crosshairs" if tile.target else "")
        side = box.height * 0.95 if icon else 0
        width = text_width(figure, fonts.HEAVY, self.size)
        if icon:
            drawing.icon(icon, box.x + width / 2, box.y, side, colour)
        drawing.label(box.x - side / 2, box.y, figure, fonts.HEAVY, self.size, colour)

    def _arrows(self, drawing: Drawing, before: Row, after: Row, left: float, top: float) -> None:
        was = {(tile.role, tile.name): place for place, tile in enumerate(before)}
        for place, tile in enumerate(after):
            start = was.get((tile.role, tile.name), place)
            if start == place and tile.focus:
                x, y = left + place * self.pitch + self._side / 2, top - self._between / 2
                drawing.icon("close-thick", x, y, self._between, self.inks(palette.RED))
            if start == place or tile.role == "gap":
                continue
            inset = self.pitch * 0.12 * ((place > start) - (place < start))
            x1 = left + start * self.pitch + self._side / 2 + inset
            x2 = left + place * self.pitch + self._side / 2 - inset
            colour = self.inks(palette.RED if tile.focus else palette.GREY)
            ends = (x1, top - 0.6), (x2, top - self._between + 0.6)
            _arrow(drawing, *ends, self.pitch * (0.075 if tile.focus else 0.045), colour)


def _arrow(
    drawing: Drawing, start: tuple[float, float], end: tuple[float, float], line: float, colour: str
) -> None:
    length, head = math.dist(start, end), 0.8 + line * 1.6
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    with drawing.moved(*start, angle):
        base = length - head
        drawing.stroke(segment(0, 0, base + 0.1, 0), colour, line)
        drawing.fill(polygon([(length, 0), (base, head / 2), (base, -head / 2)]), colour)
