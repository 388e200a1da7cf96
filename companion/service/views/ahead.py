"""What the rules work out ahead, so that a board can draw the taps that it has yet to send."""

from collections.abc import Callable
from functools import cache
from typing import NotRequired, TypedDict

from companion.rules.commands import Next
from companion.rules.decide import resolve
from companion.rules.table import line as lines
from companion.rules.table.line import Direction, Line
from companion.rules.table.state import Phase, Table
from companion.rules.variants.short import is_drill


class Turn(TypedDict):
    """The fields of the table's view that change as the turn passes on."""

    phase: Phase
    to_reveal: tuple[int, ...]
    player: int | None


class AheadView(TypedDict):
    turns: list[Turn]
    """The rest of the round, one Next at a time."""
    full_hp: list[int]
    """By seat: the HP past which a card heals nothing."""
    least_hp: NotRequired[int]
    """What a card leaves at least, if that is not 0."""


class LinesView(TypedDict):
    length: int
    orders: dict[str, list[list[list[str]]]]
    """By command, and then by the index of the empty position, the comrade and the destination.

    An order gives, for each new position, the index of the old one as a hexadecimal digit.
    """


def ahead_view(table: Table) -> AheadView:
    wounded = table.but(hp=(0,) * len(table.hp))
    turns: list[Turn] = []
    while table.phase in (Phase.ASSAULT, Phase.REVEAL) and not (table.tasks or table.deal):
        table = resolve(table, Next()).table
        turns.append({"phase": table.phase, "to_reveal": table.to_reveal, "player": table.player})
    view: AheadView = {"turns": turns, "full_hp": list(map(wounded.most_hp, range(len(table.hp))))}
    if is_drill(table):
        view["least_hp"] = 1
    return view


def _moved(line: Line, here: int, there: int) -> Line:
    direction = Direction.BACK if there > here else Direction.FORWARD
    return lines.move(line, here, direction, abs(there - here))[-1].line


def _exchanged(line: Line, here: int, there: int) -> Line:
    return lines.exchange(line, here, line[there])


def _placed(line: Line, here: int, there: int) -> Line:
    return lines.place(line, here, there + 1)


@cache
def lines_view(length: int) -> LinesView:
    """Every way to reorder a line of this length. Who stands in it makes no difference."""

    def orders(change: Callable[[Line, int, int], Line], gap: int, reach: int) -> list[list[str]]:
        line = tuple(None if index == gap else index for index in range(length))

        def order(here: int, there: int) -> str:
            after = line if here in (gap, there) else change(line, here, there)
            return "".join(f"{line.index(seat):x}" for seat in after)

        return [[order(here, there) for there in range(reach)] for here in range(length)]

    gaps = range(length)
    return {
        "length": length,
        "orders": {
            "move_to": [orders(_moved, gap, length + 1) for gap in gaps],
            "exchange": [orders(_exchanged, gap, length) for gap in gaps],
            "place": [orders(_placed, gap, length) for gap in gaps],
        },
    }
