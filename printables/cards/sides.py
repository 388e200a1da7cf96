"""Backs and pocket cards, and the one way to draw any side of a card."""

from printables.cards import art
from printables.cards.faces import draw_face, shouted, title_block
from printables.cards.model import Back, Drawn, Face, Problem, Reference, Side, Stock, Tokens
from printables.cards.photo import whole_picture
from printables.cards.tokens import draw_tokens
from printables.drawing import fonts
from printables.drawing.icon_files import is_portrait
from printables.drawing.palette import BLACK, GOLD, INK, PAPER, RED, is_light, lettering, mix
from printables.drawing.shapes import Box, Drawing, circle, rectangle, segment, star
from printables.drawing.typeset import Block, Paragraph, fitted, plain, sizes

_BAND = 9.5
_BULLET = 3.2
_LINE_GAP = 1.0


def draw_side(side: Side, stock: Stock) -> Drawn:
    """Lay out a face, a back or a pocket card."""
    if isinstance(side, Face):
        return draw_face(side, stock)
    if isinstance(side, Back):
        return _back(side, stock)
    if isinstance(side, Tokens):
        return draw_tokens(side, stock)
    return _reference(side, stock)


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


def _reference(card: Reference, stock: Stock) -> Drawn:
    drawing, problems = Drawing(), []
    safe = stock.safe
    band = safe._replace(bottom=safe.top - _BAND)
    if stock.low_ink:
        drawing.stroke(segment(band.left, band.bottom, band.right, band.bottom), BLACK, 0.4)
    else:
        drawing.fill(rectangle(band), INK)
        drawing.fill(rectangle(band._replace(top=band.bottom, bottom=band.bottom - 0.9)), GOLD)
    title = title_block(plain(shouted(card.title), fonts.HEAVY), band.grown(-1), 16)
    if title:
        title.draw(drawing, band.x, band.y + title.height / 2, BLACK if stock.low_ink else PAPER)
    else:
        problems.append(Problem("title", "too long"))

    room = Box(safe.left + _BULLET, safe.bottom, safe.right - 0.4, band.bottom - 2.2)
    lines = [line for line in card.lines if line.strip()]
    blocks = _fit_together([_with_bold_lead(line) for line in lines], room)
    if blocks is None:
        problems.append(Problem("text", "too long"))
    elif blocks:
        gap = min(3.5, (room.height - sum(block.height for block in blocks)) / len(blocks))
        top = room.top - gap / 3
        for line, block in zip(lines, blocks, strict=True):
            y = top - block.height / len(block.lines) / 2
            if not line[0].isdigit() and line[0] != "*":  # Steps and footnotes mark themselves.
                bullet = star(safe.left + 1.2, y, 1.2, 0.5, 5)
                drawing.fill(bullet, BLACK if stock.low_ink else RED)
            block.draw(drawing, room.left, top, stock.ink, 0)
            top -= block.height + gap
    small_print = any(block.size < stock.smallest for block in blocks or ())
    return Drawn(stock.stamp(drawing, PAPER), tuple(problems), small_print=small_print)


def _with_bold_lead(line: str) -> Paragraph:
    lead, colon, rest = line.partition(": ")
    if colon and len(lead) <= 24:
        return Paragraph([(lead + colon, True), (rest, False)])
    return plain(line)


def _fit_together(paragraphs: list[Paragraph], room: Box) -> list[Block] | None:
    """All the paragraphs at the largest size at which they share the room."""
    for size in sizes(12, 7):
        tried = [each.fit(room.width, room.height, [size], balance=False) for each in paragraphs]
        blocks = [block for block in tried if block]
        if all(tried) and sum(block.height + _LINE_GAP for block in blocks) <= room.height:
            return blocks
    return None
