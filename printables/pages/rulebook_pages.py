"""Pieces stacked into pages, with a poster at the front and bookmarks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printables.cards import art
from printables.drawing import fonts, palette
from printables.drawing.document import Document
from printables.drawing.icon_files import KOMMISSAR
from printables.drawing.shapes import (
    PT,
    Box,
    Drawing,
    circle,
    polygon,
    rectangle,
    segment,
    text_width,
)
from printables.drawing.tiles import Inks, shortened
from printables.drawing.typeset import set_text, size_to_fit
from printables.pages.rulebook_column import Piece

_GUTTER = 7.0
_FOOT = 6.0


class Format(NamedTuple):
    """A page's size and margin in millimetres."""

    width: float
    height: float
    margin: float
    columns: int

    @property
    def body(self) -> Box:
        page = Box(0, 0, self.width, self.height).grown(-self.margin)
        return page._replace(bottom=page.bottom + _FOOT)

    @property
    def column_width(self) -> float:
        return (self.body.width - _GUTTER * (self.columns - 1)) / self.columns


class Poster(NamedTuple):
    """The words at the front of the book, and the face and colour of each who marches on it."""

    title: str
    subtitle: str
    tagline: str
    cast: tuple[tuple[str, str], ...]


@dataclass
class Page:
    drawing: Drawing = field(default_factory=Drawing)
    bookmarks: list[tuple[str, int]] = field(default_factory=list)
    """Titles, each with its depth."""


class Book(Document):
    """A document with an outline."""

    def bookmark(self, key: str, title: str, level: int) -> None:
        """Mark the page that is added next."""
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(title, key, level)
        self._canvas.showOutline()


def _groups(pieces: Sequence[Piece], tallest: float) -> Iterator[list[Piece]]:
    """Runs of pieces that stay together, as long as they leave a column well filled."""
    group: list[Piece] = []
    for piece in pieces:
        if group and (not group[-1].keep or depth([*group, piece]) > tallest):
            yield group
            group = []
        group.append(piece)
    if group:
        yield group


def depth(pieces: Sequence[Piece]) -> float:
    return sum(piece.space + piece.height for piece in pieces)


def flow(pieces: Sequence[Piece], form: Format, head: float = 0) -> list[Page]:
    """Fill column after column. The first page keeps `head` millimetres free at its top."""
    body, pages = form.body, [Page()]
    column, top = 0, body.top - head
    y = top
    for group in _groups(pieces, (body.height - head) * 0.7):
        if y < top and (group[0].new_column or y - depth(group) < body.bottom):
            column = (column + 1) % form.columns
            if column == 0:
                pages.append(Page())
                top = body.top
            y = top
        page = pages[-1]
        for piece in group:
            y -= piece.space if y < top else 0
            with page.drawing.moved(body.left + column * (form.column_width + _GUTTER), y):
                page.drawing.add(piece.drawing)
            if piece.bookmark:
                page.bookmarks.append((piece.bookmark, piece.level))
            y -= piece.height
    return pages


def draw_foot(page: Page, form: Format, text: str, number: int | None, inks: Inks) -> None:
    body, y = form.body, form.margin
    grey = inks(palette.GREY)
    page.drawing.stroke(segment(body.left, y + 3.4, body.right, y + 3.4), grey, 0.15)
    text = shortened(text, fonts.REGULAR, 7, body.width - 12)
    page.drawing.text(body.left, y, text, fonts.REGULAR, 7, grey)
    page.drawing.text(body.right, y, str(number or ""), fonts.HEAVY, 8, inks(palette.RED), 1)


def draw_banner(drawing: Drawing, box: Box, title: str, note: str, inks: Inks) -> None:
    """A page's title on a red band, with a note under it."""
    outline = art.panel_outline(box, box.height * 0.16)
    colour = inks.solid(drawing, outline, palette.RED, 0.4)
    if not inks.low:
        with drawing.clipped(outline):
            rays = art.rays(box.right - box.height, box.bottom, box.width * 1.2, 22)
            drawing.fill(rays, palette.mix(palette.RED, palette.PAPER, 0.12))
    x, room = box.left + box.height * 0.25, box.width - box.height * 0.5
    title = shortened(title.upper(), fonts.HEAVY, 10, room)
    size = size_to_fit(title, fonts.HEAVY, room, box.height * 0.44 / PT)
    drawing.text(x, box.top - box.height * 0.47, title, fonts.HEAVY, size, colour)
    size = max(box.height * 0.15 / PT, 7)
    note = shortened(note, fonts.BOLD, size, room)
    drawing.text(x, box.top - box.height * 0.72, note, fonts.BOLD, size, colour)


