"""Beats with their diagrams, as values that paper, a picture and a page can each draw."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from companion.deck.model import Deck
from companion.explain.manual.reasons import Reason
from companion.explain.story.beat import Namer
from companion.explain.story.narrate import beats_of, worth_telling
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.table.line import Direction, Line
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Hit, Target, flight, reach


class FramePosition(NamedTuple):
    """One position of a diagram. Only a stranded target makes one `beyond` the Kommissar."""

    role: Literal["comrade", "gap", "kommissar", "beyond"]
    name: str = ""
    focus: bool = False
    badge: str = ""
    """The damage that lands here, or else the HP where those are shown."""
    hit: bool = False
    target: bool = False
    under: str = ""
    """What passes under this position: a target's damage, or the way that a shot flies."""


class Frame(NamedTuple):
    """One step of an explanation. It has no cells if the line has nothing to show."""

    text: str
    reasons: tuple[Reason, ...] = ()
    cells: tuple[FramePosition, ...] = ()
    headline: bool = False


def _under(line: Line, targets: Sequence[Target], unhittable: Sequence[int]) -> dict[int, str]:
    marks: dict[int, list[str]] = {}
    for target in targets:
        if target.shape not in FLYING:
            for position, damage in reach(line, target):
                if position == target.position or 1 <= position <= len(line):
                    marks.setdefault(position, []).append(str(damage))
            continue
        forward = target.direction is Direction.FORWARD
        start = f"‹{target.damage}" if forward else f"{target.damage}›"
        marks.setdefault(target.position, []).append(start)
        for position in flight(line, target, tuple(unhittable)):
            if position != target.position:
                marks.setdefault(position, []).append("‹" if forward else "›")
    return {
        position: "+".join(part for part in parts if part.strip("‹›"))
        or "".join(sorted(set(parts)))
        for position, parts in marks.items()
    }


def cells(
    table: Table, focus: Sequence[int] = (), hits: Sequence[Hit] = (), *, hp: bool = False
) -> tuple[FramePosition, ...]:
    """A table's line, its Kommissar and its targets."""
    line, damage = table.line, dict(hits)
    row = []
    for seat in line:
        if seat is None:
            row.append(FramePosition("gap"))
            continue
        badge = f"−{damage[seat]}" if seat in damage else str(table.hp[seat]) if hp else ""
        row.append(
            FramePosition("comrade", table.names[seat], seat in focus, badge, seat in damage)
        )
    row.append(FramePosition("kommissar"))
    centres = {target.position for target in table.targets}
    row += [FramePosition("beyond")] * (max(centres, default=0) - len(row))
    under = _under(line, table.targets, table.unhittable)
    return tuple(
        cell._replace(target=position in centres, under=under.get(position, ""))
        for position, cell in enumerate(row, 1)
    )


def frames(
    table: Table, events: Iterable[ev.Event], deck: Deck | None, tr: Translator
) -> list[Frame]:
    """What these events did, with the line and its targets wherever they changed."""
    told = []
    for event in worth_telling(events):
        after = event.apply(table)
        for beat in beats_of(event, Namer(table, deck, tr)):
            row: tuple[FramePosition, ...] = ()
            if beat.line is not None:
                shown = after._replace(line=beat.line, targets=beat.targets or after.targets)
                row = cells(shown, beat.focus, beat.hits)
            told.append(Frame(beat.text, beat.reasons, row, beat.headline))
        table = after._replace(targets=()) if isinstance(event, ev.Struck) else after
    return told


def first_citations(told: Iterable[Frame]) -> Iterator[tuple[Frame, set[Reason]]]:
    """Each frame, with those of its reasons that no earlier one gave: they are quoted in full."""
    seen: set[Reason] = set()
    for frame in told:
        yield frame, set(frame.reasons) - seen
        seen.update(frame.reasons)
