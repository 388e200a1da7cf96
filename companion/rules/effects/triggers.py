"""Which abilities and equipment a comrade has, and whether each is ready."""

from companion.rules.effects.vocabulary import Effect, Kind, Limit, Rule, Trigger
from companion.rules.table.memo import made
from companion.rules.table.setup import MAX_SEATS
from companion.rules.table.state import Source, Table

_ABILITIES = tuple(Source(seat) for seat in range(MAX_SEATS))


def sources(table: Table, seat: int) -> list[tuple[Source, Rule]]:
    """A comrade's ability and equipment, as far as the table knows their cards."""
    cards = table.setup.cards
    ability = table.seats[seat].ability
    found = [(_ABILITIES[seat], cards[ability])] if ability else []
    for gear in table.gear:
        if gear.seat == seat and gear.code:
            found.append((made(Source, seat, gear.id), cards[gear.code]))
    return found


def limit_of(kind: Kind, effect: Effect) -> Limit | None:
    """How often a card can be used. An ability that never says when is good once a round."""
    if kind is Kind.ABILITY and not effect.trigger and not effect.extra_hp:
        return effect.limit or Limit.ROUND
    return effect.limit


def is_ready(table: Table, source: Source, rule: Rule) -> bool:
    if source in table.spent or rule.effect.extra_hp:
        return False
    if source not in table.used:
        return True
    # A comrade is hit only once a round, however many targets find them.
    return rule.effect.trigger is not Trigger.HIT and limit_of(rule.kind, rule.effect) is None
