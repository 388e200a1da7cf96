"""The parts of a face that are read at a glance: positions, uses left and the health scale."""

from functools import lru_cache

from printables.cards.model import Cell, Strip
from printables.drawing import fonts
from printables.drawing.palette import BLACK, GOLD, INK, PAPER, RED, WHITE, legible, lettering, mix
from printables.drawing.shapes import (
    Box,
    Drawing,
    circle,
    polygon,
    rectangle,
    rounded,
    segment,
    text_width,
)
from printables.drawing.typeset import size_to_fit

TOP_HEALTH = 12
MOST_USES = 8
USES_HEIGHT = 7.0
_GAP = 0.7
_MARKER = 2.0
_KOMMISSAR = 5.4
_CELL_HEIGHT = 8.4
_LABEL_PT = 7.0
_NOTE_LINE = 0.33  # Millimetres for each point of its size.


def strip_height(strip: Strip) -> float:
    """The room that a diagram needs."""
    marked = any(cell.target for cell in strip.cells)
    note = sum(map(bool, strip.note or ())) * strip.note_size * _NOTE_LINE
    return _CELL_HEIGHT + _GAP + _MARKER * marked + note


@lru_cache(maxsize=512)
def diagram(strip: Strip, width: float, colour: str, low_ink: bool) -> Drawing:
    """A row of positions, centred on x = 0 and hanging from y = 0. The result is shared."""
    drawing = Drawing()
    ink = BLACK if low_ink else INK
    if not strip.is_line:
        return _signs(strip, width, colour, low_ink)
    label, count, middle = strip.label.upper(), len(strip.cells), -_CELL_HEIGHT / 2
    lead = text_width(label, fonts.BOLD, _LABEL_PT) + 1
    pitch = min(7.8, (width - 0.4 - lead - _KOMMISSAR) / count)
    start = lead - (lead + pitch * count + _KOMMISSAR) / 2
    drawing.text(start - 1, middle - 0.85, label, fonts.BOLD, _LABEL_PT, ink, 1)
    for index, cell in enumerate(strip.cells):
        left = start + index * pitch
        box = Box(left, -_CELL_HEIGHT, left + pitch - _GAP, 0)
        _cell(drawing, cell, box, colour, low_ink)
        if cell.noted:
            _note(drawing, strip, box, ink, pinned=not cell.target)
    end = start + pitch * count
    drawing.icon("bullhorn", end + _KOMMISSAR / 2, middle, _KOMMISSAR, ink)
    return drawing


def _note(drawing: Drawing, strip: Strip, cell: Box, ink: str, pinned: bool) -> None:
    """A word under its cell, and a remark under that. A target's marker serves as its pin."""
    if pinned:
        drawing.fill(circle(cell.x, cell.bottom, 0.7), ink)
        drawing.stroke(segment(cell.x, cell.bottom, cell.x, cell.bottom - 1.6), ink, 0.4)
    baseline = cell.bottom - _MARKER + 0.4
    for line, font in zip(strip.note or (), (fonts.BOLD, fonts.REGULAR), strict=False):
        baseline -= strip.note_size * _NOTE_LINE
        drawing.text(cell.x, baseline, line, font, strip.note_size, ink, 0.5)


def _sign_width(cell: Cell) -> float:
    if cell.tone == "bare":
        return 4.4
    return 2 + 6 * len(cell.icons) + (2.3 + 2.2 * len(cell.text) if cell.text else 0)


def _signs(strip: Strip, width: float, colour: str, low_ink: bool) -> Drawing:
    """Wider than positions, so that a figure stands beside its icon."""
    drawing = Drawing()
    sizes = [_sign_width(cell) for cell in strip.cells]
    scale = min(1.0, (width - 0.4) / sum(sizes))
    left = -scale * sum(sizes) / 2
    for cell, size in zip(strip.cells, sizes, strict=True):
        _cell(drawing, cell, Box(left, -_CELL_HEIGHT, left + size * scale, 0), colour, low_ink)
        left += size * scale
    return drawing


