"""Times the pocket edition in Chromium, beside bare Pyodide.

    python benchmarks/pocket_speed.py

It prints the figures in docs/reference/speed.md, and exits 1 if one misses its target.
"""

import argparse
import gzip
import json
import os
import platform
import statistics
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import BrowserContext, Page, sync_playwright
from table_speed import HERE, PLACE, REVISION, WARM_UP, chromium, new_table, timed

from companion.deck.builtin import builtin_deck
from companion.playtest.game import Game
from companion.playtest.lab import Bots, Trial
from companion.pocket.build import build
from companion.pocket.runtime import runtime_files
from companion.printing.output import write_files
from companion.rules.table.setup import Dealing, Player
from companion.store.tables import open_store
from companion.store.transfer import game_export

TABLES = 200
_BARE = {
    "index.html": b'<script>new Worker("worker.js", {type: "module"})</script>',
    "worker.js": b'import {loadPyodide} from "./pyodide.mjs";'
    b"await loadPyodide(); postMessage({ready: true});",
}
IMPORT = """async ([version, exports]) => {
  const { pocketTransport } = await import(`./${version}/pocket/site/transport.js`);
  const ask = (action, body) => pocketTransport("en").ask("", action, body);
  for (const text of exports) await ask("library/import", new Blob([text]));
  return (await ask("library")).tables.map((table) => table.id);
}"""


class Figures(NamedTuple):
    """In milliseconds."""

    table: float
    ready: float
    bare: float
    shown: float
    saved: float


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def hosting(folder: Path, sent: list[int]) -> Iterator[str]:
    """A host that compresses and lets browsers cache, as GitHub Pages does."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            path = folder / self.path.split("?")[0].lstrip("/")
            path = path / "index.html" if path.is_dir() else path
            if not path.is_file():
                return self.send_error(404)
            body = _packed(path)
            sent.append(len(body))
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(body)
            return None

        def log_message(self, *_: Any) -> None:
            pass

    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def simulated_game(number: int) -> Game:
    """A whole game of five."""
    game = Trial.of(builtin_deck(), 5, 1, 9, next(iter(Bots))).deal(number)
    game.play()
    return game


def saved_game(game: Game, steps: int | None = None) -> str:
    """Its id, saved whole or as far as this step. Its seats are people's, so Club counts it."""
    store, people = open_store(), Dealing((Player.PERSON,) * len(game.bots))
    table_id = store.create(replace(game.table.setup, dealing=people), builtin_deck())
    for command in game.commands[:steps]:
        store.submit(table_id, command)
    return table_id


def whole_game() -> str:
    game = simulated_game(0)
    print(f"Each saved game has {len(game.commands)} steps.")
    return open_store().export(saved_game(game))


def opened(context: BrowserContext, address: str) -> Page:
    page = context.new_page()
    page.goto(address)
    page.evaluate("opening.ready")
    return page


def measure(context: BrowserContext, url: str, table_id: str, starts: int, taps: int) -> Figures:
    """Ours and bare Pyodide start in turn, so that a busy moment costs each alike."""
    with opened(context, f"{url}/site/?table={table_id}") as page:
        page.evaluate("opening.table")
        laps = []
        for _ in range(WARM_UP + taps):
            page.wait_for_timeout(600)  # The board drops a tap on what has only just appeared.
            page.locator("[data-seat='0'] .face").tap()
            laps.append(timed(page.locator("[data-seat='1'] .face"), PLACE, REVISION))
    rounds = []
    for _ in range(starts):
        with opened(context, f"{url}/site/") as page:
            ours = page.evaluate("Promise.all([opening.table, opening.ready])")
        with opened(context, f"{url}/bare/") as page:
            rounds.append((*ours, page.evaluate("opening.ready")))
    openings = [statistics.median(times) for times in zip(*rounds, strict=True)]
    moves = [statistics.quantiles(times, n=20)[-1] for times in zip(*laps[WARM_UP:], strict=True)]
    return Figures(*openings, *moves)


def report(title: str, figures: Figures) -> bool:
    print(f"| {title} |", " | ".join(f"{value:,.0f}" for value in figures), "|", flush=True)
    started = figures.table <= 1000 and figures.ready <= 1.25 * figures.bare
    return started and figures.shown <= 35 and figures.saved <= 50


def copies(export: str, count: int) -> list[str]:
    """The same game as if it were played on other days, since an import adds a game only once."""
    found = []
    for days in range(1, count + 1):
        data = json.loads(export)
        del data["checksum"]
        for item, field in [(data, "created"), *((step, "time") for step in data["steps"])]:
            item[field] = (datetime.fromisoformat(item[field]) - timedelta(days)).isoformat()
        found.append(game_export.to_text(data))
    return found


def run(context: BrowserContext, folder: Path, starts: int, taps: int) -> bool:
    version, game, sent = build(folder / "site").version, whole_game(), list[int]()
    write_files(folder / "bare", (runtime_files() | _BARE).items())
    with hosting(folder, sent) as url:
        with opened(context, f"{url}/site/") as page:
            (table_id,) = page.evaluate(IMPORT, [version, [open_store().export(new_table())]])
            first_visit = sum(sent)
        print(f"The first visit downloads {first_visit / 1e6:.2f} MB.\n")
        opened(context, f"{url}/bare/").close()  # It too starts from the browser's cache.
        print("| Saved games | Game shown | Engine ready | Bare Pyodide ", end="")
        print("| Move shown | Move saved |\n|--:|--:|--:|--:|--:|--:|")
        met = report("1", measure(context, url, table_id, starts, taps))
        with opened(context, f"{url}/site/") as page:
            assert len(page.evaluate(IMPORT, [version, copies(game, TABLES - 1)])) == TABLES
        met &= report(str(TABLES), measure(context, url, table_id, starts, taps))
    return met and first_visit < 10e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5, help="of each kind, for each row")
    parser.add_argument("--taps", type=int, default=60, help="moves for each row")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["FRONTLINE_HOME"] = str(Path(scratch, "home"))
        # Without a profile of its own, Chromium would keep its storage in memory.
        with playwright.chromium.launch_persistent_context(
            Path(scratch, "profile"),
            executable_path=chromium(),
            viewport={"width": 1180, "height": 820},
            has_touch=True,
        ) as context:
            context.set_default_timeout(120_000)
            for script in ("table_stopwatch.js", "pocket_stopwatch.js"):
                context.add_init_script(path=HERE / script)
            print(f"{platform.platform()}, {os.cpu_count()} cores")
            return 0 if run(context, Path(scratch, "host"), args.starts, args.taps) else 1


if __name__ == "__main__":
    sys.exit(main())
