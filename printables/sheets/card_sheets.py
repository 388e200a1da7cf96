"""Sheets of cards, with crop marks, a fold line, the sheet's number and a ruler."""

from collections.abc import Mapping
from itertools import groupby

from printables.drawing import fonts
from printables.drawing.palette import BLACK, GREY
from printables.drawing.shapes import Box, Drawing, Stamp, rectangle, segment, text_width
from printables.drawing.typeset import size_to_fit
from printables.sheets.grid import BACK_BLEED, FOOTER, MARK_ROOM, Grid, Press, Slot, room_around

Placed = Mapping[int, Stamp]
"""Sides of cards, by the index of their place in the grid."""

_MARK_LENGTH = 5.0
_MARK_GAP = 0.2
_FOOTER_INK = 3.0  # The rest of the footer's strip is white.
_LINE = 0.15
_RULER = 100


def sheet(grid: Grid, caption: str, fronts: Placed, backs: Placed) -> Drawing:
    """One printed page: fronts, backs, or both for a sheet that is folded."""
    drawing, bleed = Drawing(), grid.stock.bleed
    front_cuts, back_cuts = lay_fronts(drawing, grid, fronts), lay_backs(drawing, grid, backs)
    room = _footer_beside(drawing, grid, caption, bool(fronts), bool(backs)).grown(-_LINE / 2)
    inked = [cut.grown(bleed) for cut in front_cuts]
    inked += [cut.grown(max(bleed, BACK_BLEED)) for cut in back_cuts]
    lefts, bottoms, rights, tops = zip(*inked, strict=True)
    covered = Box(min(lefts), min(bottoms), max(rights), max(tops))
    _crop_marks(drawing, front_cuts + back_cuts, covered, room)
    if grid.press.cut_lines and fronts:
        drawing.stroke(" ".join(map(rectangle, front_cuts)), GREY, 0.1)
    if fronts and backs:
        _fold_line(drawing, grid, room)
    return drawing


def lay_fronts(drawing: Drawing, grid: Grid, fronts: Placed) -> list[Box]:
    """Put the fronts in their places, and return their cuts."""
    for index, stamp in sorted(fronts.items()):
        _place(drawing, grid, grid.front(index), stamp)
    return [grid.cut_box(grid.front(index)) for index in fronts]


def lay_backs(drawing: Drawing, grid: Grid, backs: Placed) -> list[Box]:
    """Put the backs on their bleed, and return their cuts.

    Where places adjoin, the later back's ground covers the rim of the earlier one. Each back
    is clipped so that nothing else of it comes within `BACK_BLEED` of the next one's cut.
    """
    cuts = {index: grid.cut_box(grid.back(index)) for index in backs}
    for ground, places in groupby(backs, lambda index: backs[index].ground):
        alike = (cuts[index] for index in places)
        with drawing.clipped(rectangle(grid.press.printable)):
            drawing.fill(" ".join(rectangle(cut.grown(BACK_BLEED)) for cut in alike), ground)
    for index, stamp in sorted(backs.items()):
        with drawing.clipped(rectangle(cuts[index].grown(2 * grid.stock.bleed - BACK_BLEED))):
            _place(drawing, grid, grid.back(index), stamp)
    return list(cuts.values())


def _place(drawing: Drawing, grid: Grid, slot: Slot, stamp: Stamp) -> None:
    with drawing.moved(*_origin(grid, slot), slot.degrees):
        drawing.marks.append(stamp)


def sideways(upright: Drawing, press: Press) -> Drawing:
    """The same sheet as a landscape page, which most printer drivers turn straight back."""
    page = Drawing()
    with page.moved(0, press.paper[0], -90):
        page.add(upright)
    return page


