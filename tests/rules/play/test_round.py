"""Set-up, the round, death and the end of the game."""

import pytest

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.play.impact import forecast
from companion.rules.table.line import Direction
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.state import Phase, rematch, start
from tests.games import A, B, C, D, Game, blast, shot


@pytest.mark.parametrize(("players", "hp"), [(2, 10), (5, 10), (6, 9), (7, 8), (9, 6), (10, 5)])
def test_starting_hp(players, hp):
    assert start(new_setup("ABCDEFGHIJ"[:players])).hp == (hp,) * players


def test_options_change_the_starting_hp():
    assert start(new_setup("ABCDEFG", options=Options(base_hp=12))).hp[0] == 10
    assert start(new_setup("ABCDEFG", options=Options(reduce_hp=False))).hp[0] == 10
    assert start(new_setup("AB", hp=[12, 7])).hp == (12, 7)
    assert Game("A B _", abilities=["self hp 2"]).hp == {"A": 12, "B": 10}


def test_the_gap_starts_last_and_position_one_has_the_initiative():
    table = start(new_setup("ABC", order=[C, A, B]))
    assert (table.line, table.initiative) == ((C, A, B, None), C)


@pytest.mark.parametrize(
    ("names", "more", "cause"),
    [
        (["A"], {}, "2 to 10"),
        ("ABCDEFGHIJK", {}, "2 to 10"),
        (["Ada", " ada "], {}, "twice"),
        (["A", " "], {}, "empty"),
        (["A", "x" * 25], {}, "too long"),
        (["A", "B\x1b"], {}, "cannot be shown"),
        ("AB", {"characters": [1, 1]}, "different character"),
        ("AB", {"order": [0, 0]}, "every comrade once"),
        ("AB", {"hp": [0, 5]}, "1 to 99 HP"),
    ],
)
def test_bad_set_ups(names, more, cause):
    with pytest.raises(RefusedError, match=cause):
        new_setup(names, **more)


def test_a_rematch_keeps_the_players_and_shuffles_the_line():
    setup = new_setup("ABCDEFGH")
    again = rematch(start(setup), 7)
    assert again.seats == setup.seats
    assert again.order != setup.order == tuple(sorted(again.order))


def test_reveals_and_the_initiative_follow_the_seats():
    game = Game("C A D B _").do(blast(5))
    assert game.named(game.table.to_reveal) == "CDAB"
    game.do(*[cmd.Next()] * 4)
    assert game.table.phase is Phase.IMPACT
    game.do(cmd.Impact())
    assert (game.table.round, game.table.phase, game.table.initiative) == (2, Phase.ASSAULT, D)
    assert game.table.targets == ()


def test_a_move_uses_up_a_reveal_only_when_it_is_the_card():
    game = Game("A B C _").do(cmd.Next(), cmd.Enter(cmd.MoveTo(C, 1), cmd.Entry.REVEAL))
    assert (game.line, game.named(game.table.to_reveal)) == ("C A B _", "BC")
    game.do(cmd.MoveTo(B, 5))
    assert (game.line, game.named(game.table.to_reveal)) == ("C A _ B", "BC")


def test_all_damage_falls_at_once_and_the_kommissar_advances_for_each_death():
    game = Game("A B _ C D", hp={"A": 2, "D": 1})
    game.do(shot(1, "back"), shot(1, "back"), blast(5), cmd.Impact())
    assert (game.line, game.hp) == ("_ B C", {"A": 0, "B": 10, "C": 9, "D": 0})


@pytest.mark.parametrize(
    ("target", "deaths", "damage"),
    [
        (blast(5), [A], {"D": 1}),
        (blast(5), [A, B], {}),
        (shot(5, "forward"), [A, B], {"D": 2}),
        (shot(5, "back"), [A], {}),
    ],
)
def test_targets_stay_put_when_the_kommissar_passes(target, deaths, damage):
    game = Game("_ A B C D").do(target, cmd.Kill(tuple(deaths)))
    assert game.table.targets[0].position == 5
    assert {game.named([seat]): n for seat, n in forecast(game.table).damage} == damage


