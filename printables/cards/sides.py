"""Backs, and the one way to draw any side of a card."""

from printables.cards import art
from printables.cards.aid import draw_aid
from printables.cards.faces import draw_face
from printables.cards.model import Back, Drawn, Face, Problem, Side, Stock, Tokens
from printables.cards.photo import whole_picture
from printables.cards.tokens import draw_tokens
from printables.drawing.icon_files import is_portrait
from printables.drawing.palette import BLACK, GOLD, INK, PAPER, is_light, lettering, mix
from printables.drawing.shapes import Box, Drawing, circle
from printables.drawing.typeset import fitted


def draw_side(side: Side, stock: Stock) -> Drawn:
    """Lay out a face, a back, a card of tokens or a side of a player aid."""
    if isinstance(side, Face):
        return draw_face(side, stock)
    if isinstance(side, Back):
        return _back(side, stock)
    if isinstance(side, Tokens):
        return draw_tokens(side, stock)
    return draw_aid(side, stock)


def _back(back: Back, stock: Stock) -> Drawn:
    pictured = back.image and not stock.low_ink
    if pictured and (whole := whole_picture(back.image or b"", stock, back=True)):
        return Drawn(stock.stamp(whole.drawing, whole.rim))
    stamp = stock.stamp(back_art(back, stock.card, stock.low_ink), back.colour)
    return Drawn(stamp, (Problem("back", "unknown"),) if pictured else ())


def back_art(back: Back, card: Box, low_ink: bool) -> Drawing:
    """A medal on a plain ground. Nothing nears the edge, so a little drift marks no card."""
    drawing = Drawing()
    x, y = card.x, card.y + 8
    plate = art.plate(back.look, x, y, 15.5)
    ink = BLACK if low_ink else lettering(back.colour)
    medal, size = circle(x, y, 24), art.icon_size(back.look, 15.5)
    if not low_ink:
        with drawing.clipped(medal):
            drawing.fill(art.rays(x, y, 30, 16), mix(back.colour, ink, 0.22))
    if is_portrait(back.icon):
        with drawing.clipped(medal):
            drawing.portrait(back.icon, x, y - 24, 44, low_ink)
        drawing.stroke(medal, ink, 0.4)
    elif low_ink:
        drawing.stroke(plate, BLACK, 0.4)
        drawing.icon_outline(back.icon, x, y, size, BLACK)
    else:
        drawing.fill(plate, PAPER)
        drawing.icon(back.icon, x, y, size, INK)
    if not low_ink:
        drawing.stroke(medal, INK if is_light(back.colour) else GOLD, 0.9)
    title = fitted(back.title.upper(), back.type.heavy, 49, 11, 16 if low_ink else 25)
    title.draw(drawing, x, y - 32.6 + title.height / 2, ink)
    caption = fitted(back.caption.upper(), back.type.bold, 46, 6, 8)
    caption.draw(drawing, x, y - 41.2 + caption.height / 2, ink)
    return drawing
