"""A tuck box with a glued floor, laid sideways on one sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from printables.cards.model import DESIGN_WIDTH, Back, Stock
from printables.cards.sides import back_art, draw_side
from printables.drawing import fonts
from printables.drawing.document import Document
from printables.drawing.palette import BLACK, GOLD, INK, PAPER, contrast, lettering
from printables.drawing.shapes import Box, Drawing, Point, polygon, rectangle, segment
from printables.drawing.typeset import fitted, set_text, sizes
from printables.sheets.card_sheets import footer
from printables.sheets.grid import Press

_SLACK = 2.0  # So that the cards slide in and out.
_LEAST_DEPTH = 8.0
_TONGUE = 14.0
_TAB = 10.0
_ROW = 5


class BoxWords(NamedTuple):
    cover: Back
    name: str
    """The deck's."""
    facts: str
    """The number of players, and the playing time if it is known."""
    blurb: tuple[str, ...]
    glue: str
    caption: str
    author: str = ""
    cast: tuple[tuple[str, str], ...] = ()
    """Portraits for the back, each with its colour."""


class Net(NamedTuple):
    """A box's inner measures in millimetres."""

    width: float
    height: float
    depth: float

    @property
    def floor(self) -> float:
        """The length of the two flaps that overlap to make the floor."""
        return max(_LEAST_DEPTH - 1, self.depth * 0.6)

    @property
    def flat(self) -> tuple[float, float]:
        """Its size before folding."""
        across = 2 * (self.width + self.depth) + min(_TAB, self.depth - 1)
        return across, self.floor + self.height + self.depth + _TONGUE


