"""Where a card could lead. The engine answers every "what if?", and repeated answers are kept."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.rules.assault import Hit
from companion.rules.choices import question
from companion.rules.commands import Choose, Command, Play
from companion.rules.decide import resolve
from companion.rules.effects import MOVES, Act, Effect, Kind, Rule, Verb, Who
from companion.rules.events import Event
from companion.rules.impact import forecast
from companion.rules.line import Line, comrades
from companion.rules.setup import Seat, Setup
from companion.rules.table import Table, start

MAX_BRANCHES = 120
"""Choices tried for one card. Past that, the first option stands for the rest."""

_NOT_BY_POSITION = {Who.HOLDER, Who.PUSHER, Who.STRONGEST, Who.WEAKEST}


def outcomes(table: Table, command: Command) -> Iterator[tuple[Table, Sequence[Event]]]:
    """Every way in which a command can end, over all the choices that it leaves open."""
    budget = MAX_BRANCHES
    waiting: list[tuple[Table, Command, list[Event]]] = [(table, command, [])]
    while waiting:
        before, step, earlier = waiting.pop()
        turn = resolve(before, step)
        events = earlier + turn.events
        asked = question(turn.table)
        if asked is None:
            yield turn.table, events
            continue
        options = asked.options if budget > 0 else asked.options[:1]
        budget -= len(options)
        waiting += [(turn.table, Choose(option), events) for option in options]


def only_moves(effect: Effect) -> bool:
    """Whether an effect does nothing but reorder the line, and needs nothing but the line."""
    return all(
        isinstance(clause, Act)
        and (clause.verb in MOVES or clause.verb is Verb.SWAP)
        and not {clause.who, clause.partner} & _NOT_BY_POSITION
        for clause in effect.clauses
    )


@lru_cache(maxsize=50_000)
def _reorderings(effect: Effect, length: int, gap: int, here: int) -> tuple[tuple[int, ...], ...]:
    """The lines that such an effect can make, as indexes into the line before it."""
    line: Line = tuple(None if index == gap else index for index in range(length))
    seats = tuple(Seat(str(index), index, int(index != gap)) for index in range(length))
    setup = Setup(seats, comrades(line), rules=(Rule("card", Kind.EVENT, effect),))
    ends = outcomes(start(setup)._replace(line=line), Play(here, "card"))
    lines = dict.fromkeys(table.line for table, _ in ends)
    return tuple(tuple(gap if index is None else index for index in end) for end in lines)


def lines_after(line: Line, seat: int, effect: Effect) -> list[Line]:
    """Every line that a comrade can make with an effect that `only_moves`."""
    orders = _reorderings(effect, len(line), line.index(None), line.index(seat))
    return [tuple([line[index] for index in order]) for order in orders]


class Forecasts:
    """One game's forecasts. All its bots may share them, since they hold nothing secret."""

    def __init__(self) -> None:
        self._known: dict[object, dict[Line, tuple[Hit, ...]]] = {}

    def of(self, table: Table, lines: Sequence[Line]) -> list[tuple[Hit, ...]]:
        """The damage at Impact if the comrades stood in each of these lines."""
        but_the_line = (
            table.assault,
            table.targets,
            table.armour,
            table.unhittable,
            table.hp,
            table.initiative,
        )
        known = self._known.setdefault(but_the_line, {})
        for line in lines:
            if line not in known:
                known[line] = forecast(table._replace(line=line)).damage
        return [known[line] for line in lines]
