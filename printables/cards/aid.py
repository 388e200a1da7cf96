"""A side of a player aid: rules, each beside its icon or its diagram."""

from itertools import pairwise

from printables.cards.model import Aid, AidRule, Drawn, Problem, Stock
from printables.drawing import fonts
from printables.drawing.palette import GOLD, GREY, INK, PAPER, RED
from printables.drawing.portrait_line import PortraitLine
from printables.drawing.shapes import Box, Drawing, circle, polygon, rectangle, segment
from printables.drawing.tiles import Inks
from printables.drawing.typeset import Block, marked, set_text, size_to_fit, sizes

_BAND = 7.0
_DISC = 3.3
_PITCH = 7.0
_SPACE = 1.0


def draw_aid(aid: Aid, stock: Stock) -> Drawn:
    """Lay out the rules in the largest type at which they fit."""
    drawing, safe, inks = Drawing(), stock.safe, Inks(stock.low_ink)
    band = safe._replace(bottom=safe.top - _BAND)
    colour, title = inks.solid(drawing, rectangle(band), INK), aid.title.upper()
    size = size_to_fit(title, fonts.HEAVY, band.width - 4, 14)
    drawing.label(band.x, band.y, title, fonts.HEAVY, size, colour)

    room = Box(safe.left + 0.4, safe.bottom + 0.3, safe.right - 0.2, band.bottom)
    line = PortraitLine(_PITCH, 8, inks)
    indent = max(_picture_width(rule) for rule in aid.rules)
    for size in sizes(9.5, 6):
        note = set_text(marked(aid.note), room.width, size)
        blocks = [set_text(marked(rule.text), room.width - indent, size) for rule in aid.rules]
        heights = [
            max(block.height, line.height(rule.rows) or 2 * _DISC + 0.6)
            for rule, block in zip(aid.rules, blocks, strict=True)
        ]
        space = (room.height - note.height - sum(heights)) / (len(heights) + 1)
        if space >= _SPACE:
            break
    else:
        return Drawn(stock.stamp(drawing, PAPER), (Problem("text", "too long"),))

    top = room.top - space
    middles = []
    for rule, block, height in zip(aid.rules, blocks, heights, strict=True):
        middles.append(top - height / 2)
        line.draw(drawing, rule.rows, room.left, middles[-1] + line.height(rule.rows) / 2)
        block.draw(drawing, room.left + indent, middles[-1] + block.height / 2, stock.ink, 0)
        top -= height + space
    if aid.rules[0].icon:
        _cycle(drawing, [rule.icon for rule in aid.rules], middles, room.left, inks)
    _note(drawing, note, room, space, inks)
    return Drawn(stock.stamp(drawing, PAPER), small_print=size < stock.smallest)


def _picture_width(rule: AidRule) -> float:
    return _PITCH * len(rule.rows[0]) + 1 if rule.rows else 2 * _DISC + 3.6


def _cycle(
    drawing: Drawing, icons: list[str], middles: list[float], left: float, inks: Inks
) -> None:
    """Icons joined by arrows, with one more that leads from the last back to the first."""
    x, colour, first, last = left + 2.2 + _DISC, inks(RED), middles[0], middles[-1]
    loop = f"{segment(x - _DISC, last, left, last)} {left} {first:.2f} l {left + 1} {first:.2f} l"
    drawing.stroke(loop, colour, 0.4)
    head = [(x - _DISC, first), (left + 0.8, first + 0.9), (left + 0.8, first - 0.9)]
    drawing.fill(polygon(head), colour)
    for above, below in pairwise(middles):
        tip = below + _DISC
        drawing.stroke(segment(x, above - _DISC, x, tip + 1), colour, 0.4)
        drawing.fill(polygon([(x, tip), (x - 0.9, tip + 1.3), (x + 0.9, tip + 1.3)]), colour)
    for icon, y in zip(icons, middles, strict=True):
        drawing.icon(icon, x, y, _DISC * 1.4, inks.solid(drawing, circle(x, y, _DISC), GOLD))


def _note(drawing: Drawing, note: Block, room: Box, space: float, inks: Inks) -> None:
    top = room.bottom + note.height
    rule = segment(room.left, top + space / 3, room.right, top + space / 3)
    drawing.stroke(rule, inks(GREY), 0.15)
    note.draw(drawing, room.left, top, inks(INK), 0)