def plan_boxes(press: Press, stock: Stock, cards: int, thickness: float) -> tuple[Net, int] | None:
    """The fewest equal boxes that hold the cards and each fit a sheet, or None if none can."""
    room = press.sideways_room
    for boxes in range(1, cards + 1):
        depth = max(_LEAST_DEPTH, -(-cards // boxes) * thickness + _SLACK)
        net = Net(stock.width + _SLACK, stock.height + _SLACK, depth)
        if net.flat[0] <= room.width and net.flat[1] <= room.height:
            return net, boxes
    return None


def tuck_box_pdf(
    press: Press, net: Net, boxes: int, words: BoxWords, low_ink: bool, language: str
) -> bytes:
    """One page a box. Solid lines are cut and dashed lines folded."""
    drawing, room = Drawing(), press.sideways_room
    with drawing.moved(room.x - net.flat[0] / 2, room.y - net.flat[1] / 2 + net.floor):
        _decorate(drawing, net, words, low_ink)
        drawing.stroke(polygon(_outline(net)), BLACK, 0.25)
        unseen = not low_ink and contrast(words.cover.colour, BLACK) < 2
        drawing.stroke(_creases(net), PAPER if unseen else BLACK, 0.2, dash=1.5)
    with drawing.moved(*press.sideways_corner):
        footer(drawing, room.width, words.caption)
    document = Document(words.cover.title, language, author=words.author)
    for _ in range(boxes):
        document.add_page(press.paper[1], press.paper[0], drawing)
    return document.finish()


def _walls(net: Net) -> list[Box]:
    """Back, side, front and side, from the left."""
    edges = [0, net.width, net.width + net.depth, 2 * net.width + net.depth]
    widths = [net.width, net.depth] * 2
    return [Box(x, 0, x + width, net.height) for x, width in zip(edges, widths, strict=True)]


def _outline(net: Net) -> list[Point]:
    back, left, front, right = _walls(net)
    top, lid, end = net.height, net.height + net.depth, net.flat[0]
    ear = min(net.depth * 0.6, net.width * 0.35)
    points: list[Point] = [(0, 0), (0, lid), (1, lid + 9), (6, lid + _TONGUE)]
    points += [(back.right - 6, lid + _TONGUE), (back.right - 1, lid + 9), (back.right, lid)]
    points += [(left.left, top), (left.left + 1, top + ear), (left.right - 3, top + ear)]
    points += [(left.right, top), (front.x - 9, top), (front.x - 5, top - 5)]  # A thumb notch.
    points += [(front.x + 5, top - 5), (front.x + 9, top)]
    points += [(right.left, top), (right.left + 3, top + ear), (right.right - 1, top + ear)]
    points += [(right.right, top), (end, top - 4), (end, 4)]
    for wall in (right, front, left, back):
        drop = net.floor if wall in (front, back) else min(ear, net.floor)
        points += [(wall.right, 0), (wall.right - 1.5, -drop), (wall.left + 1.5, -drop)]
    return points


def _creases(net: Net) -> str:
    back, left, _, right = walls = _walls(net)
    lid = net.height + net.depth
    lines = [segment(wall.right, 0, wall.right, net.height) for wall in walls]
    lines += [segment(wall.left, wall.top, wall.right, wall.top) for wall in (back, left, right)]
    lines += [segment(0, 0, right.right, 0), segment(0, lid, net.width, lid)]
    return " ".join(lines)


def _decorate(drawing: Drawing, net: Net, words: BoxWords, low_ink: bool) -> None:
    back, left, front, right = _walls(net)
    lid = Box(0, net.height, net.width, net.height + net.depth)
    cover = words.cover
    if not low_ink:
        with drawing.clipped(polygon(_outline(net))):
            body = Box(0, -2, right.right + 1, lid.top + _TONGUE)
            drawing.fill(rectangle(body), words.cover.colour)
            drawing.fill(rectangle(Box(front.left, -net.floor, front.right, 0)), words.cover.colour)
        drawing.fill(rectangle(back.grown(-4)), PAPER)
        for wall in (left, right, lid):
            drawing.fill(rectangle(wall.grown(-min(4, net.depth / 8))), INK)

    scale = net.width / DESIGN_WIDTH * 0.96
    if cover.image and not low_ink:
        with drawing.clipped(polygon(_outline(net))), drawing.moved(front.left, front.bottom):
            drawing.marks.append(draw_side(cover, Stock(net.width, net.height)).stamp)
    else:
        with drawing.moved(front.x, front.y - 1, scale=scale):
            drawing.add(back_art(cover, Box(0, 0, 0, 0), low_ink))
            ink = BLACK if low_ink else lettering(cover.colour)
            facts = fitted(words.facts, cover.type.bold, 54, 4.4, 10)
            facts.draw(drawing, 0, -36.4, ink)
    room = _cast(drawing, words.cast, back.grown(-4), low_ink).grown(-2.5)
    _blurb(drawing, words, room, 12 * scale, BLACK if low_ink else INK)
    named = cover._replace(title=words.name, caption=words.facts)
    for wall, degrees, spine in ((left, 90, cover), (right, -90, named), (lid, 180, named)):
        with drawing.moved(wall.x, wall.y, degrees):
            _spine(
                drawing, spine, (net.width if wall is lid else net.height) - 14, net.depth, low_ink
            )
    drawing.label(back.x, -net.floor / 2 - 1, words.glue, fonts.REGULAR, 9, BLACK)
    with drawing.moved((right.right + net.flat[0]) / 2 + 0.5, right.y, 90):
        drawing.label(0, 0, words.glue, fonts.REGULAR, 9, BLACK)


def _cast(drawing: Drawing, cast: Sequence[tuple[str, str]], box: Box, low_ink: bool) -> Box:
    """A row of faces along the top, and one along the foot. Returns the room between them."""
    side = box.width / _ROW
    upper, lower = cast[:_ROW], cast[_ROW : 2 * _ROW]
    for row, bottom in ((upper, box.top - side), (lower, box.bottom)):
        for index, (icon, colour) in enumerate(row):
            left = box.x + (index - len(row) / 2) * side
            tile = Box(left, bottom, left + side, bottom + side)
            if not low_ink:
                drawing.fill(rectangle(tile), colour)
            drawing.emblem(icon, rectangle(tile), tile, side, BLACK, low_ink)
    return box._replace(top=box.top - side * bool(upper), bottom=box.bottom + side * bool(lower))


def _blurb(drawing: Drawing, words: BoxWords, room: Box, largest: float, ink: str) -> None:
    """The deck's name over paragraphs of one size, which is as small as it takes to cut nothing."""
    face = words.cover.type
    name = fitted(words.name.upper(), face.heavy, room.width, 7, largest * 1.3)
    for size in sizes(largest, 0.5):
        blocks = [set_text([(words.facts.replace(" · ", "\n"), 1)], room.width, size, face.regular)]
        blocks += [set_text([(text, 0)], room.width, size, face.regular) for text in words.blurb]
        gap = (room.height - name.height - sum(block.height for block in blocks)) / len(blocks)
        if gap >= size / 8:
            break
    top = room.top
    for block in (name, *blocks):
        block.draw(drawing, room.x, top, ink)
        top -= block.height + gap


def _spine(drawing: Drawing, cover: Back, length: float, depth: float, low_ink: bool) -> None:
    """Centred on the origin. A deep box has room for the caption too."""
    deep = depth >= 26
    height, largest = (14, 32) if deep else (depth * 0.72, depth * 1.6)
    title = fitted(cover.title.upper(), cover.type.heavy, length, height, largest)
    title.draw(drawing, 0, 3 * deep + title.height / 2, BLACK if low_ink else PAPER)
    if deep:
        caption = fitted(cover.caption.upper(), cover.type.bold, length, 5, 10)
        caption.draw(drawing, 0, caption.height / 2 - 6.5, BLACK if low_ink else GOLD)
