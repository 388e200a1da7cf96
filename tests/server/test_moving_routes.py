"""The routes that import files, and those of the file that moves everything."""

import pytest

from companion.deck.library import saved_decks
from companion.printing.output import zipped
from companion.store.tables import open_store
from tests.deck.samples import flag, saved

IMPORT = "/api/everything/import"
BYTES = {"Content-Type": "application/octet-stream"}


def test_only_the_referee_moves_everything(device, table, tmp_path, monkeypatch):
    referee, stranger = device(), device("192.168.1.9", "192.168.1.2:8501")
    file = referee.get("/api/everything").content
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path))
    assert stranger.get("/api/everything").status_code == 403
    assert stranger.get("/api/everything/left-out").status_code == 403
    assert stranger.post(IMPORT, content=file, headers=BYTES).status_code == 403
    assert referee.post(IMPORT, content=file).status_code == 415
    assert "cut short" in referee.post(IMPORT, content=file[:-9], headers=BYTES).json()["notice"]
    assert open_store().list() == []

    notice = referee.post(IMPORT, content=file, headers=BYTES).json()["notice"]
    assert notice.startswith("1 game imported.\nNew here: “Ada")
    assert [each.id for each in open_store().list()] == [table]


@pytest.mark.parametrize("path", ["import", "library/import", "decks/load", "everything/import"])
def test_every_import_route_takes_a_game_and_a_deck_with_its_pictures(device, table, path):
    def sent(content, name):
        return device().post(f"/api/{path}", params={"name": name}, content=content, headers=BYTES)

    assert sent(open_store().export(table), "game.json").json()["id"] == table
    deck = zipped([("Tè.csv", b"kind,title,image\nevent,Tea,a.png"), ("a.png", saved(flag()))])
    assert sent(deck, "cards.zip").json()["told"][0] == "Tè is ready to play."
    assert list(saved_decks.open_draft("Tè").own.images) == ["a.png"]
    assert sent(b"kind,title\nevent,Tea", "Caffè.csv").json()["told"][0].startswith("Caffè is")
