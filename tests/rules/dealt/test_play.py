"""The rulebook's draft, hands and turns, case by case."""

import random

import pytest

from companion.bots.moves import next_step
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Kind
from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.position import in_position
from companion.rules.dealt.turns import Duty, due, turn, waiting_for
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.formats import invariants
from companion.rules.legal import legal
from companion.rules.play.cards import MAX_GEAR
from companion.rules.table.deal import HAND, MAX_ACTIONS, MAX_ROUNDS
from companion.rules.table.setup import Player
from companion.rules.table.state import Phase, rematch, start
from tests.dealt import Dealt, dealt_setup, random_dealt_game
from tests.games import A, B, C, Game, blast, card
from tests.playtest.decks import blank, harmless, with_cards

HEAL = {"E1": "self heal 1"}


def after(table, *commands):
    for command in commands:
        table = resolve(table, command).table
    return table


def lay_all(game, code="M0"):
    game.run()
    return game.do(*[cmd.Lay(seat, code) for seat in waiting_for(game.table)]).run()


@pytest.mark.parametrize("players", [2, 5, 7])
def test_the_draft_keeps_one_and_passes_the_rest_to_the_left(players):
    table = after(start(dealt_setup(players)), cmd.DealPacks())
    for size in (5, 4, 3, 2):
        packs = table.deal.packs
        assert [len(pack) for pack in packs] == [size] * players
        table = after(table, *[cmd.Keep(seat, pack[0]) for seat, pack in enumerate(packs)])
        for seat, pack in enumerate(packs):
            left = (seat + 1) % players
            assert (table.deal.packs[left] or table.deal.hands[left][-1:]) == pack[1:]
    assert [len(hand) for hand in table.deal.hands] == [HAND] * players
    assert due(table) == cmd.Announce()


def test_a_fixed_deal_comes_off_the_top_of_both_piles():
    top = tuple(f"M{n:02}" for n in range(1, 11))
    table = after(start(dealt_setup(2, top=(top, ("A25", "A01")))), cmd.DealPacks())
    assert table.deal.packs == (top[0::2], top[1::2])
    seen = []
    while table.round < 3:
        table = after(table, due(table) or legal(table, waiting_for(table)[0])[0])
        seen += [table.assault] if table.assault not in (None, *seen) else []
    assert seen == ["A25", "A01"]


def test_a_seed_deals_the_same_cards_on_every_python():
    packs = after(start(dealt_setup(2, seed=7)), cmd.DealPacks()).deal.packs
    assert packs[0] == ("M03", "M07", "M13", "M02", "M05")


def test_a_round_waits_only_for_decisions():
    game = Dealt("A B C _", {"A": "M0 E1", "B": "M0"}, **HEAL).run()
    assert (game.waiting, turn(game.table).duty) == ("AB", Duty.LAY)
    game.do(cmd.Lay(B, "M0"), cmd.Lay(A, "M0"), cmd.Next(), cmd.Next(), cmd.Next())
    assert game.events == [ev.Revealed(C, None)]
    assert legal(game.table, A) == [cmd.Play(A, "E1"), cmd.Pass(A)]
    game.do(cmd.Pass(A), cmd.Impact(), cmd.Refill())
    assert [len(hand) for hand in game.table.deal.hands] == [HAND] * 3
    assert due(game.table) == cmd.Announce()


def test_the_last_chance_goes_round_until_all_have_passed_whatever_they_hold():
    game = lay_all(Dealt("C A B _", {"A": "M0 E1", "B": "M0 M0", "C": "M0 M0"}, **HEAL))
    order = ""
    for command in (cmd.Pass(C), cmd.Play(A, "E1"), cmd.Pass(B), cmd.Pass(C)):
        order += game.waiting
        game.do(command)
    assert (order, due(game.table)) == ("CABC", cmd.Impact())


def test_an_event_is_played_at_any_moment_but_not_while_a_card_waits():
    game = Dealt("A B C _", {"A": "M1", "B": "M0 E1 E1 E1"}, M1="other move 1", **HEAL)
    play = cmd.Play(B, "E1")
    game.do(play).run().do(play, cmd.Lay(A, "M1"), cmd.Lay(B, "M0"), cmd.Next())
    assert (game.waiting, legal(game.table, B)) == ("A", [])
    with pytest.raises(RefusedError, match="waiting for A"):
        game.do(play)
    game.do(cmd.Choose(C), cmd.Choose(0), play)


def test_who_plays_their_last_card_as_an_event_lays_nothing():
    game = Dealt("A B _", {"A": "E1", "B": "M0"}, **HEAL).run().do(cmd.Play(A, "E1"))
    assert game.waiting == "B"


def test_a_fired_trigger_is_waited_for_once():
    hands = {"B": "M1"}
    game = Dealt("_ A B", hands, abilities=["when pushed: pusher damage 1"], M1="self forward 1")
    lay_all(game, "M1")
    assert (turn(game.table).duty, legal(game.table, A)) == (
        Duty.TRIGGER,
        [cmd.Use(A), cmd.Pass(A)],
    )
    assert (due(game.do(cmd.Pass(A)).table), legal(game.table, A)) == (cmd.Impact(), [])


def test_players_choose_their_discards_before_they_draw_what_follows():
    hands = {"A": "E1 M0 M1", "B": "M0 M1", "C": "M0"}
    effects = {
        "E1": "everyone discard 1; everyone draw 1",
        "M1": "self back 1",
        "M2": "self heal 1",
    }
    game = Dealt("A B C _", hands, top="M2 M2 M2", **effects).do(cmd.Play(A, "E1"))
    assert (game.waiting, game.hand(A), game.hand(C)) == ("AB", "M0 M1", "M2")
    game.do(cmd.Discard(B, "M0"), cmd.Discard(A, "M1"))
    assert (game.waiting, game.hand(A), game.hand(B)) == ("", "M0 M2", "M1 M2")


