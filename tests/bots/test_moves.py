"""Bots at a dealt table, and the hint."""

from collections import Counter

from companion.bots.hint import foresee, hint
from companion.bots.moves import move, next_step
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.table.setup import Player
from tests.dealt import Dealt
from tests.games import A, B, C

CARDS = {"A1": "special front 1 3", "M1": "self forward 1", "M2": "self swap other"}


def under_fire(**hands):
    return Dealt("A B C _", hands, hp={"A": 3, "C": 2}, E1="other cancel", **CARDS).run()


def test_bots_move_and_then_the_table_waits_for_the_person():
    game = under_fire(A="M1 M2", B="M1").do(cmd.SetPlayer(A, Player.HARD))
    assert next_step(game.table) == cmd.Lay(A, "M2")
    assert next_step(game.do(cmd.Lay(A, "M2")).table) is None
    assert move(game.table, A, Player.HARD) is None
    assert next_step(game.do(cmd.Lay(B, "M1")).table) == cmd.Next()


def test_a_safe_bot_stops_a_face_down_card_before_the_reveals():
    game = under_fire(A="M2", C="M1 E1 E1 E1").do(cmd.SetPlayer(C, Player.HARD))
    assert next_step(game.do(cmd.Lay(A, "M2"), cmd.Lay(C, "M1")).table) == cmd.Play(C, "E1")


def test_the_easy_bot_spreads_its_choices():
    table = under_fire(A="M0 M1 M2").table
    laid = Counter(move(table.but(round=n), A, Player.EASY).code for n in range(1, 301))
    assert len(laid) == 3 and min(laid.values()) > 75


def test_a_hint_has_the_experts_move_and_what_it_expects():
    table = under_fire(A="M1 M2", B="M1").table
    told = hint(table, A).preview
    assert (told.command, told.code) == (cmd.Lay(A, "M2"), "M2")
    assert (told.damage_before, told.damage_after) == (3, 0)
    assert ev.Exchanged(A, B, (B, A, C, None)) in told.events
    assert ev.evolve(told.before, told.events) == told.after
    assert foresee(table, A, cmd.Lay(A, "M1")).damage_after == 3
    assert hint(table, C) is None
