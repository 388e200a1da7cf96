"""The other work that runs beside a game in table_speed.py, and a game against bots beside it."""

import json
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any
from uuid import uuid4

from playwright.sync_api import Page

from companion.rules.commands import ChangeHp
from companion.rules.table.setup import new_setup
from companion.store.tables import Store
from companion.store.transfer.export_everything import pack

_STEPS = 150
# The files are made again and again: once they are there, a changed choice takes them away.
_KEEP_PRINTING = """() => setInterval(() => {
  const buttons = [...document.querySelectorAll("button")];
  const named = (text) => buttons.find((each) => each.innerText.endsWith(text));
  if (document.querySelector("[data-test-script-state=running]")) return;
  if (named("cards.pdf")) window.printed = (window.printed ?? 0) + 1;
  (named("Make the files") ?? named("Tuck box")).click();
}, 1000)"""


def _ask(url: str, body: bytes | dict[str, Any] | None = None) -> Any:
    kind = "octet-stream" if isinstance(body, bytes) else "json"
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = urllib.request.Request(url, data, {"Content-Type": f"application/{kind}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def _three_new_games() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "tables.db"))
        for _ in range(3):
            game = store.create(new_setup(["Pia", "Ugo", "Eva"], seed=uuid4().int % 2**31))
            for step in range(_STEPS):
                store.submit(game, ChangeHp(step // 2 % 3, (-1) ** (step + 1)))
        file = b"".join(pack(store, []))
        store.database.close()
        return file


@contextmanager
def _repeating(work: Callable[[], None], seconds: float) -> Iterator[None]:
    ended = Event()

    def repeat() -> None:
        while not ended.wait(seconds):
            work()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            ended.set()
        running.result()


@contextmanager
def other_work(url: str, open_page: Callable[[str, str], Page]) -> Iterator[None]:
    """A print and a playtest, and an import every three seconds, whose games are then backed up."""
    files = [_three_new_games() for _ in range(10)]
    printing = open_page(f"{url}/print", "text=Make the files")
    printing.evaluate(_KEEP_PRINTING)
    playtest = open_page(f"{url}/playtest", ".st-key-makers_page button[kind*=primary]")
    playtest.get_by_role("spinbutton", name="Games").fill("20000")
    playtest.locator("button[kind*=primary]").click()
    playtest.get_by_role("button", name="Stop").wait_for()

    def import_one() -> None:
        files.append(files.pop(0))
        _ask(f"{url}/api/import", files[-1])

    with _repeating(import_one, 3):
        yield
    assert printing.evaluate("window.printed")
    playtest.get_by_role("button", name="Stop").click()
    printing.close()
    playtest.close()


@contextmanager
def game_against_bots(url: str) -> Iterator[list[float]]:
    """Yields a list that fills with the milliseconds from each command to the bots' answer."""
    waits: list[float] = []
    games: list[str] = []

    def play() -> None:
        seat = _ask(f"{games[-1]}/seats/0") if games else None
        if not (seat and seat["legal"]):
            games.append(f"{url}/api/tables/{_ask(f'{url}/api/play', {'level': 'hard'})['id']}")
            return
        seen, began = seat["view"]["revision"], time.perf_counter()
        sent = {"id": uuid4().hex, "device": "bench", "seen": seen, "command": seat["legal"][-1]}
        view = _ask(f"{games[-1]}/commands", sent)["view"]
        if view["seats"][0]["hp"]:  # After the player's death the bots play the whole game out.
            waits.append((time.perf_counter() - began) * 1000)

    with _repeating(play, 0.1):
        yield waits