def draw_poster(drawing: Drawing, box: Box, poster: Poster, inks: Inks) -> None:
    """The title over a burst of rays, and a file of comrades with the Kommissar behind them."""
    unit = min(box.width / 100, box.height / 46)
    outline = art.panel_outline(box, unit * 4)
    colour = inks.solid(drawing, outline, palette.RED, 0.5)
    march = box.bottom + unit * 7 + (box.height - unit * 46) * 0.06
    if not inks.low:
        colour = palette.PAPER
        with drawing.clipped(outline):
            rays = art.rays(box.right - unit * 13, march + unit * 6, box.width + box.height, 20)
            drawing.fill(rays, palette.mix(palette.RED, palette.PAPER, 0.15))
    left, room = box.left + unit * 5, box.width - unit * 10
    tall = box.height > box.width * 0.7
    y = box.top - unit * (8 if tall else 4)
    for words in poster.title.upper().split() if tall else [poster.title.upper()]:
        size = size_to_fit(words, fonts.HEAVY, room, unit * (30 if tall else 15) / PT)
        y -= size * PT * (fonts.CAP_HEIGHT + 0.1)
        drawing.text(left, y, words, fonts.HEAVY, size, colour)
    size, subtitle = unit * (9 if tall else 6) / PT, poster.subtitle.upper()
    right = left + text_width(subtitle, fonts.HEAVY, size) + unit * 4
    band = Box(left, y - unit * 2.5 - size * PT * 1.15, right, y - unit * 2.5)
    lettering = inks.solid(drawing, rectangle(band), palette.INK)
    drawing.label(band.x, band.y, subtitle, fonts.HEAVY, size, lettering)
    x = left if tall else band.right + unit * 2.5
    tagline = set_text([(poster.tagline, True)], left + room - x, 11.5)
    top = band.bottom - unit * 3 if tall else band.y + tagline.height / 2
    tagline.draw(drawing, x, top, colour, 0)
    _march(
        drawing, Box(left, march, left + room, march + unit * (18 if tall else 12)), poster, inks
    )


def _march(drawing: Drawing, box: Box, poster: Poster, inks: Inks) -> None:
    count = min(int(box.width / (box.height * 0.86)), len(poster.cast) + 2)
    pitch = box.width / count
    file = [*poster.cast[: count - 2], ("", ""), (KOMMISSAR, palette.INK)]
    for index, (icon, colour) in enumerate(file):
        x, radius = box.left + pitch * (index + 0.5), min(pitch * 0.47, box.height / 2)
        disc = circle(x, box.y, radius)
        if icon:
            ink = inks.solid(drawing, disc, palette.mix(colour, palette.PAPER, 0.3))
            drawing.emblem(icon, disc, Box(x, box.y, x, box.y).grown(radius), radius, ink, inks.low)
        drawing.stroke(disc, inks(palette.PAPER), 0.5, dash=0 if icon else 1.4)
        if index == 1:
            tip = box.y - radius * 1.1
            arrow = [(x, tip), (x - radius * 0.5, tip - radius * 0.5)]
            inks.solid(drawing, polygon([*arrow, (x + radius * 0.5, arrow[1][1])]), palette.GOLD)


def plain_pdf(pages: Sequence[Page], form: Format, title: str, language: str) -> bytes:
    """The pages in reading order."""
    book = Book(title, language)
    for number, page in enumerate(pages):
        for index, (heading, level) in enumerate(page.bookmarks):
            book.bookmark(f"{number}.{index}", heading, level)
        book.add_page(form.width, form.height, page.drawing)
    return book.finish()
