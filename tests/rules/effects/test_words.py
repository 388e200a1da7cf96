"""The words that Standard Issue does without, in the rules and in the bots' hands."""

import pytest

from companion.bots.moves import move
from companion.errors import NotationError, RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.turns import Duty, turn
from companion.rules.effects.choices import Ask, chooser, question
from companion.rules.effects.vocabulary import Kind
from companion.rules.formats.phrases import parse_effect
from companion.rules.formats.spelling import read_effect, spell_effect
from companion.rules.legal import legal, offers
from companion.rules.play.impact import forecast
from companion.rules.table.setup import Player
from companion.rules.table.state import Source
from tests.dealt import Dealt
from tests.games import A, B, C, D, Game, blast
from tests.games import card as entered
from tests.words import CARDS

STOP, HURT = "when event: rival stop", "others damage 2"


def asked(game):
    return question(game.table)[:2]


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card.effect)
def test_each_has_one_spelling(card):
    assert spell_effect(card.parsed) == card.effect
    assert read_effect(card.effect) == card.parsed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Either heal 2, or other damage 1.", "self heal 2 or other damage 1"),
        ("heal 2, if last", "self heal 2 if self last"),
        ("When an event: stop", STOP),
        ("reverse", "everyone reverse"),
    ],
)
def test_other_ways_to_type_them(typed, meant):
    assert spell_effect(parse_effect(typed, Kind.EVENT)) == meant


@pytest.mark.parametrize(
    ("kind", "phrase", "cause"),
    [
        ("event", "steal", "as in “other steal”"),
        ("event", "others steal", "not a group"),
        ("event", "rival stop", "needs “when event:”"),
        ("manoeuvre", STOP, "can answer an event"),
        ("event", "when round starts: self heal 1", "Only abilities and equipment"),
        ("event", "self heal up to 2", "Only a move"),
        ("event", "self back up to 1", "from 2 to"),
        ("event", "self heal 1 or", "each side"),
        ("event", "self heal 1 or self draw 1 or self back 1", "each side"),
        ("event", "self heal 1 if last or self draw 1", "one side"),
        ("event", "other back 1 or they damage 1", "must follow"),
        ("event", "if self last self heal 1", "after its effect"),
        ("event", "self heal 1 if they last", "must follow"),
        ("event", "self heal 1 if self wonded", "did you mean wounded"),
        ("event", "other chooses; they damage 1", "needs a choice"),
        ("event", "other reverse", "everyone"),
        ("assault", "first back up to 2", "Nobody plays"),
        ("assault", "special gap 1 or special middle 1", "Nobody plays"),
    ],
)
def test_nonsense_is_refused(kind, phrase, cause):
    with pytest.raises(NotationError, match=cause):
        parse_effect(phrase, Kind(kind))


def test_stolen_equipment_keeps_its_wear_and_its_spent_use():
    game = Game("A B C _", E1="anyone steal; they draw 1", Q1="once a round: self armour 1")
    game.do(cmd.Play(A, "Q1"), cmd.Play(B, "Q1"), cmd.Use(B, 2), cmd.Play(A, "E1"))
    assert [(gear.seat, gear.durability) for gear in game.table.gear] == [(A, 2), (A, 1)]
    assert offers(game.table) == [Source(A, 1)]
    assert game.events[-1].seats == (B,)
    assert ev.Fizzled("E1") in game.do(cmd.Play(A, "E1")).events


def test_up_to_asks_the_way_and_then_the_distance():
    game = Game("A B C D _", E1="self move up to 3").do(cmd.Play(A, "E1"), cmd.Choose(1))
    assert asked(game) == (Ask.AMOUNT, (1, 2, 3))
    assert game.do(cmd.Choose(2)).events[0].distance == 2


@pytest.mark.parametrize(("side", "hp", "armour"), [(0, 7, 0), (1, 5, 1)])
def test_one_side_happens_and_then_the_rest(side, hp, armour):
    game = Game("A B _", {"A": 5}, E1="self heal 2 or self armour 1; other damage 1")
    game.do(cmd.Play(A, "E1"), cmd.Choose(side))
    assert (game.table.hp, game.table.armour[A]) == ((hp, 9), armour)


