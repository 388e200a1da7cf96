"""House rulings, drawn like the rules that a ruling cites."""

from collections.abc import Iterable

from htpy import Renderable, b, fragment, p, span

from companion.explain.manual.house import HouseRuling, subject
from companion.locale import Translator


def house_html(rulings: Iterable[HouseRuling], tr: Translator, problem: str = "") -> Renderable:
    """`problem` says why the club's rulings could not be read."""
    label = span(".fl-source")[tr("House ruling")]
    shown = [
        p(".fl-reason.house")[label, " ", b[subject(ruling, tr)], ": ", ruling.text]
        for ruling in rulings
    ]
    return fragment[shown, p(".fl-reason.house")[problem] if problem else None]
