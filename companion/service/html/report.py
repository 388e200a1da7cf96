"""The battle report: HP by round, and who pushed whom into what."""

from collections.abc import Iterable

from htpy import Node, Renderable, b, div, em, figure, fragment, h3, li, p, small, span, u, ul

from companion.explain.report.battle import Deed, Fighter, Report, Toll, worst
from companion.locale import Translator
from companion.service.html.rulings import icon_html

_MOST_DEEDS = 200
_BAR_PIXELS = 38


def _figure(text: object, index: int) -> Node:
    """Where columns are narrow, only every third figure shows."""
    return em(class_={"minor": index % 3 > 0})[str(text)]


def _row(name: Node, bars: Iterable[Node], figures: Iterable[object], style: str = "") -> Node:
    return div(class_=["fl-row", style])[
        div(class_="fl-who")[name],
        div(class_="fl-bars")[[span[bar] for bar in bars]],
        div(class_="fl-figures")[[span[str(each)] for each in figures]],
    ]


def _fighter_html(fighter: Fighter, most: int) -> Node:
    bars: list[Node] = []
    for index, hp in enumerate(fighter.hp):
        if hp:
            style = f"height:{hp / most * _BAR_PIXELS:.0f}px;background:{fighter.colour}"
            bars.append([_figure(hp, index), u(style=style)])
        else:
            bars.append(index == fighter.skull and icon_html("skull"))
    name = [
        span(style=f"background:{fighter.colour}")[icon_html(fighter.icon)],
        span[b[fighter.name], small[fighter.note]],
    ]
    return _row(name, bars, fighter.figures)


def _toll_html(toll: Toll, style: str) -> Node:
    return _row(toll.name, (), ("", *toll.figures)[-3:], style)


def _deed_html(deed: Deed, tr: Translator) -> Node:
    text = b[deed.text] if deed.fatal else deed.text
    return li[small[tr("Round {n}", n=deed.round)], " ", text, " ", span[deed.harm]]


def report_html(report: Report, tr: Translator) -> Renderable:
    labels = (_figure(label, index) for index, label in enumerate(report.columns))
    most = max(max(fighter.hp) for fighter in report.fighters)
    deeds, note = worst(report, _MOST_DEEDS, tr)
    title = tr("Who pushed whom into what") if report.credited else tr("Who fell, and when")
    return fragment[
        div(class_="fl-banner")[b[report.outcome], report.summary],
        h3(class_="fl-heading")[tr("HP by round")],
        figure(aria_label=tr("HP by round"), style="margin:0")[
            _row(report.chart_note, labels, report.figure_names, "head"),
            [_fighter_html(fighter, most) for fighter in report.fighters],
            [_toll_html(toll, "toll") for toll in report.tolls],
            _toll_html(report.total, "toll total"),
        ],
        report.credit_note and p[report.credit_note],
        h3(class_="fl-heading")[title],
        ul(class_="fl-deeds")[[_deed_html(deed, tr) for deed in deeds]],
        p[note],
    ]
