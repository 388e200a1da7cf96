"""Questions about a line that belongs to no game."""

from collections.abc import Sequence

from companion.rules.commands import Kill, Move
from companion.rules.events import Event
from companion.rules.formats.notation import Action
from companion.rules.outcome import Outcome
from companion.rules.play.impact import forecast, losses
from companion.rules.table.line import Direction, Line, StrideKind, comrades, move
from companion.rules.table.setup import Options, Seat, Setup, starting_hp
from companion.rules.table.state import Table, start


def bare_table(names: Sequence[str], line: Line) -> Table:
    """A table with this line, the starting HP of so many players, and no cards."""
    hp = starting_hp(len(names), Options())
    seats = tuple(Seat(name, index, hp) for index, name in enumerate(names))
    return start(Setup(seats, comrades(line)))._replace(line=line)


def ruling(table: Table, action: Action) -> tuple[Event, ...]:
    """What an action does. An Assault stops at its damage, since the line says nothing of HP."""
    outcome = Outcome(table)
    if isinstance(action, Move):
        outcome.move(action.seat, action.direction, action.distance)
    elif isinstance(action, Kill):
        outcome.kill(action.seats, table.hp)
    else:
        outcome.add(forecast(table._replace(targets=action)))
    return tuple(outcome.events)


def damage_to(table: Table, seat: int) -> int:
    """What a comrade would lose if Impact came now, the ghosts' toll included."""
    return dict(losses(table)).get(seat, 0)


def single_moves(table: Table) -> list[tuple[Move, Table]]:
    """Every move by any comrade that ends on a new line, shortest first, with the table after."""
    found = []
    for seat in comrades(table.line):
        for direction in Direction:
            for distance, step in enumerate(move(table.line, seat, direction, len(table.line)), 1):
                if step.kind is not StrideKind.BLOCKED:
                    after = table._replace(line=step.line)
                    found.append((Move(seat, direction, distance), after))
    return sorted(found, key=lambda pair: pair[0].distance)


def escapes(table: Table, seat: int) -> list[tuple[Move, Table]]:
    """The single moves, by anyone, after which Impact costs this comrade nothing."""
    return [(way, after) for way, after in single_moves(table) if not damage_to(after, seat)]
