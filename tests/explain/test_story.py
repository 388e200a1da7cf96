"""A game's story, its HP by round, and who is to blame."""

from typing import NamedTuple

import pytest

from companion.explain.report.battle import battle_report, worst
from companion.explain.story.narrate import narrate
from companion.explain.story.timeline import hp_by_round, paragraph, rounds
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.table.line import Direction
from tests.games import A, B, C, D, Game, blast, card, shot

EN = translator("en")
BACK, FORWARD = Direction.BACK, Direction.FORWARD


class Step(NamedTuple):
    command: cmd.Command
    events: tuple
    before: object


def played(game, *commands):
    return [Step(each, tuple(game.do(each).events), game.before) for each in commands]


def report(game, *commands):
    return battle_report(game.table, played(game, *commands), game.deck, EN)


@pytest.mark.parametrize(
    ("commands", "deeds"),
    [
        ([blast(4, 3, 0), cmd.Move(A, BACK, 1)], ["A pushed C into a blast."]),
        ([cmd.Move(A, BACK, 1), blast(4, 3, 0)], ["A pushed C into a blast."]),
        ([blast(4, 3, 0), cmd.Move(C, BACK, 1)], ["C got into a blast unaided."]),
        ([blast(2, 3, 0), cmd.Move(B, FORWARD, 1)], ["B swapped A into a blast."]),
        (
            [blast(4, 3, 0), cmd.Enter(cmd.Move(D, FORWARD, 1), cmd.Entry.REVEAL)],
            ["A sent D into a blast."],
        ),
        ([shot(5, "forward"), cmd.Play(A, "E2")], []),
        ([shot(3, "back"), cmd.Play(C, "E2")], ["C left D exposed to a shot."]),
        ([blast(4, 3, 0), cmd.Play(B, "E1")], ["B turned a blast on C."]),
        (
            [blast(4, 3, 0), cmd.Move(A, BACK, 1), cmd.Kill((A,))],
            ["The Kommissar pushed D into a blast."],
        ),
        ([blast(4, 3, 0), card(cmd.Move(A, BACK, 1), "event", D)], ["D pushed C into a blast."]),
        ([blast(4, 3, 0), card(cmd.Move(A, BACK, 1), "event")], ["A pushed C into a blast."]),
        (
            [blast(4, 3, 0), cmd.Next(), card(cmd.Exchange(B, None), "same")],
            ["A swapped B into a blast."],
        ),
        ([blast(4, 3, 0), card(blast(2, 3, 0))], ["A turned a blast on B."]),
        ([cmd.Next(), card(cmd.ChangeHp(A, -1)), cmd.ChangeHp(B, -1)], []),
        ([blast(1, 3, 0), cmd.Move(C, BACK, 1)], []),
        ([blast(4, 3, 0), cmd.Move(A, BACK, 1), cmd.Move(C, FORWARD, 1)], []),
        ([cmd.Move(A, BACK, 1), cmd.Impact(), blast(4, 3, 0)], []),
    ],
)
def test_who_is_to_blame(commands, deeds):
    game = Game("A B C _ D", E1="target forward 1", E2="self swap gap; self unhittable")
    assert [deed.text for deed in report(game, *commands, cmd.Impact()).deeds] == deeds


def test_a_card_blames_its_player_and_names_the_assault():
    game = Game("A B C _", hp={"C": 4}, A1="special rear 1 4", M1="other back 1")
    found = report(game, cmd.Announce("A1"), cmd.Reveal("M1"), cmd.Choose(B), cmd.Impact())
    assert [(d.text, d.harm) for d in found.deeds] == [
        ("A pushed C into “Card A1”.", "−4 HP, fatal")
    ]
    assert [(f.name, *f.figures, f.fate) for f in found.fighters] == [
        ("A", 1, 4, 1, "10 HP left"),
        ("B", 0, 0, 0, "10 HP left"),
        ("C", 0, 0, 0, "fell in round 1"),
    ]


