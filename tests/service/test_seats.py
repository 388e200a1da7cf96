"""What a seat is shown and may do, and the tables that have seats."""

import random
from dataclasses import replace

import pytest

from companion.deck.builtin import builtin_deck
from companion.errors import InputError, RefusedError
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import Kind
from companion.rules.table.setup import Player, new_setup
from companion.service.club import standings
from companion.service.dealt import seats
from companion.service.play import board, tables
from companion.service.request import REFEREE, ForbiddenError, Request
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.pages.visitor import Visitor
from tests.service.sitting import Sitting, drafted, envelope, placed


def ask(function, data=None, table=""):
    return function(REFEREE, Request(table, data=data))


@pytest.mark.parametrize(("letters", "language"), [("pphe", "en"), ("phehe", "it")])
def test_whatever_is_legal_is_worded_foreseen_and_saved(letters, language):
    table = Sitting(drafted(letters, hp=[5] * len(letters)), language).run()
    dice = random.Random(letters)
    while not table.table.winners:
        seat = dice.choice(table.deal["waiting"])
        shown, advice = table.seat(seat), table.call(seats.hint, seat, seat)
        assert shown["duty"]
        assert letters.count("p") > 1 or shown["legal"] != [{"type": "pass", "seat": seat}]
        assert {*shown["hand"], *shown["pack"]} <= set(shown["cards"])
        assert len(table.call(seats.previews, seat, seat)["previews"]) == len(shown["legal"])
        assert advice["hint"]["command"] in shown["legal"] and advice["hint"]["why"]
        table.do(seat, dice.choice(shown["legal"]))
    assert table.seat(0)["legal"] == [] and table.call(seats.hint, 0, 0)["hint"] is None


def test_a_card_says_what_it_would_do_and_the_hint_says_why():
    hands = {"Ada": "M01 M02 M07"}
    table = Sitting(placed("pe", "Ada Lev _", hands, hp={"Ada": 3}, assaults=("A01",))).run()
    shown, previews = table.seat(0), table.call(seats.previews, 0, 0)["previews"]
    assert shown["prompt"] == "Choose a card to lay face down."
    assert shown["cards"]["M02"]["text"] == "Move back 1."
    forward, back, either = previews[:3]
    assert forward["summary"] == "As things stand, Impact would then kill you."
    assert (back["line"], back["damage_before"], back["damage_after"]) == ((None, 0, 1), 3, 3)
    assert [option["label"] for option in either["choices"][0]["options"]] == ["Forward", "Back"]

    table = Sitting(placed("pe", "Ada Lev _", {"Ada": "M01 M13"}, assaults=("A01",))).run()
    hint = table.call(seats.hint, 0, 0)["hint"]
    assert hint["command"] == {"type": "lay", "seat": 0, "code": "M13"}
    assert hint["why"].startswith(
        "It keeps you safer, allowing for the cards still to be revealed."
    )
    assert "empty position. You would take no damage, instead of 3." in hint["why"]


def test_people_who_act_at_once_are_not_stale_but_a_late_pass_or_choice_is():
    hands = {"Ada": "M07 E01 E01", "Lev": "M07 E01 E01"}
    table = Sitting(placed("pp", "Ada _ Lev", hands)).run()
    seen = table.saved.revision
    for seat, command in [(1, cmd.Lay(1, "M07")), (1, cmd.Play(1, "E01")), (0, cmd.Lay(0, "M07"))]:
        assert table.send(seat, command, seen)["status"] == "saved"
    (first,), seen = table.deal["waiting"], table.saved.revision
    assert table.send(1 - first, cmd.Choose(0))["notice"] == "That choice is somebody else's."
    choice = envelope(cmd.Choose(0), seen)
    for _ in range(2):
        assert table.call(board.command, first, choice)["status"] == "saved"
        table.run()
    assert table.deal["duty"] == "choose"
    for sender in (first, 1 - first, None):
        assert table.send(sender, cmd.Choose(0), seen)["status"] == "stale"
    table.do(1 - first, cmd.Choose(0))
    while table.deal["duty"] == "trigger":
        table.do(None, cmd.Pass(*table.deal["waiting"]))
    (asked,), seen = table.deal["waiting"], table.saved.revision
    table.do(1 - asked, cmd.Play(1 - asked, "E01"))
    assert table.deal["waiting"] == [asked]
    assert table.send(asked, cmd.Pass(asked), seen)["status"] == "stale"


