"""The bot that plays to survive. It looks one card ahead, and judges by the forecast of Impact."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from companion.bots.appraisal import DECIDED, Appraisal
from companion.bots.base import Option
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.foresight import Prospect
from companion.bots.omens import expected_damage
from companion.bots.prices import CARD
from companion.bots.worth import Knowledge
from companion.rules.commands import Play
from companion.rules.effects.choices import Question, chooser
from companion.rules.effects.vocabulary import Kind, Limit, Trigger
from companion.rules.table.line import Line
from companion.rules.table.memo import made
from companion.rules.table.state import ABILITY, Source, Table, Task

_EVENT, _EQUIPMENT = Kind.EVENT, Kind.EQUIPMENT
_ROUND_STARTS, _A_GAME = Trigger.ROUND_STARTS, Limit.GAME
_NOTHING = 0.01
_GUESSWORK = 150
"""Steps for working out what another comrade would choose."""
_ONCE_A_GAME = 1.9
_HELD_BACK = 0.45
"""The share of a card's worth that is lost by using it now."""
_KEPT_EVENTS = 3


class Survivor:
    """Wants to keep its own HP and, less keenly, to lower the others'.

    Once its `effort` is spent it looks ahead no more, and goes by its rules of thumb.
    """

    def __init__(
        self,
        seat: int,
        cards: Mapping[str, Knowledge],
        dice: Dice,
        effort: Effort | None = None,
    ) -> None:
        self.effort = effort or Effort()
        self.seat = seat
        self.helped: set[str] = set()
        """The cards that would have bettered its position at some point."""
        self._cards = cards
        self.dice = dice
        self._imagined = False

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        kinds = [self._cards[code].rule.kind for code in hand]

        def appeal(code: str) -> float:
            card = self._cards[code]
            return card.worth - 0.4 * kinds.count(card.rule.kind) + 0.3 * self.dice.random()

        return max(pack, key=appeal)

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        return min(hand, key=lambda code: self._cards[code].worth)

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        appraisal = Appraisal(table, self.seat)
        now = appraisal.now()
        # The more cards are revealed before this one, the less the line will be as it looks now.
        trust = 0.85 ** table.to_reveal.index(self.seat)
        best, most = hand[0], -math.inf
        for code in dict.fromkeys(hand):
            card = self._cards[code]
            if card.rule.kind is _EQUIPMENT:
                appeal = _HELD_BACK * card.worth
            elif card.rule.kind is _EVENT:
                appeal = -0.3 - card.worth
            else:
                gain = self._gain(appraisal, card, made(Task, code, self.seat), now)
                appeal = trust * gain + (0.6 * (1 - trust) - 0.2) * card.worth
            if appeal > most:
                best, most = code, appeal
        return best

    def answer(self, table: Table, asked: Question) -> int:
        appraisal, card = Appraisal(table, self.seat), self._cards[asked.task.code]
        best, most = asked.options[0], -math.inf
        for option in asked.options:
            task = asked.task.told(option)
            appeal = -DECIDED if self.effort.spent else self._best(appraisal, card, task)
            appeal += _NOTHING * self.dice.random()  # It settles ties, so no seat is picked on.
            if appeal > most:
                best, most = option, appeal
        return best

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        appraisal = Appraisal(table, self.seat)
        now = appraisal.now()
        # There is no point in saving cards for a round that may never come.
        hp = table.hp[self.seat]
        thrift = hp / 5 if hp < 5 else 1.0
        best, most = None, _NOTHING
        for option in options:
            if isinstance(option, Play):
                task = made(Task, option.code, self.seat)
                card = self._cards[option.code]
                events = sum(map(table.setup.events.__contains__, hand))
                cost = _HELD_BACK * card.worth * (0.3 if events >= _KEPT_EVENTS else 1)
            else:
                source = made(Source, option.seat, option.gear)
                rule = table.rule_of(source)
                assert rule is not None
                task = made(Task, rule.code, self.seat)
                if table.prompts:
                    task = task._replace(cause=dict(table.prompts).get(source))
                card = self._cards[rule.code]
                if rule.effect.limit is _A_GAME:
                    cost = _ONCE_A_GAME
                elif option.gear == ABILITY or rule.effect.trigger:
                    cost = 0.0
                else:
                    cost = _HELD_BACK * card.once
            if table.tasks and table.answering:
                task = task._replace(cause=table.tasks[-1].actor)
            gain = self._gain(appraisal, card, task, now)
            if cost > 0:
                gain -= thrift * cost
            if gain > most:
                best, most = option, gain
        return best

    def _gain(self, appraisal: Appraisal, card: Knowledge, task: Task, now: float) -> float:
        """How much better the bot stands after its best way to play a card."""
        if self.effort.spent:
            return card.once
        gain = self._best(appraisal, card, task) - now
        if gain > _NOTHING:
            self.helped.add(task.code)
        return gain

    def _best(self, appraisal: Appraisal, card: Knowledge, task: Task) -> float:
        table, blind = appraisal.table, card.rule.effect.trigger is _ROUND_STARTS
        if appraisal.by_position and not blind and (sketch := card.foresight.sketch(table, task)):
            endings, steps = sketch
            if (best := appraisal.best_ending(endings)) is not None:
                self.effort.left -= steps
                return best
        prospects = card.foresight.prospects(table, task, self.effort, partial(self._guess, table))
        return self._best_of(appraisal, prospects, blind)

    def _best_of(
        self, appraisal: Appraisal, prospects: Sequence[Prospect], blind: bool = False
    ) -> float:
        """`blind` is before the Assault is drawn."""
        table, best = appraisal.table, -2 * DECIDED
        spared: float | None = None
        for after, lines, cards, stops in prospects:
            value = appraisal.value(after, lines)
            if blind and not after.winners:
                least = min(_risk(appraisal, after, line) for line in lines)
                value += _risk(appraisal, table, table.line) - least
            if stops:
                spared = self._harm_of_event(appraisal) if spared is None else spared
                value += spared
            for seat, count in cards:
                value += CARD * count * appraisal.stake(seat)
            if after is not table:
                value += appraisal.extras(after)
            if value > best:
                best = value
        return best

    def _imagine(self, seat: int) -> "Survivor":
        """Another comrade, who is taken to think as this bot does, but only briefly."""
        other = Survivor(seat, self._cards, self.dice, Effort(min(_GUESSWORK, self.effort.left)))
        other._imagined = True
        return other

    def _guess(self, seen: Table, table: Table, asked: Question) -> int | None:
        """What somebody else would choose on a table that follows from the one that was `seen`."""
        seat = chooser(table)
        if seat == self.seat:
            return None
        if self._imagined:
            return asked.options[0]
        other = self._imagine(seat)
        allowed = other.effort.left
        option = other.answer(table.but(tasks=seen.tasks + table.tasks), asked)
        self.effort.left -= allowed - other.effort.left
        return option

    def _harm_of_event(self, appraisal: Appraisal) -> float:
        """What the event that is being answered would cost this bot, if its player chose well."""
        table = appraisal.table
        waiting = [task for task in table.tasks if task.code in table.setup.events]
        if not waiting:
            return 0.0
        event = waiting[-1]._replace(held=())
        player, theirs = self._imagine(event.actor), Appraisal(table, event.actor)
        found = self._cards[event.code].foresight.prospects(
            table, event, self.effort, partial(player._guess, table)
        )
        ends = [each._replace(lines=(line,)) for each in found for line in each.lines]
        end = max(ends, key=lambda each: player._best_of(theirs, [each]))
        return appraisal.now() - self._best_of(appraisal, [end])


def _risk(appraisal: Appraisal, table: Table, line: Line) -> float:
    return sum(appraisal.stake(seat) * amount for seat, amount in expected_damage(table, line))
