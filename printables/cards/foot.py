"""The foot of a card: its code, its set's symbol and its maker's name."""

from printables.cards.model import Face, Problem, Stock
from printables.drawing import fonts
from printables.drawing.palette import BLACK, GREY
from printables.drawing.shapes import PT, Box, Drawing, rectangle, rounded, text_width
from printables.drawing.typeset import fitted, tidy

_CODE_PT = 7.5
_SYMBOL = 3.4


def _code(face: Face, stock: Stock) -> tuple[str, float]:
    code = "" if face.hide_code else " ".join(tidy(face.code).split())
    return code, max(_CODE_PT, stock.smallest * 0.8)


def foot_width(face: Face, stock: Stock) -> float:
    """What the symbol and the code take."""
    code, size = _code(face, stock)
    symbol = _SYMBOL + (0.5 if code else 0) if face.symbol else 0
    return text_width(code, fonts.BOLD, size) + symbol


def draw_foot(
    drawing: Drawing, face: Face, room: Box, stock: Stock, tab: str = ""
) -> list[Problem]:
    """Along the room's lower edge, from the right. `tab` is a colour to lay under the code."""
    code, size = _code(face, stock)
    if lacking := fonts.missing(code, fonts.BOLD):
        return [Problem("code", "no glyph", lacking)]
    right, baseline = room.right - (0.8 if tab else 0.4), room.bottom + 0.9
    left = right - foot_width(face, stock)
    if left < room.left:
        return [Problem("code", "too long")]
    middle = baseline + fonts.CAP_HEIGHT * size * PT / 2
    if tab and left < right:
        box = Box(left - 0.8, room.bottom, room.right, 2 * middle - room.bottom)
        drawing.fill(rounded(box, 0.8), tab)
    drawing.text(right, baseline, code, fonts.BOLD, size, stock.ink, 1)
    if face.symbol:
        square = Box(left, middle - _SYMBOL / 2, left + _SYMBOL, middle + _SYMBOL / 2)
        drawing.emblem(face.symbol, rectangle(square), square, _SYMBOL, stock.ink, stock.low_ink)
    if face.credit and not tab and (width := left - room.left - 2) > 8:
        credit = fitted(face.credit, fonts.REGULAR, width, 2.6, 6)
        top = middle + credit.height / 2
        credit.draw(drawing, room.left + 0.4, top, BLACK if stock.low_ink else GREY, 0)
    return []
