"""The front line and every way it changes.

A line lists seats, front first, with `None` for the empty position. Positions count from 1, and the
Kommissar stands right after the last one.
"""

from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

Line = tuple[int | None, ...]


class Direction(StrEnum):
    FORWARD = "forward"
    BACK = "back"

    @property
    def sign(self) -> int:
        """What one step this way adds to a position."""
        return -1 if self is Direction.FORWARD else 1

    @property
    def opposite(self) -> "Direction":
        return Direction.BACK if self is Direction.FORWARD else Direction.FORWARD


class StrideKind(StrEnum):
    STEP = "step"
    PUSH = "push"
    SWAP = "swap"
    BLOCKED = "blocked"


class Stride(NamedTuple):
    """One position of a move: how it was judged, who else it shifted, and the line after it."""

    kind: StrideKind
    others: tuple[int, ...]
    line: Line


def position_of(line: Line, seat: int | None) -> int:
    return line.index(seat) + 1


def standing_at(line: Line, position: int) -> int | None:
    """Who holds a position. Nobody holds one that is off the line."""
    return line[position - 1] if 1 <= position <= len(line) else None


@lru_cache(maxsize=1 << 12)
def comrades(line: Line) -> tuple[int, ...]:
    """The living, front first."""
    return tuple([seat for seat in line if seat is not None])


@lru_cache(maxsize=1 << 12)
def neighbours(line: Line, seat: int) -> tuple[int, ...]:
    """Those on the two positions next to a comrade."""
    here = line.index(seat)
    beside = line[max(here - 1, 0) : here + 2]
    return tuple([other for other in beside if other is not None and other != seat])


def exchange(line: Line, first: int | None, second: int | None) -> Line:
    """Two comrades, or a comrade and the empty position, change places."""
    cells = list(line)
    cells[line.index(first)], cells[line.index(second)] = second, first
    return tuple(cells)


def place(line: Line, seat: int, position: int) -> Line:
    """Slot a comrade in at a position, outside the movement rules. The others keep their order."""
    cells = [other for other in line if other != seat]
    cells.insert(position - 1, seat)
    return tuple(cells)


def _step(line: Line, seat: int, sign: int) -> Stride:
    here = line.index(seat)
    there = here + sign
    if not 0 <= there < len(line):
        return Stride(StrideKind.BLOCKED, (), line)
    in_the_way = line[there]
    if in_the_way is None:
        return Stride(StrideKind.STEP, (), exchange(line, seat, None))
    gap = line.index(None)
    if (gap - here) * sign < 0:
        return Stride(StrideKind.SWAP, (in_the_way,), exchange(line, seat, in_the_way))
    cells = list(line)
    cells.insert(here, cells.pop(gap))
    return Stride(StrideKind.PUSH, comrades(line[there:gap:sign]), tuple(cells))


def move(line: Line, seat: int, direction: Direction, distance: int) -> tuple[Stride, ...]:
    """A move, one position at a time. A blocked step is its last."""
    steps = []
    sign = direction.sign
    for _ in range(distance):
        step = _step(line, seat, sign)
        steps.append(step)
        if step.kind is StrideKind.BLOCKED:
            break
        line = step.line
    return tuple(steps)


def vacate(line: Line, dead: Collection[int]) -> Line:
    """The line once the dead have left it, before the Kommissar advances."""
    return tuple([None if seat in dead else seat for seat in line])


def advance_kommissar(line: Line) -> Stride:
    """He closes the rearmost empty position, pushing whoever stands behind it."""
    gap = len(line) - 1 - line[::-1].index(None)
    pushed = comrades(line[gap:])
    return Stride(StrideKind.PUSH if pushed else StrideKind.STEP, pushed, line[:gap] + pushed)


def advances(line: Line, gone: Collection[int]) -> tuple[Stride, ...]:
    """The Kommissar's steps once these comrades have left the line: one for each."""
    line, steps = vacate(line, gone), []
    for _ in gone:
        steps.append(advance_kommissar(line))
        line = steps[-1].line
    return tuple(steps)


def without(line: Line, gone: Collection[int]) -> Line:
    """The line once these comrades have left it and the Kommissar has closed up."""
    return advances(line, gone)[-1].line if gone else line
