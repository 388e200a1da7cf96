"""The choices that a card leaves open to its player."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from companion.rules.effects.subjects import named
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import CHOSEN, GROUPS, Act, Aim, Clause, Verb, Who
from companion.rules.table.memo import for_latest
from companion.rules.table.state import Table, Task
from companion.rules.table.targets import FLYING


class Ask(StrEnum):
    """What a question's options are."""

    COMRADE = "comrade"
    """Seats."""
    PARTNER = "partner"
    """Seats, for the second of two who change places."""
    DIRECTION = "direction"
    """Indexes into `DIRECTIONS`."""
    TARGET = "target"
    """Indexes into the table's targets."""
    GEAR = "gear"
    """Equipment ids."""
    AMOUNT = "amount"
    """Distances."""
    EITHER = "either"
    """0 for the clause that waits, and 1 for the next."""
    ANSWER = "answer"
    """Only 0, which lets an event happen unanswered."""


_DIRECTION, _PARTNER, _GEAR, _AMOUNT = Ask.DIRECTION, Ask.PARTNER, Ask.GEAR, Ask.AMOUNT
DIRECTIONS = meaning(Verb.MOVE).ways


class Question(NamedTuple):
    ask: Ask
    options: tuple[int, ...]
    task: Task


def clause_of(table: Table, task: Task) -> Clause:
    return table.cards[task.code].effect.clauses[task.clause]


@cache
def _asks_of_aim(verb: Verb, every: bool) -> tuple[Ask, ...]:
    needed = () if every else (Ask.TARGET,)
    return (*needed, Ask.DIRECTION) if len(meaning(verb).ways) > 1 else needed


@cache
def _asks_of_act(verb: Verb, who: Who, partner: Who | None) -> tuple[Ask, ...]:
    if meaning(verb).asks_gear:
        return () if who in GROUPS else (Ask.GEAR,)
    needed = {
        Ask.COMRADE: who in CHOSEN,
        Ask.PARTNER: partner in CHOSEN,
        Ask.DIRECTION: len(meaning(verb).ways) > 1,
    }
    return tuple(ask for ask in needed if needed[ask])


def asks(clause: Clause) -> tuple[Ask, ...]:
    """What a clause needs to be told, in order, once it is known to be the one that happens."""
    if isinstance(clause, Act):
        needed = _asks_of_act(clause.verb, clause.who, clause.partner)
    else:
        needed = _asks_of_aim(clause.verb, clause.every) if isinstance(clause, Aim) else ()
    return (*needed, _AMOUNT) if clause.up_to else needed


def chosen_comrade(table: Table, task: Task) -> int | None:
    """Whom a waiting clause has been told to act on, if that was its first question."""
    return task.picks[0] if task.picks and asks(clause_of(table, task))[0] is Ask.COMRADE else None


def _eligible(table: Table, clause: Act, seats: tuple[int, ...]) -> tuple[int, ...]:
    eligible = meaning(clause.verb).eligible
    return tuple([seat for seat in seats if eligible(table, seat)]) if eligible else seats


def subjects(table: Table, clause: Act, task: Task) -> tuple[int, ...]:
    """Whom a clause acts on, once its player has chosen. If that was equipment: who may own it."""
    means = meaning(clause.verb)
    if clause.who in CHOSEN and not means.asks_gear:
        seats = task.picks[:1] if table.hp[task.picks[0]] else ()
    else:
        seats = named(table, clause.who, task)
    return _eligible(table, clause, seats) if means.eligible else seats


def targets_of(table: Table, clause: Aim) -> tuple[int, ...]:
    """The targets that a clause can change."""
    if not meaning(clause.verb).linear_only:
        return tuple(range(len(table.targets)))
    return tuple([index for index, target in enumerate(table.targets) if target.shape in FLYING])


def _options(table: Table, ask: Ask, clause: Clause, task: Task) -> tuple[int, ...]:
    if isinstance(clause, Aim):
        targets = targets_of(table, clause)
        if targets and ask is _AMOUNT:
            return tuple(range(1, clause.amount + 1))
        return (0, 1) if targets and ask is _DIRECTION else targets
    assert isinstance(clause, Act)
    if ask is _AMOUNT:
        return tuple(range(1, clause.amount + 1)) if subjects(table, clause, task) else ()
    if ask is _DIRECTION:
        return (0, 1) if subjects(table, clause, task) else ()
    if ask is _PARTNER and clause.partner:
        first = subjects(table, clause, task)
        partners = named(table, clause.partner, task) if first else ()
        return tuple([seat for seat in partners if seat not in first])
    seats = _eligible(table, clause, named(table, clause.who, task))
    if ask is _GEAR:
        own = task.actor if meaning(clause.verb).on_another else None
        return tuple([gear.id for gear in table.gear if gear.seat in seats and gear.seat != own])
    return seats


def _can_happen(table: Table, clause: Clause, task: Task) -> bool:
    """Whether a side of an either/or has anybody or anything to act on."""
    if needed := asks(clause):
        return bool(_options(table, needed[0], clause, task))
    if isinstance(clause, Aim):
        cancels = clause.verb is Verb.CANCEL and table.has_assault
        return cancels or bool(targets_of(table, clause))
    assert isinstance(clause, Act)
    seats = set(subjects(table, clause, task))
    if meaning(clause.verb).asks_gear:
        return any(gear.seat in seats for gear in table.gear)
    if clause.partner and clause.partner is not Who.GAP:
        return bool(seats and set(named(table, clause.partner, task)) - seats)
    return bool(seats)


def _sides(table: Table, task: Task) -> tuple[Clause, ...]:
    """The two clauses of the either/or that a task has come to."""
    return table.cards[task.code].effect.clauses[task.clause : task.clause + 2]


def question_for(table: Table, task: Task, clause: Clause) -> Question | None:
    """The next thing that a task's clause must be told, with the legal answers."""
    if clause.either and not task.sided:
        if task.picks:
            return None
        open_ = [n for n, side in enumerate(_sides(table, task)) if _can_happen(table, side, task)]
        return Question(Ask.EITHER, tuple(open_), task)
    for ask in asks(clause)[len(task.picks) :]:
        return tuple.__new__(Question, (ask, _options(table, ask, clause, task), task))
    return None


@for_latest
def question(table: Table) -> Question | None:
    """What the table waits to be told. But for an answer, it has two options or more."""
    if not table.tasks:
        return None
    task = table.tasks[-1]
    if task.held:
        return Question(Ask.ANSWER, (0,), task)
    return question_for(table, task, clause_of(table, task))


def chooser(table: Table) -> int:
    """Who answers the open question: the card's player, unless the card hands it to its victim."""
    task = table.tasks[-1]
    return task.they[0] if task.clause in table.cards[task.code].effect.handed else task.actor
