"""Where cards lie on a sheet, in millimetres from its lower left corner.

Sheets are planned upright, and a grid that fits better sideways is turned on the page. Printer
drivers disagree on how to turn a landscape page, which would spoil backs and their offset.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from printables.cards.model import Stock
from printables.drawing.papers import DEFAULT_PAPER, PAPERS, USUAL_MARGINS, Edges, Margins
from printables.drawing.shapes import Box

Layout = Literal["duplex", "fronts", "fold"]
Edge = Literal["long", "short"]

FOOTER = 3.6
"""The depth of the strip with the sheet's number and ruler."""

DRIFT = 2.0
"""How far a back may miss its front without marking the card. It always has this much bleed."""

BACK_BLEED = DRIFT + 0.5
"""How far a back's colour reaches past its cut, where the margins allow it."""

MARK_ROOM = 1.25
"""The least room for a crop mark."""

_GUTTER = 3.0  # From the fold to the art on either side.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Press:
    """The paper and what the printer does with it."""

    paper: tuple[float, float] = PAPERS[DEFAULT_PAPER].size
    layout: Layout = "duplex"
    flip: Edge = "long"
    margins: Margins = USUAL_MARGINS
    offset: tuple[float, float] = (0.0, 0.0)
    """How far backs move right and up, as seen on the page of backs."""
    cut_lines: bool = False
    """Outline each front, for scissors, which cannot aim from one crop mark to another."""

    @property
    def printable(self) -> Box:
        """Where any ink may go."""
        return self.inside(self.margins.for_ink)

    def inside(self, margins: Edges) -> Box:
        top, bottom, left, right = margins
        return Box(left, bottom, self.paper[0] - right, self.paper[1] - top)

    @property
    def sideways_corner(self) -> tuple[float, float]:
        """The lower left of what prints of a landscape page, whichever way a driver turns it."""
        top, bottom, left, right = self.margins.for_content
        return max(top, bottom), max(left, right)

    @property
    def sideways_room(self) -> Box:
        """What a landscape page leaves for a drawing, above its footer."""
        x, y = self.sideways_corner
        room = Box(x, y, self.paper[1] - x, self.paper[0] - y).grown(-0.2)
        return room._replace(bottom=room.bottom + FOOTER + 0.5)

    @property
    def shift(self) -> tuple[float, float]:
        """The offset, where it applies."""
        return self.offset if self.layout == "duplex" else (0.0, 0.0)


def room_around(inner: Box, outer: Box) -> dict[str, float]:
    """The room at each side, which is negative where the inner box sticks out.

    Left and right come first, because many printers lose far more at the top and bottom.
    """
    return {
        "left": inner.left - outer.left + _ROUNDING,
        "right": outer.right - inner.right + _ROUNDING,
        "bottom": inner.bottom - outer.bottom + _ROUNDING,
        "top": outer.top - inner.top + _ROUNDING,
    }


class Slot(NamedTuple):
    """A card's centre, and how far it is turned anticlockwise."""

    x: float
    y: float
    degrees: int


@dataclass(frozen=True)
class Grid:
    """The places of the fronts on a sheet. Each back is its front's mirror image."""

    press: Press
    stock: Stock
    columns: int
    rows: int
    turned: bool
    mirror: Edge
    """The edge that the flip or the fold is parallel to."""

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def page(self) -> tuple[float, float]:
        return self.press.paper

    @property
    def cut(self) -> tuple[float, float]:
        """The size of a card as it lies on the page."""
        width, height = self.stock.width, self.stock.height
        return (height, width) if self.turned else (width, height)

    @property
    def block(self) -> Box:
        """Everything that a full sheet's cards cover, with bleed, centred on the page."""
        width = self.columns * (self.cut[0] + 2 * self.stock.bleed)
        height = self.rows * (self.cut[1] + 2 * self.stock.bleed)
        if self.press.layout == "fold" and self.mirror == "long":
            width = 2 * (width + _GUTTER)
        elif self.press.layout == "fold":
            height = 2 * (height + _GUTTER)
        x, y = self.press.paper[0] / 2, self.press.paper[1] / 2
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def covered(self, backs: bool, bleed: float = BACK_BLEED) -> Box:
        """The block as it prints on a page with or without backs: with their bleed and offset."""
        if not backs:
            return self.block
        left, bottom, right, top = self.block.grown(max(0, bleed - self.stock.bleed))
        x, y = self.press.shift
        return Box(left + x, bottom + y, right + x, top + y)

    @property
    def fits(self) -> bool:
        """Whether the margins leave room for the cards, their bleed, crop marks and the footer."""
        press = self.press
        cuts = self.block.grown(-self.stock.bleed)
        cards = room_around(cuts, press.inside(press.margins.for_content)).values()
        backs = room_around(self.covered(press.layout != "fronts", DRIFT), press.printable).values()
        marks = room_around(self.covered(press.layout == "fold"), press.printable).values()
        return (
            min(*cards, *backs) >= 0
            and min(marks) >= MARK_ROOM
            and max(marks) >= MARK_ROOM + FOOTER
        )

    def front(self, index: int) -> Slot:
        row, column = divmod(index, self.columns)
        block, bleed = self.block, self.stock.bleed
        x = block.left + (column + 0.5) * (self.cut[0] + 2 * bleed)
        y = block.top - (row + 0.5) * (self.cut[1] + 2 * bleed)
        return Slot(x, y, 90 if self.turned else 0)

    def back(self, index: int) -> Slot:
        """The place that ends up behind the front, the same way up."""
        x, y, degrees = self.front(index)
        (width, height), (right, up) = self.press.paper, self.press.shift
        if self.mirror == "long":
            return Slot(width - x + right, y + up, -degrees % 360)
        return Slot(x + right, height - y + up, 180 - degrees)

    def cut_box(self, slot: Slot) -> Box:
        across, up = self.cut[0] / 2, self.cut[1] / 2
        return Box(slot.x - across, slot.y - up, slot.x + across, slot.y + up)

    def adjoin(self, first: int, second: int) -> bool:
        """Whether two places are too close for each back to have its own bleed."""
        a, b = self.front(first), self.front(second)
        across, up = (side + 2 * BACK_BLEED - _ROUNDING for side in self.cut)
        return abs(a.x - b.x) < across and abs(a.y - b.y) < up


def best_grid(press: Press, stock: Stock) -> Grid | None:
    """The grid with the most cards at true size, upright if possible. None if no card fits."""
    mirrors: list[Edge] = ["long", "short"] if press.layout == "fold" else [press.flip]
    most = int(max(press.paper) // min(stock.width, stock.height))
    grids = (
        Grid(press, stock, columns, rows, turned, mirror)
        for mirror in mirrors
        for turned in (False, True)
        for columns in range(1, most + 1)
        for rows in range(1, most + 1)
    )
    return max((grid for grid in grids if grid.fits), key=lambda g: g.capacity, default=None)
