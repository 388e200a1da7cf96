"""The one spelling of an effect that is stored, and its reader.

What people may type is up to `phrases`, and can change. Whatever was stored must always be read, so
this reader knows no limits, synonyms or kinds of card. It may learn new forms, but never lose one.
"""

from dataclasses import replace
from functools import lru_cache

from companion.rules.effects.vocabulary import (
    Act,
    Aim,
    Anchor,
    Clause,
    Condition,
    Effect,
    Limit,
    Shot,
    Spot,
    State,
    Trigger,
    Verb,
    Who,
)
from companion.rules.table.line import Direction
from companion.rules.table.targets import FLYING, Shape


def _amount(clause: Act | Aim) -> object:
    return f"up to {clause.amount}" if clause.up_to else clause.amount or ""


def spell_clause(clause: Clause) -> str:
    parts: list[object]
    if isinstance(clause, Act):
        parts = [clause.who, clause.verb, clause.partner or _amount(clause)]
    elif isinstance(clause, Aim):
        parts = ["targets" if clause.every else "target", clause.verb, _amount(clause)]
    else:
        anchor, number = clause.spot.anchor, clause.spot.number
        counted = anchor in (Anchor.FRONT, Anchor.REAR)
        parts = [
            clause.shape,
            f"{anchor} {number}" if counted else f"{anchor}{number:+d}" if number else anchor,
            clause.direction if clause.shape in FLYING else "",
            clause.damage,
            clause.side if clause.shape is Shape.EXPLOSIVE else "",
        ]
    if condition := clause.condition:
        parts += ["unless" if condition.unless else "if", condition.who, condition.state]
    return " ".join(str(part) for part in parts if part != "")


def spell_effect(effect: Effect) -> str:
    """The phrase that `read_effect` and `parse_effect` both read back as this effect."""
    head = ", ".join(part for part in (effect.trigger, effect.limit) if part)
    parts = [spell_clause(each) + (" or " if each.either else "; ") for each in effect.clauses]
    body = "".join(parts).removesuffix("; ")
    return f"{head}: {body}" if head else body


def _read_shot(shape: Shape, words: list[str]) -> Shot:
    place, *rest = words
    if place in ("front", "rear"):
        spot = Spot(Anchor(place), int(rest.pop(0)))
    elif place.endswith(("+1", "-1")):
        spot = Spot(Anchor(place[:-2]), int(place[-2:]))
    else:
        spot = Spot(Anchor(place))
    match shape, rest:
        case Shape.LINEAR | Shape.PIERCING, [direction, damage]:
            return Shot(shape, spot, int(damage), direction=Direction(direction))
        case Shape.EXPLOSIVE, [damage, side]:
            return Shot(shape, spot, int(damage), int(side))
        case Shape.SPECIAL, [damage]:
            return Shot(shape, spot, int(damage))
    raise ValueError(words)


def _read_clause(text: str) -> Clause:
    match text.split(" "):
        case [*words, "if" | "unless" as word, who, state] if len(words) <= 5:
            condition = Condition(State(state), Who(who), word == "unless")
            return replace(_read_clause(" ".join(words)), condition=condition)
        case [who, verb, "up", "to", amount]:
            return replace(_read_clause(f"{who} {verb} {amount}"), up_to=True)
        case ["linear" | "explosive" | "special" | "piercing" as shape, *words] if len(words) > 1:
            return _read_shot(Shape(shape), words)
        case ["target" | "targets" as subject, verb]:
            return Aim(subject == "targets", Verb(verb))
        case ["target" | "targets" as subject, verb, amount]:
            return Aim(subject == "targets", Verb(verb), int(amount))
        case [who, verb]:
            return Act(Who(who), Verb(verb))
        case [who, verb, amount] if amount.isdecimal():
            return Act(Who(who), Verb(verb), int(amount))
        case [who, verb, partner]:
            return Act(Who(who), Verb(verb), partner=Who(partner))
    raise ValueError(text)


def _read_step(text: str) -> list[Clause]:
    *firsts, last = map(_read_clause, text.split(" or "))
    return [*[replace(first, either=True) for first in firsts], last]


@lru_cache(maxsize=8192)
def read_effect(text: str) -> Effect:
    """The effect that `spell_effect` wrote. Raises `ValueError` for words that it cannot read."""
    head, _, body = text.rpartition(": ")
    conditions = head.split(", ") if head else []
    limit = Limit(conditions.pop()) if conditions and conditions[-1] in list(Limit) else None
    trigger = Trigger(", ".join(conditions)) if conditions else None
    clauses = [clause for step in body.split("; ") for clause in _read_step(step)] if body else []
    return Effect(tuple(clauses), trigger, limit)
