"""Easy and hard bots keep their play, on which the decks' balance figures rest.

A digest covers a game's commands, its events and the effort that its bots spent. If one is meant to
change, copy the new digest from the failure, and measure the figures in the manual again.
"""

import json
from hashlib import sha256

import pytest

from companion.deck.builtin import builtin_deck, starter_deck
from companion.deck.library.shelf import reinforcements
from companion.playtest.lab import Bots, Trial
from companion.rules.decide import resolve
from companion.rules.formats import codec
from companion.rules.table.state import start
from companion.rules.variants.names import Variant

DECKS = {
    "standard": builtin_deck,
    "reinforcements": lambda: reinforcements().box,
    "starter": starter_deck,
}
GHOSTS, SHORT = Variant.GHOSTS, Variant.SHORT
DIGESTS = {
    ("standard", 2, Bots.SURVIVE, ()): "2614050ac905",
    ("standard", 5, Bots.SURVIVE, ()): "92b6adf7f75b",
    ("standard", 7, Bots.SURVIVE, (GHOSTS, SHORT)): "572a52a07a87",
    ("standard", 10, Bots.RANDOM, (GHOSTS,)): "3b30da73aa98",
    ("reinforcements", 3, Bots.MIXED, (SHORT,)): "ffc128fc30ca",
    ("reinforcements", 5, Bots.SURVIVE, (GHOSTS,)): "7ae506fa712e",
    ("reinforcements", 10, Bots.SURVIVE, ()): "76c4c2462252",
    ("starter", 4, Bots.SURVIVE, ()): "e842306f4e5f",
}


def digest(deck, players, bots, variants):
    trial, told = Trial.of(DECKS[deck](), players, 3, 24, bots, variants), []
    for number in range(trial.games):
        game = trial.deal(number)
        game.play()
        table = start(game.table.setup)
        for command in game.commands:
            outcome = resolve(table, command)
            table = outcome.table
            told += map(codec.dump, (command, *outcome.events))
        told += [(b.effort.left, sorted(b.helped)) for b in game.bots if hasattr(b, "effort")]
    return sha256(json.dumps(told).encode()).hexdigest()[:12]


@pytest.mark.parametrize("games", DIGESTS, ids=lambda games: "-".join(map(str, games[:3])))
def test_seeded_games_have_the_same_commands_events_and_effort(games):
    assert digest(*games) == DIGESTS[games]
