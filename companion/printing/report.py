"""The battle report as a one-page PDF."""

from companion.explain.report.battle import Report, worst
from companion.locale import Translator
from companion.printing.stand_ins import StandIns
from printables.drawing.papers import DEFAULT_PAPER, PAPERS
from printables.drawing.tiles import Inks
from printables.drawing.typeset import can_print
from printables.pages.report import Chart, Item, Row, report_page
from printables.pages.rulebook_pages import Format, draw_foot, plain_pdf

_MOST_DEEDS = 70
_NO_BREAK = "\u00a0"


def _printable(report: Report, tr: Translator) -> tuple[Report, str]:
    """The report with stand-ins for what the font lacks, and the note that says so."""
    stand_ins = StandIns(can_print, tr)
    stand_ins.add_players([(f.name, (f.title, f.character)) for f in report.fighters])
    for deed in report.deeds:
        stand_ins.add_title(f"“{deed.assault}”", tr("an Assault"))
    fighters = tuple(
        f._replace(name=stand_ins.rewrite(f.name), title=stand_ins.title(f.title, ""))
        for f in report.fighters
    )
    deeds = tuple(deed._replace(text=stand_ins.rewrite(deed.text)) for deed in report.deeds)
    outcome = stand_ins.rewrite(report.outcome)
    return report._replace(outcome=outcome, fighters=fighters, deeds=deeds), stand_ins.note()


def report_pdf(report: Report, date: str, tr: Translator, paper: str = DEFAULT_PAPER) -> bytes:
    """One page for any game: a long one keeps its worst deeds, and says how many are left out."""
    form = Format(*PAPERS[paper].size, margin=14, columns=2)
    report, footnote = _printable(report, tr)
    rows = [
        Row(
            f"{f.name} ({f.title})" if f.title not in ("", f.name) else f.name,
            f.fate,
            f.colour,
            f.icon,
            f.hp,
            f.figures,
            f.skull,
        )
        for f in report.fighters
    ]
    chart = Chart(
        tr("HP by round"),
        report.chart_note,
        report.columns,
        report.figure_names,
        rows,
        (*report.tolls, report.total),
        f"{report.credit_note} {footnote}".strip(),
    )
    title = tr("Battle report")
    banner = (report.outcome, f"{title} · {date} · {report.summary}")
    heading = tr("Who fell, by round")
    if report.credited:
        heading = tr("Who pushed whom into what, by round")
    page, count = None, min(len(report.deeds), _MOST_DEEDS)
    while page is None:
        deeds, note = worst(report, count, tr)
        items = [
            Item(str(d.round), f"{d.text} {d.harm.replace(' ', _NO_BREAK)}", d.fatal) for d in deeds
        ]
        items.append(Item("", note, grave=False))
        page = report_page(form, banner, chart, heading, items)
        count -= 1
    foot = tr("Front Line Companion, an unofficial aid for a game by Anvil 8 Games")
    draw_foot(page, form, foot, None, Inks())
    return plain_pdf([page], form, title, tr.language)
