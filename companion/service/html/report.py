"""The battle report: HP by round, and who pushed whom into what."""

from collections.abc import Iterable
from html import escape

from companion.explain.report.battle import Deed, Fighter, Report, Toll, worst
from companion.locale import Translator
from companion.service.html.rulings import icon_html

_MOST_DEEDS = 200
_BAR_PIXELS = 38


def _figure(text: object, index: int) -> str:
    """Where columns are narrow, only every third figure shows."""
    return f'<em class="{"minor" if index % 3 else ""}">{text}</em>'


def _row(name: str, bars: Iterable[str], figures: Iterable[object], style: str = "") -> str:
    columns = "".join(f"<span>{bar}</span>" for bar in bars)
    numbers = "".join(f"<span>{escape(str(figure))}</span>" for figure in figures)
    return (
        f'<div class="fl-row {style}"><div class="fl-who">{name}</div>'
        f'<div class="fl-bars">{columns}</div><div class="fl-figures">{numbers}</div></div>'
    )


def _fighter_html(fighter: Fighter, most: int) -> str:
    bars = []
    for index, hp in enumerate(fighter.hp):
        if hp:
            style = f"height:{hp / most * _BAR_PIXELS:.0f}px;background:{fighter.colour}"
            bars.append(f'{_figure(hp, index)}<u style="{style}"></u>')
        else:
            bars.append(icon_html("skull") if index == fighter.skull else "")
    name = (
        f'<span style="background:{fighter.colour}">{icon_html(fighter.icon)}</span>'
        f"<span><b>{escape(fighter.name)}</b><small>{escape(fighter.note)}</small></span>"
    )
    return _row(name, bars, fighter.figures)


def _toll_html(toll: Toll, style: str) -> str:
    return _row(escape(toll.name), (), ("", *toll.figures)[-3:], style)


def _deed_html(deed: Deed, tr: Translator) -> str:
    text = f"<b>{escape(deed.text)}</b>" if deed.fatal else escape(deed.text)
    when = tr("Round {n}", n=deed.round)
    return f"<li><small>{when}</small> {text} <span>{escape(deed.harm)}</span></li>"


def outcome_html(report: Report) -> str:
    return f'<div class="fl-banner"><b>{escape(report.outcome)}</b>{escape(report.summary)}</div>'


def report_html(report: Report, tr: Translator) -> str:
    """All that comes under the outcome."""
    labels = (_figure(label, index) for index, label in enumerate(report.columns))
    chart = _row(escape(report.chart_note), labels, report.figure_names, "head")
    most = max(max(fighter.hp) for fighter in report.fighters)
    chart += "".join(_fighter_html(fighter, most) for fighter in report.fighters)
    chart += "".join(_toll_html(toll, "toll") for toll in report.tolls)
    chart += _toll_html(report.total, "toll total")
    deeds, note = worst(report, _MOST_DEEDS, tr)
    items = "".join(_deed_html(deed, tr) for deed in deeds)
    why = f"<p>{escape(report.credit_note)}</p>" if report.credit_note else ""
    title = tr("Who pushed whom into what") if report.credited else tr("Who fell, and when")
    return (
        f'<h3 class="fl-heading">{tr("HP by round")}</h3>'
        f'<figure aria-label="{tr("HP by round")}" style="margin:0">{chart}</figure>{why}'
        f'<h3 class="fl-heading">{title}</h3>'
        f'<ul class="fl-deeds">{items}</ul><p>{escape(note)}</p>'
    )
