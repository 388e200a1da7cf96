"""The routes of the file that moves everything."""

from companion.store.tables import open_store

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

    assert referee.post(IMPORT, content=file, headers=BYTES).json()["notice"] == "1 table imported."
    assert [each.id for each in open_store().list()] == [table]
