"""The expert as a bot. It is shown its seat's view of the table, and nothing else."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.bots.base import Option
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert import search, values
from companion.bots.expert.rollout import Plan
from companion.bots.survivor import Survivor
from companion.bots.worth import Knowledge
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.effects.choices import Question
from companion.rules.effects.vocabulary import Kind
from companion.rules.legal import Decision
from companion.rules.table.deal import HAND
from companion.rules.table.state import Table

_BEFORE_THE_ASSAULT = 2500
"""Steps of looking ahead for one move."""


class Expert:
    """Until the round's Assault is drawn there is nothing to simulate, so it plays as a hard bot.

    `effort` limits all its searches together, and `search.STEPS` each of them.
    """

    def __init__(
        self, seat: int, cards: Mapping[str, Knowledge], dice: Dice, effort: Effort | None = None
    ) -> None:
        self.seat, self.dice, self._cards = seat, dice, cards
        self.effort = effort or Effort()
        self.ranking: list[Plan] = []
        """What its latest search found, the best plan first."""

    def _price(self, code: str) -> float:
        return values.hand_price(self._cards[code].rule, self._cards[code].worth)

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        def is_event(code: str) -> bool:
            return self._cards[code].rule.kind is Kind.EVENT

        crowded = sum(map(is_event, hand)) >= HAND - 2  # The last card of the draft may be one too.
        return max(pack, key=lambda code: self._price(code) - (crowded and is_event(code)))

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        return min(hand, key=self._price)

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        cheapest_first = sorted(dict.fromkeys(hand), key=self._price)
        laid: cmd.Lay = self._best(table, [cmd.Lay(self.seat, code) for code in cheapest_first])
        return laid.code

    def answer(self, table: Table, asked: Question) -> int:
        if not table.announced:
            return self._hard().answer(in_the_open(table), asked)
        chosen: cmd.Choose = self._best(table, [cmd.Choose(option) for option in asked.options])
        return chosen.option

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        if not table.announced:
            return self._hard().act(in_the_open(table), hand, options)
        chosen: Option | cmd.Pass = self._best(table, [cmd.Pass(self.seat), *options])
        return None if isinstance(chosen, cmd.Pass) else chosen

    def _hard(self) -> Survivor:
        self.ranking = []
        return Survivor(self.seat, self._cards, self.dice, Effort(_BEFORE_THE_ASSAULT))

    def _best(self, view: Table, commands: Sequence[Decision]) -> Any:
        """One of these commands."""
        steps = min(search.STEPS, self.effort.left)
        effort = Effort(steps)
        self.ranking = search.Search(view, self.seat, self._cards, self.dice, effort).rank(commands)
        self.effort.left -= steps - effort.left
        return self.ranking[0].command
