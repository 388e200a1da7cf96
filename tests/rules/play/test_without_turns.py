"""A table that does not follow turns takes every change at any moment."""

import pytest

from companion.errors import RefusedError
from companion.rules import commands as cmd
from tests.dealt import Dealt
from tests.games import A, B, C, Game, blast, card


def quick(**more):
    return Game("A B C _", options={"turns": False}, **more)


def test_plus_has_no_cap_and_minus_no_floor_but_death():
    game = Game("A B C _", hp={"B": 1}, options={"turns": False, "short": True})
    assert game.do(blast(1), cmd.ChangeHp(A, 1), cmd.ChangeHp(B, -1)).table.hp[:2] == (6, 0)


def test_a_latecomer_joins_in_the_middle_of_a_round():
    assert quick().do(blast(1), cmd.Join("D"), cmd.Impact()).line == "A B C _ D"


def test_turns_can_be_switched_on_in_the_middle_of_a_round():
    game = quick().do(blast(1), cmd.MoveTo(C, 4), cmd.SetOptions(turns=True))
    assert game.named(game.do(card(cmd.MoveTo(A, 2))).table.to_reveal) == "BC"


def test_a_dealt_table_always_follows_turns():
    with pytest.raises(RefusedError, match="always follows turns"):
        Dealt("A B _", {"A": "M0"}).do(cmd.SetOptions(turns=False))


def test_an_ability_uses_up_no_reveal_and_heals_past_the_cap():
    game = Game("A B C _").do(blast(1), *[card(cmd.ChangeHp(C, 1), "ability", C)] * 2)
    assert (game.table.hp[C], game.named(game.table.to_reveal)) == (12, "ABC")


def test_a_mark_on_an_ability_stays_until_it_is_taken_away():
    game = quick().do(cmd.MarkAbility(B, True), cmd.Impact())
    assert [source.seat for source in game.table.spent] == [B]
    assert game.do(cmd.MarkAbility(B, False)).table.spent == ()


def test_the_dead_can_go_home_even_after_the_game():
    game = quick().do(cmd.Kill((A, B)), cmd.Leave(A))
    assert (game.table.leavers, game.table.winners) == ((A,), (C,))
    with pytest.raises(RefusedError, match="game is over"):
        game.do(cmd.Leave(C))
