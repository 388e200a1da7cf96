"""What to print and how. Both the command line and the page build one `PrintOptions`."""

import re
from dataclasses import dataclass
from typing import Literal

from companion.deck.model import Kind
from companion.errors import InputError
from companion.locale import N_
from companion.printing.sizes import SIZES
from printables.drawing.papers import DEFAULT_PAPER, MOST_MARGIN, USUAL_MARGINS, Margins

PARTS = (
    "cards",
    "learn",
    "rules",
    "booklet",
    "leaflet",
    "box",
    "mat",
    "reference",
    "tokens",
    "blanks",
    "calibration",
)
USUAL_PARTS = ("cards", "learn", "rules")
CUTTERS = ("silhouette",)

MOST_CARDS = 20_000
MOST_OFFSET = 10.0
_WHOLE_ADDRESS = re.compile(r"(https?|file)://.|/|[a-z]:[/\\]", re.IGNORECASE)
_MOST_MEGAPIXELS = 50
_NARROWEST, _WIDEST = 40, 200
_SQUATTEST, _TALLEST = 1.3, 1.8


class PrintError(InputError):
    """A choice that cannot be printed."""


@dataclass(frozen=True)
class PrintOptions:
    """Lengths are in millimetres."""

    format: Literal["pdf", "png", "tts"] = "pdf"
    parts: tuple[str, ...] = USUAL_PARTS
    paper: str = DEFAULT_PAPER
    """A name in `PAPERS`."""
    layout: Literal["duplex", "fronts", "fold"] = "duplex"
    flip: Literal["long", "short"] = "long"
    size: tuple[float, float] = SIZES["poker"]
    bleed: float = 0.0
    margins: Margins = USUAL_MARGINS
    offset: tuple[float, float] = (0.0, 0.0)
    low_ink: bool = False
    cut_lines: bool = False
    cutter: str | None = None
    """The cutting machine whose layout the sheets follow."""
    own_cards: bool = False
    """Leave out the cards that the deck takes from the built-in one."""
    rest: bool = False
    """Print the cards of Standard Issue that Starter lacks."""
    tablet: bool = False
    """Leave out the cards that a tablet replaces when it keeps the line."""
    only: tuple[str, ...] = ()
    """Codes or titles, each for all its copies or, as in `A07:1`, for that many."""
    kinds: tuple[Kind, ...] = ()
    blanks: int = 1
    """Of each kind."""
    thickness: float = 0.3
    box_cards: int | None = None
    dpi: int = 300
    template: str | None = None
    """A name in `TEMPLATES`, whose pixels the pictures have exactly."""
    tts_url: str = ""
    """The folder in which Tabletop Simulator will find the pictures."""

    def __post_init__(self) -> None:
        _check_size(*self.size)
        check_printer(self.margins, self.offset)
        self._check_cutter()
        _within(N_("The bleed is {value} mm, but must be from {low} to {high}."), self.bleed, 0, 10)
        _within(
            N_("The paper's thickness is {value} mm, but must be from {low} to {high}."),
            self.thickness,
            0.05,
            2,
        )
        _within(
            N_("The resolution is {value} dpi, but must be from {low} to {high}."),
            self.dpi,
            300,
            1200,
        )
        _within(
            N_("You asked for {value} blanks of each kind, but it must be from {low} to {high}."),
            self.blanks,
            1,
            100,
        )
        width, height = ((side + 2 * self.bleed) / 25.4 * self.dpi for side in self.size)
        if self.format == "png" and width * height > _MOST_MEGAPIXELS * 1e6:
            raise PrintError(
                "At {dpi} dpi each picture would be over {most} megapixels. Choose a lower dpi.",
                dpi=self.dpi,
                most=_MOST_MEGAPIXELS,
            )
        if self.format == "tts" and self.tts_url and not _WHOLE_ADDRESS.match(self.tts_url):
            raise PrintError(
                "“{address}” is not a whole address. Begin it with https://, or give a folder's "
                "full path.",
                address=self.tts_url,
            )
        if self.box_cards is not None:
            _within(
                N_("The box is for {value} cards, but it must be from {low} to {high}."),
                self.box_cards,
                1,
                MOST_CARDS,
            )
        for part in self.parts:
            if part not in PARTS:
                raise PrintError(
                    "There is no part called “{part}”. Choose from: {parts}.",
                    part=part,
                    parts=", ".join(PARTS),
                )
        if not self.parts:
            raise PrintError("Choose at least one thing to print.")

    def _check_cutter(self) -> None:
        if self.cutter and self.format != "pdf":
            raise PrintError("A cutting machine needs sheets, so the format must be pdf.")
        if self.cutter and self.layout == "fold":
            raise PrintError(
                "A cutting machine cannot find its marks on a folded sheet. Print duplex, or "
                "fronts only."
            )


def check_printer(margins: Margins, offset: tuple[float, float]) -> None:
    """Refuse a margin or an offset that no printer has."""
    template = N_("The margin is {value} mm, but must be from {low} to {high}.")
    for margin in margins.for_ink:
        _within(template, margin, 0, MOST_MARGIN)
    template = N_("The offset is {value} mm, but must be from {low} to {high}.")
    for shift in offset:
        _within(template, shift, -MOST_OFFSET, MOST_OFFSET)


def _within(template: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        shown = value if isinstance(value, int) else f"{value:g}"
        raise PrintError(template, value=shown, low=f"{low:g}", high=f"{high:g}")


def _check_size(width: float, height: float) -> None:
    if not (_NARROWEST <= width <= _WIDEST and _SQUATTEST <= height / width <= _TALLEST):
        raise PrintError(
            "A card of {width} × {height} mm is impossible. It must be {low} to {high} mm wide, "
            "and 1.3 to 1.8 times as tall. For inches, write 2.5x3.5in.",
            width=f"{width:g}",
            height=f"{height:g}",
            low=_NARROWEST,
            high=_WIDEST,
        )


def split_list(text: str) -> tuple[str, ...]:
    """The items of a list as people type it, with commas or semicolons."""
    return tuple(item.strip() for item in re.split(r"[,;\n]", text) if item.strip())
