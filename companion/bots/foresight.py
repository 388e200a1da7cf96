"""Where a card could lead. The engine answers every "what if?", and its answers are kept.

Most cards do the same whoever stands where, so the engine is asked once about a nameless line, in
which a comrade's seat is their index, and the answer is then read onto the real one.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from companion.bots.effort import Effort
from companion.bots.verbs import hunch
from companion.rules import events as ev
from companion.rules.effects.choices import Ask, Question, asks, question
from companion.rules.effects.perform import proceed
from companion.rules.effects.vocabulary import Act, Aim, Effect, Kind, Rule, Verb, Who
from companion.rules.outcome import Outcome
from companion.rules.play.impact import forecast
from companion.rules.table.line import Line, comrades
from companion.rules.table.setup import MAX_HP, Seat, Setup
from companion.rules.table.state import Table, Task, start
from companion.rules.table.targets import Target
from companion.rules.variants.short import is_drill

MAX_STEPS = 1000
"""Spent on one look at a card. Past that, the endings found so far stand for the rest."""
_FORESEEN = 3
"""Of a card with more choices left than this, only the next clause's are tried."""

Amounts = tuple[tuple[int, int], ...]
"""Seats, each with a number."""

_new = tuple.__new__
_CARD = "card"
_PLENTY = MAX_HP // 2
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


class _Change(NamedTuple):
    """What a card did to a nameless table, apart from reordering it."""

    hp: Amounts = ()
    armour: Amounts = ()
    unhittable: tuple[int, ...] = ()
    initiative: int | None = None
    targets: tuple[Target, ...] | None = None
    cancelled: bool = False


_NO_CHANGE = _Change()
_Sketch = list[tuple[_Change, Amounts, list[Callable[[Line], Line]]]]


def _put_off(table: Table, task: Task) -> Sequence[int]:
    """The clauses whose choices lie too far ahead to be tried."""
    effect = table.setup.cards[task.code].effect
    clauses = effect.clauses
    if len(clauses) < 2:
        return ()
    asking = [index for index in range(task.clause, len(clauses)) if asks(clauses[index])]
    choices = sum(len(asks(clauses[index])) for index in asking) - len(task.picks)
    choices += sum(clause.either for clause in clauses[task.clause :])
    if choices <= _FORESEEN:
        return ()
    steps = [
        effect.step_at(i)
        for i in range(task.clause, len(clauses))
        if i in asking or clauses[i].either
    ]
    near = steps[0].stop
    if near in effect.handed:  # Picking a victim is worth only what they then choose.
        near = effect.step_at(near).stop
    return [index for step in steps for index in step if index >= near]


def played_out(
    table: Table, task: Task, effort: Effort | None = None, guess: Guess | None = None
) -> list[Prospect]:
    """The ways in which a task can end, over the choices that it leaves open."""
    put_off, steps = _put_off(table, task), 0
    found: list[Prospect] = []
    waiting: list[tuple[Table, Task, Amounts, bool]] = [(table, task, (), False)]
    while waiting and (steps < MAX_STEPS or not found):
        before, task, cards, stops = waiting.pop()
        outcome = Outcome(before)
        proceed(outcome, (task,))
        steps += 1 + len(outcome.events) + len(before.gear) // 8
        for event in outcome.events:
            if type(event) is ev.Instructed:
                count = event.amount if event.verb is Verb.DRAW else -event.amount
                cards += tuple([(seat, count) for seat in event.seats])
            elif type(event) is ev.Stopped:
                stops = True
        asked = question(outcome.table) if outcome.table.tasks else None
        if asked is None:
            found.append(_new(Prospect, (outcome.table, (outcome.table.line,), cards, stops)))
        elif (clause := asked.task.clause) in put_off:
            while clause in put_off:
                clause += 1
            rest = Task(task.code, task.actor, clause, cause=task.cause)
            waiting.append((outcome.table, rest, cards, stops))
        elif guess and (option := guess(outcome.table, asked)) is not None:
            steps += 4 * len(asked.options)
            waiting.append((outcome.table, asked.task.told(option), cards, stops))
        else:
            waiting += [
                (outcome.table, asked.task.told(option), cards, stops) for option in asked.options
            ]
    if effort:
        effort.left -= steps
    return found


@lru_cache(maxsize=4096)
def _nameless(length: int, gap: int, rules: tuple[Rule, ...] = ()) -> Table:
    line = tuple(None if index == gap else index for index in range(length))
    seats = tuple(Seat(str(index), index, MAX_HP) for index in range(length))
    hp = tuple(0 if index == gap else _PLENTY for index in range(length))
    return start(Setup(seats, comrades(line), rules=rules)).but(line=line, hp=hp, initiative=gap)


def _differences(before: tuple[int, ...], after: tuple[int, ...]) -> Amounts:
    if after is before:
        return ()
    return tuple([(s, new - before[s]) for s, new in enumerate(after) if new != before[s]])


