"""The unit of an explanation."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Character, Deck
from companion.explain.manual.reasons import Reason
from companion.locale import Translator
from companion.locale.articles import Titled
from companion.rules.formats.spelling import spell_effect
from companion.rules.table.line import Line
from companion.rules.table.state import ABILITY, Gear, Source, Table
from companion.rules.table.targets import Hit, Target


class Beat(NamedTuple):
    """One thing that happened, in plain text, with what is needed to draw it."""

    text: str
    reasons: tuple[Reason, ...] = ()
    line: Line | None = None
    """The line after it, where a diagram helps."""
    focus: tuple[int, ...] = ()
    """The comrades whom it is about."""
    targets: tuple[Target, ...] = ()
    hits: tuple[Hit, ...] = ()
    headline: bool = False
    """It says what was done. The beats after it say how that went."""
    instruction: bool = False
    """The players must do this with their cards, since the app tracks no hands."""
    opening: bool = False
    """It only says whose card this is, and runs on into what the card did."""


class Namer(NamedTuple):
    """Names things on a table, in one language."""

    table: Table
    deck: Deck | None
    tr: Translator

    def name(self, seat: int) -> str:
        name = self.table.names[seat]
        return Titled(name) if " " in name and name == self.character_title(seat) else name

    def names(self, seats: Iterable[int]) -> str:
        return self.tr.join([self.name(seat) for seat in seats])

    def character(self, seat: int) -> Character:
        """Own-box tables borrow our characters, only to tell the comrades apart."""
        characters = (self.deck.characters if self.deck else ()) or builtin_deck().characters
        return characters[self.table.seats[seat].character % len(characters)]

    def character_title(self, seat: int) -> str:
        """Empty in the published game, until the players name the character."""
        title = self.table.seats[seat].title
        if title or not (self.deck and self.deck.characters and self.table.setup.rules):
            return title
        return wording.title(self.character(seat).line, self.tr)

    def card(self, code: str) -> str:
        card = self.find_card(code)
        return wording.title(card, self.tr) if card else code

    def find_card(self, code: str) -> Card | None:
        """One of the deck's, or one that the table has learnt."""
        if learnt := self.table.find_learnt(code):
            rule = learnt.rule
            card = Card(rule.kind, learnt.title, 1, "", spell_effect(rule.effect))
            return replace(card, durability=rule.durability).parsed_as(rule.effect)
        return self.deck.by_code.get(code) if self.deck else None

    def assault(self) -> str:
        """The title of the round's Assault, if it has one."""
        return self.card(self.table.assault) if self.table.assault else ""

    def gear(self, gear: Gear) -> str:
        return self.card(gear.code) if gear.code else gear.label or self.tr("Equipment")

    def source(self, source: Source) -> str:
        if source.gear == ABILITY:
            return self.card(self.table.seats[source.seat].ability or "")
        gear = self.table.find_gear(source.gear)
        return self.gear(gear) if gear else self.tr("Equipment")

    def damage(self, amount: int) -> str:
        return self.tr.n("{n} damage", "{n} damage", amount)
