"""Guesses at the cards that a seat cannot see. Each is drawn from those that it has not seen."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.bots.dice import Dice
from companion.bots.expert import values
from companion.bots.expert.positions import Positions
from companion.rules.effects.triggers import is_ready, sources
from companion.rules.effects.vocabulary import GROUPS, Act, Kind, Limit, Rule, Trigger, Verb
from companion.rules.table.deal import HAND
from companion.rules.table.state import Table

_NEWLY_DRAWN = 2
"""Equipment is laid at once, so only this many of a hand's cards are likely to be equipment."""
_RIVALS_THRIFT = 0.45
"""The share of a card's worth that a rival wants to gain before they spend it."""
_RIVALS_ONCE_A_GAME = 1.9


class Reserve(NamedTuple):
    """An event, an ability or equipment that a seat could use in the last chance."""

    code: str
    threshold: float
    """The gain, in HP, for which its owner would use it."""
    price: float
    if_hit: bool
    """It is considered only while the forecast hits its owner."""


class Sample(NamedTuple):
    """By seat: the face-down card, and what could be used in the last chance."""

    laid: list[str | None]
    reserves: list[tuple[Reserve, ...]]


class Sampler:
    def __init__(self, view: Table, positions: Positions, dice: Dice) -> None:
        """`view` is the table as the searching seat sees it."""
        self._view, self._positions, self._dice = view, positions, dice
        self._seat = seat = positions.seat
        deal = view.dealt
        self._unseen = list(view.setup.actions)
        for code in (*deal.hands[seat], deal.face_down[seat], *[gear.code for gear in view.gear]):
            if code in self._unseen:
                self._unseen.remove(code)
        self._events = view.setup.events
        # A hand of nothing but events has to waste one of them in the next round.
        crowded = sum(map(self._events.__contains__, deal.hands[seat])) >= HAND - 1
        self._event_discount = 0.6 if crowded else 1.0
        self._known: dict[tuple[int, str], Reserve] = {}
        self._in_play = [
            self._usable(each) if view.hp[each] else () for each in range(len(view.hp))
        ]
        held = [self.reserve(seat, code) for code in deal.hands[seat] if code in self._events]
        self._in_play[seat] += tuple(held)

    def _usable(self, seat: int) -> tuple[Reserve, ...]:
        return tuple(
            self.reserve(seat, rule.code)
            for source, rule in sources(self._view, seat)
            if is_for_the_last_chance(rule) and is_ready(self._view, source, rule)
        )

    def reserve(self, seat: int, code: str) -> Reserve:
        found = self._known.get((seat, code))
        if found is None:
            found = self._known[seat, code] = self._price(seat, code)
        return found

    def _price(self, seat: int, code: str) -> Reserve:
        card = self._positions.cards[code]
        rule, effect = card.rule, card.rule.effect
        price, threshold = values.use_price(rule), _RIVALS_THRIFT * card.once
        if rule.kind is Kind.EVENT:
            threshold = _RIVALS_THRIFT * card.worth
            price *= self._event_discount if seat == self._seat else 1
        elif effect.limit is Limit.GAME:
            threshold = _RIVALS_ONCE_A_GAME
        elif rule.kind is Kind.ABILITY:
            price = threshold = 0.0
        elif effect.trigger:
            threshold = 0.0
        threshold = price if seat == self._seat else threshold * min(self._view.hp[seat] / 5, 1)
        if_hit = effect.trigger is Trigger.HIT
        if self._positions.crowded and seat != self._seat and threshold > 0:
            if_hit |= not _helps_anywhere(rule)
        return Reserve(code, max(threshold, 0) + 0.01, price, if_hit)

    def draw(self) -> Sample:
        view, positions, unseen, random = (
            self._view,
            self._positions,
            self._unseen,
            self._dice.random,
        )
        deal, left = view.dealt, len(self._unseen)
        laid, reserves = list(deal.face_down), list(self._in_play)
        for seat, hand in enumerate(deal.hands):
            if seat == self._seat or not view.hp[seat]:
                continue
            lays = seat in view.to_reveal and (laid[seat] is not None or seat in deal.picking)
            size = min(len(hand) + (laid[seat] is not None), left, 2 * HAND)
            for _ in range(size):
                pick, left = int(random() * left), left - 1
                unseen[pick], unseen[left] = unseen[left], unseen[pick]
            cards = unseen[left : left + size]
            laid[seat] = self._laid(seat, cards) if lays else None
            held = [self.reserve(seat, c) for c in cards[: size - lays] if c in self._events]
            if seat in deal.passed:  # They hold nothing that they would have played here.
                root = positions.root
                held = [e for e in held if positions.reply(root, seat, e.code)[0] <= e.threshold]
            reserves[seat] += tuple(held)
            positions.effort.left -= 1
        return Sample(laid, reserves)

    def _laid(self, seat: int, hand: Sequence[str]) -> str | None:
        """The card that a rival would lay. Where that cannot be judged, any that is no event."""
        positions, view = self._positions, self._view
        # Once the reveals have begun, the line is no longer the one that the card was chosen for.
        at_random = view.to_reveal[0] != view.opener or bool(view.tasks)
        at_random |= positions.crowded and seat not in positions.root.hit
        trust = 0.85 ** view.to_reveal.index(seat)
        best, most = None, float("-inf")
        for index, code in enumerate(hand):
            card = positions.cards[code]
            if card.rule.kind is Kind.MANOEUVRE:
                gain = 0.0 if at_random else positions.reply(positions.root, seat, code)[0]
                appeal = trust * gain + (0.4 - 0.6 * trust) * card.worth
            elif card.rule.kind is Kind.EQUIPMENT and index < _NEWLY_DRAWN:
                appeal = _RIVALS_THRIFT * card.worth
            else:
                continue
            if at_random:
                return code
            if appeal > most:
                best, most = code, appeal
        return best


def _helps_anywhere(rule: Rule) -> bool:
    """Whether it heals, or hurts a whole group, which is worth doing wherever one stands."""
    return any(
        isinstance(c, Act) and (c.verb is Verb.HEAL or (c.verb is Verb.DAMAGE and c.who in GROUPS))
        for c in rule.effect.clauses
    )


def is_for_the_last_chance(rule: Rule) -> bool:
    """Whether an ability or equipment can be used then."""
    return bool(rule.effect.clauses) and rule.effect.trigger in (None, Trigger.HIT)
