"""Renaming, merging, giving a seat, recording a result and leaving a game out."""

import json
import subprocess
import sys
from datetime import date

import pytest

from companion.service.club import standings
from companion.store.tables import open_store
from tests.service.pages.visitor import Visitor
from tests.service.players.club import begin, frontline, games_and_wins, played, send
from tests.store.playing import added_again


def places():
    game = standings.club(open_store()).games[0]
    return [(finish.name, finish.place, finish.won) for _, finish in game.in_order]


def test_the_commands_rename_merge_and_give_a_seat_and_undo_each(capsys):
    played("Bruno", "Anna")
    game = played("Anna", "Brnuo", "Carla")
    states = [games_and_wins()]
    for command in (
        ["merge", "brnuo", "Bruno"],
        ["rename", "Bruno", "Bruno R"],
        ["seat", game, "Carla", "Dario"],
    ):
        frontline(capsys, "player", *command)
        states.append(games_and_wins())
    assert states.pop() == {"Anna": (2, 1), "Bruno R": (2, 1), "Dario": (1, 0)}
    assert open_store().load(game).table.names[2] == "Dario"
    assert frontline(capsys, "player", "list").out.split("\n")[2].split() == ["Bruno", "R", "2"]
    while states:
        frontline(capsys, "player", "undo")
        assert games_and_wins() == states.pop()
    assert open_store().load(game).table.names[2] == "Carla"
    assert "nothing to undo" in frontline(capsys, "player", "undo", status=2).err


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("player rename Anna bruno", "merge them"),
        ("player rename Zed Z", "No player is called Zed"),
        ("player merge Anna Bruno", "both have a seat in game"),
        ("player merge Anna anna", "one player already"),
        ("player seat GAME Anna Bruno", "has a seat in this game already"),
        ("player seat GAME Zed Z", "Its seats are Anna and Bruno"),
        ("result Anna", "2 to 10 players"),
        ("result Anna anna", "twice"),
        ("result Anna= =Bruno", "each side"),
        ("result Anna Bruno --date 25/12/26", "such as 2026-12-25"),
        ("result Anna Bruno --date 2999-01-01", "to today"),
        ("result Anna Bruno --replace GAME", "played with the app"),
        ("table leave-out nothing", "no game"),
    ],
)
def test_a_command_that_makes_no_sense_says_why_and_changes_nothing(capsys, command, error):
    game = played("Anna", "Bruno")
    assert error in frontline(capsys, *command.replace("GAME", game).split(), status=2).err
    assert games_and_wins() == {"Anna": (1, 1), "Bruno": (1, 0)}


def test_a_renamed_players_old_name_is_free_for_somebody_else(capsys):
    played("Anna", "Bruno")
    frontline(capsys, "player", "rename", "Anna", "Anna R")
    played("Anna", "Anna R")
    assert games_and_wins() == {"Anna": (1, 1), "Anna R": (2, 1), "Bruno": (1, 0)}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["A", "B=C", "D"], [("A", 1, True), ("B", 2, False), ("C", 2, False), ("D", 4, False)]),
        (["A", "=", "B", "C"], [("A", 1, False), ("B", 1, False), ("C", 3, False)]),
        (["A, B = C"], [("A", 1, True), ("B", 2, False), ("C", 2, False)]),
    ],
)
def test_a_recorded_result_has_its_places_and_evening_and_no_kills(capsys, typed, expected):
    frontline(capsys, "result", *typed, "--date", "2026-03-06")
    club = standings.club(open_store())
    assert (places(), list(club.evenings)) == (expected, [date(2026, 3, 6)])
    assert {row.kills for row in standings.standings(club.games)} == {None}


def test_a_corrected_result_counts_once_even_if_the_old_one_comes_back(capsys):
    old = frontline(capsys, "result", "A", "B", "--date", "2026-03-06").out.strip()
    new = frontline(capsys, "result", "B", "A", "C", "--replace", old).out.strip()
    assert [game.id for game in open_store().list()] == [new]
    frontline(capsys, "table", "undelete", old)
    assert games_and_wins() == {"B": (1, 1), "A": (1, 0), "C": (1, 0)}
    frontline(capsys, "table", "delete", new)
    assert games_and_wins() == {"A": (1, 1), "B": (1, 0)}


def test_a_game_is_left_out_and_counted_again(capsys):
    game = played("Anna", "Bruno")
    frontline(capsys, "table", "leave-out", game)
    assert "1 game is left out" in frontline(capsys, "standings").err
    assert games_and_wins() == {}
    Visitor("/standings").tap("Anna won").tap("Count it again")
    assert games_and_wins() == {"Anna": (1, 1), "Bruno": (1, 0)}


