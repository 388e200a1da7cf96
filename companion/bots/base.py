"""What a bot is asked, and the bot that answers at random.

A bot is shown the table and its own hand. Other hands, face-down cards, the piles and the seed
stay with `moves`.
"""

from collections.abc import Sequence
from typing import Protocol

from companion.bots.dice import Dice
from companion.rules.commands import Play, Use
from companion.rules.effects.choices import Question
from companion.rules.table.state import Table

Option = Play | Use


class Bot(Protocol):
    dice: Dice

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        """The card to keep from a pack."""

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        """The card to give up."""

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        """The card to lay face down."""

    def answer(self, table: Table, asked: Question) -> int:
        """One of the choices that the bot's own card leaves open."""

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        """An event to play, an ability or equipment to use, or None to pass."""


class RandomBot:
    """Takes any legal choice, and passes every other time that it could act."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        return self.dice.choice(pack)

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        return self.dice.choice(hand)

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        return self.dice.choice(hand)

    def answer(self, table: Table, asked: Question) -> int:
        return self.dice.choice(asked.options)

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        return self.dice.choice(options) if self.dice.random() < 0.5 else None