def test_a_shot_passes_the_unhittable_and_stops_at_armour():
    game = Game("A B C _").do(cmd.Guard(A, 0, True), cmd.Guard(B, 5, False), shot(1, "back", 3))
    assert forecast(game.table).damage == ((B, 0),)
    game.do(cmd.Impact(), shot(1, "back", 3), cmd.Impact())
    assert game.hp == {"A": 7, "B": 10, "C": 10}


def test_only_four_targets():
    game = Game("A B _").do(*[blast(1)] * 4)
    with pytest.raises(RefusedError, match="All 4 targets"):
        game.do(blast(2))


def test_an_early_death_discards_the_face_down_card():
    game = Game("A B C _", hp={"B": 1}).do(cmd.Next(), cmd.ChangeHp(B, -1))
    assert (game.line, game.named(game.table.to_reveal)) == ("A _ C", "AC")


@pytest.mark.parametrize("death", [[cmd.Kill((A,)), cmd.Impact()], [blast(1, 10, 0), cmd.Impact()]])
def test_the_initiative_moves_once_when_its_holder_dies(death):
    game = Game("A B C D _").do(cmd.Next(), *death)
    assert game.table.initiative == B


def test_the_initiative_skips_the_dead():
    assert Game("A B C D _").do(cmd.Kill((B,)), cmd.Impact()).table.initiative == C


def test_the_last_one_alive_wins_at_once():
    game = Game("A B _", hp={"A": 1}).do(cmd.Next(), cmd.ChangeHp(A, -1))
    assert (game.table.phase, game.table.winners) == (Phase.OVER, (B,))
    with pytest.raises(RefusedError, match="game is over"):
        game.do(cmd.Impact())


@pytest.mark.parametrize(
    ("hp", "tie_break", "winners"),
    [((1, 2, 3), False, "ABC"), ((1, 2, 3), True, "C"), ((3, 1, 3), True, "AC")],
)
def test_nobody_left(hp, tie_break, winners):
    game = Game("A B C _", hp=dict(zip("ABC", hp, strict=True)), options={"tie_break": tie_break})
    game.do(blast(2, 3, 3), cmd.Impact())
    assert (game.line, game.named(game.table.winners)) == ("_", winners)


def test_equipment_wears_out():
    game = Game("A B _").do(cmd.Equip(A, 2, "Helmet"), cmd.Use(A, 1))
    assert [gear.durability for gear in game.table.gear] == [1]
    assert game.do(cmd.Use(A, 1)).table.gear == ()


def test_everything_can_be_corrected():
    game = Game("A B C _").do(cmd.ChangeHp(A, 1), cmd.Place(C, 1), cmd.Rename(B, "Bea"))
    assert (game.line, game.hp["A"]) == ("C A Bea _", 11)
    game.do(cmd.SetRound(7), cmd.SetInitiative(B), cmd.SetPhase(Phase.REVEAL, C))
    assert (game.table.round, game.table.to_reveal) == (7, (C, A))
    game.do(cmd.Kill((A, B)), cmd.Revive(A, 4, position=1))
    assert (game.line, game.hp["A"], game.table.winners) == ("A C _", 4, ())


def test_correcting_the_initiative_before_any_reveal_reorders_the_reveals():
    assert Game("A B C _").do(cmd.Next(), cmd.SetInitiative(C)).table.to_reveal == (C, A, B)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (cmd.ChangeHp(-1, 1), "Nobody sits"),
        (cmd.ChangeHp(C, -1), "C is dead"),
        (cmd.Move(A, Direction.BACK, 0), "out of range"),
        (cmd.MoveTo(A, 9), "off the line"),
        (cmd.MoveTo(A, 1), "already there"),
        (cmd.Place(A, 4), "off the line"),
        (cmd.Revive(A), "already alive"),
        (cmd.Rename(A, "b"), "twice"),
        (cmd.RemoveTarget(0), "no longer on the table"),
        (cmd.Use(A), "nothing like that"),
        (cmd.Use(A, 3), "no longer in play"),
        (cmd.Reveal("M99"), "no card M99"),
        (cmd.Announce(), "no Assault cards"),
        (cmd.Choose(0), "No card is waiting"),
    ],
)
def test_refusals(command, cause):
    with pytest.raises(RefusedError, match=cause):
        Game("A B C _").do(cmd.Kill((C,)), command)
