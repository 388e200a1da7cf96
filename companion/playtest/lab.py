"""Many games. Each has its own seed, so the result is the same on any number of cores."""

import gc
import random
import threading
from collections.abc import Generator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, partial
from typing import NamedTuple

from companion.bots.base import Bot, RandomBot
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert.bot import Expert
from companion.bots.survivor import Survivor
from companion.bots.worth import Knowledge, know
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck
from companion.errors import InputError
from companion.playtest.game import Game, worsening
from companion.playtest.pool import cores, spread, unwanted
from companion.playtest.tally import Tally
from companion.rules.effects.vocabulary import ACTION_KINDS, PLAYED_KINDS, Kind, Rule
from companion.rules.table.setup import Dealing, Player, check_room, new_setup
from companion.rules.variants.names import Variant, options_with

MAX_GAMES = 1_000_000
MAX_THOUGHT = 120_000
"""Steps of looking ahead that the bots of one game share."""
MAX_SEARCH = 1_000_000
"""Steps of search for the expert of one game."""
_BATCH = 20
_WORTH_A_POOL = 100


class Bots(StrEnum):
    SURVIVE = "survive"
    RANDOM = "random"
    MIXED = "mixed"
    """One surviving bot among random ones."""
    EXPERT = "expert"
    """One expert among surviving bots."""


_LEVELS = {
    Bots.SURVIVE: (Player.HARD, Player.HARD),
    Bots.RANDOM: (Player.EASY, Player.EASY),
    Bots.MIXED: (Player.HARD, Player.EASY),
    Bots.EXPERT: (Player.EXPERT, Player.HARD),
}
"""The level of one seat, which moves on with each game, and that of the others."""


class Playable(NamedTuple):
    """As much of a deck as bots can play."""

    deck: Deck
    left_out: tuple[Card, ...]
    """Cards with no effect. A character whose ability is among them plays without one."""
    stand_ins: tuple[Kind, ...]
    """Kinds that came from the built-in deck, because a whole pile was left out."""


def playable(deck: Deck) -> Playable:
    left_out = tuple(card for card in deck.of_kind(*PLAYED_KINDS) if not card.parsed.clauses)
    gone = {card.code for card in left_out if card.kind is not Kind.ABILITY}
    cards = [card for card in deck.cards if card.code not in gone]
    stand_ins: list[Kind] = []
    for pile in ((Kind.ASSAULT,), ACTION_KINDS):
        if not any(card.kind in pile for card in cards):
            stand_ins += pile
            cards += [
                replace(card, code=f"{card.code}*") if card.code in deck.by_code else card
                for card in builtin_deck().of_kind(*pile)
            ]
    return Playable(Deck(deck.name, tuple(cards), style=deck.style), left_out, tuple(stand_ins))


@dataclass(frozen=True)
class Trial:
    """What to play."""

    rules: tuple[Rule, ...]
    characters: int
    players: int
    games: int
    seed: int
    bots: Bots = Bots.SURVIVE
    variants: tuple[Variant, ...] = ()

    @classmethod
    def of(
        cls,
        deck: Deck,
        players: int,
        games: int,
        seed: int,
        bots: Bots,
        variants: tuple[Variant, ...] = (),
    ) -> "Trial":
        check_room(players, len(deck.characters))
        if not 1 <= games <= MAX_GAMES:
            raise InputError("A playtest has 1 to 1,000,000 games, not {count}.", count=games)
        return cls(deck.rules, len(deck.characters), players, games, seed, bots, variants)

    @cached_property
    def _knowledge(self) -> dict[str, Knowledge]:
        return {rule.code: know(rule) for rule in self.rules}

    @cached_property
    def _worsening(self) -> frozenset[str]:
        return worsening(self.rules)

    def deal(self, number: int) -> Game:
        """The trial's game of this number, with random characters in a random line."""
        rng = random.Random(f"{self.seed} {number}")
        seats = range(self.players)
        one, others = _LEVELS[self.bots]
        levels = tuple(one if seat == number % self.players else others for seat in seats)
        setup = new_setup(
            [str(seat + 1) for seat in seats],
            characters=rng.sample(range(self.characters), self.players),
            order=rng.sample(seats, self.players),
            options=options_with(self.variants),
            rules=self.rules,
            seed=rng.getrandbits(52),
            dealing=Dealing(levels),
        )
        whim, effort = Dice(rng.getrandbits(32)), Effort(MAX_THOUGHT)

        def bot(seat: int) -> Bot:
            if levels[seat] is Player.EXPERT:
                return Expert(seat, self._knowledge, whim, Effort(MAX_SEARCH))
            if levels[seat] is Player.HARD:
                return Survivor(seat, self._knowledge, whim, effort)
            return RandomBot(whim)

        return Game(setup, [bot(seat) for seat in seats], self._worsening)


def _play_batch(trial: Trial, first: int) -> Tally:
    tally = Tally()
    gc.disable()  # A game makes no cycles, and looking for them took a tenth of the time.
    try:
        for number in range(first, min(first + _BATCH, trial.games)):
            game = trial.deal(number)
            game.play(unwanted)
            if unwanted():
                break
            tally.count(game)
    finally:
        gc.enable()
    return tally


def batches(
    trial: Trial, jobs: int | None = None, *, background: threading.Event | None = None
) -> Generator[Tally, None, None]:
    """Play a trial on all cores, or on `jobs` of them, a few games at a time and in order.

    With `background`, every game is played in a process of low priority, until that event is set.
    """
    firsts = range(0, trial.games, _BATCH)
    work = partial(_play_batch, trial)
    workers = min(jobs or cores(), cores(), len(firsts))
    if background or (workers > 1 and trial.games >= _WORTH_A_POOL):
        yield from spread(work, firsts, workers, background)
    else:
        yield from map(work, firsts)
