"""The papers that can be printed on. Every command loads this, so it imports no ReportLab."""

from typing import NamedTuple


class Paper(NamedTuple):
    label: str
    size: tuple[float, float]
    """Upright width and height, in millimetres."""
    regions: tuple[str, ...] = ()
    """Where this, and not the default, is the usual paper."""


class Edges(NamedTuple):
    """Millimetres at each edge of an upright page."""

    top: float
    bottom: float
    left: float
    right: float


class Margins(NamedTuple):
    """The millimetres that a printer cannot reach, or None at an edge that nobody has measured."""

    top: float | None = None
    bottom: float | None = None
    left: float | None = None
    right: float | None = None

    @classmethod
    def all_round(cls, margin: float) -> "Margins":
        return cls(margin, margin, margin, margin)

    @property
    def for_content(self) -> Edges:
        """What cards and text keep clear of. Many inkjets lose 13 mm at the ends of a sheet."""
        return self._or(Edges(13.0, 13.0, 5.0, 5.0))

    @property
    def for_ink(self) -> Edges:
        """What crop marks and bleed keep clear of, since they are cut away."""
        return self._or(Edges(5.0, 5.0, 5.0, 5.0))

    def _or(self, usual: Edges) -> Edges:
        pairs = zip(self, usual, strict=True)
        return Edges(*(assumed if measured is None else measured for measured, assumed in pairs))


USUAL_MARGINS = Margins()
MOST_MARGIN = 25

PAPERS = {
    "a4": Paper("A4", (210.0, 297.0)),
    "letter": Paper("Letter", (215.9, 279.4), regions=("US", "CA", "MX", "PH")),
    "a3": Paper("A3", (297.0, 420.0)),
    "legal": Paper("Legal", (215.9, 355.6)),
    "tabloid": Paper("Tabloid", (279.4, 431.8)),
}
"""By the lower-case name that `--paper` takes."""

DEFAULT_PAPER = "a4"


def usual_paper(locale: str | None) -> str:
    """The name of the paper to expect of a browser with this locale, such as `en-US`."""
    language, _, region = (locale or "").upper().rpartition("-")
    local = (name for name, paper in PAPERS.items() if language and region in paper.regions)
    return next(local, DEFAULT_PAPER)
