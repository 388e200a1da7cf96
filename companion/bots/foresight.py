"""Where a card could lead. The engine answers every "what if?", and its answers are kept.

Most cards do the same whoever stands where, so the engine is asked once about a nameless line, in
which a comrade's seat is their index. That answer, a sketch, is then read onto the real line.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from companion.bots.effort import Effort
from companion.bots.exposure import CARD, PLENTY, Amounts, exposure, nameless, one_card
from companion.bots.sketch import Change, Sketch, change_between, ending_of, table_after
from companion.bots.verbs import hunch
from companion.rules import events as ev
from companion.rules.effects.choices import Ask, Question, asks
from companion.rules.effects.perform import run
from companion.rules.effects.vocabulary import Aim, Effect, Verb, Who
from companion.rules.outcome import Outcome
from companion.rules.play.impact import damage_in
from companion.rules.table.line import Line
from companion.rules.table.state import Table, Task
from companion.rules.table.targets import Target

MAX_STEPS = 1000
"""Spent on one look at a card. Past that, the endings found so far stand for the rest."""
_FORESEEN = 3
"""Of a card with more choices left than this, only the next clause's are tried."""

_new = tuple.__new__
_BY_NAME = {Who.HOLDER, Who.PUSHER, Who.RIVAL, Who.STRONGEST, Who.WEAKEST}


class Prospect(NamedTuple):
    """Ways for a card to end that differ only in the line, which stands in for the table's own."""

    table: Table
    lines: Sequence[Line]
    cards: Amounts
    """Cards drawn or, if negative, discarded."""
    stops: bool = False
    """The event that the card answers does nothing."""


Guess = Callable[[Table, Question], int | None]
"""What somebody else will choose. None leaves the choice to whoever looks ahead."""


_Branch = tuple[Table, tuple[Task, ...], Task, Amounts, bool]
"""A table, the tasks that waited on it, the task to go on with, and `cards` and `stops` so far."""


def _put_off(effect: Effect, first: int, picks: int) -> Sequence[int]:
    """The clauses whose choices lie too far ahead, from a clause with so many choices made."""
    clauses = effect.clauses
    if len(clauses) < 2:
        return ()
    asking = [index for index in range(first, len(clauses)) if asks(clauses[index])]
    choices = sum(len(asks(clauses[index])) for index in asking) - picks
    choices += sum(clause.either for clause in clauses[first:])
    if choices <= _FORESEEN:
        return ()
    steps = [
        effect.step_at(i) for i in range(first, len(clauses)) if i in asking or clauses[i].either
    ]
    near = steps[0].stop
    if near in effect.handed:  # Picking a victim is worth only what they then choose.
        near = effect.step_at(near).stop
    return [index for step in steps for index in step if index >= near]


def played_out(
    table: Table, task: Task, effort: Effort | None = None, guess: Guess | None = None
) -> list[Prospect]:
    """The ways in which a task can end, over the choices that it leaves open."""
    put_off = _put_off(table.setup.cards[task.code].effect, task.clause, len(task.picks))
    return _explore(table, task, put_off, effort, guess)


def _explore(
    table: Table, task: Task, put_off: Sequence[int], effort: Effort | None, guess: Guess | None
) -> list[Prospect]:
    """Tables on the way list no waiting task. Each change to that list still counts as a step."""
    steps = 0
    found: list[Prospect] = []
    idle = table.but(tasks=()) if table.tasks else table
    branches: list[_Branch] = [(idle, table.tasks, task, (), False)]
    while branches and (steps < MAX_STEPS or not found):
        before, waited, task, cards, stops = branches.pop()
        outcome = Outcome(before)
        asked = run(outcome, task)
        after, waits = outcome.table, (asked.task,) if asked else ()
        steps += 1 + len(outcome.events) + len(before.gear) // 8
        steps += waits != waited and not after.winners
        for event in outcome.events:
            if type(event) is ev.Instructed:
                count = event.amount if event.verb is Verb.DRAW else -event.amount
                cards += tuple([(seat, count) for seat in event.seats])
            elif type(event) is ev.Stopped:
                stops = True
        if asked is None:
            found.append(_new(Prospect, (after, (after.line,), cards, stops)))
        elif (clause := asked.task.clause) in put_off:
            while clause in put_off:
                clause += 1
            rest = Task(task.code, task.actor, clause, cause=task.cause)
            branches.append((after, waits, rest, cards, stops))
        elif guess and (option := guess(after.but(tasks=waits), asked)) is not None:
            steps += 4 * len(asked.options)
            branches.append((after, waits, asked.task.told(option), cards, stops))
        else:
            for option in asked.options:
                branches.append((after, waits, asked.task.told(option), cards, stops))
    if effort:
        effort.left -= steps
    return found


