"""The line of Settle a dispute, whose comrades can be dragged and tapped."""

from htpy import Node, b, div, small, span

from companion.deck import wording
from companion.explain.rulings.dispute import Dispute
from companion.explain.story.beat import Namer
from companion.explain.story.frames import FramePosition, cells
from companion.locale import Translator
from companion.rules.commands import Move
from companion.service.html.rulings import under_html
from companion.service.pages.controls import changes, icon


def _comrade(dispute: Dispute, seat: int, tr: Translator) -> tuple[Node, str]:
    """What the comrade's button shows, and what a screen reader says of it after the position."""
    table = dispute.table
    character = Namer(table, dispute.deck, tr).character(seat)
    holder, guarded = seat == table.holder, bool(table.armour[seat]) or seat in table.unhittable
    facts = [
        table.seats[seat].title,
        tr("{n} HP", n=table.hp[seat]) * dispute.shows_hp,
        tr("has the Initiative") * holder,
    ]
    face = [
        span(class_="head", style=f"background:{character.colour}")[
            icon(wording.icon(character.line))
        ],
        b[table.names[seat]],
        small[
            holder and icon("star"), guarded and icon("shield"), dispute.shows_hp and table.hp[seat]
        ],
    ]
    return face, "".join(f", {fact}" for fact in facts if fact)


def _position(
    dispute: Dispute, position: int, cell: FramePosition, editing: int | None, tr: Translator
) -> Node:
    if cell.role in ("kommissar", "beyond"):
        last = cell.role == "kommissar"
        return (
            last
            and div(class_="piece officer", role="img", aria_label=tr("Kommissar"))[
                icon("bullhorn")
            ]
        )
    seat, action = dispute.table.line[position - 1], dispute.action
    exchange = {"exchange": position}
    if seat is None:
        name = tr("{name}, position {n}", name=tr("empty"), n=position)
        return changes(exchange, "piece", "vacant", aria_label=name, disabled=editing is None)
    face, facts = _comrade(dispute, seat, tr)
    tap = {"comrade": "" if seat == editing else seat} if editing in (None, seat) else exchange
    return changes(
        tap,
        "piece",
        "moving" * (isinstance(action, Move) and action.seat == seat),
        aria_label=tr("{name}, position {n}", name=cell.name, n=position) + facts,
        aria_expanded=str(seat == editing).lower(),
        data_drag=position,
    )[face]


def line(dispute: Dispute, editing: int | None, tr: Translator) -> Node:
    """While a comrade is being edited, a tap on another position makes the two change places."""
    return div(class_="pieces", role="group", aria_label=tr("The line, front first"))[
        [
            div(data_position=cell.role != "beyond" and position)[
                _position(dispute, position, cell, editing, tr), under_html(cell)
            ]
            for position, cell in enumerate(cells(dispute.table), 1)
        ]
    ]
