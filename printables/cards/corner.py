"""The upper left corner of a card, which is all that shows of it in a fan."""

from printables.cards import art
from printables.cards.model import Face, Stock
from printables.drawing import fonts
from printables.drawing.palette import BLACK, GOLD, INK, WHITE
from printables.drawing.shapes import Box, Drawing, polygon, rectangle
from printables.drawing.typeset import size_to_fit


def _ground(drawing: Drawing, outline: str, stock: Stock) -> None:
    drawing.fill(outline, WHITE if stock.low_ink else GOLD)
    if stock.low_ink:
        drawing.stroke(outline, BLACK, 0.2)


def draw_badge(drawing: Drawing, face: Face, figure: str, box: Box, stock: Stock) -> None:
    """The figure under its sign. Beside a scene, the badge has the shape of the card's kind."""
    room = box.width - 2.4
    if face.scene:
        box = box._replace(right=box.right + 0.6, bottom=box.bottom - 0.6)
        outline = art.plate(face.look, box.x, box.y, box.width * 0.5)
        drawing.fill(outline, WHITE if stock.low_ink else GOLD)
        drawing.stroke(outline, BLACK if stock.low_ink else INK, 0.3)
        room -= 0.6
    else:
        _ground(drawing, rectangle(box), stock)
    y, largest = box.y, 18.0 if stock.low_ink else 22.0
    if face.sign and figure:
        drawing.icon(face.sign, box.x, y + box.height * 0.22, box.height * 0.47, stock.ink)
        y, largest = y - box.height * 0.17, box.height * 1.12
    elif face.sign:
        drawing.icon(face.sign, box.x, y, box.height * 0.62, stock.ink)
    elif face.scene and not (figure or face.blank):  # An empty badge would look like a misprint.
        drawing.icon("star-four-points", box.x, y, box.height * 0.5, stock.ink)
    size = size_to_fit(figure, fonts.HEAVY, room, largest)
    drawing.label(box.x, y, figure, fonts.HEAVY, size, stock.ink)


def draw_pointer(drawing: Drawing, box: Box, stock: Stock) -> None:
    """An ability's arrow, which reaches the top edge in line with the health card's scale."""
    tip, shoulder = stock.card.top - 0.6, box.top - 4
    shape = [(box.left, box.bottom), (box.right, box.bottom), (box.right, shoulder)]
    _ground(drawing, polygon([*shape, (box.x, tip), (box.left, shoulder)]), stock)
    drawing.icon("heart", box.x, box.y - box.height * 0.08, box.height * 0.6, stock.ink)
