"""Ghosts and Short march, with a box whose cards the table does not know."""

import pytest

from companion.deck.builtin import builtin_deck
from companion.errors import InputError, RefusedError
from companion.explain.manual.reasons import cite
from companion.explain.story.narrate import narrate
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.state import rematch, start
from companion.rules.variants.ghosts import undecided
from companion.rules.variants.names import read_variants
from tests.games import Game, blast, card

SHORT = Options(short=True)


def haunted_game():
    """`A B _ C` in round 2, with seats 3 to 5 as ghosts and 9 HP each."""
    game = Game("A B C D E F _", options={"ghosts": True})
    game.do(cmd.Kill((3, 4, 5)))
    assert not undecided(game.table)
    game.do(cmd.Impact())
    game.table = game.table.but(line=(0, 1, None, 2), hp=(9, 9, 9, 0, 0, 0))
    return game


def told(table, command):
    tr = translator()
    beats = narrate(table, resolve(table, command).events, None, tr)
    return {beat.text: [cite(reason, tr) for reason in beat.reasons] for beat in beats}


@pytest.mark.parametrize(
    ("picks", "hp"),
    [
        ((), (9, 9, 9)),
        ((2,), (9, 7, 9)),
        ((4, 4, 4), (9, 9, 7)),
        ((1, 4, 4), (9, 9, 7)),
        ((4, 2, 3), (9, 7, 9)),
        ((3, 3, 1), (9, 9, 9)),
    ],
)
def test_the_position_with_the_most_ghosts_costs_two_hp_in_that_round(picks, hp):
    game = haunted_game()
    game.do(*[cmd.Haunt(seat, at) for seat, at in enumerate(picks, 3)], cmd.Impact())
    assert game.table.hp[:3] == hp
    assert undecided(game.table) == (3, 4, 5)
    game.do(cmd.Impact())
    assert game.table.hp[:3] == hp


def test_the_living_can_dodge_and_a_ghost_can_change_its_mind():
    game = haunted_game()
    game.do(cmd.Haunt(3, 4), cmd.Haunt(3, 1), cmd.Exchange(0, 1), cmd.Impact())
    assert game.table.hp[:3] == (9, 7, 9)


def test_ghosts_never_take_a_last_hp():
    game = haunted_game()
    game.do(blast(1, 7, 0), cmd.Haunt(3, 1))
    text = "The ghosts haunt position 1 (A). They never take a last HP."
    assert told(game.table, cmd.Impact())[text] == ["Our variant: Ghosts"]
    game.do(cmd.Impact())
    assert game.table.hp[0] == 1


@pytest.mark.parametrize("command", [cmd.Leave(3), cmd.Revive(3)])
def test_a_pick_lapses_with_its_ghost(command):
    game = haunted_game()
    game.do(cmd.Haunt(3, 1), command)
    hp = game.table.hp
    game.do(cmd.Impact())
    assert game.table.hp == hp
    assert undecided(game.table) == (4, 5)


@pytest.mark.parametrize("pick", [(0, 1), (3, 0), (3, 5), (9, 1), (-1, 1)])
def test_only_a_ghost_haunts_and_only_the_line(pick):
    with pytest.raises(RefusedError):
        haunted_game().do(cmd.Haunt(*pick))


def test_a_short_march_halves_the_hp_and_an_abilitys():
    sizes = [new_setup("ABCDEFGHIJ"[:n], options=SHORT).seats[0].hp for n in range(2, 11)]
    assert sizes == [5, 5, 5, 5, 5, 4, 4, 3, 3]
    setup = new_setup("AB", characters=[0, 5], options=SHORT, rules=builtin_deck().rules)
    assert [seat.hp for seat in setup.seats] == [5, 6]
    assert rematch(start(setup), 1).options == SHORT


@pytest.mark.parametrize("blow", [cmd.Impact(), card(cmd.ChangeHp(0, -9)), cmd.Hurt((0,), 9)])
def test_nobody_dies_in_round_one_of_a_short_march(blow):
    game = Game("A B C _", options={"short": True})
    game.do(blast(1, 9, 0))
    assert told(game.table, blow)["A keeps their last HP in round 1."] == [
        "Our variant: Short march"
    ]
    assert resolve(game.table, blow).table.hp[0] == 1
    assert resolve(game.table.but(round=2), blow).table.hp[0] == 0


def test_the_referee_can_still_record_a_death_in_round_one():
    game = Game("A B C _", options={"short": True})
    game.do(cmd.ChangeHp(0, -9), cmd.Kill((1,)))
    assert game.table.winners == (2,)


@pytest.mark.parametrize(
    "typed", [["ghosts,short"], [" SHORT , Ghosts,"], ["Short march", "ghosts ghosts"]]
)
def test_names_are_read_in_any_order_case_or_spacing(typed):
    assert read_variants(*typed) == ("ghosts", "short")


@pytest.mark.parametrize("typed", ["", " , ", "ghosts,long"])
def test_any_other_name_is_refused_with_the_right_ones(typed):
    with pytest.raises(InputError, match="ghosts, short"):
        read_variants(typed)
