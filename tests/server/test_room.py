"""Opening and closing, with spare loopback addresses standing in for the Wi-Fi's.

`test_app.py` opens and closes the real app.
"""

import asyncio
import shutil
import socket
import ssl
import subprocess
import sys

import httpx
import pytest
from starlette.responses import PlainTextResponse

from companion.errors import InputError
from companion.server import adapters, room, settings
from companion.server.access import REFEREE_COOKIE
from companion.server.keys import keyring
from companion.service.request import REFEREE, Request
from tests import event_loop
from tests.serving import free_port

HOME, CLUB = "127.0.0.2", "127.0.0.3"
AT_THE_LAPTOP = REFEREE, Request(local=True)
spare_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


@pytest.fixture(autouse=True)
def addresses(monkeypatch):
    found = [HOME]
    monkeypatch.setattr(adapters, "addresses", lambda: list(found))
    return found


@pytest.fixture
def port(monkeypatch):
    port = free_port()
    monkeypatch.setattr(room, "listening", lambda: ("127.0.0.1", port, "http"))
    return port


def while_serving(steps):
    async def run():
        async with asyncio.timeout(60), room.serving(PlainTextResponse("reached")):
            await steps()

    event_loop.run(run())


async def answer(address):
    async with httpx.AsyncClient(trust_env=False, verify=False) as client:
        try:
            return (await client.get(address)).text
        except httpx.ConnectError:
            return None


@pytest.mark.parametrize("button", ["open", "close"])
def test_a_referee_on_another_device_is_refused(device, button):
    key = {REFEREE_COOKIE: keyring().current().referee}
    tablet = device("192.168.1.30", "192.168.1.2:8501", cookies=key)
    refusal = tablet.post(f"/api/room/{button}", json={})
    assert refusal.status_code == 403
    assert "only on the computer that runs the app" in refusal.json()["notice"]


@pytest.mark.parametrize(("host", "offered"), [("0.0.0.0", HOME), ("10.0.0.4", "10.0.0.4")])
def test_an_explicit_host_is_open_for_good(device, monkeypatch, host, offered):
    monkeypatch.setattr(room, "listening", lambda: (host, 8501, "http"))
    assert (room.is_open(), room.can_close()) == (True, False)
    assert room.origins() == [f"http://{offered}:8501"]
    assert offered in device().post("/api/room/open", json={}).json()["told"][0]
    assert "--host" in device().post("/api/room/close", json={}).json()["notice"]


@spare_loopback
def test_a_taken_port_or_no_network_leaves_it_closed(port, addresses):
    async def steps():
        addresses.append(CLUB)
        with socket.create_server((HOME, port)), pytest.raises(InputError, match=f"port {port}"):
            await room.open_room(*AT_THE_LAPTOP)
        assert await answer(f"http://{CLUB}:{port}") is None
        assert not room.is_open()
        addresses.clear()
        with pytest.raises(InputError, match="no network"):
            await room.open_room(*AT_THE_LAPTOP)
        assert (room.is_open(), room.origins()) == (False, [])

    while_serving(steps)


@spare_loopback
def test_it_follows_a_change_of_address_while_it_is_open(port, addresses, monkeypatch):
    monkeypatch.setattr(room, "_ADDRESS_CHECK_SECONDS", 0.01)
    home, club = (f"http://{host}:{port}" for host in (HOME, CLUB))

    async def steps():
        await asyncio.gather(*(room.open_room(*AT_THE_LAPTOP) for _ in range(2)))
        assert await answer(home) == "reached"
        for hosts, origins in ([], []), ([CLUB], [club]):
            addresses[:] = hosts
            while room.origins() != origins:
                await asyncio.sleep(0.01)
            assert room.is_open()
        assert (await answer(home), await answer(club)) == (None, "reached")

    while_serving(steps)
    assert not room.is_open()


@spare_loopback
@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_https_is_served_and_a_handshake_begun_before_closing_gets_nothing(
    port, tmp_path, monkeypatch
):
    command = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -out cert.pem -keyout key.pem"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(
        settings, "tls_files", lambda: (tmp_path / "cert.pem", tmp_path / "key.pem")
    )
    trusting = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    trusting.check_hostname = False

    async def steps():
        await room.open_room(*AT_THE_LAPTOP)
        reader, writer = await asyncio.open_connection(HOME, port)
        assert await answer(f"https://{HOME}:{port}") == "reached"
        await room.close_room(*AT_THE_LAPTOP)
        await writer.start_tls(trusting)
        writer.write(b"GET / HTTP/1.1\r\nHost: laptop\r\n\r\n")
        assert (await reader.read()).startswith(b"HTTP/1.1 503")
        writer.close()

    while_serving(steps)
