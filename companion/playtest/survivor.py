"""The bot that plays to survive. It looks one card ahead, and judges by the forecast of Impact."""

import random
from collections.abc import Mapping, Sequence

from companion.playtest.bots import Option
from companion.playtest.foresight import Forecasts, lines_after, outcomes
from companion.playtest.worth import CANCEL, CARD, LAST_WORD, LIFE, Knowledge
from companion.rules import events as ev
from companion.rules.choices import Question
from companion.rules.commands import Choose, Command, Play
from companion.rules.effects import Kind, Limit, Verb
from companion.rules.line import Line
from companion.rules.table import ABILITY, Source, Table

_NOTHING = 0.01
_ONCE_A_GAME = 1.9
_HELD_BACK = 0.45
"""The share of a card's worth that is lost by using it now."""
_KEPT_EVENTS = 3
_DECIDED = 1000.0
_DRAW = -2 * LIFE
"""Better than dying alone, and worse than playing on."""


class Survivor:
    """Wants to keep its own HP and, less keenly, to lower the others'."""

    def __init__(
        self, seat: int, cards: Mapping[str, Knowledge], forecasts: Forecasts, rng: random.Random
    ) -> None:
        self.seat = seat
        self.helped: set[str] = set()
        """The cards that would have bettered its position at some point."""
        self._cards = cards
        self._forecasts = forecasts
        self._rng = rng
        self._share = 1.0

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        kinds = [self._cards[code].rule.kind for code in hand]

        def appeal(code: str) -> float:
            card = self._cards[code]
            return card.worth - 0.4 * kinds.count(card.rule.kind) + 0.3 * self._rng.random()

        return max(pack, key=appeal)

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        return min(hand, key=lambda code: self._cards[code].worth)

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        now = self._look(table)
        # The more cards are revealed before this one, the less the line will be as it looks now.
        trust = 0.85 ** table.to_reveal.index(self.seat)

        def appeal(code: str) -> float:
            card = self._cards[code]
            if card.rule.kind is Kind.EQUIPMENT:
                return _HELD_BACK * card.worth
            if card.rule.kind is Kind.EVENT:
                return -0.3 - card.worth
            gain = self._gain(table, Play(self.seat, code), card, now)
            return trust * gain + (0.6 * (1 - trust) - 0.2) * card.worth

        return max(dict.fromkeys(hand), key=appeal)

    def answer(self, table: Table, asked: Question) -> int:
        self._look(table)

        def appeal(option: int) -> float:  # Chance settles ties, so that no seat is picked on.
            return self._best(table, Choose(option)) + _NOTHING * self._rng.random()

        return max(asked.options, key=appeal)

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        now = self._look(table)
        events = sum(self._cards[code].rule.kind is Kind.EVENT for code in hand)
        # There is no point in saving cards for a round that may never come.
        thrift = min(table.hp[self.seat] / 5, 1.0)
        best, most = None, _NOTHING
        for option in options:
            if isinstance(option, Play):
                card = self._cards[option.code]
                cost = _HELD_BACK * card.worth * (0.3 if events >= _KEPT_EVENTS else 1)
            else:
                rule = table.rule_of(Source(option.seat, option.gear))
                assert rule is not None
                card = self._cards[rule.code]
                if rule.effect.limit is Limit.GAME:
                    cost = _ONCE_A_GAME
                elif option.gear == ABILITY or rule.effect.trigger:
                    cost = 0.0
                else:
                    cost = _HELD_BACK * card.once
            gain = self._gain(table, option, card, now) - thrift * max(cost, 0)
            if gain > most:
                best, most = option, gain
        return best

    def _gain(self, table: Table, option: Option, card: Knowledge, now: float) -> float:
        """How much better the bot stands after its best way to play a card."""
        if card.only_moves:
            lines = lines_after(table.line, self.seat, card.rule.effect)
            gain = self._best_line(table, lines) - now
        else:
            gain = self._best(table, option) - now
        if gain > _NOTHING:
            self.helped.add(card.rule.code)
        return gain

    def _best(self, table: Table, command: Command) -> float:
        return max(
            self._value(after) + self._extras(table, events)
            for after, events in outcomes(table, command)
        )

    def _value(self, table: Table) -> float:
        if self.seat in table.winners:
            return _DECIDED if len(table.winners) == 1 else _DRAW
        return self._best_line(table, [table.line])

    def _best_line(self, table: Table, lines: Sequence[Line]) -> float:
        """The bot's HP after Impact less its rivals' average, in the best of these lines."""
        hp, me = table.hp, self.seat
        if not hp[me]:
            return -_DECIDED
        share = self._share
        least = _DECIDED
        for hits in self._forecasts.of(table, lines):
            loss = 0.0
            for seat, damage in hits:
                lost = damage if damage < hp[seat] else hp[seat] + LIFE
                if seat != me:
                    loss -= share * lost
                else:  # Taking the others along is small comfort.
                    loss += lost if damage < hp[seat] else lost + 3 * LIFE
            if loss < least:
                least = loss
        rivals = sum(hp) - hp[me] + LIFE * (len(table.line) - 2)
        return hp[me] - share * rivals - least

    def _look(self, table: Table) -> float:
        """Begin a decision: count the rivals, and judge the table as it is."""
        self._share = 1 / (len(table.line) - 2)
        return self._value(table)

    def _extras(self, table: Table, events: Sequence[ev.Event]) -> float:
        """What the HP and the forecast do not show: cards, equipment and the Initiative."""
        rivals = -self._share
        total = 0.0
        for event in events:
            if isinstance(event, ev.Instructed):
                each = CARD * event.amount * (1 if event.verb is Verb.DRAW else -1)
                total += sum(each if seat == self.seat else each * rivals for seat in event.seats)
            elif isinstance(event, ev.Cancelled):
                safe = self.seat not in dict(self._forecasts.of(table, [table.line])[0])
                total += sum(-CANCEL if s == self.seat else CANCEL * safe for s in event.seats)
            elif isinstance(event, ev.InitiativeTaken) and event.seat != table.initiative:
                total += LAST_WORD * (1 if event.seat == self.seat else rivals)
            elif isinstance(event, ev.Worn) and (gear := table.find_gear(event.gear.id)):
                change = 0.6 * (event.gear.durability - gear.durability)
                spending = isinstance(events[0], ev.Used) and event is events[1]
                total += 0 if spending else change * (1 if gear.seat == self.seat else rivals)
        return total
