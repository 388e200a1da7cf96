"""Whom and where a card's words mean, on a given table."""

from collections.abc import Callable
from functools import cache

from companion.rules.effects.vocabulary import Anchor, Condition, Shot, Spot, State, Who
from companion.rules.table.line import Line, comrades, neighbours, position_of
from companion.rules.table.state import Table, Task
from companion.rules.table.targets import Target, strike
from companion.rules.table.tuples import without_seats

Seats = tuple[int, ...]
_SELF = Who.SELF


def _with_hp(pick: Callable[[list[int]], int], table: Table, alive: Seats) -> Seats:
    hp = pick([table.hp[seat] for seat in alive] or [0])
    return tuple([seat for seat in alive if table.hp[seat] == hp])


@cache
def _naming(who: Who) -> Callable[[Table, Seats, Task], Seats]:
    """Is given the table, the living and the task."""
    match who:
        case Who.SELF:
            return lambda table, alive, task: (task.actor,)
        case Who.ANYONE | Who.EVERYONE:
            return lambda table, alive, task: alive
        case Who.OTHER | Who.OTHERS:
            return lambda table, alive, task: without_seats(alive, (task.actor,))
        case Who.NEIGHBOUR | Who.NEIGHBOURS:
            return lambda table, alive, task: neighbours(table.line, task.actor)
        case Who.AHEAD:
            return lambda table, alive, task: alive[: alive.index(task.actor)][-1:]
        case Who.BEHIND:
            return lambda table, alive, task: alive[alive.index(task.actor) + 1 :][:1]
        case Who.FIRST:
            return lambda table, alive, task: alive[:1]
        case Who.LAST:
            return lambda table, alive, task: alive[-1:]
        case Who.HOLDER:
            return lambda table, alive, task: (table.holder,)
        case Who.STRONGEST:
            return lambda table, alive, task: _with_hp(max, table, alive)
        case Who.WEAKEST:
            return lambda table, alive, task: _with_hp(min, table, alive)
        case Who.PUSHER | Who.RIVAL:
            return lambda table, alive, task: tuple([s for s in alive if s == task.cause])
        case Who.THEY | Who.VICTIMS:
            return lambda table, alive, task: tuple([s for s in alive if s in task.they])
        case Who.TICKED:
            return lambda table, alive, task: table.ticked
        case Who.GAP:
            return lambda table, alive, task: ()


def named(table: Table, who: Who, task: Task) -> Seats:
    """The living comrades whom `who` covers, front first. Where a player chooses: the options."""
    if who is _SELF:  # Most clauses say this, and it needs no look at the line.
        return (task.actor,)
    return _naming(who)(table, comrades(table.line), task)


def _in_state(table: Table, state: State, task: Task) -> Seats:
    match state:
        case State.TARGETED:
            strikes = [strike(table.line, target, table.unhittable) for target in table.targets]
            return tuple([hit.seat for one in strikes for hit in one.hits])
        case State.WOUNDED:
            return tuple([s for s in comrades(table.line) if table.hp[s] < table.seats[s].hp])
        case State.EQUIPPED:
            return tuple([gear.seat for gear in table.gear])
    return named(table, Who(state.value), task)


def is_met(table: Table, condition: Condition, task: Task) -> bool:
    """Of a group, it is enough that one is in that state."""
    asked_of = named(table, condition.who, task)
    return set(asked_of).isdisjoint(_in_state(table, condition.state, task)) == condition.unless


def locate(line: Line, holder: int, spot: Spot) -> int:
    """The position that a target symbol means. A count that runs off the line stops at its end."""
    match spot.anchor:
        case Anchor.FRONT:
            position = spot.number
        case Anchor.REAR:
            position = len(line) + 1 - spot.number
        case Anchor.MIDDLE:
            position = (len(line) + 1) // 2 + spot.number
        case Anchor.GAP:
            position = position_of(line, None) + spot.number
        case Anchor.INITIATIVE:
            position = position_of(line, holder) + spot.number
    return min(max(position, 1), len(line))


def spots(line: Line, holder: int, position: int) -> list[Spot]:
    """The symbols that mean a position now, starting with the count from the nearer end."""
    if position > len(line):  # No symbol reaches the Kommissar: this one stops short of him.
        return [Spot(Anchor.FRONT, position)]
    ends = [Spot(Anchor.FRONT, position), Spot(Anchor.REAR, len(line) + 1 - position)]
    found = sorted(ends, key=lambda spot: spot.number)
    for anchor in (Anchor.MIDDLE, Anchor.GAP, Anchor.INITIATIVE):
        shift = position - locate(line, holder, Spot(anchor))
        if abs(shift) <= 1:
            found.append(Spot(anchor, shift))
    return found


def lay(line: Line, holder: int, shot: Shot) -> Target:
    position = locate(line, holder, shot.spot)
    return Target(position, shot.shape, shot.damage, shot.side, shot.direction)
