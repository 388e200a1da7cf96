"""Games and players that arrive from another device."""

import io
import json

import pytest

from companion.errors import InputError
from companion.store.tables import open_store
from companion.store.transfer import export_everything, game_export, import_everything
from tests.service.players.club import frontline, games_and_wins, played


@pytest.fixture
def on(monkeypatch, tmp_path):
    return lambda device: monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / device))


@pytest.fixture(params=["exports", "everything"])
def move(request, on):
    """Copies every game from one device to another, which is then the one in use."""
    return lambda source, target: _move(on, source, target, request.param == "everything")


def _move(on, source, target, everything=True):
    on(source)
    games_and_wins()
    packed = b"".join(export_everything.pack(open_store(), []))
    exports = [open_store().export(game.id).encode() for game in open_store().list()]
    on(target)
    if everything:
        import_everything.unpack(open_store(), io.BytesIO(packed))
    for content in () if everything else exports:
        open_store().import_(content)


def test_the_laptops_anna_and_the_tablets_are_one_player_even_after_a_rename(on, move, capsys):
    for device in ("laptop", "tablet"):
        on(device)
        played("Anna", device)
    move("tablet", "laptop")
    assert games_and_wins()["Anna"] == (2, 2)
    frontline(capsys, "player", "rename", "Anna", "Anna R")
    on("tablet")
    played("Anna", "tablet")
    move("tablet", "laptop")
    assert games_and_wins() == {"Anna R": (3, 3), "laptop": (1, 0), "tablet": (2, 0)}


def test_a_name_that_two_players_have_is_given_to_neither(on, move):
    on("laptop")
    played("Anna", {"name": "Bruno"})
    played({"name": "Anna", "player_id": "new"}, "Bruno")
    on("tablet")
    played("Anna", "Bruno")
    move("tablet", "laptop")
    assert games_and_wins() == {"Bruno": (3, 0)} | dict.fromkeys(
        ["Anna", "Anna (2)", "Anna (3)"], (1, 1)
    )


def test_a_recorded_result_its_players_and_being_left_out_all_travel(on, move, capsys):
    on("tablet")
    game = frontline(capsys, "result", "Brnuo", "A=B", "--date", "2026-03-06").out.strip()
    frontline(capsys, "player", "rename", "Brnuo", "Bruno")
    expected = frontline(capsys, "standings", "--csv", "--by-evening").out
    move("tablet", "laptop")
    assert frontline(capsys, "standings", "--csv", "--by-evening").out == expected
    on("tablet")
    frontline(capsys, "table", "leave-out", game)
    move("tablet", "laptop")
    assert games_and_wins() == {}


def test_merges_renames_and_their_undoing_move_both_ways(on, capsys):
    for device in ("laptop", "tablet"):
        on(device)
        played("Bruno", "Anna")
        played("Brnuo", "Anna")
    _move(on, "tablet", "laptop")
    apart = games_and_wins()
    frontline(capsys, "player", "merge", "Brnuo", "Bruno")
    frontline(capsys, "player", "rename", "Anna", "Anna R")
    _move(on, "laptop", "tablet")
    assert games_and_wins() == {"Bruno": (4, 4), "Anna R": (4, 0)}
    for _ in range(2):
        frontline(capsys, "player", "undo")
    assert games_and_wins() == apart
    _move(on, "tablet", "laptop")
    assert games_and_wins() == apart


@pytest.mark.parametrize(
    "club",
    [
        [],
        {"recorded_for": "soon"},
        {"players": [{"seat_name": "A", "id": "../x", "name": "A"}]},
        {"players": [{"seat_name": "A", "id": "x", "name": ""}]},
    ],
)
def test_an_export_with_wrong_club_facts_is_refused(club):
    data = json.loads(open_store().export(played("A", "B"))) | {"club": club}
    del data["checksum"]
    with pytest.raises(InputError, match="wrong at club"):
        open_store().import_(game_export.to_text(data).encode())
