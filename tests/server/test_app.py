"""Both ways to start the app, as real processes."""

import asyncio
import io
import os
import socket
import sys
from contextlib import closing

import httpx
import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from companion.cli.main import main
from companion.locale import translator
from companion.server import adapters, app
from companion.server.access import REFEREE_COOKIE
from companion.server.keys import keyring
from companion.store.backups import game_backups
from companion.store.tables import Store, open_store
from tests import event_loop
from tests.serving import FRONTLINE, Server
from tests.store.club import backups_of, save_picture
from tests.store.playing import new_table

STREAMLIT = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
COMMANDS = {
    "frontline": None,
    "streamlit": [*STREAMLIT, "--server.port", "{port}", "--server.headless", "true"],
}


@pytest.fixture(scope="module", params=COMMANDS)
def running(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), COMMANDS[request.param]) as server:
        yield server


@pytest.fixture
def server(running, home, monkeypatch):
    monkeypatch.setenv("FRONTLINE_HOME", str(running.home))
    return running.start()


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def test_it_listens_on_loopback_and_says_so(server):
    assert f"is at {server.url}\n" in server.output
    assert "Only this computer" in server.output


def test_assets(client):
    font = client.get("/fonts/FiraSansCondensed-Black.ttf")
    icon = client.get("/icons/bullhorn.svg")
    assert font.content.startswith(b"\x00\x01\x00\x00")
    assert icon.text.startswith("<svg xmlns=")
    assert all("max-age" in response.headers["cache-control"] for response in (font, icon))
    for listed in client.get("/manifest.webmanifest").json()["icons"]:
        picture = Image.open(io.BytesIO(client.get(listed["src"]).content))
        assert f"{picture.width}x{picture.height}" == listed["sizes"]
    for missing in ("/icons/nope.svg", "/icons/app-9999.png", "/board/nope.js", "/board/x.py"):
        assert client.get(missing).status_code == 404


def test_our_own_drawings_are_icons_too_and_come_compressed(client):
    face = client.get("/icons/portrait-cook.svg")
    assert face.text.startswith("<svg xmlns=")
    assert face.headers["content-encoding"] == "gzip"
    assert client.get("/icons/army-boots.svg").status_code == 200


def test_scripts_are_revalidated(client):
    script = client.get("/shell/theme.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["cache-control"] == "no-cache"
    again = client.get("/shell/theme.js", headers={"If-None-Match": script.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    "headers", [{"X-Forwarded-For": "127.0.0.1"}, {"Origin": "http://room.test"}]
)
def test_a_proxy_or_another_site_is_not_local(server, client, headers):
    table = new_table(open_store())
    for path in ("/", f"/api/tables/{table}"):
        assert client.get(path).status_code == 200
        assert client.get(path, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", additional_headers=headers, proxy=None
        )


@pytest.fixture
def own_address():
    """This machine's address on its network. A request to it counts as another device's."""
    if not (found := adapters.addresses()):
        pytest.skip("This machine is on no network.")
    return found[0]


def refuses(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) != 0


def press(server, button):
    return httpx.post(f"{server.url}/api/room/{button}", json={}, trust_env=False, timeout=30)


def test_opening_lets_a_tablet_in_and_closing_cuts_off_only_the_tablet(server, client, own_address):
    table, there = new_table(open_store()), f"{own_address}:{server.port}"
    events, invitations = (f"/api/tables/{table}/{name}" for name in ("events", "invitations"))
    assert refuses(own_address, server.port)
    assert client.get(invitations).json()["closed"]
    for _ in range(2):
        assert f"http://{there}" in press(server, "open").json()["told"][0]
    assert client.get(invitations).json()["watch"]["address"].startswith(f"http://{there}/")
    assert httpx.get(f"http://{there}/", trust_env=False).status_code == 403

    key = {"Cookie": f"{REFEREE_COOKIE}={keyring().current().referee}"}
    with (
        httpx.Client(base_url=f"http://{there}", headers=key, trust_env=False) as tablet,
        tablet.stream("GET", events, timeout=30) as tablets_stream,
        client.stream("GET", events) as laptops_stream,
        connect(
            f"ws://{there}/_stcore/stream",
            origin=f"http://{there}",
            additional_headers=key,
            proxy=None,
        ) as tablets_socket,
        connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", proxy=None) as laptops_socket,
    ):
        views = (line for line in laptops_stream.iter_lines() if line.startswith("data: {"))
        first = next(views)
        assert tablets_socket.ping().wait(30)
        assert "only on the computer" in tablet.post("/api/room/close", json={}).json()["notice"]
        for _ in range(2):
            assert "disconnected" in press(server, "close").json()["told"][0]
        assert refuses(own_address, server.port)
        with pytest.raises(ConnectionClosed):
            tablets_socket.recv(30)
        with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
            tablets_stream.read()
        assert laptops_socket.ping().wait(30)
        command = {"id": "1", "device": "a", "seen": 0, "command": {"type": "next"}}
        client.post(f"/api/tables/{table}/commands", json=command)
        assert next(views) != first

    assert press(server, "open").is_success  # The port is free again at once.
    assert not refuses(own_address, server.port)
    press(server, "close")
    assert "Traceback" not in server.output


def test_a_start_with_room_is_open_and_can_be_closed(home, own_address):
    command = [*FRONTLINE, "serve", "--room", "--no-browser", "--port", "{port}"]
    with Server(home, command) as server:
        assert f"http://{own_address}:{server.port}/join" in server.output
        assert not refuses(own_address, server.port)
        press(server, "close")
        assert refuses(own_address, server.port)


def test_ctrl_c_ends_open_streams_and_leaves_a_backup(server, client):
    table = new_table(open_store())
    command = {"id": "1", "device": "a", "seen": 0, "command": {"type": "next"}}
    with client.stream("GET", f"/api/tables/{table}/events") as stream:
        views = (line for line in stream.iter_lines() if line.startswith("data: {"))
        first = next(views)
        client.post(f"/api/tables/{table}/commands", json=command)
        assert next(views) != first
        server.stop()
        assert list(views) == []  # A stream that was cut off, not ended, would raise.
    assert "Traceback" not in server.output
    assert len(game_backups.read(backups_of(open_store(), table)[0]).archive.steps) == 1


def test_a_taken_port_is_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--no-browser", "--port", str(port)]) == 2
    assert f"Port {port} is taken" in capsys.readouterr().err


def test_the_chores_remove_an_unused_picture_and_back_up_what_another_process_saves(
    home, monkeypatch
):
    monkeypatch.setattr(app, "_TURN_SECONDS", 0.01)
    monkeypatch.setattr(app, "_GAMES_PER_TURN", 1)
    store, other = open_store(), Store(home / "tables.db")
    tables = [new_table(store) for _ in range(3)]
    os.utime(picture := save_picture(home, b"unused"), (0, 0))

    async def run_chores():
        chores = asyncio.create_task(app._keep_house(translator()))
        async with asyncio.timeout(60):
            while picture.exists():
                await asyncio.sleep(0.01)
            assert all(backups_of(store, table) for table in tables)
            other.rename(tables[0], "The final")
            while len(backups_of(store, tables[0])) < 2:
                await asyncio.sleep(0.01)
        chores.cancel()

    with closing(other.database):
        event_loop.run(run_chores())
    assert game_backups.read(backups_of(store, tables[0])[0]).archive.name == "The final"
