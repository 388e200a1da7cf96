"""Cards on a table, seen from above."""

from collections.abc import Sequence
from typing import NamedTuple

from printables.drawing import fonts, palette
from printables.drawing.shapes import PT, Box, Drawing, circle, rounded
from printables.drawing.tiles import Inks
from printables.pages.rulebook_column import Column

_WIDEST = 92.0


class Flat(NamedTuple):
    """A card, by its top left corner. With no colour it is only an outline."""

    x: float
    y: float
    colour: str
    icon: str
    label: str
    number: int


def _card(drawing: Drawing, card: Flat, box: Box, inks: Inks) -> None:
    outline, colour = rounded(box, box.width / 10), inks(palette.GREY)
    if card.colour:
        drawing.fill(outline, palette.WHITE)
        colour = inks.solid(drawing, outline, card.colour)
    art = box._replace(bottom=box.bottom + box.height * (0.32 if card.label else 0))
    drawing.emblem(card.icon, outline, art, box.width * 0.6, colour, inks.low)
    drawing.stroke(outline, inks(palette.INK), 0.2, dash=0 if card.colour else 0.8)
    if card.label:
        y = box.bottom + box.height * 0.16
        drawing.label(box.x, y, card.label, fonts.BOLD, box.width * 0.34 / PT, colour)
    if card.number:
        disc = circle(box.left, box.top, box.width * 0.22)
        drawing.fill(disc, palette.WHITE)
        colour = inks.solid(drawing, disc, palette.RED)
        drawing.stroke(disc, inks(palette.WHITE), 0.3)
        size = box.width * 0.32 / PT
        drawing.label(box.left, box.top, str(card.number), fonts.HEAVY, size, colour)


def draw_table(
    column: Column, cards: Sequence[Flat], size: tuple[float, float], card_size: tuple[float, float]
) -> None:
    """The sizes and the cards' places share a unit. Later cards lie on earlier ones."""
    width = min(column.width, _WIDEST)
    scale, left = width / size[0], (column.width - width) / 2
    drawing = column.picture(size[1] * scale)
    top = rounded(Box(left, -size[1] * scale, left + width, 0), 3)
    column.inks.solid(drawing, top, palette.mix(palette.GREY, palette.WHITE, 0.82))
    for card in cards:
        x, y = left + card.x * scale, -card.y * scale
        box = Box(x, y - card_size[1] * scale, x + card_size[0] * scale, y)
        _card(drawing, card, box, column.inks)
