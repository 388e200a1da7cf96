"""The sheet that teaches the game: bands of steps and of pictured rules, under a banner."""

from collections.abc import Sequence
from typing import NamedTuple

from printables.cards import art
from printables.drawing import fonts, palette
from printables.drawing.document import Document
from printables.drawing.papers import Margins
from printables.drawing.portrait_line import PortraitLine, Row
from printables.drawing.shapes import PT, Box, Drawing, polygon, rectangle, rounded, text_width
from printables.drawing.tiles import Inks
from printables.drawing.typeset import marked, set_text, size_to_fit, sizes
from printables.pages.rulebook_column import Column, Piece
from printables.pages.rulebook_pages import depth

SMALLEST_PT = 9.0
_MM_A_POINT = 19.0
"""The width that the sheet needs for each point of its type's size."""
_SIDE_MARGIN = 8.0
_MOST_SPACE = 7.0
_CREAM = palette.mix(palette.PAPER, palette.WHITE, 0.35)


class Panel(NamedTuple):
    """Text in which `**` marks bold, under a diagram. A `colour` puts a bar beside it."""

    text: str
    rows: tuple[Row, ...] = ()
    colour: str = ""


class Panels(NamedTuple):
    """Panels side by side. The note stands beside the heading."""

    title: str
    icon: str
    note: str
    panels: tuple[Panel, ...]
    named: bool = False


class Steps(NamedTuple):
    """A numbered list, and perhaps a table of figures or a sentence after it."""

    title: str
    icon: str
    items: tuple[str, ...]
    figures: tuple[tuple[str, ...], ...] = ()
    closing: str = ""


class Opening(NamedTuple):
    """The banner. `labels` name the positions of `line`, and `ways` its two directions."""

    title: str
    subtitle: str
    idea: str
    line: Row
    labels: tuple[str, ...]
    ways: tuple[str, str]


class LearnSheet(NamedTuple):
    opening: Opening
    bands: tuple[tuple[Steps | Panels, ...], ...]
    """The sections that stand side by side, from the top down."""
    foot: str


