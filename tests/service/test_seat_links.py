"""A seat's link belongs to one person."""

import pytest

from companion.rules import commands as cmd
from companion.rules.table.setup import Player
from companion.service.dealt import seats
from companion.service.dealt.seat_links import holder_tag
from companion.service.play import board, tables
from companion.service.players import corrections
from companion.service.players.members import members
from companion.service.request import REFEREE, ForbiddenError, Request, Viewer
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.sitting import Sitting, drafted


def link(sitting, seat):
    return Viewer(watching=sitting.id, seat=seat, holder=holder_tag(sitting.saved, seat, ()))


def links(sitting):
    return [link(sitting, seat) for seat in range(len(sitting.table.names))]


def seats_at(sitting, keys):
    return [board.table(key, Request(sitting.id))["seat"] for key in keys]


def play_again(sitting):
    return Sitting(sitting.call(tables.rematch)["id"])


def through_set_up(sitting, change):
    """A rematch whose list of seats the referee edits."""
    seating = sitting.call(form.choices)["seating"]
    edited = {**seating, "seats": change(list(seating["seats"]))}
    return Sitting(form.create(REFEREE, Request(data=edited))["id"])


def test_a_link_follows_its_person_through_rematches_even_if_one_is_deleted():
    first = Sitting(drafted("ppp"))
    keys = links(first)
    second = play_again(first.do(None, cmd.Leave(0)))
    third = through_set_up(second, lambda listed: [{"name": "Mia"}, *reversed(listed)])
    assert seats_at(second, keys) == [None, 0, 1]
    for earlier in (first, second):
        open_store().delete(earlier.id)
    assert seats_at(third, keys) == [None, 2, 1]
    assert [key.seat_at(drafted("ppp")) for key in keys] == [None] * 3


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    "commands",
    [
        [cmd.Rename(1, "Mia")],
        [cmd.Rename(1, "lev")],
        [cmd.Rename(1, "Mia"), cmd.Rename(1, "Lev")],
        [cmd.Leave(1), cmd.Revive(1)],
    ],
)
def test_a_link_ends_when_its_seat_may_have_changed_hands(commands, later):
    sitting = Sitting(drafted("ppp"))
    old = link(sitting, 1)
    sitting = play_again(sitting) if later else sitting
    for command in commands:
        sitting.do(None, command)
    keys = [old, link(sitting, 1)]
    assert seats_at(sitting, keys) == seats_at(play_again(sitting), keys) == [None, 1]
    assert "new QR code" in board.table(old, Request(sitting.id))["notes"]["link_ended"]
    for function, data in [
        (seats.seat, 1),
        (seats.hint, 1),
        (seats.set_pace, {}),
        (board.command, {}),
    ]:
        with pytest.raises(ForbiddenError, match="new QR code"):
            function(old, Request(sitting.id, data=data))


def test_undoing_a_rename_gives_the_seat_back_to_its_first_link_alone():
    sitting = Sitting(drafted("pp"))
    lev = link(sitting, 1)
    mia = link(sitting.do(None, cmd.Rename(1, "Mia")), 1)
    assert seats_at(sitting.do(None, {"type": "undo"}), [lev, mia]) == [1, None]
    assert seats_at(sitting.do(None, cmd.Rename(1, "Zoe")), [lev, mia]) == [None, None]


@pytest.mark.parametrize("name", ["Ada", "ada"])
@pytest.mark.parametrize("games_between", [0, 2])
def test_somebody_else_with_the_same_name_needs_a_link_of_their_own(name, games_between):
    sitting = Sitting(drafted("ppp"))
    keys = links(sitting)
    sitting.do(None, cmd.Leave(0))
    for _ in range(games_between):
        sitting = play_again(sitting)
    sitting = through_set_up(sitting, lambda listed: [{"name": name}, *listed])
    assert seats_at(sitting, keys) == [None, 1, 2]


@pytest.mark.parametrize(
    "change", [{"name": "Mia"}, {"former_seat": None}, {"player": Player.EASY.value}]
)
def test_a_seat_that_set_up_gives_to_another_loses_its_link(change):
    sitting = Sitting(drafted("pp"))
    rematch = through_set_up(sitting, lambda listed: [listed[0], listed[1] | change])
    assert seats_at(rematch, links(sitting)) == [0, None]


def test_nameless_players_who_exchange_characters_do_not_exchange_hands():
    nameless = {"seats": [{"character": 0}, {"character": 1}], "dealt": True}
    sitting = Sitting(form.create(REFEREE, Request(data=nameless))["id"])
    assert seats_at(through_set_up(sitting, list), links(sitting)) == [0, 1]
    exchanged = through_set_up(
        sitting, lambda listed: [listed[0] | {"character": 1}, listed[1] | {"character": 0}]
    )
    assert seats_at(exchanged, links(sitting)) == [None, None]


@pytest.mark.parametrize("again", [play_again, lambda sitting: through_set_up(sitting, list)])
def test_a_link_follows_a_player_whom_the_club_renames(again):
    sitting = again(Sitting(drafted("pp")))
    keys, known = links(sitting), members()
    corrections.rename(known, known.only("Lev"), "Leone")
    rematch = again(sitting)
    assert rematch.table.names == ("Ada", "Leone")
    assert seats_at(sitting, keys) == seats_at(rematch, keys) == [0, 1]


def test_a_link_does_not_pass_to_a_namesake_who_is_given_the_seat():
    first = Sitting(drafted("pp"))
    second = through_set_up(first, lambda listed: [listed[0], listed[1] | {"player_id": "new"}])
    assert second.table.names == first.table.names
    assert seats_at(second, links(first)) == [0, None]
    keys = links(second)
    corrections.give_seat(members(), second.id, 1, "Lev (1)")
    assert second.table.names == first.table.names
    assert seats_at(second, keys) == [0, None]
    assert seats_at(second, links(second)) == [0, 1]


def test_a_link_does_not_pass_to_another_player_of_the_same_name_in_a_rematch():
    other = form.create(REFEREE, Request(data={"seats": [{"name": "Lev"}, {}]}))["id"]
    seats = [{"name": "Ada"}, {"name": "Lev", "player_id": "new"}]
    first = Sitting(form.create(REFEREE, Request(data={"seats": seats, "dealt": True}))["id"])
    namesake = {"player_id": members().seats[other][0].id}
    rematch = through_set_up(first, lambda listed: [listed[0], listed[1] | namesake])
    assert rematch.table.names == first.table.names
    assert seats_at(rematch, links(first)) == [0, None]
