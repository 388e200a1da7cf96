"""A surviving bot's rules of thumb, in HP. They come from a card's effect, never from its name."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.bots.foresight import Foresight, foresight
from companion.bots.verbs import hunch
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import CHOSEN, Act, Aim, Clause, Effect, Kind, Rule, Who


class Knowledge(NamedTuple):
    """What a bot makes of a card before it sees a table."""

    rule: Rule
    once: float
    """One use of its effect."""
    worth: float
    foresight: Foresight


def _clause_worth(clause: Clause) -> float:
    if isinstance(clause, Aim):
        return hunch(clause.verb).on_targets
    if not isinstance(clause, Act):
        return 0.0
    if hunch(clause.verb).reorders:
        either_way = len(meaning(clause.verb).ways) > 1
        free = either_way + (clause.who in CHOSEN) + (clause.partner in CHOSEN) + clause.up_to
        return 0.7 + 0.35 * free
    good = hunch(clause.verb).to_comrade * max(clause.amount, 1)
    if clause.who is Who.SELF:
        return good
    return abs(good) if clause.who is Who.ANYONE else -good / 2


def _effect_worth(effect: Effect) -> float:
    """Of two sides, the player takes the better and a victim leaves the worse."""
    worths = [_clause_worth(each) * (0.5 if each.condition else 1) for each in effect.clauses]
    for index, clause in enumerate(effect.clauses):
        if clause.either:
            pick = min if index in effect.handed else max
            worths[index : index + 2] = pick(worths[index : index + 2]), 0.0
    return sum(worths)


def know(rule: Rule) -> Knowledge:
    once = _effect_worth(rule.effect)
    worth = once
    if rule.kind is Kind.EQUIPMENT:
        worth = 0.7 * once * min(rule.durability, 4)
    elif rule.kind is Kind.EVENT:
        worth = 1.3 * once
    return Knowledge(rule, once, worth, foresight(rule.effect))


class Study(dict[str, Knowledge]):
    """A deck by code. A card is studied when it is first met."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = rules

    def __missing__(self, code: str) -> Knowledge:
        self[code] = know(self._rules[code])
        return self[code]
