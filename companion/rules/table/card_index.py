"""What follows from a table's cards alone, worked out once for all the games of a deck."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.rules.effects.vocabulary import ACTION_KINDS, Act, Kind, Rule, Trigger, Verb
from companion.rules.table.memo import for_latest


class CardIndex(NamedTuple):
    """Only `cards` and `all_assaults` include the cards that cannot be dealt."""

    cards: Mapping[str, Rule]
    all_assaults: tuple[str, ...]
    """Codes, with their copies, as in both piles."""
    assaults: tuple[str, ...]
    actions: tuple[str, ...]
    events: frozenset[str]
    """Those that can be played at any moment."""
    cancelling: frozenset[str]
    """The cards that can stop a face-down card."""
    answers: frozenset[str]
    """The cards of any kind that answer an event."""
    openers: frozenset[str]
    """The cards that are used as a round starts."""


def _pile(rules: Iterable[Rule], *kinds: Kind) -> tuple[str, ...]:
    return tuple(rule.code for rule in rules if rule.kind in kinds for _ in range(rule.count))


def _cancels(rule: Rule) -> bool:
    return any(isinstance(c, Act) and c.verb is Verb.CANCEL for c in rule.effect.clauses)


@for_latest
def index_of(rules: tuple[Rule, ...]) -> CardIndex:
    known = [rule for rule in rules if rule.effect.can_be_dealt]
    answers = frozenset(rule.code for rule in known if rule.effect.trigger is Trigger.EVENT)
    return CardIndex(
        {rule.code: rule for rule in rules},
        _pile(rules, Kind.ASSAULT),
        _pile(known, Kind.ASSAULT),
        _pile(known, *ACTION_KINDS),
        frozenset(rule.code for rule in known if rule.kind is Kind.EVENT) - answers,
        frozenset(rule.code for rule in known if _cancels(rule)),
        answers,
        frozenset(rule.code for rule in known if rule.effect.trigger is Trigger.ROUND_STARTS),
    )
