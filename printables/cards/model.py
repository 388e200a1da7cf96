"""What a card shows, as plain values, and the stock that it is drawn for."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Literal, NamedTuple

from printables.drawing import palette
from printables.drawing.fonts import OURS, Typeface
from printables.drawing.portrait_line import Row
from printables.drawing.scenes.staging import Scene
from printables.drawing.shapes import Box, Drawing, Stamp, rectangle
from printables.drawing.typeset import Span

DESIGN_WIDTH = 63.0
"""Cards are laid out at poker width, and drawn larger or smaller from there."""

SAFE_MM = 3.0
SMALLEST_RULES_PT = 8.0


class Look(Enum):
    """A family of cards, told from the others by its emblem's shape and its pattern."""

    LINE = auto()
    ABILITY = auto()
    HEALTH = auto()
    INITIATIVE = auto()
    TARGET = auto()
    ASSAULT = auto()
    MANOEUVRE = auto()
    EQUIPMENT = auto()
    EVENT = auto()


class Cell(NamedTuple):
    """One position of a diagram."""

    tone: Literal["empty", "plain", "light", "strong", "bare"] = "plain"
    text: str = ""
    icons: tuple[str, ...] = ()
    target: bool = False
    two_ways: tuple[str, str] | None = None
    """Figures for an arrow to the front and one to the rear, in place of text and icons."""
    noted: bool = False
    """A line leads from here to the strip's note."""


class Strip(NamedTuple):
    """A row of positions, front first, with a word before it and the Kommissar after it."""

    label: str
    cells: tuple[Cell, ...]
    is_line: bool = True
    """Otherwise the cells are signs, with no Kommissar."""
    note: tuple[str, str] | None = None
    """A word for the noted cell, and a remark on it."""
    note_size: float = SMALLEST_RULES_PT


class Face(NamedTuple):
    """The front of a card. A blank one has ruled lines to write on."""

    look: Look
    colour: str
    title: str = ""
    label: str = ""
    code: str = ""
    badge: str = ""
    icon: str = ""
    image: bytes | None = None
    strip: Strip | None = None
    text: tuple[Span, ...] = ()
    uses: int = 0
    flavour: tuple[Span, ...] = ()
    blank: bool = False
    whole_image: bool = False
    bleed: float | None = None
    """Millimetres of a whole image that lie outside the cut. None: tell from its shape."""
    type: Typeface = OURS
    symbol: str = ""
    credit: str = ""
    hide_code: bool = False
    scene: Scene | None = None
    """It takes the place of the icon, and gives way to an image."""
    sign: str = ""
    """An icon in the corner, over the badge."""


class Back(NamedTuple):
    """The side that a pile shares, or one card's own."""

    look: Look
    colour: str
    icon: str
    title: str
    caption: str
    type: Typeface = OURS
    image: bytes | None = None
    """A picture of the whole back, in place of all the above."""


class AidRule(NamedTuple):
    """Text in which `**` marks bold, beside an icon or a diagram."""

    text: str
    icon: str = ""
    rows: tuple[Row, ...] = ()


class Aid(NamedTuple):
    """One side of a player aid. Rules that have icons are drawn as steps that repeat."""

    title: str
    rules: tuple[AidRule, ...]
    note: str


class Token(NamedTuple):
    label: str
    icon: str
    colour: str
    figure: str = ""


class Tokens(NamedTuple):
    """A card with a row of each token, to cut up."""

    title: str
    rows: tuple[Token, ...]


Side = Face | Back | Aid | Tokens


class Problem(NamedTuple):
    """Why a side cannot be printed as it is."""

    part: Literal["title", "label", "code", "badge", "text", "flavour", "icon", "image", "back"]
    cause: Literal["too long", "no glyph", "unknown"]
    detail: str = ""


@dataclass(frozen=True)
class Stock:
    """A card's size and bleed in millimetres, and whether to spare ink."""

    width: float = 63
    height: float = 88
    bleed: float = 0
    low_ink: bool = False

    @cached_property
    def scale(self) -> float:
        return self.width / DESIGN_WIDTH

    @cached_property
    def card(self) -> Box:
        """The cut card, in the units of the layout."""
        return Box(0, 0, DESIGN_WIDTH, self.height / self.scale)

    @cached_property
    def safe(self) -> Box:
        """What no scissors should reach, in the units of the layout."""
        return self.card.grown(-SAFE_MM / min(1.0, self.scale))

    @cached_property
    def smallest(self) -> float:
        """The least size for rules text, in the units of the layout."""
        return SMALLEST_RULES_PT / min(1.0, self.scale) + (0.02 if self.scale < 1 else 0)

    @property
    def ink(self) -> str:
        return palette.BLACK if self.low_ink else palette.INK

    def stamp(self, layout: Drawing, ground: str) -> Stamp:
        """A layout at true size on a ground that fills the bleed, with its origin at the cut."""
        box = Box(0, 0, self.width, self.height).grown(self.bleed)
        drawing = Drawing()
        ground = palette.WHITE if self.low_ink else ground
        drawing.fill(rectangle(box), ground)
        with drawing.moved(0, 0, scale=self.scale):
            drawing.add(layout)
        return Stamp(drawing, box, ground)


class Drawn(NamedTuple):
    """A side that is ready to place, unless it has problems."""

    stamp: Stamp
    problems: tuple[Problem, ...] = ()
    flavour_left_out: bool = False
    small_print: bool = False
    """Its rules are under 8 pt, which only a card smaller than poker size may come to."""
    font_left_out: bool = False
    """The words fit only in our own typeface."""
    under_scene: float = 1
    """The share of the card's height that lies under its scene, or 1 if it has none."""