class Foresight:
    """One effect's prospects: those of `played_out`, only sooner."""

    def __init__(self, effect: Effect) -> None:
        acts = effect.acts
        verbs = {act.verb for act in acts}
        self._effect = effect
        self._aims = any(isinstance(clause, Aim) for clause in effect.clauses)
        self._only_aims = not acts
        self._reorders = any(hunch(verb).reorders for verb in verbs)
        self._by_position = (
            all(hunch(verb).by_position for verb in verbs)
            and not any({act.who, act.partner} & _BY_NAME for act in acts)
            and not any(clause.either or clause.condition for clause in effect.clauses)
            and not verbs >= {Verb.HEAL, Verb.DAMAGE}  # Their order would matter.
            and sum(act.amount for act in acts) < PLENTY
        )
        self._seats_picked = [
            sum(ask in (Ask.COMRADE, Ask.PARTNER) for ask in asks(each)) for each in effect.clauses
        ]
        """By clause, how many of its choices are seats. Those are asked for first."""
        self._setup = one_card(effect)
        self._put_off = lru_cache(maxsize=64)(partial(_put_off, effect))
        self._sketch = lru_cache(maxsize=4096)(self._draw_sketch)

    def sketch(self, table: Table, task: Task) -> Sketch | None:
        """The task's endings on a nameless line. None if it matters who stands where."""
        if not self._by_position:
            return None
        line, picks, they = table.line, task.picks, task.they
        if self._only_aims:  # Neither the gap nor the player's position makes a difference.
            return self._sketch(len(line), 0, table.targets, 1, task.clause, picks, ())
        if picks and (count := self._seats_picked[task.clause]):
            picks = (*map(line.index, picks[:count]), *picks[count:])
        if they:
            they = tuple([line.index(seat) for seat in they if seat in line])
        targets = table.targets if self._aims else ()
        return self._sketch(
            len(line), line.index(None), targets, line.index(task.actor), task.clause, picks, they
        )

    def prospects(
        self, table: Table, task: Task, effort: Effort | None = None, guess: Guess | None = None
    ) -> list[Prospect]:
        sketch = self.sketch(table, task)
        if sketch is None:
            return self._played_out(table, task, effort, guess if self._effect.handed else None)
        endings, steps = sketch
        if effort:  # A kept answer costs as much as a new one: earlier games must not matter.
            effort.left -= steps
        line, found = table.line, []
        for ending in endings:
            after = table_after(table, ending.change) if ending.change else table
            if after is None:
                return self._played_out(table, task, effort)
            if cards := ending.cards:
                cards = tuple([(line[index] or 0, count) for index, count in cards])
            lines = [order.reorder(line) for order in ending.orders] if ending.orders else (line,)
            found.append(_new(Prospect, (after, lines, cards, False)))
        return found

    def _played_out(
        self, table: Table, task: Task, effort: Effort | None, guess: Guess | None = None
    ) -> list[Prospect]:
        return _explore(table, task, self._put_off(task.clause, len(task.picks)), effort, guess)

    def _draw_sketch(
        self, length: int, gap: int, targets: tuple[Target, ...], *task: Any
    ) -> Sketch:
        table = nameless(self._setup, length, gap, targets)
        orders: defaultdict[tuple[Change | None, Amounts], set[tuple[int, ...]]] = defaultdict(set)
        effort = Effort(0)
        for after, _, cards, _ in self._played_out(table, Task(CARD, *task), effort):
            ends = orders[change_between(table, after), cards]
            if self._reorders:
                ends.add(tuple([gap if index is None else index for index in after.line]))
        endings = [ending_of(*result, length, gap, *ends) for result, ends in orders.items()]
        return tuple(endings), -effort.left


@lru_cache(maxsize=512)
def foresight(effect: Effect) -> Foresight:
    """Cards that differ only in when they can be used share their answers."""
    if effect.trigger or effect.limit:
        return foresight(Effect(effect.clauses))
    return Foresight(effect)


def damage(table: Table, line: Line) -> Sequence[tuple[int, int]]:
    """The forecast's damage, were the comrades to stand in this line."""
    by_gap = exposure(table)
    if by_gap is None:
        return damage_in(table, line)
    armour = table.armour
    hits = []
    for index, amount in by_gap[line.index(None)]:
        seat = line[index] or 0
        hits.append((seat, amount - armour[seat] if amount > armour[seat] else 0))
    return hits
