"""A real server, for the Chromium of `tests/chromium.py`.

`server` is shared by all these tests, and so is its data folder: `open_store()` in a test reaches
the same tables. `own_server` has an empty folder to itself, and `module_server` shares one with
the tests of its file. Each can be stopped and restarted.
`page` is a touch tablet on `server`, and `new_page(...)` makes more devices. A device is not local
if it uses `server.room_url`, which is also plain http without the privileges of localhost.
"""

import pytest

from companion.store.tables import open_store
from tests.serving import Server


@pytest.fixture(scope="session")
def _shared_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def server(_shared_server, home, monkeypatch):
    monkeypatch.setenv("FRONTLINE_HOME", str(_shared_server.home))
    for game in open_store().list():  # Or set-up would ask whether their players are meant.
        open_store().delete(game.id)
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
def page(server, new_page):
    return new_page(base_url=server.url)
