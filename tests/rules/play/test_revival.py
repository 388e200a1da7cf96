"""“Bring back”, and corrections at every phase."""

import random

import pytest
from hypothesis import given

from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.formats import codec
from companion.rules.formats.invariants import check
from companion.rules.table.line import comrades
from companion.rules.table.state import Phase
from tests.games import A, B, C, D, Game, blast, random_game
from tests.rules.test_whole_games import setups

NEXT = cmd.Next()


def kill(*seats):
    return cmd.Kill(seats)


@pytest.mark.parametrize("back", [cmd.Revive(A), cmd.ChangeHp(A, 1)])
def test_an_impact_that_ended_the_game_does_not_fall_twice(back):
    game = Game("A B _", hp={"A": 3, "B": 2}).do(blast(1), cmd.Impact(), back)
    table = game.table
    assert (game.line, table.hp, table.winners) == ("A B _", (1, 1), ())
    assert (table.round, table.phase, table.targets, table.initiative) == (2, Phase.ASSAULT, (), B)


def test_after_a_draw_the_round_ends_once_two_are_back():
    game = Game("A B _", hp={"A": 1, "B": 1}).do(blast(1), cmd.Impact(), cmd.Revive(B))
    assert (game.table.winners, game.table.round) == ((B,), 1)
    game.do(cmd.Revive(A))
    assert (game.line, game.table.round, game.table.targets) == ("A B _", 2, ())


@pytest.mark.parametrize(
    ("commands", "line", "to_reveal"),
    [
        ([kill(B)], "A B C D _", "ABCD"),
        ([NEXT, NEXT, kill(B)], "A B C D _", "CD"),
        ([kill(B), NEXT, NEXT], "A B C D _", "BD"),
        ([kill(B), NEXT, NEXT, NEXT], "A B C D _", "B"),
        ([kill(A, B)], "_ B C D", "BCD"),
        ([kill(A, B, C), cmd.Revive(A), cmd.Revive(C)], "A B C D _", "ABCD"),
        ([kill(B), cmd.MoveTo(D, 3)], "A B C D _", "ABCD"),
        ([kill(B), cmd.Exchange(A, D)], "D B _ C A", "ABCD"),
        ([NEXT, cmd.SetInitiative(D), kill(B)], "A B C D _", "BCD"),
        ([blast(2, 10, 0), cmd.Impact()], "A B C D _", ""),
        ([blast(2, 10, 0), cmd.Impact(), NEXT], "A B C D _", "BCDA"),
        ([kill(B), cmd.Impact(), cmd.Impact(), NEXT], "A _ C D B", "DAC"),
    ],
)
def test_a_comrade_returns_to_their_place_and_their_turn(commands, line, to_reveal):
    game = Game("A B C D _").do(NEXT, *commands, cmd.Revive(B))
    assert (game.line, game.named(game.table.to_reveal)) == (line, to_reveal)


def test_a_death_that_is_taken_back_fires_no_trigger():
    game = Game("A B C _", abilities=["when neighbour dies: self heal 1"]).do(kill(B))
    assert game.table.prompts
    assert not game.do(cmd.Revive(B)).table.prompts


def test_a_revival_of_the_last_release_restores_nothing_more():
    game = Game("A B C _").do(NEXT, cmd.Equip(B, 1), kill(B))
    old = codec.load_event({"type": "revived", "seat": B, "hp": 1, "line": [A, None, C, B]})
    table = old.apply(game.table)
    assert (table.line, table.gear, table.to_reveal) == ((A, None, C, B), (), (A, C))


def _after(table, *commands):
    for command in commands:
        table = resolve(table, command).table
        check(table)
    return table


@given(setups)
def test_a_death_can_be_taken_back_at_any_moment(setup):
    dice = random.Random(setup.seed)
    for table, _, _ in random_game(setup, dice):
        seat = dice.choice(comrades(table.line))
        back = _after(table, kill(seat), cmd.Revive(seat, table.hp[seat]))
        loose = {"prompts": (), "tasks": (), "player": None}
        if not table.tasks:  # A waiting card goes on without them.
            assert back.but(**loose) == table.but(**loose)


@given(setups)
def test_no_correction_brings_an_impact_round_again(setup):
    dice = random.Random(setup.seed)
    for before, _, outcome in random_game(setup, dice):
        table = outcome.table
        if not any(isinstance(event, ev.Struck) for event in outcome.events):
            continue
        for seat in set(comrades(before.line)) - set(comrades(table.line)):
            table = _after(table, dice.choice([cmd.Revive(seat), cmd.ChangeHp(seat, 1)]))
        assert (table.round, table.phase) == (before.round + 1, Phase.ASSAULT)
        assert not table.has_assault
