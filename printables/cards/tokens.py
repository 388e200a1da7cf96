"""A card to cut up into tokens. Its rows are alike from left to right, so it is its own back."""

from printables.cards.model import Drawn, Stock, Token, Tokens
from printables.drawing import fonts
from printables.drawing.palette import BLACK, GREY, PAPER
from printables.drawing.shapes import Box, Drawing, circle, segment
from printables.drawing.typeset import fitted

TOKENS_A_ROW = 3


def draw_tokens(card: Tokens, stock: Stock) -> Drawn:
    """The dashed lines are the cuts."""
    drawing, room = Drawing(), stock.safe
    width, height = room.width / TOKENS_A_ROW, room.height / len(card.rows)
    xs = [room.left + column * width for column in range(TOKENS_A_ROW + 1)]
    ys = [room.top - row * height for row in range(len(card.rows) + 1)]
    for token, top in zip(card.rows, ys, strict=False):
        for left in xs[:-1]:
            _token(drawing, token, Box(left, top - height, left + width, top), stock)
    cuts = [segment(x, room.bottom, x, room.top) for x in xs[1:-1]]
    cuts += [segment(room.left, y, room.right, y) for y in ys[1:-1]]
    drawing.stroke(" ".join(cuts), GREY, 0.15, dash=1)
    return Drawn(stock.stamp(drawing, PAPER))


def _token(drawing: Drawing, token: Token, box: Box, stock: Stock) -> None:
    radius = min(box.width, box.height - 3) * 0.33
    x, y = box.x, box.y + 2
    if stock.low_ink:
        drawing.icon_outline(token.icon, x, y, radius * 2, BLACK)
    else:
        drawing.fill(circle(x, y, radius), token.colour)
        drawing.icon(token.icon, x, y, radius * 1.6, PAPER)
    drawing.label(x, y + 0.2, token.figure, fonts.HEAVY, radius * 2.4, stock.ink)
    label = fitted(token.label, fonts.BOLD, box.width - 2, 3.6, 8)
    label.draw(drawing, x, y - radius - 0.5, stock.ink)