def _cell(drawing: Drawing, cell: Cell, box: Box, colour: str, low_ink: bool) -> None:
    ink = BLACK if low_ink else INK
    outline = rounded(box, 0.8)
    figures = ink
    if cell.tone == "empty":
        drawing.stroke(outline, ink, 0.2, dash=0.6)
        figures = ink if low_ink else legible(colour, PAPER)
    elif cell.tone == "bare":
        pass
    elif low_ink:
        drawing.stroke(outline, ink, {"strong": 0.6, "light": 0.35}.get(cell.tone, 0.15))
    else:
        fills = {"strong": colour, "light": mix(colour, WHITE, 0.65)}
        fill = fills.get(cell.tone, mix(PAPER, WHITE, 0.6))
        drawing.fill(outline, fill)
        drawing.stroke(outline, ink, 0.25)
        figures = lettering(fill, WHITE)
    if cell.two_ways:
        _two_ways(drawing, cell.two_ways, box, figures)
    else:
        _contents(drawing, cell, box, figures)
    if cell.target:
        tip, base = box.bottom - 0.3, box.bottom - _MARKER
        drawing.fill(polygon([(box.x, tip), (box.x - 1.7, base), (box.x + 1.7, base)]), ink)


def _contents(drawing: Drawing, cell: Cell, box: Box, colour: str) -> None:
    upper = lower = box
    if cell.text and cell.icons and box.width > box.height:
        split = box.left + min(7, box.width * 0.56)
        lower, upper = (
            box._replace(right=split),
            box._replace(left=split - 0.8, right=box.right - 0.4),
        )
    elif cell.text and cell.icons:
        split = box.bottom + box.height * 0.44
        upper, lower = box._replace(bottom=split), box._replace(top=split, bottom=box.bottom + 0.3)
    size = size_to_fit(cell.text, fonts.HEAVY, box.width - 1, min(15, upper.height * 2.6))
    drawing.label(upper.x, upper.y, cell.text, fonts.HEAVY, size, colour)
    for index, icon in enumerate(cell.icons):
        pitch = (lower.width - 0.8) / len(cell.icons)
        x = lower.x + (index - (len(cell.icons) - 1) / 2) * pitch
        drawing.icon(icon, x, lower.y, min(pitch, lower.height * 1.1), colour)


def _two_ways(drawing: Drawing, figures: tuple[str, str], box: Box, colour: str) -> None:
    """One lane for each way, with its figure behind its arrow."""
    for figure, icon, way in zip(
        figures, ("arrow-left-bold", "arrow-right-bold"), (-1, 1), strict=True
    ):
        y, aside = box.y - way * box.height * 0.23, way * box.width * 0.21 if figure else 0
        drawing.icon(icon, box.x + aside, y, box.width * (0.52 if figure else 0.62), colour)
        size = size_to_fit(figure, fonts.HEAVY, box.width * 0.45, 11)
        drawing.label(box.x - aside, y, figure, fonts.HEAVY, size, colour)


@lru_cache(maxsize=32)
def uses_track(uses: int, colour: str, low_ink: bool) -> Drawing:
    """Circles that count down, for a token. Centred on x = 0, hanging from y = 0, and shared."""
    drawing = Drawing()
    pitch, figures = min(7.6, 54 / uses), BLACK if low_ink else lettering(colour, WHITE)
    for index in range(uses):
        x, y = (index - (uses - 1) / 2) * pitch, -USES_HEIGHT / 2
        ring = circle(x, y, 3)
        if low_ink:
            drawing.stroke(ring, BLACK, 0.3)
        else:
            drawing.fill(ring, colour)
        drawing.label(x, y, str(uses - index), fonts.HEAVY, 11, figures)
    return drawing


def health_scale(drawing: Drawing, box: Box, low_ink: bool) -> None:
    """1 at the top to 12 at the bottom, so that a card laid over it uncovers the HP that remain."""
    step = box.height / TOP_HEALTH
    for index in range(TOP_HEALTH):
        row = Box(box.left, box.top - step * (index + 1), box.right, box.top - step * index)
        figures = BLACK
        if low_ink:
            drawing.stroke(segment(row.left, row.bottom, row.right, row.bottom), BLACK, 0.15)
        else:
            fill = RED if index < 3 else mix(GOLD, PAPER, 0.45 * (index % 2))
            drawing.fill(rectangle(row._replace(top=row.top - 0.45)), fill)
            figures = lettering(fill, WHITE)
        size = min(14, step * 2.3)
        drawing.label(row.x, row.y - 0.2, str(index + 1), fonts.HEAVY, size, figures)
