"""Lines, reasons and rulings."""

from collections.abc import Iterable, Sequence
from html import escape

from companion.explain.manual.reasons import Reason, source_name
from companion.explain.rulings.verdict import Verdict, WaysOut
from companion.explain.story.frames import Frame, FramePosition, first_citations
from companion.locale import Translator


def icon_html(name: str) -> str:
    """The address is relative: a page lies beside `icons/`, or else board/dom.js completes it."""
    url = escape(f"icons/{''.join(c for c in name if c.isalnum() or c == '-')}.svg")
    if name.startswith("portrait-"):
        return f'<i class="fl-icon fl-portrait" style="background-image:url({url})"></i>'
    return f'<i class="fl-icon" style="-webkit-mask-image:url({url})"></i>'


def _spoken(cell: FramePosition, tr: Translator) -> str:
    name = {"gap": tr("empty"), "kommissar": tr("Kommissar")}.get(cell.role, cell.name)
    target = f"({tr('Target')} {cell.under})" if cell.target else ""
    return " ".join(part for part in (name, cell.badge, target) if part)


def _cell_html(cell: FramePosition) -> str:
    inside = icon_html("bullhorn") if cell.role == "kommissar" else f"<b>{escape(cell.name)}</b>"
    if cell.badge:
        inside += f'<span class="fl-badge{" hit" * cell.hit}">{escape(cell.badge)}</span>'
    html = f'<div class="fl-tile fl-{cell.role}{" focus" * cell.focus}">{inside}</div>'
    if cell.under:
        mark = icon_html("crosshairs") if cell.target else ""
        html += (
            f'<div class="fl-under{" fl-target" * cell.target}">{mark}{escape(cell.under)}</div>'
        )
    return html


def line_html(cells: Sequence[FramePosition], tr: Translator, *, numbered: bool = False) -> str:
    """A line with the front on the left. Screen readers get it as one sentence."""
    spoken = ", ".join(_spoken(cell, tr) for cell in cells)
    places = ""
    for position, cell in enumerate(cells, 1):
        number = position if cell.role in ("comrade", "gap") else "&nbsp;"
        above = f"<small>{number}</small>" if numbered else ""
        places += f'<div class="fl-place">{above}{_cell_html(cell)}</div>'
    badged = " badged" * any(cell.badge for cell in cells)
    return f'<div class="fl-line{badged}" role="img" aria-label="{escape(spoken)}">{places}</div>'


def reason_html(reason: Reason, tr: Translator, *, in_full: bool = True) -> str:
    """A rule under the name of its source."""
    source = f'<span class="fl-source">{escape(source_name(reason.source, tr))}</span>'
    text = f": {escape(tr(reason.text))}" if in_full else ""
    return (
        f'<p class="fl-reason {reason.source}">{source} <b>{escape(tr(reason.name))}</b>{text}</p>'
    )


def frames_html(frames: Iterable[Frame], tr: Translator, *, reasons: bool = True) -> str:
    """Steps in order, each with its diagram and its reasons."""
    items = ""
    for frame, fresh in first_citations(frames):
        items += f'<li class="{"headline" * frame.headline}"><p>{escape(frame.text)}</p>'
        items += line_html(frame.cells, tr) if frame.cells else ""
        for reason in frame.reasons if reasons else ():
            items += reason_html(reason, tr, in_full=reason in fresh)
        items += "</li>"
    return f'<ol class="fl-steps">{items}</ol>'


def verdict_html(answer: Verdict, tr: Translator) -> str:
    html = f'<div class="fl-banner"><b>{escape(answer.title)}</b>{escape(answer.card_text)}</div>'
    html += f'<p class="fl-label">{tr("Before")}</p>{line_html(answer.before, tr, numbered=True)}'
    html += frames_html(answer.steps, tr)
    if answer.after:
        html += f'<p class="fl-label">{tr("After")}</p>{line_html(answer.after, tr)}'
    return f'<section aria-label="{tr("Ruling")}">{html}</section>'


def why_html(
    sentence: str, before: Sequence[FramePosition], steps: Iterable[Frame], tr: Translator
) -> str:
    """A step of a real game, laid out as a ruling is."""
    html = f'<div class="fl-banner"><b>{escape(sentence)}</b></div>'
    html += f'<p class="fl-label">{tr("Before")}</p>{line_html(before, tr, numbered=True)}'
    return f'<section aria-label="{tr("Ruling")}">{html}{frames_html(steps, tr)}</section>'


def ways_html(found: WaysOut, tr: Translator) -> str:
    html = f"<b>{escape(found.answer)}</b>{frames_html(found.ways, tr)}"
    return f'<section aria-label="{tr("Ways out")}">{html}</section>'
