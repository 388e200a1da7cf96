"""One page about a deck: a banner, a few paragraphs, and its cards in columns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from printables.cards.model import Back, Stock
from printables.cards.sides import draw_side
from printables.drawing.document import Document
from printables.drawing.palette import BLACK, INK, WHITE, legible, lettering
from printables.drawing.papers import Margins
from printables.drawing.shapes import PT, Box, Drawing, circle, rectangle, segment
from printables.drawing.typeset import LEADING, Block, Span, fitted, set_text, sizes

_MARGIN = 16.0  # Many inkjets cannot reach the top and bottom 15 mm.
_BANNER = 30.0
_GUTTER = 6.0


class Entry(NamedTuple):
    name: tuple[Span, ...]
    rules: tuple[Span, ...] = ()


class Group(NamedTuple):
    title: str
    colour: str
    entries: Sequence[Entry]


class Leaflet(NamedTuple):
    cover: Back
    sections: Sequence[tuple[str, Sequence[str]]]
    """Headings, each with its paragraphs."""
    list_title: str
    groups: Sequence[Group]
    author: str
    more: Callable[[int], str]
    """What to say of so many entries that the page has no room for."""


class _Row(NamedTuple):
    block: Block
    colour: str = ""
    """Only a group's title has one."""

    @property
    def height(self) -> float:
        return self.block.height + self.block.size * PT * (0.9 if self.colour else 0.3)


def leaflet_page(
    leaflet: Leaflet, paper: tuple[float, float], margins: Margins, low_ink: bool, language: str
) -> bytes:
    """The lettering shrinks, and then the cards' rules go, so that one page is always enough."""
    top, bottom, left, right = (max(_MARGIN, edge + 0.5) for edge in margins.for_content)
    drawing, room = Drawing(), Box(left, bottom, paper[0] - right, paper[1] - top)
    cover, ink = leaflet.cover, BLACK if low_ink else INK
    accent = BLACK if low_ink else legible(cover.colour, WHITE)
    _banner(drawing, cover, room._replace(bottom=room.top - _BANNER), low_ink)
    top = room.top - _BANNER
    for size in sizes(11, 5):
        sections = [
            (title, [set_text([(text, 0)], room.width, size, cover.type.regular) for text in texts])
            for title, texts in [*leaflet.sections, (leaflet.list_title, [])]
        ]
        if sum(b.height + 1.5 for _, blocks in sections for b in blocks) < room.height * 0.35:
            break
    for title, blocks in sections:
        drawing.text(room.left, top - 9, title.upper(), cover.type.heavy, 13, accent)
        drawing.stroke(segment(room.left, top - 10.6, room.right, top - 10.6), accent, 0.35)
        top -= 11
        for block in blocks:
            block.draw(drawing, room.left, top - 1.5, ink, 0)
            top -= block.height + 1.5
    room = room._replace(top=top - 1.5)
    columns = _columns(leaflet, room)
    for index, column in enumerate(columns):
        x, top = room.left + index * (room.width + _GUTTER) / len(columns), room.top
        for row in column:
            colour = legible(row.colour, WHITE) if row.colour and not low_ink else ink
            top -= row.height
            row.block.draw(drawing, x, top + row.block.height, colour, 0)
    document = Document(cover.title, language, author=leaflet.author)
    document.add_page(*paper, drawing)
    return document.finish()


def _banner(drawing: Drawing, cover: Back, box: Box, low_ink: bool) -> None:
    x, ink = box.left + _BANNER / 2, BLACK if low_ink else lettering(cover.colour)
    if low_ink:
        drawing.stroke(rectangle(box), BLACK, 0.4)
        drawing.icon_outline(cover.icon, x, box.y, 16, BLACK)
    else:
        drawing.fill(rectangle(box), cover.colour)
        if cover.image:
            stock = Stock()
            scale = (_BANNER - 4) / stock.height
            with drawing.moved(x - stock.width * scale / 2, box.bottom + 2, scale=scale):
                drawing.marks.append(draw_side(cover, stock).stamp)
        else:
            disc, around = circle(x, box.y, 11), Box(x, box.y, x, box.y).grown(11)
            drawing.fill(disc, ink)
            drawing.emblem(cover.icon, disc, around, 15, cover.colour)
    width = box.width - _BANNER - 6
    title = fitted(cover.title.upper(), cover.type.heavy, width, 17, 30)
    caption = fitted(cover.caption, cover.type.regular, width, 8, 12)
    height = title.height + caption.height
    title.draw(drawing, box.left + _BANNER, box.y + height / 2, ink, 0)
    caption.draw(drawing, box.left + _BANNER, box.y + height / 2 - title.height, ink, 0)


def _columns(leaflet: Leaflet, room: Box) -> list[list[_Row]]:
    """The roomiest setting that holds every entry, or else as many as the tightest holds."""
    total = sum(len(group.entries) for group in leaflet.groups)
    settings = [(True, 62, 10), (True, 62, 9), (True, 52, 8), (True, 52, 7)]
    settings += [(False, 52, 10), (False, 52, 9), (False, 38, 8), (False, 38, 7), (False, 28, 6)]
    for rules, least, size in settings:
        count = int((room.width + _GUTTER) / (least + _GUTTER))
        width = (room.width + _GUTTER) / count - _GUTTER
        height = room.height - size * PT * LEADING * 3  # The last word may need this.
        columns = _filled(_rows(leaflet, rules, width, size), count, height)
        left_out = total - sum(not row.colour for column in columns for row in column)
        if not left_out:
            rows = [row for column in columns for row in column]
            even = sum(row.height for row in rows) / count
            tried = (_filled(iter(rows), count, min(height, even + 4 * n)) for n in range(200))
            return next(each for each in tried if sum(map(len, each)) == len(rows))
    more = [(leaflet.more(left_out), True)]
    columns[-1].append(_Row(set_text(more, width, size, leaflet.cover.type.regular)))
    return columns


def _rows(leaflet: Leaflet, rules: bool, width: float, size: float) -> Iterator[_Row]:
    face = leaflet.cover.type
    for title, colour, entries in leaflet.groups:
        yield _Row(set_text([(title.upper(), 0)], width, size, face.heavy), colour)
        for entry in entries:
            spans = [*entry.name, ("\n", 0), *entry.rules] if rules else entry.name
            yield _Row(set_text(spans, width, size, face.regular))


def _filled(rows: Iterator[_Row], count: int, height: float) -> list[list[_Row]]:
    """As many rows as fit. A title stays with its first entry."""
    columns: list[list[_Row]] = [[] for _ in range(count)]
    index, used = 0, 0.0
    held: list[_Row] = []
    for row in rows:
        held.append(row)
        if row.colour:
            continue
        needed = sum(each.height for each in held)
        if used + needed > height:
            index, used = index + 1, 0.0
        if index == count or needed > height:
            break
        columns[index] += held
        used, held = used + needed, []
    return columns