def test_a_cards_own_damage_is_its_players():
    game = Game("A B C D _", hp={"B": 2})
    tap = cmd.ChangeHp(B, -1)
    found = report(game, cmd.Next(), card(tap), card(tap, "same"), card(cmd.Kill((D,))))
    assert [(d.text, d.harm) for d in found.deeds] == [
        ("A hurt B with a card.", "−2 HP, fatal"),
        ("C hurt D with a card.", "−10 HP, fatal"),
    ]
    assert [(f.name, *f.figures[1:]) for f in found.fighters[:2]] == [("A", 2, 1), ("C", 10, 1)]
    assert found.summary.endswith("0 corrections")


def test_a_death_that_was_taken_back_is_no_kill():
    game = Game("A B C _", hp={"B": 1})
    found = report(game, cmd.Next(), card(cmd.ChangeHp(B, -1)), cmd.Revive(B))
    assert [deed.harm for deed in found.deeds] == ["−1 HP"]
    assert [fighter.figures[2] for fighter in found.fighters] == [0, 0, 0]


def test_rounds_corrections_and_hp():
    game = Game("A B _")
    first = game.table
    steps = played(game, blast(1), cmd.Impact(), cmd.ChangeHp(B, -2), blast(1, 9, 0), cmd.Impact())
    assert rounds(steps) == [(1, range(2)), (2, range(2, 5))]
    assert [paragraph(step, None, EN).correction for step in steps] == [0, 0, 1, 0, 0]
    assert hp_by_round(first, steps, 30) == [(None, (10, 10)), (1, (7, 9)), (2, (0, 7))]
    assert battle_report(first, steps, None, EN).outcome == "B wins in round 2"


def test_a_long_game_keeps_its_last_round_and_its_worst_deeds():
    game = Game("A B _", hp={"A": 99, "B": 99})
    commands = []
    for number in range(1, 71):
        commands += [cmd.Place(A, 1), cmd.Place(B, 2), blast(3, 5 if number == 9 else 1, 0)]
        commands += [cmd.Move(A, BACK, 1), cmd.Impact()]
    found = report(game, *commands)
    assert len(found.columns) <= 31
    assert (found.columns[-1], found.fighters[1].hp[-1]) == ("70", 25)
    deeds, note = worst(found, 2, EN)
    assert ([deed.round for deed in deeds], note) == ([9, 70], "And 68 lesser deeds.")


@pytest.mark.parametrize(
    ("taps", "damage"),
    [((-1, -1, 1), [1]), ((1, -1, -1), [1]), ((-1, 1), []), ((-1, -1), [2]), ((-1, 1, 1), [])],
)
def test_taps_that_make_up_one_card_count_by_their_sum(taps, damage):
    first, *others = (cmd.ChangeHp(B, tap) for tap in taps)
    steps = [cmd.Next(), card(first), *(card(each, "same") for each in others)]
    found = report(Game("A B C _", hp={"B": 5}), *steps)
    assert [deed.damage for deed in found.deeds] == damage
    assert found.total.figures[0] == sum(damage)


def test_healing_by_another_card_takes_no_damage_back():
    steps = [cmd.Next(), card(cmd.ChangeHp(B, -2)), card(cmd.ChangeHp(B, 1))]
    assert report(Game("A B C _"), *steps).total.figures[0] == 2


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ("self exposed 1", ["A will take 1 more damage if hit", "In all: A will take 1 less"]),
        ("self exposed 2", ["A will take 2 more damage if hit", "In all: A will take the usual"]),
        ("self armour 1", ["A will take 1 less damage", "In all: A will take 3 less"]),
        ("self unhittable", ["A cannot be hit"]),
    ],
)
def test_a_card_is_told_by_its_own_armour_and_then_the_total(effect, told):
    game = Game("A B _", E1=effect).do(cmd.Guard(A, 2, False), cmd.Play(A, "E1"))
    _, *beats = narrate(game.before, game.events, game.deck, EN)
    assert [beat.text[: len(start)] for beat, start in zip(beats, told, strict=True)] == told
