"""The foot of a card: its code, its set's symbol and its maker's name."""

from printables.cards.model import Face, Problem, Stock
from printables.drawing import fonts
from printables.drawing.palette import BLACK, GREY
from printables.drawing.shapes import PT, Box, Drawing, rectangle, rounded, text_width
from printables.drawing.typeset import tidy, whole

_CODE_PT = 7.5
_SYMBOL = 3.4
_CREDIT_PT = 5
_CREDIT_HEIGHT = 8.5


def _code(face: Face, stock: Stock) -> tuple[str, float]:
    code = "" if face.hide_code else " ".join(tidy(face.code).split())
    return code, max(_CODE_PT, stock.smallest * 0.8)


def foot_width(face: Face, stock: Stock) -> float:
    """What the symbol and the code take."""
    code, size = _code(face, stock)
    symbol = _SYMBOL + (0.5 if code else 0) if face.symbol else 0
    return text_width(code, fonts.BOLD, size) + symbol


def draw_long_credit(drawing: Drawing, face: Face, stock: Stock, beside: float) -> float:
    """Give a credit that is too long for the foot lines of its own below it.

    `beside` is the width that the foot has. Returns the height taken, which is 0 for a short one.
    """
    room, left_over = stock.safe, beside - foot_width(face, stock) - 2
    if not face.credit:
        return 0
    fits = text_width(face.credit, fonts.REGULAR, _CREDIT_PT + 0.3) < left_over
    if fits and left_over > 8 and "\n" not in face.credit:
        return 0
    credit = whole(face.credit, fonts.REGULAR, room.width - 0.8, _CREDIT_HEIGHT, _CREDIT_PT)
    ink = BLACK if stock.low_ink else GREY
    credit.draw(drawing, room.left + 0.4, room.bottom + credit.height, ink, 0)
    return credit.height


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
        credit = whole(face.credit, fonts.REGULAR, width, 2.6, 6)
        top = middle + credit.height / 2
        credit.draw(drawing, room.left + 0.4, top, BLACK if stock.low_ink else GREY, 0)
    return []
