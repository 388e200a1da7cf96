"""The expert bot: what its search sees that a hard bot does not, and its limits."""

import random

import pytest

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert import search
from companion.bots.expert.bot import Expert
from companion.bots.expert.reasons import Why
from companion.bots.foresight import MAX_STEPS
from companion.bots.hint import hint
from companion.bots.moves import move, move_by, next_step
from companion.bots.worth import Study
from companion.deck.builtin import builtin_deck
from companion.deck.library.shelf import reinforcements
from companion.playtest.lab import Bots, Trial
from companion.rules import commands as cmd
from companion.rules.dealt.turns import waiting_for
from companion.rules.decide import resolve
from companion.rules.legal import legal
from companion.rules.table.setup import Options, Player
from companion.rules.table.state import start
from tests.dealt import Dealt, dealt_setup
from tests.games import A, B, C
from tests.rules.dealt.test_properties import rearranged


def choosing(hp, effect="other damage 2"):
    """A has to pick the victim of an event, and the Assault hits nobody."""
    game = Dealt("_ A B C", {"A": "E1 M0"}, hp=hp, E1=effect).run()
    return game.do(cmd.Lay(A, "M0")).run().do(cmd.Play(A, "E1")).table


@pytest.mark.parametrize(("hp", "leader"), [({"A": 6, "B": 5}, C), ({"A": 6, "C": 5}, B)])
def test_it_goes_after_the_leader(hp, leader):
    told = hint(choosing(hp), A)
    assert told.preview.command == cmd.Choose(leader)
    assert (told.reason.why, told.reason.rival) == (Why.HURTS, leader)


def test_it_kills_the_stronger_of_two_rivals_whom_it_could_kill():
    told = hint(choosing({"A": 2, "B": 2, "C": 1}), A)
    assert (told.reason.why, told.reason.rival, told.reason.figures) == (Why.KILLS, B, (1, 0))


def test_it_allows_for_a_reveal_still_to_come():
    """A is safe for now. But B, under the shot, is all but sure to swap with A afterwards."""
    cards = {"A1": "special front 1 3", "M0": "self swap other", "M1": "self armour 3"}
    table = Dealt("B A _", {"A": "M1 M2", "B": "M0 M0 M0 M0 M0"}, M2="other damage 1", **cards)
    table = table.run().table.but(to_reveal=(A, B), opener=A)
    assert move(table, A, Player.HARD) == cmd.Lay(A, "M2")
    told = hint(table, A)
    assert (told.preview.command, told.reason.why) == (cmd.Lay(A, "M1"), Why.SAFER)


def test_it_stops_an_event_that_would_kill_it_and_lets_a_harmless_one_go():
    cards = {"E1": "others damage 2", "E2": "when event: rival stop", "E3": "self draw 1"}
    for event, answer in (("E1", cmd.Play(B, "E2")), ("E3", cmd.Pass(B))):
        game = Dealt("_ A B", {"A": "E1 E3 M0", "B": "E2 M0"}, hp={"B": 2}, **cards).run()
        game.do(cmd.Lay(A, "M0"), cmd.Lay(B, "M0")).run().do(cmd.Play(A, event))
        assert move(game.table, B, Player.EXPERT) == answer


@pytest.mark.parametrize(
    ("players", "deck", "options"),
    [
        (2, builtin_deck(), Options(base_hp=4)),
        (4, reinforcements().box, Options(base_hp=6, ghosts=True, short=True)),
        (10, reinforcements().box, Options(base_hp=2, reduce_hp=False, ghosts=True)),
    ],
)
def test_experts_finish_a_game_and_hidden_cards_never_change_a_move(
    players, deck, options, monkeypatch
):
    monkeypatch.setattr(search, "STEPS", 2000)
    table = start(dealt_setup(players, 3, deck.rules, Player.EXPERT, options=options))
    dice = random.Random(players)
    while command := next_step(table):
        if (seats := waiting_for(table)) and dice.random() < 0.4:
            assert move(rearranged(table, seats[0], dice), seats[0], Player.EXPERT) == command
        table = resolve(table, command).table
    assert table.winners


@pytest.mark.parametrize("allowed", [0, 50, 10**9])
def test_a_deck_of_endless_choices_gets_a_legal_move_for_bounded_work(allowed):
    names, effect = "ABCDEFGHIJ", "; ".join(["anyone move 1"] * 8)
    hands = dict.fromkeys(names, "M0 M1 E1")
    table = Dealt(" ".join(names) + " _", hands, M0=effect, M1=effect, E1=effect).run().table
    expert = Expert(A, Study(table.setup.cards), Dice(), Effort(allowed))
    assert move_by(expert, table, A) in legal(table, A)
    assert allowed - expert.effort.left <= min(allowed, search.STEPS) + 2 * MAX_STEPS


def test_the_expert_of_a_playtest_changes_seats():
    trial = Trial.of(builtin_deck(), 3, 3, 1, Bots.EXPERT)
    for number in range(3):
        players = trial.deal(number).table.dealt.players
        assert players[number] is Player.EXPERT and players.count(Player.HARD) == 2
        assert isinstance(trial.deal(number).bots[number], Expert)
