"""The battle report's one page: a chart with a row for each comrade, and a list of deeds."""

from collections.abc import Sequence
from typing import NamedTuple

from printables.drawing import fonts, palette
from printables.drawing.shapes import Box, Drawing, rectangle, rounded, segment
from printables.drawing.tiles import Inks, shortened
from printables.drawing.typeset import set_text, size_to_fit
from printables.pages.rulebook_column import Column
from printables.pages.rulebook_pages import Format, Page, draw_banner, flow

_NAMES = 41.0
_FIGURE = 13.0
_BANNER = 30.0
_SUM = 4.6
_TALLEST = 160.0


class Row(NamedTuple):
    name: str
    note: str
    colour: str
    icon: str
    bars: Sequence[int]
    figures: Sequence[int]
    skull: int | None
    """The column that has one."""


class Chart(NamedTuple):
    title: str
    note: str
    columns: Sequence[str]
    figure_names: Sequence[str]
    rows: Sequence[Row]
    sums: Sequence[tuple[str, Sequence[int]]]
    """Low rows with a name and only the last figures. The final one is the total."""
    footnote: str


class Item(NamedTuple):
    """A line of the list. A grave one is set in bold."""

    label: str
    text: str
    grave: bool


def _name(drawing: Drawing, row: Row, box: Box) -> None:
    emblem = Box(box.left, box.y - 4, box.left + 8, box.y + 4)
    drawing.fill(rounded(emblem, 1.2), row.colour)
    drawing.emblem(row.icon, rounded(emblem, 1.2), emblem, 6, palette.PAPER)
    x, room = emblem.right + 2, _NAMES - 12
    name = shortened(row.name, fonts.HEAVY, 6.5, room)
    size = size_to_fit(name, fonts.HEAVY, room, 11)
    drawing.text(x, box.y + 0.3, name, fonts.HEAVY, size, palette.INK)
    size = size_to_fit(row.note, fonts.REGULAR, room, 7.5)
    drawing.text(x, box.y - 3.1, row.note, fonts.REGULAR, size, palette.GREY)


def _bars(drawing: Drawing, row: Row, box: Box, most: int) -> None:
    pitch = box.width / len(row.bars)
    for index, hp in enumerate(row.bars):
        x, top = box.left + pitch * (index + 0.5), box.bottom + (box.height - 3.6) * hp / most
        if hp:
            half = pitch / 2 - 0.25
            drawing.fill(rectangle(Box(x - half, box.bottom, x + half, top)), row.colour)
            size = size_to_fit(str(most), fonts.BOLD, pitch - 0.5, 7)
            drawing.text(x, top + 0.6, str(hp), fonts.BOLD, size, palette.INK, 0.5)
        elif index == row.skull:
            drawing.icon("skull", x, box.bottom + 2.4, min(pitch, 4.2), palette.RED)


def _chart(drawing: Drawing, chart: Chart, body: Box, top: float) -> float:
    """Draw downwards from `top`, and return where it ends."""
    plot = Box(body.left + _NAMES, 0, body.right - _FIGURE * len(chart.figure_names) - 2, 0)
    figures = [plot.right + 2 + _FIGURE * (i + 0.5) for i in range(len(chart.figure_names))]
    pitch = plot.width / len(chart.columns)
    size = size_to_fit(max(chart.columns, key=len), fonts.BOLD, pitch - 0.6, 7)
    for index, label in enumerate(chart.columns):
        x = plot.left + pitch * (index + 0.5)
        drawing.text(x, top - 6, label, fonts.BOLD, size, palette.GREY, 0.5)
    for x, name in zip(figures, chart.figure_names, strict=True):
        block = set_text([(name, True)], _FIGURE - 0.5, 7)
        block.draw(drawing, x, top - 6.7 + block.height, palette.GREY)
    note = set_text([(chart.note, False)], _NAMES - 3, 7, fonts.ITALIC)
    note.draw(drawing, body.left, top - 6.7 + note.height, palette.GREY, 0)
    top -= 7.5
    rows, room = len(chart.rows), _TALLEST - _SUM * len(chart.sums)
    height = min(17, max(105 / rows, 8), room / rows)
    most = max(max(row.bars) for row in chart.rows)
    for row in chart.rows:
        box = body._replace(top=top, bottom=top - height)
        drawing.stroke(segment(box.left, box.bottom, box.right, box.bottom), palette.GREY, 0.15)
        with drawing.moved(box.left, box.y, scale=min(height / 8.4, 1)):
            _name(drawing, row, Box(0, -4, _NAMES, 4))
        _bars(drawing, row, plot._replace(top=box.top, bottom=box.bottom), most)
        for x, figure in zip(figures, row.figures, strict=True):
            drawing.label(x, box.y, str(figure), fonts.HEAVY, 11, palette.INK)
        top = box.bottom
    for index, (name, numbers) in enumerate(chart.sums, 1):
        font = fonts.REGULAR
        if index == len(chart.sums):
            font = fonts.HEAVY
            drawing.stroke(segment(body.left, top, body.right, top), palette.INK, 0.35)
        top -= _SUM
        drawing.text(plot.right, top + 1.2, name, font, 9, palette.INK, 1)
        for x, figure in zip(figures[-len(numbers) :], numbers, strict=True):
            drawing.text(x, top + 1.2, str(figure), fonts.HEAVY, 9, palette.INK, 0.5)
    if chart.footnote:
        footnote = set_text([(chart.footnote, False)], body.width, 8.5, fonts.ITALIC)
        footnote.draw(drawing, body.left, top - 1, palette.INK, 0)
        top -= footnote.height
    return top


def _heading(drawing: Drawing, title: str, icon: str, body: Box, top: float) -> float:
    column = Column(body.width, 9.5, Inks())
    column.heading(title, icon)
    with drawing.moved(body.left, top):
        drawing.add(column.pieces[0].drawing)
    return top - column.pieces[0].height


def report_page(
    form: Format, banner: tuple[str, str], chart: Chart, list_title: str, items: Sequence[Item]
) -> Page | None:
    """The page, or None if the items are too many for it. `banner` is a title and a note."""
    drawing, body = Drawing(), form.body
    draw_banner(drawing, body._replace(bottom=body.top - _BANNER), *banner, Inks())
    top = _heading(drawing, chart.title, "heart", body, body.top - _BANNER - 4)
    top = _chart(drawing, chart, body, top - 2)
    top = _heading(drawing, list_title, "hand-pointing-right", body, top - 6)
    column = Column(form.column_width, 10.2, Inks())
    for item in items:
        column.entry(item.label, [(item.text, item.grave)], palette.RED)
    page, *overflow = flow(column.pieces, form, body.top - top + 3)
    page.drawing.marks[:0] = drawing.marks
    return None if overflow else page