class _Setter:
    """Sets the parts of the sheet at one size of type. Each hangs from y = 0."""

    def __init__(self, width: float, size: float, inks: Inks) -> None:
        self.width, self.size, self.inks = width, size, inks
        self.em = size * PT
        self.gutter = self.em * 0.6

    def pieces(self, sheet: LearnSheet) -> list[Piece]:
        foot = Drawing()
        height = self._prose(foot, sheet.foot, 0, 0, self.width, palette.GREY)
        bands = [self._band(band) for band in sheet.bands]
        return [self._opening(sheet.opening), *bands, Piece(foot, height, self.em * 0.3)]

    def _prose(
        self, drawing: Drawing, text: str, x: float, top: float, width: float, colour: str
    ) -> float:
        block = set_text(marked(text), width, self.size)
        block.draw(drawing, x, top, self.inks(colour), 0)
        return block.height

    def _opening(self, opening: Opening) -> Piece:
        em, inks, drawing = self.em, self.inks, Drawing()
        pitch = min(em * 4.3, self.width * 0.4 / len(opening.line))
        legend_width = pitch * len(opening.line) + em * 2.2
        room = self.width - legend_width - em * 2.6
        idea = set_text(marked(opening.idea), room, self.size * 1.06)
        box = Box(0, -max(em * 4.4 + idea.height, pitch + em * 4), self.width, 0)
        outline = rounded(box, em * 0.5)
        colour = inks.solid(drawing, outline, palette.RED, 0.4)
        if not inks.low:
            with drawing.clipped(outline):
                rays = art.rays(box.right - legend_width / 2, box.y, box.width, 24)
                drawing.fill(rays, palette.mix(palette.RED, palette.INK, 0.13))

        left, middle = em * 1.1, -em * 2.05
        title, subtitle = opening.title.upper(), opening.subtitle.upper()
        size = size_to_fit(title, fonts.HEAVY, room * 0.55, self.size * 3.7)
        right = left + text_width(title, fonts.HEAVY, size)
        drawing.label((left + right) / 2, middle, title, fonts.HEAVY, size, inks(palette.PAPER))
        tab = Box(right + em, middle - em * 1.15, left + room, middle + em * 1.15)
        lettering = inks.solid(drawing, rectangle(tab), palette.INK)
        size = size_to_fit(subtitle, fonts.HEAVY, tab.width - em, self.size * 1.7)
        drawing.label(tab.x, tab.y, subtitle, fonts.HEAVY, size, lettering)
        idea.draw(drawing, left, -em * 3.75, colour, 0)

        legend = box.grown(-em * 0.5)
        self._legend(drawing, opening, legend._replace(left=legend.right - legend_width), pitch)
        return Piece(drawing, box.height, 0)

    def _legend(self, drawing: Drawing, opening: Opening, box: Box, pitch: float) -> None:
        """A line with its positions named below it, and its two directions above."""
        em, inks = self.em, self.inks
        if not inks.low:
            drawing.fill(rounded(box, em * 0.3), _CREAM)
        side, ink, red = pitch * 0.9, inks(palette.INK), inks(palette.RED)
        left, top = box.left + em * 0.9, box.y + side / 2
        right = left + pitch * (len(opening.line) - 1) + side
        PortraitLine(pitch, self.size, inks).draw(drawing, [opening.line], left, top)
        for place, label in enumerate(opening.labels):
            x = left + place * pitch + side / 2
            drawing.label(x, top - side - em * 0.8, label, fonts.BOLD, self.size, ink)
        y, baseline = top + em * 0.8, top + em * (0.8 - fonts.CAP_HEIGHT / 2)
        forward, back = (way.upper() for way in opening.ways)
        drawing.icon("arrow-left-bold", left + em / 2, y, em * 1.3, red)
        drawing.text(left + em * 1.2, baseline, forward, fonts.HEAVY, self.size, red)
        drawing.icon("arrow-right-bold", right - em / 2, y, em * 1.3, red)
        drawing.text(right - em * 1.2, baseline, back, fonts.HEAVY, self.size, red, 1)

    def _band(self, sections: Sequence[Steps | Panels]) -> Piece:
        """A list takes as much of the width as one panel does."""
        shares = [len(each.panels) if isinstance(each, Panels) else 1 for each in sections]
        gutter = self.gutter * (3 if isinstance(sections[0], Steps) else 1)
        pitch = (self.width + gutter) / sum(shares)
        inside = max(
            (self._panels_height(each, pitch) for each in sections if isinstance(each, Panels)),
            default=0,
        )
        headings = [
            self._heading(each, share * pitch - gutter)
            for each, share in zip(sections, shares, strict=True)
        ]
        top = -max(heading.height for heading in headings) - self.em * 0.3
        drawing, left, heights = Drawing(), 0.0, [inside]
        for section, share, heading in zip(sections, shares, headings, strict=True):
            with drawing.moved(left, 0):
                drawing.add(heading.drawing)
                if isinstance(section, Steps):
                    heights.append(self._steps(drawing, section, top, pitch - gutter))
                else:
                    self._panels(drawing, section, Box(0, top - inside, pitch - gutter, top))
            left += share * pitch
        return Piece(drawing, max(heights) - top, self.em * 0.55)

    def _heading(self, section: Steps | Panels, width: float) -> Piece:
        drawing, inks, title = Drawing(), self.inks, section.title.upper()
        tall, size = self.em * 1.75, self.size * 1.3
        note = section.note if isinstance(section, Panels) else ""
        right = tall * 1.9 + text_width(title, fonts.HEAVY, size) if note else width
        block = set_text(marked(note), max(width - right - self.em * 0.6, self.em), self.size)
        height = max(tall, block.height)
        corner = Box(0, -tall, tall, 0)
        band = [(tall, 0), (right, 0), (right - tall / 3, -tall), (tall, -tall)]
        colour = inks.solid(drawing, polygon(band), palette.INK)
        emblem = inks.solid(drawing, rectangle(corner), palette.GOLD)
        drawing.icon(section.icon, corner.x, corner.y, tall * 0.75, emblem)
        baseline = corner.y - fonts.CAP_HEIGHT * size * PT / 2
        drawing.text(tall * 1.3, baseline, title, fonts.HEAVY, size, colour)
        block.draw(
            drawing, right + self.em * 0.6, (block.height - height) / 2, inks(palette.INK), 0
        )
        return Piece(drawing, height, 0)

    def _steps(self, drawing: Drawing, steps: Steps, top: float, width: float) -> float:
        column, height = Column(width, self.size, self.inks), 0.0
        for number, item in enumerate(steps.items, 1):
            column.item(marked(item), number, space=0.22)
        if steps.figures:
            column.grid(steps.figures, row_height=1.35, space=0.35)
        if steps.closing:
            column.prose([(steps.closing, True)], space=0.4)
        for piece in column.pieces:
            with drawing.moved(0, top - height - piece.space):
                drawing.add(piece.drawing)
            height += piece.space + piece.height
        return height

    def _line(self, section: Panels, width: float) -> PortraitLine:
        most = max((len(row) for panel in section.panels for row in panel.rows), default=1)
        pitch = min((width - self.em * 0.5) / most, self.em * 2.45)
        return PortraitLine(pitch, self.size, self.inks, section.named)

    def _panel(self, drawing: Drawing, section: Panels, panel: Panel, box: Box) -> float:
        """Draw a panel's contents from the top of the box, and return their height."""
        pad, line = self.em * 0.4, self._line(section, box.width)
        if panel.colour:
            bar = box._replace(right=box.left + pad * (0.4 if self.inks.low else 0.8))
            drawing.fill(rectangle(bar), self.inks(panel.colour))
            left = box.left + pad * 1.6
            return self._prose(
                drawing, panel.text, left, box.top, box.right - left - pad, palette.INK
            )
        self.inks.solid(drawing, rounded(box, pad), _CREAM, 0.15)
        tallest = max(line.height(each.rows) for each in section.panels)
        left = box.x - line.pitch * (len(panel.rows[0]) - 0.1) / 2
        line.draw(drawing, panel.rows, left, box.top - pad)
        top = box.top - pad * 1.6 - tallest
        text = self._prose(
            drawing, panel.text, box.left + pad, top, box.width - pad * 1.6, palette.INK
        )
        return tallest + text + pad * 2.1

    def _panels_height(self, section: Panels, pitch: float) -> float:
        box = Box(0, 0, pitch - self.gutter, 0)
        return max(self._panel(Drawing(), section, panel, box) for panel in section.panels)

    def _panels(self, drawing: Drawing, section: Panels, first: Box) -> None:
        for index, panel in enumerate(section.panels):
            with drawing.moved(index * (first.width + self.gutter), 0):
                self._panel(drawing, section, panel, first)


