"""The figures of a playtest."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Kind
from companion.locale import Translator
from companion.playtest import yardstick
from companion.playtest.figures import Estimate, Z, mean, quantile, share
from companion.playtest.lab import Bots, Playable, Trial
from companion.playtest.tally import Tally
from companion.rules.effects.vocabulary import ACTION_KINDS, Trigger

_ENOUGH_HANDS = 30
_ENOUGH_TO_WAIT = 100
"""Hands, for a card with a trigger: a good one may find its moment in only one game of ten."""
_NEVER = 0.01


class CardFigures(NamedTuple):
    card: Card
    effect: Estimate
    """How much drawing it changes the chance to win, against an average card of its pile."""


def card_name(card: Card, tr: Translator) -> str:
    return f"{card.code} {wording.title(card, tr)}"


def _design(card: Card) -> tuple[object, ...]:
    return card.kind, card.title, card.parsed, card.count, card.durability


@cache
def _our_designs() -> set[tuple[object, ...]]:
    return set(map(_design, builtin_deck().cards))


@dataclass(frozen=True)
class Results:
    trial: Trial
    cards: Playable
    tally: Tally

    def is_own(self, card: Card) -> bool:
        """Whether the deck's maker added or changed it. Codes cannot tell: ours give way."""
        return _design(card) not in _our_designs()

    @property
    def usual_rounds(self) -> int:
        """The built-in deck's median at such a table."""
        return yardstick.rounds(self.trial.players, self.trial.bots, self.trial.variants)

    @property
    def median(self) -> Estimate:
        return quantile(self.tally.rounds, 0.5)

    @property
    def p99(self) -> Estimate:
        return quantile(self.tally.rounds, 0.99)

    @property
    def round_one_deaths(self) -> Estimate:
        """The share of games in which somebody dies in the first round."""
        return share(self.tally.first_deaths[1], self.tally.games)

    @property
    def first_death(self) -> Estimate | None:
        """Its median round, in the games that had one."""
        return quantile(self.tally.first_deaths, 0.5) if self.tally.first_deaths else None

    @property
    def idle_rounds(self) -> Estimate:
        """The median number of rounds that the first to die can only watch."""
        return quantile(self.tally.idle_rounds, 0.5, least=0)

    @property
    def cards_played(self) -> Estimate:
        """The median of reveals, events and uses in a game."""
        return quantile(self.tally.cards_played, 0.5, least=0)

    @property
    def even_share(self) -> float:
        """Each player's win rate, if the wins were shared out evenly."""
        return (self.ending("win").value or 1) / self.trial.players

    @property
    def lengths(self) -> dict[int, Estimate]:
        """The share of games that last each number of rounds."""
        rounds = self.tally.rounds
        span = range(min(rounds), max(rounds) + 1)
        return {length: share(rounds[length], self.tally.games) for length in span}

    def ending(self, name: str) -> Estimate:
        """The share of games that were a `win`, a `draw` or `endless`."""
        return share(self.tally.endings[name], self.tally.games)

    def win_rates(self, group: str, z: float = Z) -> dict[int, Estimate]:
        """By `character`, `seat` or `position`, counted from 0. A draw is not a win."""
        played, won = self.tally.played, self.tally.won
        return {
            key[1]: share(won[key], played[key], z) for key in sorted(played) if key[0] == group
        }

    def by_character(self, tr: Translator) -> dict[str, Estimate]:
        """Namesakes are told apart by their codes."""
        lines = [character.line for character in self.cards.deck.characters]
        titles = [wording.title(card, tr) for card in lines]
        uses = Counter(titles)
        return {
            titles[i] if uses[titles[i]] == 1 else f"{titles[i]} ({lines[i].code})": rate
            for i, rate in self.win_rates("character").items()
        }

    @property
    def survivor(self) -> Estimate | None:
        """How often the one surviving bot beat the random ones."""
        return self.win_rates("survivor")[0] if self.trial.bots is Bots.MIXED else None

    @property
    def expert(self) -> Estimate | None:
        """How often the one expert beat the surviving bots."""
        return self.win_rates("expert").get(0)

    def card_figures(self, *kinds: Kind, z: float = Z) -> list[CardFigures]:
        """The cards of one pile that were ever drawn: the maker's, then ours, each best first."""
        tally = self.tally
        cards = [card for card in self.cards.deck.of_kind(*kinds) if tally.drawn[card.code]]
        draws = sum(tally.drawn[card.code] for card in cards)
        usual = sum(tally.luck(card.code)[0] for card in cards) / max(draws, 1)
        figures = []
        for card in cards:
            code = card.code
            value, low, high, cases = mean(*tally.luck(code), tally.drawn[code], z)
            effect = Estimate(value - usual, max(low - usual, -1), min(high - usual, 1), cases)
            figures.append(CardFigures(card, effect))
        return sorted(figures, key=lambda each: (not self.is_own(each.card), -each.effect.value))

    @property
    def never_worth_playing(self) -> list[Card]:
        """Cards that did good to under 1% of the surviving bots that held them.

        Two players cannot judge a card that waits for a death, since the first one ends their game.
        """
        duel = self.trial.players == 2
        held, helped = self.tally.held, self.tally.helped
        return [
            card
            for card in self.cards.deck.of_kind(Kind.ABILITY, *ACTION_KINDS)
            if card.parsed.clauses
            and not card.parsed.extra_hp
            and not (duel and card.parsed.trigger is Trigger.NEIGHBOUR_DIES)
            and held[card.code] >= (_ENOUGH_TO_WAIT if card.parsed.trigger else _ENOUGH_HANDS)
            and helped[card.code] < _NEVER * held[card.code]
        ]