def test_a_side_with_nothing_to_act_on_is_no_way_out():
    game = Game("A B _", E1="other chooses; they steal or they damage 2").do(cmd.Play(A, "E1"))
    assert (game.hp["B"], game.table.tasks) == (8, ())


@pytest.mark.parametrize(
    ("state", "who"),
    [
        ("first", "A"),
        ("last", "C"),
        ("holder", "A"),
        ("strongest", "AC"),
        ("weakest", "B"),
        ("targeted", "B"),
        ("wounded", "B"),
        ("equipped", "C"),
    ],
)
def test_conditions(state, who):
    effect = f"self armour 1 if self {state}; self armour 2 unless self {state}"
    game = Game("A B C _", {"B": 4}, E1=effect, Q1="self heal 1", A1="special front 2 1")
    game.do(cmd.Announce("A1"), cmd.Play(C, "Q1"), *[cmd.Play(seat, "E1") for seat in (A, B, C)])
    assert game.table.armour == tuple(1 if name in who else 2 for name in "ABC")


def test_a_skipped_part_leaves_that_comrade_as_they_were():
    game = Game("A B C _", E1="behind back 1; they damage 5 if they first; they damage 1")
    assert game.do(cmd.Play(A, "E1")).hp == {"A": 10, "B": 9, "C": 10}


def test_a_piercing_shot_weakens_only_in_those_whom_it_hits():
    game = Game("A _ B C D E", A1="piercing front 1 back 3", E1="target turn")
    game.do(cmd.Announce("A1"), cmd.Guard(A, 1, False), cmd.Guard(B, 0, True))
    assert forecast(game.table).damage == ((A, 2), (C, 2), (D, 1))
    assert forecast(game.do(cmd.Play(A, "E1")).table).damage == ((A, 2),)


def test_reversing_takes_the_gap_along_and_leaves_the_targets():
    game = Game("A _ B C", A1="special front 1 2; everyone reverse", E1="everyone reverse")
    assert game.do(cmd.Announce("A1"), cmd.Play(A, "E1")).line == "C B _ A"
    assert (game.do(cmd.Impact()).line, game.hp["C"]) == ("A _ B C", 8)


def test_the_victim_makes_every_choice_of_one_step():
    effect = "other chooses; they damage 1 or they move 1; other damage 1"
    game = Dealt("A B C _", {"A": "E1"}, E1=effect).do(cmd.Play(A, "E1"), cmd.Choose(C))
    assert (game.waiting, legal(game.table, A)) == ("C", [])
    assert game.do(cmd.Choose(1)).waiting == "C"
    assert game.do(cmd.Choose(1)).waiting == "A"


def test_a_victim_who_has_gone_chooses_nothing():
    game = Game("A B C _", E1="behind chooses; self heal 1 or self draw 1").do(cmd.Play(A, "E1"))
    assert chooser(game.table) == B
    assert not game.do(cmd.Leave(B)).table.tasks


def test_everyone_with_a_card_is_asked_in_turn_whatever_it_is():
    game = Dealt("A B C D _", {"B": "E1", "A": "E2", "C": "M0"}, E1=HURT, E2=STOP)
    assert cmd.Play(A, "E2") not in legal(game.table, A)
    assert game.do(cmd.Play(B, "E1")).waiting == "C"
    for early in (cmd.Play(A, "E2"), cmd.Choose(0), cmd.Pass(A)):
        with pytest.raises(RefusedError):
            game.do(early)
    assert game.do(cmd.Pass(C)).waiting == "A"
    held = game.table
    assert game.do(cmd.Play(A, "E2")).table.hp == (10,) * 4
    assert not game.table.tasks
    game.table = held
    assert game.do(cmd.Pass(A)).table.hp == (8, 10, 8, 8)


def test_an_answer_that_does_not_stop_comes_first_and_is_not_answered():
    hands = {"A": "E1 E2", "B": "E3", "C": "E2"}
    game = Dealt("A B C _", hands, E1=HURT, E2=STOP, E3="when event: rival damage 1")
    game.do(cmd.Play(A, "E1"), cmd.Play(B, "E3"))
    assert [event.seat for event in game.events if isinstance(event, ev.HpChanged)] == [A, B, C]


