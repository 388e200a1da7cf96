"""Which abilities and equipment a comrade has, and whether each is ready."""

from companion.rules.effects.vocabulary import Effect, Kind, Limit, Rule, Trigger
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.memo import made
from companion.rules.table.setup import MAX_SEATS
from companion.rules.table.state import Source, Table

ONCE_A_ROUND = (Trigger.HIT, Trigger.ROUND_STARTS)
"""A comrade is hit only once a round, however many targets find them."""
_ABILITIES = tuple(Source(seat) for seat in range(MAX_SEATS))


def sources(table: Table, seat: int) -> list[tuple[Source, Rule]]:
    """A comrade's ability and equipment, as far as the table knows their cards."""
    cards = table.cards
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
    return rule.effect.trigger not in ONCE_A_ROUND and limit_of(rule.kind, rule.effect) is None


def who_may_answer(table: Table, player: int) -> tuple[int, ...]:
    """Who is asked about an event, clockwise. Any hand may hold an answer, if the deck has one."""
    answers, deal = table.setup.index.answers, table.deal
    if not answers or (deal and deal.actions >= MAX_ACTIONS):
        return ()
    in_hands = any(table.cards[code].kind is Kind.EVENT for code in answers)
    return tuple(
        seat
        for seat in table.clockwise(player)[1:]
        if (in_hands and (deal is None or deal.hands[seat]))
        or any(r.code in answers and is_ready(table, s, r) for s, r in sources(table, seat))
    )
