"""Lines, reasons and rulings."""

from collections.abc import Iterable, Sequence

from htpy import Node, Renderable, b, div, i, li, ol, p, section, small, span

from companion.explain.manual.reasons import Reason, source_name
from companion.explain.rulings.verdict import Verdict, WaysOut
from companion.explain.story.frames import Frame, FramePosition, first_citations
from companion.locale import Translator


def icon_html(name: str) -> Renderable:
    """The address is relative, and the script that shows it completes it."""
    url = f"icons/{''.join(c for c in name if c.isalnum() or c == '-')}.svg"
    if name.startswith("portrait-"):
        return i(class_="fl-icon fl-portrait", style=f"background-image:url({url})")
    return i(class_="fl-icon", style=f"-webkit-mask-image:url({url})")


def spoken(cell: FramePosition, tr: Translator) -> str:
    name = {"gap": tr("empty"), "kommissar": tr("Kommissar")}.get(cell.role, cell.name)
    target = f"({tr('Target')} {cell.under})" if cell.target else ""
    return " ".join(part for part in (name, cell.badge, target) if part)


def under_html(cell: FramePosition) -> Node:
    """The target or the shot's path under a position."""
    mark = cell.target and icon_html("crosshairs")
    return cell.under and div(class_=["fl-under", {"fl-target": cell.target}])[mark, cell.under]


def _cell_html(cell: FramePosition, position: int, numbered: bool) -> Node:
    number = position if cell.role in ("comrade", "gap") else "\N{NO-BREAK SPACE}"
    return div(class_="fl-place")[
        numbered and small[number],
        div(class_=["fl-tile", f"fl-{cell.role}", {"focus": cell.focus}])[
            icon_html("bullhorn") if cell.role == "kommissar" else b[cell.name],
            cell.badge and span(class_=["fl-badge", {"hit": cell.hit}])[cell.badge],
        ],
        under_html(cell),
    ]


def line_html(cells: Sequence[FramePosition], tr: Translator, *, numbered: bool = False) -> Node:
    """A line with the front on the left. Screen readers get it as one sentence."""
    sentence = ", ".join(spoken(cell, tr) for cell in cells)
    badged = any(cell.badge for cell in cells)
    return div(class_=["fl-line", {"badged": badged}], role="img", aria_label=sentence)[
        [_cell_html(cell, position, numbered) for position, cell in enumerate(cells, 1)]
    ]


def reason_html(reason: Reason, tr: Translator, *, in_full: bool = True) -> Node:
    """A rule under the name of its source."""
    return p(class_=f"fl-reason {reason.source}")[
        span(class_="fl-source")[source_name(reason.source, tr)],
        " ",
        b[tr(reason.name)],
        in_full and f": {tr(reason.text)}",
    ]


def frames_html(frames: Iterable[Frame], tr: Translator, *, reasons: bool = True) -> Renderable:
    """Steps in order, each with its diagram and its reasons."""
    return ol(class_="fl-steps")[
        [
            li(class_={"headline": frame.headline})[
                p[frame.text],
                frame.cells and line_html(frame.cells, tr),
                reasons and [reason_html(r, tr, in_full=r in fresh) for r in frame.reasons],
            ]
            for frame, fresh in first_citations(frames)
        ]
    ]


def ruling_html(
    title: Node, before: Sequence[FramePosition], steps: Node, tr: Translator
) -> Renderable:
    """A dispute's ruling, or a step of a real game that is laid out as one."""
    return section(aria_label=tr("Ruling"))[
        div(class_="fl-banner")[title],
        div(class_="fl-before")[
            p(class_="fl-label")[tr("Before")], line_html(before, tr, numbered=True)
        ],
        steps,
    ]


def verdict_html(answer: Verdict, tr: Translator) -> Renderable:
    after = answer.after and [p(class_="fl-label")[tr("After")], line_html(answer.after, tr)]
    steps = [frames_html(answer.steps, tr), after]
    return ruling_html([b[answer.title], answer.card_text], answer.before, steps, tr)


def ways_html(found: WaysOut, tr: Translator) -> Renderable:
    return section(aria_label=tr("Ways out"))[b[found.answer], frames_html(found.ways, tr)]
