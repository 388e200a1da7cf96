"""A front line as a row of tiles, and text that is safe to set whatever a user typed."""

from collections.abc import Sequence
from typing import NamedTuple

from printables.drawing import fonts, palette
from printables.drawing.shapes import PT, Box, Drawing, rounded, text_width
from printables.drawing.typeset import printable, size_to_fit


class Tile(NamedTuple):
    """One position. `role` is `comrade`, `gap`, `kommissar`, or `beyond` for bare table."""

    role: str
    name: str = ""
    focus: bool = False
    badge: str = ""
    hit: bool = False
    target: bool = False
    under: str = ""
    face: tuple[str, str] | None = None
    """A comrade's icon and colour, for a picture that has room for them."""


class Inks(NamedTuple):
    """The colours of a page. With `low`, shapes are outlined and everything is black."""

    low: bool = False

    def __call__(self, colour: str) -> str:
        return palette.BLACK if self.low else colour

    def solid(self, drawing: Drawing, path: str, colour: str, line: float = 0.25) -> str:
        """Paint a shape, and return the colour to letter it in."""
        if self.low:
            drawing.stroke(path, palette.BLACK, line)
            return palette.BLACK
        drawing.fill(path, colour)
        return palette.INK if palette.is_light(colour) else palette.WHITE


def shortened(text: str, font: str, size: float, width: float) -> str:
    """One printable line no wider than `width`, ending in an ellipsis if it was cut."""
    text = " ".join(printable(text).split())[:300]
    if text_width(text, font, size) <= width:
        return text
    while text and text_width(f"{text}…", font, size) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def line_height(tiles: Sequence[Tile], tile_height: float) -> float:
    """The room that `draw_line` needs."""
    badges = 0.26 if any(tile.badge for tile in tiles) else 0
    return tile_height * (1 + badges + (0.62 if any(tile.under for tile in tiles) else 0))


def draw_line(drawing: Drawing, tiles: Sequence[Tile], box: Box, inks: Inks) -> None:
    """Fill a box of `line_height` with the tiles, their badges above and their targets below."""
    height = box.height / line_height(tiles, 1)
    top = box.top - (height * 0.26 if any(tile.badge for tile in tiles) else 0)
    pitch = box.width / len(tiles)
    for index, tile in enumerate(tiles):
        left = box.left + index * pitch
        place = Box(left, top - height, left + pitch - 0.7, top)
        _tile(drawing, tile, place, inks)
        if tile.badge:
            _badge(drawing, tile, place, inks)
        if tile.under:
            below = place._replace(top=place.bottom - 0.5, bottom=place.bottom - height * 0.62)
            _under(drawing, tile, below, inks)


def _tile(drawing: Drawing, tile: Tile, box: Box, inks: Inks) -> None:
    outline = rounded(box, 0.9)
    if tile.role == "gap":
        drawing.stroke(outline, inks(palette.GREY), 0.2, dash=0.7)
    elif tile.role == "kommissar":
        colour = inks.solid(drawing, outline, palette.INK)
        drawing.icon("bullhorn", box.x, box.y, min(box.width, box.height) * 0.75, colour)
    elif tile.role == "comrade":
        fill = palette.GOLD if tile.focus else palette.PAPER
        colour = inks.solid(drawing, outline, fill, 0.6 if tile.focus else 0.2)
        drawing.stroke(outline, inks(palette.INK), 0.2)
        largest = box.height * 0.48 / PT
        name = shortened(tile.name, fonts.BOLD, min(largest, 5.5), box.width - 1)
        size = size_to_fit(name, fonts.BOLD, box.width - 1, largest)
        drop = box.height * 0.1 if tile.badge else 0
        drawing.label(box.x, box.y - drop, name, fonts.BOLD, size, colour)


def _badge(drawing: Drawing, tile: Tile, box: Box, inks: Inks) -> None:
    half, size = box.height * 0.24, box.height * 0.4 / PT
    width = max(text_width(tile.badge, fonts.HEAVY, size) + half, 2 * half)
    pill = Box(box.right - width, box.top - half, box.right, box.top + half)
    drawing.fill(rounded(pill, half), palette.WHITE)
    colour = inks.solid(drawing, rounded(pill, half), palette.RED if tile.hit else palette.INK)
    drawing.label(pill.x, pill.y, tile.badge, fonts.HEAVY, size, colour)


def _under(drawing: Drawing, tile: Tile, box: Box, inks: Inks) -> None:
    colour, icon = inks(palette.RED), box.height * 0.85 if tile.target else 0
    if tile.target:
        colour = inks.solid(drawing, rounded(box, 0.6), palette.RED)
    size = size_to_fit(tile.under, fonts.HEAVY, box.width - icon - 0.8, box.height * 0.9 / PT)
    if tile.target:
        x = box.x - text_width(tile.under, fonts.HEAVY, size) / 2 - 0.1
        drawing.icon("crosshairs", x, box.y, icon, colour)
    drawing.label(box.x + icon / 2, box.y, tile.under, fonts.HEAVY, size, colour)
