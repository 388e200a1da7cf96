"""A step's events as the parts of an animation. The screen decides only how each part looks."""

from collections.abc import Iterator, Sequence
from typing import Literal, NotRequired, TypedDict, assert_never

from companion.rules import events as ev
from companion.rules.table.line import Line, StrideKind, position_of
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Shape, Strike, flight, reach

PartKind = Literal["step", "push", "swap", "blocked", "jump", "strike", "haunt", "hp", "death"]
_STRIDES: dict[StrideKind, PartKind] = {
    StrideKind.STEP: "step",
    StrideKind.PUSH: "push",
    StrideKind.SWAP: "swap",
    StrideKind.BLOCKED: "blocked",
}


class StrikeView(TypedDict):
    kind: Literal["shot", "blast", "blow"]
    positions: list[int]
    """Those that a shot crosses, in order. A blast's centre comes first."""
    direction: int
    """Of a shot: -1 is forward, and 1 is back."""
    spent: bool
    """A shot ends in its last position. Otherwise it flies on, out of the line."""


class ShowPart(TypedDict):
    kind: PartKind
    seats: list[int]
    """Who moves first and then those in their way, or who is hit, healed or killed."""
    line: Line
    """After this part."""
    direction: NotRequired[int]
    """Of a move."""
    changes: NotRequired[list[int]]
    """The change of HP for each of `seats`. With 0, armour has stopped the blow."""
    hp: NotRequired[tuple[int, ...]]
    strikes: NotRequired[list[StrikeView]]
    position: NotRequired[int]
    """The one that is haunted."""


class ShowView(TypedDict):
    line: Line
    """Before the first part."""
    parts: list[ShowPart]


def _strike_views(table: Table, strike: Strike) -> Iterator[StrikeView]:
    target, hit = strike.target, [position_of(table.line, seat) for seat, _ in strike.hits]
    if target is None or target.shape is Shape.SPECIAL:
        for position in [target.position] if target else hit:
            yield {"kind": "blow", "positions": [position], "direction": 0, "spent": True}
    elif target.shape in FLYING:
        crossed = list(flight(table.line, target, table.unhittable)) or [target.position]
        spent = bool(hit) and (target.shape is Shape.LINEAR or strike.hits[-1].damage <= 1)
        way = target.direction.sign
        yield {"kind": "shot", "positions": crossed, "direction": way, "spent": spent}
    else:
        sides = [at for at, _ in reach(table.line, target) if at != target.position]
        reached = [target.position, *(at for at in sides if 1 <= at <= len(table.line))]
        yield {"kind": "blast", "positions": reached, "direction": 0, "spent": True}


def _hp_part(kind: PartKind, seats: list[int], before: Table, after: Table) -> ShowPart:
    changes = [after.hp[seat] - before.hp[seat] for seat in seats]
    return {"kind": kind, "seats": seats, "line": after.line, "changes": changes, "hp": after.hp}


def _comrade_parts(event: ev.ComradeEvent, before: Table, after: Table) -> Iterator[ShowPart]:
    match event:
        case ev.Moved():
            for kind, others, line in event.steps:
                seats, way = [event.seat, *others], event.direction.sign
                yield {"kind": _STRIDES[kind], "seats": seats, "line": line, "direction": way}
        case ev.Exchanged(seat, other) if other is not None:
            yield {"kind": "swap", "seats": [seat, other], "line": after.line}
        case ev.Exchanged() | ev.Placed() | ev.Revived():
            yield {"kind": "jump", "seats": [event.seat], "line": after.line}
        case ev.Left() | ev.Joined() | ev.Reversed():
            yield {"kind": "jump", "seats": [], "line": after.line}
        case ev.Died():
            yield {"kind": "death", "seats": list(event.seats), "line": after.line}
        case ev.HpChanged():
            if after.hp != before.hp:
                yield _hp_part("hp", [event.seat], before, after)
        case ev.Guarded() | ev.InitiativeTaken() | ev.Renamed() | ev.CharacterRenamed():
            pass
        case _:
            assert_never(event)


def show_view(table: Table, events: Sequence[ev.Event]) -> ShowView:
    view: ShowView = {"line": table.line, "parts": []}
    for event in events:
        before, table = table, event.apply(table)
        if isinstance(event, ev.ComradeEvent):
            view["parts"] += _comrade_parts(event, before, table)
        elif isinstance(event, ev.Struck) and event.strikes:
            part = _hp_part("strike", [seat for seat, _ in event.damage], before, table)
            part["changes"] = [-damage for _, damage in event.damage]  # As it was forecast.
            part["strikes"] = [each for one in event.strikes for each in _strike_views(before, one)]
            view["parts"].append(part)
        elif isinstance(event, ev.Spooked):
            line, position = table.line, event.position
            view["parts"].append({"kind": "haunt", "seats": [], "line": line, "position": position})
    return view
