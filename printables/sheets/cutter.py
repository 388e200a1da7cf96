"""Sheets for a Silhouette cutting machine, and the outlines that it cuts.

The measures are those that Silhouette Card Maker publishes for other generators, so that its
templates fit too: https://github.com/Alan-Cha/silhouette-card-maker/blob/main/SPECIFICATION.md
"""

import math
from dataclasses import dataclass

from printables.cards.model import Stock
from printables.drawing.palette import BLACK
from printables.drawing.shapes import Box, Drawing, rectangle
from printables.sheets.card_sheets import Placed, footer, lay_backs, lay_fronts, sideways
from printables.sheets.grid import FOOTER, Grid, Press, Slot

GAP = 1.25
"""From one card to the next. Half of it is each card's bleed."""
RADIUS = 3.0
INSET = 10.0
"""From the paper's edge to the middle of a registration mark's line."""
THICKNESS = 1.0

_SQUARE = 5.0
_LONGEST_ARM = 20.0
_LEAST_ARM_ROOM = 6.5  # The shortest arm that the machine reads, and white paper after it.


@dataclass(frozen=True)
class CutterGrid(Grid):
    """Its cards stand upright on the page, which is landscape if they are `turned`."""

    @property
    def page(self) -> tuple[float, float]:
        width, height = self.press.paper
        return (height, width) if self.turned else (width, height)

    @property
    def _borders(self) -> tuple[float, float]:
        """From the paper's edges to the nearest cuts."""
        return self.block.left + GAP / 2, self.block.bottom + GAP / 2

    @property
    def _arm_room(self) -> float:
        return max(self._borders) - INSET - GAP

    @property
    def arm(self) -> float:
        """The length of the two L-shaped marks, to enter in the machine's software."""
        return min(_LONGEST_ARM, self._arm_room)

    @property
    def fits(self) -> bool:
        return min(self._borders) >= INSET and self._arm_room >= _LEAST_ARM_ROOM

    def front(self, index: int) -> Slot:
        if self.turned:  # Keep the reading order of the landscape page.
            column, from_foot = divmod(index, self.rows)
            index = (self.rows - 1 - from_foot) * self.columns + column
        return super().front(index)

    @property
    def outlines(self) -> list[Box]:
        """The cuts of a full sheet, on the page."""
        cuts = [self.cut_box(self.front(index)) for index in range(self.capacity)]
        if not self.turned:
            return cuts
        top = self.page[1]
        return [Box(cut.bottom, top - cut.right, cut.top, top - cut.left) for cut in cuts]


def cutter_grid(press: Press, stock: Stock) -> CutterGrid | None:
    """The most cards that stay clear of the marks, in landscape if that holds as many."""
    most = int(max(press.paper) // stock.width)
    grids = (
        CutterGrid(press, stock, columns, rows, turned, press.flip)
        for turned in (True, False)
        for columns in range(1, most + 1)
        for rows in range(1, most + 1)
    )
    return max((grid for grid in grids if grid.fits), key=lambda g: g.capacity, default=None)


def cutter_sheet(grid: CutterGrid, caption: str, fronts: Placed, backs: Placed) -> Drawing:
    """One printed page. Only the fronts have marks, as that is the side that faces the blade."""
    drawing, clear = Drawing(), INSET + _LONGEST_ARM + 5
    height = grid.press.paper[1]
    with drawing.moved(grid.covered(bool(backs)).right + FOOTER + 0.7, clear, 90):
        footer(drawing, height - 2 * clear, caption)
    lay_fronts(drawing, grid, fronts)
    lay_backs(drawing, grid, backs)
    if grid.turned:
        drawing = sideways(drawing, grid.press)
    if fronts:
        _registration_marks(drawing, grid)
    return drawing


def _registration_marks(drawing: Drawing, grid: CutterGrid) -> None:
    left, bottom, right, top = Box(0, 0, *grid.page).grown(-INSET)
    square = rectangle(Box(left, top - _SQUARE, left + _SQUARE, top))
    drawing.fill(square, BLACK)
    drawing.stroke(square, BLACK, THICKNESS)
    for x, y, arm in ((left, bottom, grid.arm), (right, top, -grid.arm)):
        corner = f"{x + arm:.3f} {y:.3f} m {x:.3f} {y:.3f} l {x:.3f} {y + arm:.3f} l"
        drawing.stroke(corner, BLACK, THICKNESS)


def cut_svg(grid: CutterGrid) -> bytes:
    """The outlines on a page of the sheet's size."""
    width, height = grid.page
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm" '
        f'viewBox="0 0 {width:g} {height:g}">',
        *(
            f'<rect x="{cut.left:.3f}" y="{height - cut.top:.3f}" width="{cut.width:.3f}" '
            f'height="{cut.height:.3f}" rx="{RADIUS:g}" ry="{RADIUS:g}" '
            'fill="none" stroke="red" stroke-width="0.1"/>'
            for cut in grid.outlines
        ),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def cut_dxf(grid: CutterGrid) -> bytes:
    """The same in millimetres, as closed polylines of DXF's Release 12, which any program reads."""
    width, height = grid.page
    quarter = f"{math.tan(math.pi / 8):.9f}"  # The bulge that makes a quarter circle.
    tags = ["0 SECTION 2 HEADER 9 $ACADVER 1 AC1009 9 $INSUNITS 70 4 9 $MEASUREMENT 70 1"]
    tags += [f"9 $LIMMIN 10 0 20 0 9 $LIMMAX 10 {width:g} 20 {height:g}"]
    tags += ["0 ENDSEC 0 SECTION 2 ENTITIES"]
    for left, bottom, right, top in grid.outlines:
        tags += ["0 POLYLINE 8 0 66 1 10 0 20 0 30 0 70 1"]
        for start, end in (
            ((left + RADIUS, bottom), (right - RADIUS, bottom)),
            ((right, bottom + RADIUS), (right, top - RADIUS)),
            ((right - RADIUS, top), (left + RADIUS, top)),
            ((left, top - RADIUS), (left, bottom + RADIUS)),
        ):
            for (x, y), bulge in ((start, "0"), (end, quarter)):
                tags += [f"0 VERTEX 8 0 10 {x:.3f} 20 {y:.3f} 30 0 42 {bulge}"]
        tags += ["0 SEQEND 8 0"]
    tags += ["0 ENDSEC 0 EOF "]
    return " ".join(tags).replace(" ", "\r\n").encode()
