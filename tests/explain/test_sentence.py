"""A whole step in one short sentence."""

import random
import re

import pytest
from hypothesis import given, settings

from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.table.line import Direction
from companion.service.views.story import story_view
from tests.games import A, B, C, D, Game, blast, card, random_game
from tests.rules.test_whole_games import DECKS, setups

TEN = "A B C D E F G H I J _"


def said(game, *commands):
    game.do(*commands)
    story = story_view(game.before, tuple(game.events), game.deck, translator(), commands[-1])
    return story["sentence"]


@pytest.mark.parametrize(
    ("line", "commands", "expected"),
    [
        ("_ A B C", [cmd.MoveTo(A, 4)], "A swaps past B and C."),
        ("_ A B C", [cmd.MoveTo(A, 1)], "A steps forward."),
        ("_ A B C", [cmd.MoveTo(B, 5)], "B swaps with C."),
        ("_ A B C", [cmd.MoveTo(C, 5)], "C is blocked by the Kommissar."),
        ("A B _", [cmd.Move(A, Direction.FORWARD, 1)], "A is already at the front."),
        ("A B C _", [cmd.MoveTo(A, 3)], "A pushes B and C back, then swaps with B."),
        ("A B C _", [cmd.MoveTo(A, 4)], "A pushes B and C back, then swaps past them."),
        (TEN, [cmd.MoveTo(A, 7)], "A pushes 9 comrades back, then swaps past 5 comrades."),
        ("A B C _", [cmd.Exchange(A, C)], "A changes places with C."),
        ("A B C _", [cmd.ChangeHp(A, -1)], "A loses 1 HP and has 9."),
        ("A B C _", [cmd.ChangeHp(B, -2)], "B dies."),
        ("A B _", [cmd.Leave(B)], "B leaves the game, and A wins."),
        ("A B _", [cmd.Kill((A, B))], "A and B die, and the game is a draw."),
        ("A B C _", [cmd.Guard(A, 2, False)], "A will take 2 less damage."),
        ("A B C _", [blast(2)], "Target laid: Explosive 3/1 on position 2."),
        ("A B _", [blast(2), cmd.LayTarget(blast(1).target, 0)], "The target moves to position 1."),
        ("A B C _", [cmd.Impact()], "Impact: nobody is hurt."),
        ("A B C _", [blast(2), cmd.Impact()], "Impact: A and C lose 1 HP each, and B dies."),
        ("A B C _", [blast(1), cmd.Impact()], "Impact: A loses 3 HP, and B loses 1 HP."),
        ("A B _", [blast(2), cmd.Impact()], "Impact: B dies, and A wins."),
        (
            TEN,
            [cmd.WriteAssault(tuple(range(10)), 2), cmd.Impact()],
            "Impact: 9 comrades lose 2 HP each, and B dies.",
        ),
        ("A B _", [cmd.SetOptions(turns=True)], "The board follows turns."),
        ("A B _", [blast(1), cmd.SetRound(4)], "It is now round 4."),
        ("A B _", [cmd.Rename(A, "Zoe")], "A is now called Zoe."),
    ],
)
def test_a_gesture(line, commands, expected):
    game = Game(line, hp={"B": 2}, options={"turns": False, "tie_break": False})
    assert said(game, *commands) == expected


@pytest.mark.parametrize(
    ("effect", "commands", "expected"),
    [
        ("self back 1", [], "A reveals Card M1 and pushes B, C and D back."),
        (
            "self heal 1; self back 1",
            [],
            "A reveals Card M1: A gains 1 HP and pushes B, C and D back.",
        ),
        ("self draw 2", [], "A reveals Card M1 and draws 2 cards."),
        ("target forward 1", [], "A reveals Card M1, to no effect."),
        ("other damage 2", [], "A reveals Card M1."),
        ("other damage 2", [cmd.Choose(B)], "A resolves Card M1: B dies."),
        ("other damage 2", [cmd.Leave(D)], "D leaves the game."),
        ("self draw 1", [card(cmd.ChangeHp(C, -1))], "B's card: C loses 1 HP."),
    ],
)
def test_a_card_is_named_with_its_main_outcome(effect, commands, expected):
    game = Game("A B C D _", hp={"A": 5, "B": 2}, M1=effect)
    assert said(game, cmd.Reveal("M1"), *commands) == expected


def test_a_name_keeps_its_small_letter():
    assert said(Game("ada lev _"), cmd.Exchange(A, B)) == "ada changes places with lev."


@settings(max_examples=15)
@given(setups)
def test_every_step_is_one_short_sentence(setup):
    deck, tr = DECKS.get(setup.rules), translator()
    for before, command, outcome in random_game(setup, random.Random(setup.seed)):
        text = story_view(before, tuple(outcome.events), deck, tr, command)["sentence"]
        assert re.fullmatch(r"[^.{}]+[.?!]", text)
        assert len(text.split()) <= 30
