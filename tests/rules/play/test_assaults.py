"""Assaults that the referee writes."""

import pytest

from companion.errors import RefusedError
from companion.explain.manual import reasons
from companion.explain.rulings import links
from companion.explain.rulings.dispute import taken
from companion.explain.rulings.verdict import verdict
from companion.explain.story.narrate import narrate
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.commands import WriteAssault
from companion.rules.play.impact import forecast
from companion.rules.table.state import Phase
from tests.games import A, B, C, D, Game, blast, shot


@pytest.mark.parametrize(
    ("commands", "line", "hp"),
    [
        ([WriteAssault((A, B, C, D), 1)], "A B C D _", (9, 9, 9, 9)),
        ([WriteAssault((A, A), 2), cmd.MoveTo(A, 2)], "_ A B C D", (8, 10, 10, 10)),
        ([blast(1), WriteAssault((B, D), 2)], "A B C D _", (7, 7, 10, 8)),
        ([WriteAssault((A,), 5), WriteAssault((B,), 1)], "A B C D _", (10, 9, 10, 10)),
        ([WriteAssault((A,), 2), cmd.Guard(A, 1, False)], "A B C D _", (9, 10, 10, 10)),
        ([WriteAssault((D,), 2, 1), cmd.Guard(D, 0, True)], "A B C D _", (10, 10, 10, 10)),
        ([WriteAssault((B,), 1), cmd.Kill((B,))], "A _ C D", (10, 0, 10, 10)),
        ([shot(3, "back"), WriteAssault(knock=1)], "A B _ C D", (10, 10, 8, 10)),
        ([shot(3, "back"), WriteAssault(knock=-2)], "C A B D _", (10, 10, 8, 10)),
        ([WriteAssault((D,), 1, 1), cmd.Announce("A1")], "_ A B C D", (8, 10, 10, 9)),
        ([WriteAssault((A,), 3), cmd.Play(B, "E1")], "A B C D _", (10, 10, 10, 10)),
    ],
)
def test_what_is_written_falls_in_one_impact(commands, line, hp):
    game = Game("A B C D _", A1="special front 1 2", E1="targets cancel")
    game.do(*commands, cmd.Impact())
    assert (game.line, game.table.hp, game.table.has_assault) == (line, hp, False)


def test_two_who_fall_together_draw():
    game = Game("A B _", hp={"A": 1, "B": 1}).do(WriteAssault((A, B), 1), cmd.Impact())
    assert game.table.winners == (A, B)


def test_further_effects_are_those_of_a_known_assault():
    gear = [cmd.Equip(A, 3), cmd.Equip(A, 1), cmd.Equip(C, 1)]
    effect = "explosive front 1 3 1; victims back 1; victims discard 2; victims break 2"
    known = Game("A B C _", A1=effect).do(*gear, cmd.Announce("A1"), cmd.Impact())
    game = Game("A B C _").do(*gear, blast(1), WriteAssault((), 0, 1, 2, 2), cmd.Impact())
    assert game.events == known.events
    assert isinstance(game.events[-1], ev.RoundEnded)
    assert [(piece.seat, piece.durability) for piece in game.table.gear] == [(A, 1), (C, 1)]


@pytest.mark.parametrize(
    "command", [WriteAssault((7,)), WriteAssault(damage=-1), WriteAssault(knock=13)]
)
def test_refusals(command):
    with pytest.raises(RefusedError):
        Game("A B _").do(command)


def test_the_desk_and_its_link_keep_what_was_written():
    dispute = taken(Game("A B C _").do(WriteAssault((B,), 2)).table, None)
    answer = verdict(links.from_address(links.to_address(dispute)), translator())
    assert (answer.card_text, answer.steps[0].text) == (
        "It hits B: 2 damage.",
        "Impact: B takes 2.",
    )


@pytest.mark.parametrize(("verb", "durabilities"), [("break", [2, 3]), ("repair", [4, 3])])
def test_an_assault_on_one_piece_of_equipment_takes_the_oldest(verb, durabilities):
    game = Game("A B _", A1=f"explosive gap 1 0; holder {verb} 1")
    game.do(cmd.Equip(A, 3, "Old"), cmd.Equip(A, 3, "New"), cmd.Announce("A1"), cmd.Impact())
    assert [gear.durability for gear in game.table.gear] == durabilities
    story = narrate(game.before, game.events, game.deck, translator())
    assert any(reasons.OLDEST_PIECE in beat.reasons for beat in story)


@pytest.mark.parametrize("laid", [cmd.Announce("A1"), blast(1)])
def test_going_back_to_the_assault_forgets_the_one_that_was_laid(laid):
    game = Game("A B _", A1="explosive front 1 3 0").do(laid, cmd.Next())
    assert forecast(game.table).damage
    assert not forecast(game.do(cmd.SetPhase(Phase.ASSAULT)).table).damage
