"""Whom a name at a seat means."""

from datetime import UTC, datetime, timedelta

import pytest

from companion.errors import RefusedError
from companion.service.play import tables
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.pages.visitor import Visitor
from tests.service.players.club import (
    begin,
    finish,
    frontline,
    games_and_wins,
    played,
    seating,
    send,
)
from tests.store.playing import backdate


def asked(*seats, **more):
    return form.preview(REFEREE, Request(data=seating(*seats, **more)))["questions"]


def two_annas():
    played("Anna", "Bruno")
    played({"name": "Anna", "player_id": "new"}, "Carla")


def test_regulars_are_known_in_any_letter_case_with_no_question():
    played("Anna", "Bruno")
    assert asked("ANNA", "Carla") == []
    played("ANNA", "Carla")
    assert games_and_wins() == {"Anna": (2, 2), "Bruno": (1, 0), "Carla": (1, 0)}


@pytest.mark.parametrize(("answer", "annas"), [(0, {"Anna": (2, 2)}), (1, {"Anna (2)": (1, 1)})])
def test_set_up_asks_about_a_player_who_is_seated_elsewhere(answer, annas):
    first = begin("Anna", "Bruno")
    (question,) = asked("Carla", "Anna")
    words = [each["words"] for each in question["answers"]]
    assert (question["seat"], words) == (1, ["Anna, who is in a game with Bruno", "Another Anna"])
    with pytest.raises(RefusedError, match="Seat 2: say which Anna"):
        begin("Carla", "Anna", asks=True)
    anna = {"name": "Anna", "player_id": question["answers"][answer]["id"]}
    finish(begin(anna, "Carla", asks=True))
    finish(first)
    assert annas.items() <= games_and_wins().items()


def test_nobody_is_busy_in_a_game_that_is_old_given_up_left_or_being_rematched():
    game = begin("Anna", "Bruno", "Carla")
    assert asked("Anna", "Dario")
    assert not asked("Anna", "Bruno", "Dario")
    assert not asked("Anna", "Dario", rematch_of=game)
    send(game, type="leave", seat=0)
    assert not asked("Anna", "Dario")
    backdate(open_store(), game, datetime.now(UTC) - timedelta(hours=7))
    assert not asked("Bruno", "Dario")


def test_two_players_of_one_name_are_offered_apart_and_can_share_a_table():
    two_annas()
    offered = form.choices(REFEREE, Request())["players"]
    annas = [{"name": each["name"], "player_id": each["id"]} for each in offered[::2]]
    assert [each["name"] for each in annas] == ["Anna (2)", "Anna"]
    assert len(asked("Anna", "Dario")[0]["answers"]) == 3
    assert asked(annas[1], "Dario") == asked("Anna", "Anna (2)") == []
    played(*annas)
    assert {"Anna": (2, 1), "Anna (2)": (2, 2)}.items() <= games_and_wins().items()


def test_a_program_gets_a_new_player_and_is_told_and_the_club_page_asks(capsys):
    first = begin("Anna", "Bruno")
    answer = form.create(REFEREE, Request(data=seating("Anna", "Carla")))
    assert "a new player, Anna (2)" in answer["told"][0]
    third = frontline(capsys, "table", "new", "Anna", "Dario")
    assert "a new player, Anna (3)" in third.err
    for game in (first, answer["id"], third.out.strip()):
        finish(game)
    assert [games_and_wins()[name] for name in ("Anna", "Anna (2)", "Anna (3)")] == [(1, 1)] * 3
    Visitor(f"/standings?game={answer['id']}").tap("Anna, who last played with Bruno")
    assert "Which Anna" not in Visitor("/standings").tap("Another Anna").text
    assert (games_and_wins()["Anna"], games_and_wins()["Anna (3)"]) == ((2, 2), (1, 1))


def test_a_program_must_say_which_of_two_players_it_means(capsys):
    two_annas()
    assert "“Anna (1)”, “Anna (2)”" in frontline(capsys, "table", "new", "Anna", "X", status=2).err
    played("Anna (1)", "Dario")
    assert games_and_wins()["Anna"] == (2, 2)


def test_a_rematch_keeps_its_players():
    two_annas()
    finish(tables.rematch(REFEREE, Request(open_store().list()[0].id))["id"])
    again = form.choices(REFEREE, Request(open_store().list()[0].id))["seating"]
    finish(begin(*again["seats"], rematch_of=again["rematch_of"], asks=True))
    assert {"Anna": (1, 1), "Anna (2)": (3, 3)}.items() <= games_and_wins().items()


def test_a_latecomer_and_a_renamed_seat_find_their_players_and_undo_gives_the_seat_back():
    played("Anna", "Bruno")
    game = begin("Brnuo", "Carla")
    send(game, type="join", name="anna")
    send(game, type="rename", seat=0, name="Bruno")
    send(game, type="rename", seat=1, name="Dario")
    send(game, type="undo")
    finish(game)
    assert games_and_wins() == {"Anna": (2, 1), "Bruno": (2, 1), "Carla": (1, 0)}


def test_the_board_never_refuses_a_latecomer_and_asks_afterwards():
    two_annas()
    game, client = begin("Dario", "Elsa"), Visitor("/").client
    send(game, type="join", name="Anna")
    (question,) = client.get(f"/api/tables/{game}/players/questions").json()["questions"]
    sent = {"seat": question["seat"], "player": question["answers"][1]["id"]}
    assert client.post(f"/api/tables/{game}/players/answer", json=sent).status_code == 200
    assert client.get(f"/api/tables/{game}/players/questions").json() == {"questions": []}
    finish(game)
    assert games_and_wins()["Anna (2)"] == (2, 1) and "Anna (3)" not in games_and_wins()


def test_neither_a_leaver_nor_one_companion_makes_the_same_group():
    send(begin("Anna", "Bruno", "Carla", "Elena"), type="leave", seat=3)
    assert [each["seat"] for each in asked("Anna", "Elena", "Nico")] == [0]
    assert [each["seat"] for each in asked("Anna", "Bruno", "Nico", "Olga")] == [0, 1]


def test_correcting_an_older_game_leaves_a_player_busy():
    finish(older := begin("Bruno", "Dario"))
    begin("Bruno", "Aldo")
    send(older, type="rename", seat=1, name="Daria")
    assert asked("Bruno", "Kim")