def test_without_an_answer_in_any_hand_only_a_ready_card_is_waited_for():
    assert not Dealt("A B _", {"A": "E1", "B": "E1"}, E1=HURT).do(cmd.Play(A, "E1")).table.tasks
    stop = "when event, once a round: rival stop"
    game = Dealt("A B C _", {"A": "E1 E1", "B": "M0"}, gear={"C": "Q1"}, E1=HURT, Q1=stop)
    assert game.do(cmd.Play(A, "E1")).waiting == "C"
    assert game.do(cmd.Use(C, 1), cmd.Play(A, "E1")).table.hp == (10, 8, 8)


@pytest.mark.parametrize("going_on", [cmd.Choose(0), cmd.Next(), cmd.Impact(), cmd.Play(B, "E3")])
def test_with_paper_cards_an_event_happens_as_soon_as_the_game_goes_on(going_on):
    game = Game("A B C _", E1=HURT, E2=STOP, E3="self draw 1").do(cmd.Play(A, "E1"))
    assert game.table.hp == (10, 10, 10)
    assert game.do(going_on).table.hp == (10, 8, 8)


def test_a_round_starts_after_the_refill_and_asks_each_owner_once():
    gear = {"A": "Q1", "C": "Q1"}
    game = Dealt("A B C _", {}, gear=gear, Q1="when round starts: self armour 1")
    assert turn(game.table)[:2] == (Duty.OPENING, (A,))
    game.do(cmd.Pass(A), cmd.Use(C, 2), cmd.Announce())
    assert (game.table.armour, offers(game.table)) == ((0, 0, 1), [])
    assert game.run().table.round == 2
    assert (game.waiting, len(game.table.deal.hands[C])) == ("C", 5)


def hard(game, seat):
    return move(game.table, seat, Player.HARD)


@pytest.mark.parametrize(
    ("event", "reply"), [("others damage 4", cmd.Play(B, "E2")), ("others heal 1", cmd.Pass(B))]
)
def test_a_bot_answers_only_what_is_worth_it(event, reply):
    game = Dealt("A B _", {"A": "E1", "B": "E2"}, E1=event, E2=STOP)
    assert hard(game.do(cmd.Play(A, "E1")), B) == reply


def test_a_bot_chooses_for_itself_as_the_victim():
    effect = "other chooses; they damage 3 or they damage 1"
    assert hard(Dealt("A B _", {"A": "E1"}, E1=effect).do(cmd.Play(A, "E1")), B) == cmd.Choose(1)


def test_a_bot_expects_its_victim_to_choose_well():
    effect = "other chooses; they steal or they damage 9"
    game = Dealt("A B C _", {"A": "E1"}, gear={"B": "Q1"}, E1=effect, Q1="self heal 1")
    assert hard(game.do(cmd.Play(A, "E1")), A) == cmd.Choose(C)


def test_a_bot_leaves_the_likely_line_of_fire_as_a_round_starts():
    game = Dealt("A B _", {}, gear={"A": "Q1"}, Q1="when round starts: self swap other")
    assert hard(game, A) == cmd.Use(A, 1)
    game = Dealt("B A _", {}, gear={"A": "Q1"}, Q1="when round starts: self swap other")
    assert hard(game, A) == cmd.Pass(A)


@pytest.mark.parametrize(
    "going_on",
    [
        entered(cmd.MoveTo(A, 2)),
        cmd.MoveTo(A, 2),
        entered(cmd.ChangeHp(A, -1)),
        blast(1),
        cmd.Impact(),
    ],
)
def test_an_event_that_waits_for_an_answer_happens_before_the_referees_next_entry(going_on):
    game = Game("A B C _", E1=HURT, E2=STOP).do(cmd.Next(), cmd.Play(A, "E1"))
    assert game.table.answering
    assert game.do(going_on).table.hp[1:] == (8, 8)
    assert ev.Dropped not in map(type, game.events)


def test_a_drag_that_shows_what_the_event_did_is_not_a_second_move():
    game = Game("A B C _", E1="self back 1", E2=STOP).do(cmd.Next(), cmd.Play(A, "E1"))
    game.do(entered(cmd.MoveTo(A, 2)))
    assert (game.line, game.named(game.table.to_reveal)) == ("_ A B C", "ABC")
