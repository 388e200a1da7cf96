"""Book matter set to a column's width, as pieces that a page can stack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from printables.drawing import fonts, palette
from printables.drawing.portrait_line import PortraitLine, Row
from printables.drawing.shapes import (
    PT,
    Box,
    Drawing,
    Stamp,
    circle,
    polygon,
    rectangle,
    rounded,
    segment,
)
from printables.drawing.shapes import text_width as width_of
from printables.drawing.tiles import Inks, shortened
from printables.drawing.typeset import Block, Span, printable, set_text, size_to_fit

_MOST_LINES = 14
_MOST_ROWS_KEPT = 5
"""A figure with more rows may continue in the next column."""


@dataclass
class Piece:
    """Something that no column break divides. It hangs from y = 0, and starts at x = 0."""

    drawing: Drawing
    height: float
    space: float
    """The room to leave above it, except at the head of a column."""
    keep: bool = False
    """It stays in the same column as the next piece."""
    bookmark: str = ""
    level: int = 0
    new_column: bool = False


class Column:
    """Collects pieces. `size` is the body text's, in points."""

    def __init__(self, width: float, size: float, inks: Inks) -> None:
        self.width, self.size, self.inks = width, size, inks
        self.em = size * PT
        self.pieces: list[Piece] = []

    def _add(self, height: float, space: float, keep: bool = False) -> Drawing:
        self.pieces.append(Piece(Drawing(), height, space * self.em, keep))
        return self.pieces[-1].drawing

    def keep_with_next(self) -> None:
        self.pieces[-1].keep = True

    def heading(self, title: str, icon: str, bookmark: bool = True) -> None:
        """A black band with a gold corner, like a card's."""
        height = self.em * 2.5
        drawing = self._add(height, 1.7, keep=True)
        self.pieces[-1].bookmark = title if bookmark else ""
        band = [(height, 0), (self.width, 0), (self.width - height / 3, -height), (height, -height)]
        colour = self.inks.solid(drawing, polygon(band), palette.INK)
        corner = Box(0, -height, height, 0)
        emblem = self.inks.solid(drawing, rectangle(corner), palette.GOLD)
        drawing.icon(icon, corner.x, corner.y, height * 0.72, emblem)
        title = title.upper()
        size = size_to_fit(title, fonts.HEAVY, self.width - height * 1.7, self.size * 1.45)
        baseline = corner.y - fonts.CAP_HEIGHT * size * PT / 2
        drawing.text(height * 1.3, baseline, title, fonts.HEAVY, size, colour)

    def subheading(self, title: str, colour: str = palette.RED) -> None:
        """A ruled title, bookmarked under the last heading."""
        height = self.em * 1.6
        drawing = self._add(height, 1.1, keep=True)
        self.pieces[-1].bookmark, self.pieces[-1].level = title, 1
        colour = self.inks(colour)
        size = size_to_fit(title.upper(), fonts.HEAVY, self.width, self.size * 1.15)
        drawing.text(0, -self.em * 1.1, title.upper(), fonts.HEAVY, size, colour)
        drawing.stroke(segment(0, -height, self.width, -height), colour, 0.35)

    def _text(
        self,
        block: Block,
        indent: float,
        space: float,
        least: float = 0,
        margin: Callable[[Drawing], object] | None = None,
    ) -> None:
        """Lines, in several pieces if they are very many.

        `margin` draws in the indent. It goes first, so that copied text reads in order.
        """
        for start in range(0, max(len(block.lines), 1), _MOST_LINES):
            part = Block(block.lines[start : start + _MOST_LINES], block.size)
            drawing = self._add(max(part.height, least), 0 if start else space)
            if margin and not start:
                margin(drawing)
            part.draw(drawing, indent, 0, self.inks(palette.INK), 0)

    def prose(self, spans: Sequence[Span], scale: float = 1, space: float = 0.7) -> None:
        self._text(set_text(spans, self.width, self.size * scale), 0, space)

    def item(self, spans: Sequence[Span], number: int | None = None, space: float = 0.5) -> None:
        """One entry of a numbered list, or of a bulleted one."""
        em = self.em
        indent = em * (1.9 if number else 1.1)

        def mark(drawing: Drawing) -> None:
            if number:
                x, y = em * 0.66, -em * 0.62
                colour = self.inks.solid(drawing, circle(x, y, x), palette.RED)
                drawing.label(x, y, str(number), fonts.HEAVY, self.size, colour)
            else:
                bullet = Box(0.1, -em * 0.82, 0.1 + em * 0.4, -em * 0.42)
                drawing.fill(rectangle(bullet), self.inks(palette.RED))

        self._text(set_text(spans, self.width - indent, self.size), indent, space, margin=mark)

    def rule(self, name: str, source: str, lines: Sequence[str], reading: bool) -> None:
        """A named rule with its source, beside a bar: red for the rulebook's, and blue for ours."""
        em, inks = self.em, self.inks
        inset, colour = em * 0.9, inks(palette.BLUE if reading else palette.RED)
        text = [("\n".join(lines), False)]
        block = set_text(text, self.width - inset, self.size * (0.95 if reading else 1))
        drawing = self._add(block.height + em * 1.15, 0.6)
        drawing.fill(
            rectangle(Box(0, -self.pieces[-1].height, 0.4 if inks.low else 0.9, 0)), colour
        )
        baseline, small = -em * 0.85, self.size * 0.72
        room = self.width - inset - width_of(source.upper(), fonts.BOLD, small) - 2
        size = size_to_fit(name.upper(), fonts.HEAVY, room, self.size)
        drawing.text(inset, baseline, name.upper(), fonts.HEAVY, size, colour)
        drawing.text(self.width, baseline, source.upper(), fonts.BOLD, small, colour, 1)
        block.draw(drawing, inset, -em * 1.15, inks(palette.INK), 0)

    def figure(self, rows: Sequence[tuple[Row, str]]) -> None:
        """Lines one under another, each with its caption beside it."""
        em = self.em
        most = max(len(tiles) for tiles, _ in rows)
        pitch = min(em * 2.7, self.width * 0.54 / most)
        line = PortraitLine(pitch, self.size * 0.8, self.inks, named=True)
        indent = pitch * most + em * 0.5
        for index, (tiles, caption) in enumerate(rows):
            words, drawn = [(caption, False)], [tiles] if tiles else []
            block = set_text(words, self.width - indent, self.size * 0.9, fonts.ITALIC)
            height = max(line.height(drawn), block.height)
            keep = index < len(rows) - 1 and (len(rows) <= _MOST_ROWS_KEPT or not index)
            drawing = self._add(height, 0.4 if index else 0.7, keep=keep)
            line.draw(drawing, drawn, 0.3, (line.height(drawn) - height) / 2)
            block.draw(drawing, indent, (block.height - height) / 2, self.inks(palette.INK), 0)

    def picture(self, height: float) -> Drawing:
        """Room for the caller to draw in."""
        return self._add(height + self.em * 0.5, 0.8)

    def grid(
        self, rows: Sequence[Sequence[str]], row_height: float = 1.7, space: float = 0.8
    ) -> None:
        """A small table of figures under a heading row, with a name before each row."""
        tall = self.em * row_height
        drawing = self._add(tall * len(rows), space)
        lead = max(width_of(row[0], fonts.BOLD, self.size) for row in rows) + self.em * 1.2
        pitch = (self.width - lead) / (len(rows[0]) - 1)
        for index, (name, *figures) in enumerate(rows):
            box = Box(0, -tall * (index + 1), self.width, -tall * index)
            fill = palette.PAPER if index else palette.RED
            colour = self.inks.solid(drawing, rectangle(box), fill)
            baseline = box.y - fonts.CAP_HEIGHT * self.em / 2
            drawing.text(self.em * 0.5, baseline, name, fonts.BOLD, self.size, colour)
            for place, figure in enumerate(figures):
                x = lead + pitch * (place + 0.5)
                drawing.text(x, baseline, figure, fonts.HEAVY, self.size, colour, 0.5)

    def entry(self, code: str, spans: Sequence[Span], colour: str) -> None:
        """A line of an index."""
        size, indent = max(self.size * 0.88, 8), self.em * 2.5
        if width_of(printable(code), fonts.HEAVY, size * 0.75) > indent - 1:
            code, spans = "", [(f"{code} · ", True), *spans]
        code = shortened(code, fonts.HEAVY, size * 0.75, indent - 1)
        fitted = size_to_fit(code, fonts.HEAVY, indent - 1, size)

        def mark(drawing: Drawing) -> None:
            drawing.text(0, -size * PT * 0.945, code, fonts.HEAVY, fitted, self.inks(colour))

        self._text(set_text(spans, self.width - indent, size), indent, 0.36, margin=mark)

    def portrait(self, icon: str, colour: str, spans: Sequence[Span]) -> None:
        """A face or an emblem with words beside it."""
        side = self.em * 3.3
        indent = side + self.em * 0.7
        block = set_text(spans, self.width - indent, self.size * 0.88)

        def mark(drawing: Drawing) -> None:
            box = Box(0, -side, side, 0)
            frame = rounded(box, 1.2)
            ink = self.inks.solid(drawing, frame, colour)
            drawing.emblem(icon, frame, box, side * 0.72, ink, self.inks.low)

        self._text(block, indent, 0.6, least=side, margin=mark)

    def cards(self, stamps: Sequence[Stamp]) -> None:
        """Card faces side by side, made smaller to fit."""
        pitch = min((self.width + 2) / len(stamps), 44.5)
        scale = (pitch - 2) / stamps[0].box.width
        height = stamps[0].box.height * scale
        drawing = self._add(height, 0.8)
        for index, stamp in enumerate(stamps):
            with drawing.moved(index * pitch, -height, scale=scale):
                with drawing.clipped(rounded(stamp.box, 3)):
                    drawing.marks.append(stamp)
                drawing.stroke(rounded(stamp.box, 3), self.inks(palette.GREY), 0.3)
