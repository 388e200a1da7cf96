"""Whole games: the cards, the draft, and what a bot is told."""

import pytest

from companion.bots.base import RandomBot
from companion.bots.dice import Dice
from companion.bots.foresight import foresight
from companion.deck.model import Card, Kind
from companion.playtest import game as games
from companion.playtest import lab
from companion.playtest.lab import Bots
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.decide import decide, resolve
from companion.rules.effects.choices import Question
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.events import evolve
from companion.rules.formats import invariants
from companion.rules.table.deal import HAND, MAX_ACTIONS, MAX_ROUNDS
from companion.rules.table.state import start
from tests.playtest.decks import DECK, deal, harmless, with_cards


class Watched:
    """A bot, and a function that hears of all that it is asked."""

    def __init__(self, bot, seat, hear):
        self.bot, self.seat, self.hear, self.dice = bot, seat, hear, bot.dice

    def __getattr__(self, name):
        def asked(*arguments):
            self.hear(self.seat, name, arguments)
            return getattr(self.bot, name)(*arguments)

        return asked


@pytest.mark.parametrize("bots", Bots)
@pytest.mark.parametrize("players", [2, 5, 10])
def test_no_card_is_lost_or_made(players, bots):
    game = deal(0, players, bots)
    game.play()
    table = start(game.table.setup)
    for command in game.commands:
        table = resolve(table, command).table
        if isinstance(command, cmd.Refill):
            invariants.check(table)
            for hand, hp in zip(table.deal.hands, table.hp, strict=True):
                assert len(hand) >= HAND if hp else not hand


@pytest.mark.parametrize("bots", [Bots.SURVIVE, Bots.RANDOM])
def test_a_game_is_commands_that_the_engine_replays_and_uses_every_kind_of_card(bots):
    used = set()
    for number in range(5):
        game = deal(number, bots=bots)
        game.play()
        table = start(game.table.setup)
        for command in game.commands:
            assert not isinstance(command, cmd.Correction)
            table = evolve(table, decide(table, command))
            if isinstance(command, cmd.Play):
                assert DECK.by_code[command.code].kind is Kind.EVENT
                used.add("event")
            elif isinstance(command, cmd.Use):
                used.add("equipment" if command.gear else "ability")
        assert table == game.table and table.winners
    assert used == {"event", "equipment", "ability"}


def test_a_bot_is_told_only_the_table_and_its_own_cards():
    game, asked = deal(), set()

    def hear(seat, name, arguments):
        asked.add(name)
        table, *rest = arguments
        assert table == in_the_open(game.table) and not (table.deal or table.setup.seed)
        if name == "answer":
            assert isinstance(rest[0], Question) and rest[0].task.actor == seat
        else:
            assert rest[0] == game.table.deal.hands[seat]
        if name == "act":
            assert {option.seat for option in rest[1]} == {seat}

    game.bots = [Watched(bot, seat, hear) for seat, bot in enumerate(game.bots)]
    game.play()
    assert asked >= {"draft", "lay", "act", "answer"}


def test_a_game_that_the_rules_call_off_is_endless():
    game = deal(players=2, bots=Bots.RANDOM, deck=harmless())
    game.play()
    assert (game.rounds, game.winners) == (MAX_ROUNDS, ())


def test_cards_that_feed_each_other_do_not_hang_a_round():
    class Eager(RandomBot):
        def act(self, table, hand, options):
            return options[0]

    loop = Card(Kind.EVENT, "Paperwork", 40, "P1", "self draw 2")
    game = deal(deck=with_cards(loop, without=(Kind.ABILITY, *ACTION_KINDS)))
    game.bots = [Eager(Dice())] * 5
    game.play(lambda: game.table.round > 1)
    assert sum(isinstance(command, cmd.Play) for command in game.commands) == MAX_ACTIONS
    assert game.loops == {"P1"}


def test_thought_is_bounded_and_the_same_whatever_was_thought_before(monkeypatch):
    monkeypatch.setattr(lab, "MAX_THOUGHT", 5000)
    maze = Card(Kind.MANOEUVRE, "Maze", 60, "X1", "; ".join(["anyone move 1"] * 8))
    foresight.cache_clear()
    cold, warm = (deal(players=10, deck=with_cards(maze, without=ACTION_KINDS)) for _ in "ab")
    cold.play()
    warm.play()
    assert cold.table.winners and cold.commands == warm.commands
    assert -1500 < cold.bots[0].effort.left <= 0


def test_our_deck_stays_far_from_the_limits_of_work():
    for number in range(3):
        game = deal(number, players=10)
        game.play()
        assert game.steps < games.MAX_STEPS / 5
        assert game.bots[0].effort.left > 0.8 * lab.MAX_THOUGHT


def test_a_game_that_is_no_longer_wanted_ends_with_its_round():
    game = deal()
    game.play(lambda: game.table.round > 2)
    assert game.rounds == 2