def test_bots_make_no_correction_stale():
    table = Sitting(drafted("pee"))
    assert table.run().send(None, cmd.Rename(1, "Robo"), seen=0)["status"] == "saved"
    assert "not yours" in table.send(0, {"type": "undo"})["notice"]


@pytest.mark.parametrize(
    "command", [cmd.Pass(1), cmd.ChangeHp(0, 1), cmd.SetPlayer(1, Player.EASY), cmd.Next()]
)
def test_a_seat_does_only_its_own_plays(command):
    with pytest.raises(ForbiddenError, match="that one seat"):
        Sitting(drafted("pp")).run().send(0, command)


@pytest.mark.parametrize(
    ("function", "data"),
    [
        *[(function, 1) for function in (seats.seat, seats.previews, seats.hint, board.moves)],
        *[(function, None) for function in (tables.export, tables.fork, tables.rematch)],
        (seats.review, 1),
        (seats.set_pace, {"seat": 1, "stop": True}),
    ],
)
def test_a_seat_asks_only_about_itself(function, data):
    with pytest.raises(ForbiddenError):
        Sitting(drafted("pp")).run().call(function, 0, data)


def test_cards_are_still_being_laid_while_an_event_asks_its_question():
    table = Sitting(
        placed("pp", "Ada Lev _", {"Ada": "M01 E03 E05", "Lev": "M01"}, assaults=["A05"])
    )
    table.run().do(0, cmd.Play(0, "E05"))
    assert (table.deal["duty"], table.deal["laying"]) == ("choose", True)


def test_one_request_starts_a_game_against_bots():
    table = Sitting(ask(form.against_bots, {})["id"]).run()
    assert table.deal["players"] == ["person", "easy", "easy", "easy", "easy"]
    assert table.seat(0)["duty"] == "keep" and table.deal["alone"]
    for wrong in ({"bots": 0}, {"bots": 10**12}, {"level": "clever"}, []):
        with pytest.raises(InputError):
            ask(form.against_bots, wrong)


def test_set_up_seats_people_and_bots_and_offers_them_again():
    seated = [
        {"name": "Ada"},
        {"player": "expert", "character": 1},
        {"name": "Hal", "player": "easy"},
    ]
    first = ask(form.create, {"seats": seated})["id"]
    again = ask(form.choices, table=first)["seating"]
    assert [seat["name"] for seat in again["seats"]] == ["Ada", "", "Hal"]
    second = ask(form.create, {**again, "seats": list(again["seats"])})["id"]
    for table in (Sitting(first), Sitting(second)):
        assert table.table.names == ("Ada", "The Poet", "Hal")
        assert table.deal["players"] == ["person", "expert", "easy"]


def test_a_deck_without_effects_is_not_dealt():
    ours = builtin_deck()
    cards = [replace(c, effect="") if c.kind is Kind.ASSAULT else c for c in ours.cards]
    deck = replace(ours, cards=tuple(cards))
    seating = {"seats": [{}, {}], "dealt": True}
    seating["deck_of"] = open_store().create(new_setup("AB", rules=deck.rules), deck)
    preview = ask(form.preview, seating)
    assert "no Assault" in preview["undealable"] and "not dealt" in preview["warnings"][-1]
    with pytest.raises(RefusedError, match="no Assault"):
        ask(form.create, seating)


def test_games_with_bots_stay_out_of_the_club():
    real = [open_store().create(new_setup([f"Ann {n}", "Bob"])) for n in range(3)]
    Sitting(drafted("pp")).do(None, cmd.Kill((1,)))
    minded = Sitting(drafted("ppp")).do(None, cmd.SetPlayer(2, Player.EASY))
    minded.do(None, cmd.SetPlayer(2, Player.PERSON)).do(None, cmd.Kill((0, 1)))
    *_, latest = [drafted("peee") for _ in range(4)]
    club, offered = standings.club(open_store()), ask(form.choices)
    assert [row.player.name for row in standings.standings(club.games)] == ["Ada", "Lev"]
    assert club.unfinished == 3 and "Gio" not in str(offered["players"])
    links = Visitor("/").html.select(".in-progress a")
    assert [link["href"] for link in links] == [f"/?table={each}" for each in (latest, *real[::-1])]