def _pages(pieces: Sequence[Piece], height: float) -> list[list[Piece]]:
    pages: list[list[Piece]] = [[]]
    for piece in pieces:
        if pages[-1] and depth([*pages[-1], piece]) > height:
            pages.append([])
        pages[-1].append(piece)
    return pages


def learn_sheet_pdf(
    sheet: LearnSheet, paper: tuple[float, float], margins: Margins, inks: Inks, language: str
) -> bytes:
    """One page in the largest type that fits, or two if the margins leave too little room."""
    edges = margins.for_content
    side = max(edges.left + 0.5, edges.right + 0.5, _SIDE_MARGIN)
    body = Box(side, max(edges.bottom, _SIDE_MARGIN) + 0.3, paper[0] - side, paper[1])
    body = body._replace(top=paper[1] - max(edges.top, _SIDE_MARGIN) - 0.3)
    largest = round(body.width / _MM_A_POINT * 2) / 2
    for size in sizes(max(largest, SMALLEST_PT), SMALLEST_PT):
        pages = _pages(_Setter(body.width, size, inks).pieces(sheet), body.height)
        if len(pages) == 1:
            break
    title = f"{sheet.opening.title}: {sheet.opening.subtitle}"
    document = Document(title, language, duplex="long" if pages[1:] else None)
    for pieces in pages:
        drawing, top = Drawing(), body.top
        spare = min((body.height - depth(pieces)) / max(len(pieces) - 1, 1), _MOST_SPACE)
        for piece in pieces:
            with drawing.moved(body.left, top - piece.space):
                drawing.add(piece.drawing)
            top -= piece.space + piece.height + spare
        document.add_page(*paper, drawing)
    return document.finish()