def _changed(table: Table, change: _Change) -> Table | None:
    """The table after a change, or None if somebody dies of it."""
    line: Any = table.line
    fields: dict[str, object] = {}
    if change.hp:
        hp = list(table.hp)
        for index, delta in change.hp:
            seat = line[index]
            hp[seat] = min(hp[seat] + delta, table.most_hp(seat))
            if hp[seat] <= 0:
                return None
        fields["hp"] = tuple(hp)
    if change.armour:
        armour = list(table.armour)
        for index, delta in change.armour:
            armour[line[index]] += delta
        fields["armour"] = tuple(armour)
    if change.unhittable:
        fields["unhittable"] = (*table.unhittable, *[line[index] for index in change.unhittable])
    if change.initiative is not None:
        fields["initiative"] = line[change.initiative]
    if change.targets is not None:
        fields["targets"] = change.targets
    if change.cancelled:
        fields["assault"] = None
    return table.but(**fields)


class Foresight:
    """One effect's prospects: those of `played_out`, only sooner."""

    def __init__(self, effect: Effect) -> None:
        acts = [clause for clause in effect.clauses if isinstance(clause, Act)]
        verbs = {act.verb for act in acts}
        self._effect = effect
        self._aims = any(isinstance(clause, Aim) for clause in effect.clauses)
        self._by_position = (
            all(hunch(verb).by_position for verb in verbs)
            and not any({act.who, act.partner} & _BY_NAME for act in acts)
            and not any(clause.either or clause.condition for clause in effect.clauses)
            and not verbs >= {Verb.HEAL, Verb.DAMAGE}  # Their order would matter.
            and sum(act.amount for act in acts) < _PLENTY
        )
        self._picks_a_seat = [
            [ask in (Ask.COMRADE, Ask.PARTNER) for ask in asks(clause)] for clause in effect.clauses
        ]
        self._sketch = lru_cache(maxsize=4096)(self._draw_sketch)

    def prospects(
        self, table: Table, task: Task, effort: Effort | None = None, guess: Guess | None = None
    ) -> list[Prospect]:
        line = table.line
        _, actor, clause, picks, they, _, _, _ = task
        if not self._by_position:
            return played_out(table, task, effort, guess if self._effect.handed else None)
        if picks:
            pairs = zip(picks, self._picks_a_seat[clause], strict=False)
            picks = tuple([line.index(pick) if seat else pick for pick, seat in pairs])
        if they:
            they = tuple([line.index(seat) for seat in they if seat in line])
        targets = table.targets if self._aims else ()
        sketch, steps = self._sketch(
            len(line), line.index(None), targets, line.index(actor), clause, picks, they
        )
        if effort:  # A kept answer costs as much as a new one: earlier games must not matter.
            effort.left -= steps
        found = []
        for change, cards, orders in sketch:
            after = table if change is _NO_CHANGE else _changed(table, change)
            if after is None:
                return played_out(table, task, effort)
            if cards:
                cards = tuple([(line[index] or 0, count) for index, count in cards])
            found.append(_new(Prospect, (after, [order(line) for order in orders], cards, False)))
        return found

    def _draw_sketch(
        self, length: int, gap: int, targets: tuple[Target, ...], *task: Any
    ) -> tuple[_Sketch, float]:
        table = _nameless(length, gap, (Rule(_CARD, Kind.EVENT, self._effect),))
        table = table.but(targets=targets, assault=_CARD)
        orders: defaultdict[tuple[_Change, Amounts], set[tuple[int, ...]]] = defaultdict(set)
        effort = Effort(0)
        for after, _, cards, _ in played_out(table, Task(_CARD, *task), effort):
            changed = (
                _differences(table.hp, after.hp),
                _differences(table.armour, after.armour),
                after.unhittable,
                None if after.initiative == gap else after.initiative,
                None if after.targets == targets else after.targets,
                after.assault is None,
            )
            change = _NO_CHANGE if changed == _NO_CHANGE else _new(_Change, changed)
            order = tuple([gap if index is None else index for index in after.line])
            orders[change, cards].add(order)
        sketch: _Sketch = [
            (change, cards, [itemgetter(*order) for order in ends])
            for (change, cards), ends in orders.items()
        ]
        return sketch, -effort.left


foresight = lru_cache(maxsize=512)(Foresight)


class _Exposure(dict[int, Amounts]):
    """What some targets do to each index of a line, by where its gap is."""

    def __init__(self, targets: tuple[Target, ...], length: int) -> None:
        self._targets, self._length = targets, length

    def __missing__(self, gap: int) -> Amounts:
        self[gap] = forecast(_nameless(self._length, gap).but(targets=self._targets)).damage
        return self[gap]


_exposure = lru_cache(maxsize=1 << 13)(_Exposure)


def exposure(table: Table) -> Mapping[int, Amounts] | None:
    """Damage before armour by index, for each index of the gap. None if it goes by who is there."""
    assault = table.assault
    by_name = table.written.victims or (assault and table.setup.cards[assault].effect.deals_damage)
    if table.unhittable or by_name or (table.round == 1 and is_drill(table)):
        return None
    return _exposure(table.targets, len(table.line))


def damage(table: Table, line: Line) -> Sequence[tuple[int, int]]:
    """The forecast's damage, were the comrades to stand in this line."""
    by_gap = exposure(table)
    if by_gap is None:
        return forecast(table if line is table.line else table.but(line=line)).damage
    armour = table.armour
    hits = []
    for index, amount in by_gap[line.index(None)]:
        seat = line[index] or 0
        hits.append((seat, amount - armour[seat] if amount > armour[seat] else 0))
    return hits