def test_regulars_are_tapped_into_a_result_which_is_then_corrected_and_deleted():
    played("Anna", "Bruno", "Carla")
    club = Visitor("/standings")
    assert club.all(".gold") == ["Record a result"]
    club.tap("Record a result").tap("Carla").tap("Anna").tap("Bruno").tap("Save the result")
    assert places() == [("Carla", 1, True), ("Anna", 2, False), ("Bruno", 3, False)]
    assert list(club.query) == ["recorded"]
    assert "has no history" in Visitor(f"/history?table={club.query['recorded']}").text
    club.tap("Correct or delete it").tap("Correct").tap("Remove Anna")
    club.submit("Add", add="<b>&Zoë").tap("Tie", within="<b>&Zoë").tap("Save the result")
    assert places() == [("Carla", 1, True), ("Bruno", 2, False), ("<b>&Zoë", 2, False)]
    assert games_and_wins()["Carla"] == (2, 1)
    club.tap("Correct or delete it").tap("Delete")
    assert games_and_wins()["Carla"] == (1, 0)
    club.tap("Undo")
    assert games_and_wins()["Carla"] == (2, 1)


def test_the_pages_rename_merge_and_give_a_seat_and_undo_each():
    played("Bruno", "Anna")
    played("Anna", "Brnuo")
    before = games_and_wins()
    club = Visitor("/standings").tap("Brnuo", within="Players")
    bruno = club.html.find("option", string="Bruno")["value"]
    club.submit("Merge", into=bruno).submit("Rename", name="Bruno R")
    club.tap("2Anna won").tap("Change player", within="Anna").submit("Give the seat", name="Ada")
    assert games_and_wins() == {"Ada": (1, 1), "Bruno R": (2, 1), "Anna": (1, 0)}
    for change in club.go("/standings").all(".club-changes > li"):
        club.tap("Undo", within=change)
    assert games_and_wins() == before


def test_a_players_page_has_their_form_characters_and_killers():
    for killer in (1, 1, 2):
        game = begin({"name": "Anna", "title": "Olga"}, "Bruno", "Carla", options={"turns": True})
        send(game, type="enter", card="event", player=killer, part={"type": "kill", "seats": [0]})
        send(game, type="kill", seats=[2])
    page = Visitor("/standings").tap("Anna", within="Players")
    assert page.all("[aria-label='Killed most by'] li") == ["Bruno2", "Carla1"]
    assert page.all("[aria-label=Characters] li") == ["Olga3"]
    assert page.all(".form b") == ["3/3"] * 3
    assert len(page.all("[aria-label=Games] li")) == 3


def test_a_damaged_file_of_players_stops_no_game_and_is_not_saved_over(home, capsys):
    played("Anna", "Bruno")
    games_and_wins()
    (home / "players.json").write_text(json.dumps({"version": 1, "players": 3}))
    played("Anna", "Carla")
    assert games_and_wins()["Anna"] == (2, 2)
    assert "players.json is damaged" in Visitor("/standings").text
    assert "damaged" in frontline(capsys, "player", "rename", "Anna", "A", status=2).err


def test_processes_that_save_at_once_lose_nothing(home):
    script = """import sys
from companion.store.players import players_file
for n in range(25):
    with players_file.changing() as roster:
        roster.adopt(f"{sys.argv[1]}{n}", f"{sys.argv[1]}{n}")"""
    running = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [process.wait() for process in running] == [0, 0]
    assert len(json.loads((home / "players.json").read_bytes())["players"]) == 50


def test_a_change_that_its_game_no_longer_shows_does_not_block_the_earlier_ones(capsys):
    played("Anna", "Bruno")
    game = open_store().list()[0].id
    frontline(capsys, "player", "rename", "Anna", "Annie")
    frontline(capsys, "player", "seat", game, "Bruno", "Fabio")
    send(game, type="rename", seat=1, name="Bruno")
    assert "Fabio" not in Visitor("/standings").text
    assert "Anna was renamed" in frontline(capsys, "player", "undo").out


def test_the_copy_of_a_game_that_does_not_count_leads_to_the_one_that_does():
    played("Anna", "Bruno")
    added_again(open_store(), open_store().export(open_store().list()[0].id))
    ((copy, counted),) = standings.club(open_store()).counted_instead.items()
    assert Visitor(f"/standings?game={copy}").tap("Open the one").query == {"game": counted}
