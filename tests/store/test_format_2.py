"""What format 2 wrote must always open. Never change the files in format-2/.

The database has simulated games, with names in several letter cases, nameless seats and renamed
ones. standings.csv is what `frontline standings --csv` printed for it in that release.
"""

import gzip
import json
from pathlib import Path

import pytest

from companion.service.club import standings
from companion.store.database import schema
from companion.store.tables import open_store
from companion.store.transfer import game_export
from tests.service.pages.visitor import Visitor

FILES = Path(__file__).parent / "format-2"
RELEASED = sorted((FILES / "standings.csv").read_text("utf-8").splitlines())


@pytest.fixture
def old(home):
    (home / "tables.db").write_bytes(gzip.decompress((FILES / "tables.db.gz").read_bytes()))
    return open_store()


def first_columns():
    lines = standings.to_csv(standings.club(open_store())).splitlines()
    return sorted(line.rsplit(",", 2)[0] for line in lines)


def test_nobodys_games_wins_places_or_kills_change(old):
    assert first_columns() == RELEASED
    assert not any(game.damaged for game in old.list())
    assert standings.club(old, most_replays=0).waiting == 0
    with old.database.reading() as db:
        assert schema.version(db) == 3


def test_exports_that_name_no_players_get_them_by_name(old, monkeypatch, tmp_path):
    exports = [json.loads(old.export(game.id)) for game in reversed(old.list())]
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path))
    for data in exports:
        assert "club" not in data
        del data["checksum"]
        open_store().import_(game_export.to_text(data).encode())
    assert first_columns() == RELEASED


def test_club_shows_no_standings_until_every_game_is_counted(old):
    club = Visitor("/standings")
    assert "being worked out" in club.text and not club.all("table")
    assert "All time" in club.change().all("table")
