"""What the expert thinks that cards and HP are worth once a round is over.

The numbers are rounded from a fit of who won 3,000 simulated games of hard bots. A card's price
comes from its effect and never from its name, so a maker's cards have prices too.
"""

from collections.abc import Sequence
from functools import lru_cache

from companion.bots.verbs import hunch
from companion.rules.effects.vocabulary import Act, Aim, Clause, Kind, Rule, Trigger, Verb, Who

BEING_ALIVE = 6.3
"""Added to a living comrade's HP to give their strength."""
STEEPNESS = 5
"""Chances to win are in proportion to this power of strength, so the leader's HP count most."""
DRAWN_GAME = 0.25
"""A draw, where a win is 1."""

_MANOEUVRE = -0.55
"""A manoeuvre in the hand is worth less than the average card that would replace it."""
_AIMS = {Verb.CANCEL: 1.4, Verb.TURN: 0.2, Verb.STRONGER: 0.0}
_ON_ONESELF = (Who.SELF, Who.ANYONE)
_RELIABLE = (None, Trigger.HIT, Trigger.ROUND_STARTS)


def _protection(clause: Clause) -> float:
    """The HP that a clause can be expected to save if it is kept until it is needed."""
    if isinstance(clause, Aim):
        return _AIMS.get(clause.verb, 1.0)
    if not isinstance(clause, Act):
        return 0.0
    if hunch(clause.verb).reorders:
        return 1.0 if clause.who in _ON_ONESELF else 0.55
    if clause.verb is Verb.STOP:
        return 0.5
    if clause.who not in _ON_ONESELF:
        return 0.0
    good = max(hunch(clause.verb).to_comrade, 0) * max(clause.amount, 1)
    return good * (0.45 if clause.verb in (Verb.HEAL, Verb.DRAW) else 0.9)


@lru_cache(maxsize=512)
def use_price(rule: Rule) -> float:
    """One use of a card's effect that is still to come, in HP."""
    clauses = rule.effect.clauses
    best = max([_protection(c) * (0.5 if c.condition else 1) for c in clauses], default=0.0)
    if rule.kind is Kind.EVENT:
        return best
    if rule.effect.trigger not in _RELIABLE:
        return 0.35
    return max(best, 0.6)


def gear_price(rule: Rule, durability: int) -> float:
    """Equipment in play. A game seldom lasts long enough for more than four uses."""
    return use_price(rule) * min(durability, 4)


def hand_price(rule: Rule, worth: float) -> float:
    """A card in the hand, against the average card. `worth` is the hard bot's rule of thumb."""
    if rule.kind is Kind.EVENT:
        return use_price(rule)
    if rule.kind is Kind.EQUIPMENT:
        return gear_price(rule, rule.durability) - 1.3
    return _MANOEUVRE + 0.2 * (worth - 1)


def win_chance(seat: int, hp: Sequence[int], assets: Sequence[float]) -> float:
    """The chance that a living seat wins, from everybody's HP and the price of their cards."""
    own = total = 0.0
    for each, points in enumerate(hp):
        if points:
            strength = points + BEING_ALIVE + assets[each]
            weight = strength**STEEPNESS if strength > 1 else 1.0
            total += weight
            if each == seat:
                own = weight
    return own / total