def _footer_beside(drawing: Drawing, grid: Grid, caption: str, fronts: bool, backs: bool) -> Box:
    """Draw it as far from the paper's edge as the crop marks allow. Returns the room left.

    Cards are cut from the front, so a page of backs gives up its marks, and then its footer,
    to its bleed.
    """
    printable = grid.press.printable
    spare = room_around(grid.covered(backs), printable)
    needed = FOOTER + MARK_ROOM if fronts else _FOOTER_INK
    side = next((side for side, room in spare.items() if room >= needed), None)
    if side is None:
        return printable
    inward = max(0, spare[side] - FOOTER - _MARK_LENGTH - 0.5)
    left, bottom, right, top = printable
    x, y, degrees, way = {
        "left": (left + inward, top, -90, 1),
        "right": (right - inward, bottom, 90, -1),
        "bottom": (left, bottom + inward, 0, 1),
        "top": (right, top - inward, 180, -1),
    }[side]
    with drawing.moved(x, y, degrees):
        footer(drawing, printable.height if degrees % 180 else printable.width, caption)
    return printable._replace(**{side: getattr(printable, side) + way * (inward + FOOTER)})


def footer(drawing: Drawing, length: float, caption: str) -> None:
    """A caption and a ruler in a strip that starts at the origin."""
    inset = 12.0 if length > 240 else 2.0  # The ends of a long side are the top and the bottom.
    unit = f"{_RULER} mm"
    start = length - inset - text_width(unit, fonts.REGULAR, 7) - 1 - _RULER
    size = size_to_fit(caption, fonts.REGULAR, start - inset - 3, 7)
    drawing.text(inset, 0.9, caption, fonts.REGULAR, size, BLACK)
    drawing.text(length - inset, 0.9, unit, fonts.REGULAR, 7, BLACK, 1)
    ruler(drawing, start, 0.5, _RULER, 20)


def ruler(drawing: Drawing, x: float, y: float, length: float, parts: int) -> None:
    """A line from x, y to the right, with every other tick a long one."""
    drawing.stroke(segment(x, y, x + length, y), BLACK, _LINE)
    places = (x + length * part / parts for part in range(parts + 1))
    ticks = (segment(at, y, at, y + (1.1 if n % 2 else 2.2)) for n, at in enumerate(places))
    drawing.stroke(" ".join(ticks), BLACK, _LINE)


def _origin(grid: Grid, slot: Slot) -> tuple[float, float]:
    """Where a card's own lower left corner lies once it is turned."""
    cut = grid.cut_box(slot)
    return {
        0: (cut.left, cut.bottom),
        90: (cut.right, cut.bottom),
        180: (cut.right, cut.top),
        270: (cut.left, cut.top),
    }[slot.degrees]


def _crop_marks(drawing: Drawing, cuts: list[Box], block: Box, room: Box) -> None:
    """Both ends of every cut, outside the block of cards and inside the room."""
    marks = []
    xs = sorted({round(x, 3) for cut in cuts for x in (cut.left, cut.right)})
    ys = sorted({round(y, 3) for cut in cuts for y in (cut.bottom, cut.top)})
    for start, end in _reaches(block.bottom, room.bottom, block.top, room.top):
        marks += [segment(x, start, x, end) for x in xs if room.left <= x <= room.right]
    for start, end in _reaches(block.left, room.left, block.right, room.right):
        marks += [segment(start, y, end, y) for y in ys if room.bottom <= y <= room.top]
    if marks:
        drawing.stroke(" ".join(marks), BLACK, _LINE)


def _reaches(low: float, floor: float, high: float, ceiling: float) -> list[tuple[float, float]]:
    """Where marks start and end on the two sides of a block."""
    reaches = []
    for edge, space, way in ((low, low - floor, -1), (high, ceiling - high, 1)):
        if space >= 1:
            end = min(space, _MARK_GAP + _MARK_LENGTH)
            reaches.append((edge + way * _MARK_GAP, edge + way * end))
    return reaches


def _fold_line(drawing: Drawing, grid: Grid, room: Box) -> None:
    x, y = grid.block.x, grid.block.y
    if grid.mirror == "long":
        line = segment(x, room.bottom, x, room.top)
    else:
        line = segment(room.left, y, room.right, y)
    drawing.stroke(line, BLACK, 0.2, dash=2)