def test_a_full_hand_draws_nothing_at_the_refill():
    game = lay_all(Dealt("A B _", {"A": "M0 " * 7}))
    assert [len(hand) for hand in game.table.deal.hands] == [6, HAND]


def test_the_dead_discard_their_hand_face_down_card_and_equipment():
    hands = {"A": "M1", "B": "M0 M0"}
    effects = {"M1": "behind damage 1", "Q1": "self heal 1"}
    game = Dealt("A B C _", hands, hp={"B": 1}, gear={"B": "Q1"}, **effects).run()
    game.do(cmd.Lay(A, "M1"), cmd.Lay(B, "M0"), cmd.Next())
    assert sorted(game.table.deal.discards) == ["M0", "M0", "M1", "Q1"]
    game.do(cmd.Revive(B))
    assert (len(game.table.deal.hands[B]), game.table.gear) == (HAND, ())


def test_equipment_that_cannot_be_carried_is_discarded():
    game = Dealt("A B _", {"A": "Q1"}, gear={"A": "Q1 " * MAX_GEAR}, Q1="self heal 1")
    assert lay_all(game, "Q1").table.deal.discards == ("Q1",)


def test_cards_that_feed_each_other_stop():
    game = Dealt("A B _", {"A": "M0"}, abilities=["when pushed: self heal 1"], E1="self draw 12")
    game.table = game.table.with_deal(hands=(("E1",), ()), pile=("E1",) * 3)
    lay_all(game.do(cmd.Play(A, "E1")), "E1")
    for _ in range(MAX_ACTIONS - 1):
        game.do(cmd.Play(A, "E1"))
    assert due(game.table) == cmd.Impact()
    with pytest.raises(RefusedError, match="60 events and uses"):
        game.do(cmd.Play(A, "E1"))


def test_a_game_that_nobody_can_win_ends_in_a_draw():
    table = start(dealt_setup(2, rules=harmless().rules, player=Player.EASY))
    while step := next_step(table):
        table = after(table, step)
    assert (table.round, sorted(table.winners)) == (MAX_ROUNDS, [A, B])
    invariants.check(table)


@pytest.mark.parametrize(
    ("kind", "copies"), [(Kind.MANOEUVRE, 1), (Kind.EVENT, 7), (Kind.EQUIPMENT, 12)]
)
def test_a_tiny_deck_plays_to_the_end(kind, copies):
    deck = with_cards(Card(kind, "Only", copies, "X", "self draw 2"), without=ACTION_KINDS)
    for _, _, outcome in random_dealt_game(dealt_setup(3, 1, deck.rules), random.Random(1), 0):
        invariants.check(outcome.table)
    assert outcome.table.round < MAX_ROUNDS


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: dealt_setup(rules=()), "no Assault with an effect"),
        (lambda: dealt_setup(rules=blank(Kind.ASSAULT).rules), "no Assault with an effect"),
        (lambda: dealt_setup(rules=blank(*ACTION_KINDS).rules), "no action card with an effect"),
        (lambda: dealt_setup(top=(("M22", "M22"),)), "too few of card M22"),
        (lambda: dealt_setup(top=((), ("M01",))), "too few of card M01"),
        (lambda: in_position("A B _", builtin_deck().rules, {"Z": []}), "every comrade"),
        (lambda: in_position("A B _", builtin_deck().rules, {}, hp={"A": 0}), "this position"),
        (lambda: in_position("A B _", builtin_deck().rules, {}, gear={"A": ["M01"]}), "position"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(make, reason):
    with pytest.raises(RefusedError, match=reason):
        make()


@pytest.mark.parametrize(
    "command",
    [
        cmd.Reveal("M0"),
        cmd.Announce("A1"),
        cmd.MoveTo(A, 2),
        blast(1),
        card(blast(1), "correction"),
        card(cmd.ChangeHp(A, -1)),
        card(cmd.Equip(A, 1, "Hat"), "correction"),
        cmd.SetPhase(Phase.IMPACT),
        cmd.SetRound(3),
    ],
    ids=repr,
)
def test_the_referee_cannot_make_up_a_card_or_skip_a_step(command):
    with pytest.raises(RefusedError, match="The app deals"):
        Dealt("A B _", {}).do(command)


@pytest.mark.parametrize("seat", [-1, 2])
def test_nobody_plays_from_a_seat_that_is_not_there(seat):
    game = Dealt("A B _", {"B": "E1"}, **HEAL).run()
    for command in (cmd.Lay(seat, "E1"), cmd.Play(seat, "E1"), cmd.Pass(seat)):
        with pytest.raises(RefusedError, match="Nobody sits"):
            game.do(command)


@pytest.mark.parametrize("command", [cmd.Refill(), cmd.Pass(A), cmd.SetPlayer(A, Player.EASY)])
def test_a_table_with_paper_cards_has_no_hands(command):
    with pytest.raises(RefusedError, match="paper cards"):
        Game("A B _").do(command)


def test_a_table_remembers_a_bot_and_a_rematch_keeps_who_plays():
    game = Dealt("A B _", {})
    assert not game.table.deal.had_bots
    game.do(cmd.SetPlayer(A, Player.HARD), cmd.SetPlayer(A, Player.PERSON))
    assert game.table.deal.had_bots
    again = rematch(game.do(cmd.SetPlayer(B, Player.EASY)).table, 2)
    assert (again.dealing.players, again.dealing.position) == ((Player.PERSON, Player.EASY), None)
