"""A real server and a real Chromium.

`server` is shared by all these tests, and so is its data folder: `open_store()` in a test reaches
the same tables. `own_server` has an empty folder to itself, and `module_server` shares one with
the tests of its file. Each can be stopped and restarted.
`page` is a touch tablet on `server`, and `new_page(...)` makes more devices. A device is not local
if it uses `server.room_url`, which is also plain http without the privileges of localhost.
"""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.serving import Server

CLOCK = Path(__file__).with_name("clock.js")
_OUR_HOSTS = {"127.0.0.1", "localhost", "room.test"}
_RESOLVER = "MAP room.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_PATIENCE_MS = 20_000

expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    # The shell is the same engine without the browser's own windows, which each device would draw.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=installed,
                args=[f"--host-resolver-rules={_RESOLVER}", "--no-proxy-server"],
            )
        except Error as error:
            reason = (
                "Chromium did not start: put `chromium` on PATH or run "
                f"`playwright install chromium`. ({error.message.splitlines()[0]})"
            )
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def _shared_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def server(_shared_server, home, monkeypatch):
    monkeypatch.setenv("FRONTLINE_HOME", str(_shared_server.home))
    return _shared_server.start()


@pytest.fixture(scope="module")
def _module_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def module_server(_module_server, home, monkeypatch):
    monkeypatch.setenv("FRONTLINE_HOME", str(_module_server.home))
    return _module_server.start()


@pytest.fixture
def own_server(browser, home):
    with Server(home) as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Makes devices, with Playwright's context options. Script errors and outside requests fail."""
    contexts, faults = [], []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname not in _OUR_HOSTS:
            faults.append(f"request to {request.url}")

    def make(**options):
        tablet = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "locale": "en-GB"}
        context = browser.new_context(**{**tablet, **options})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.add_init_script(path=CLOCK)
        context.on("request", check)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        page = context.new_page()
        page.on("websocket", check)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(server, new_page):
    return new_page(base_url=server.url)
