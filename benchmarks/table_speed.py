"""Times taps on the table in Chromium, beside a bare Streamlit button. For Linux.

    python benchmarks/table_speed.py

It prints the figures in docs/reference/speed.md, and exits 1 if one misses its target.
"""

import argparse
import os
import platform
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page, sync_playwright
from table_busy import game_against_bots, other_work

from companion.deck.builtin import builtin_deck
from companion.rules.commands import Announce, LayTarget
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.targets import Shape, Target
from companion.server.access import watch_path
from companion.store.tables import open_store

HERE = Path(__file__).absolute().parent
NAMES = ("Ada", "Lev", "Gio", "Marta", "Noor")
ACTIONS, TABLES, WATCHERS = 5000, 1000, 10
LATENCY_MS = 100
WARM_UP = 10
REVISION = "document.querySelector('main.board').dataset.revision"
_HP = "document.querySelector('[data-seat=\"0\"] .hp b').textContent"
PLACE = "document.querySelector('[data-seat=\"0\"]').style.getPropertyValue('--at')"
_COUNT = "document.querySelector('[data-testid=stText]').textContent"
_PLAY = """async (actions) => {
  const board = document.querySelector("main.board");
  const click = (selector) => board.querySelector(selector).click();
  for (let action = 0; action < actions; action++) {
    if (action % 2) click(`[aria-label="Lev: ${action % 4 > 1 ? "gain" : "lose"} 1 HP"]`);
    else ["[data-seat='2'] .face", "[data-seat='3'] .face"].forEach(click);
    while (board.dataset.waiting !== "0") await new Promise((done) => setTimeout(done));
  }
}"""


class Lap(NamedTuple):
    """Milliseconds from the finger's lifting."""

    shown: float
    saved: float


class Figures(NamedTuple):
    hp_shown: float
    move_shown: float
    hp_saved: float
    move_saved: float
    bare: float


def chromium() -> str | None:
    """With none on the PATH, Playwright starts its own."""
    return shutil.which("chromium") or shutil.which("chromium-headless-shell")


@contextmanager
def serving(program: str, *arguments: str) -> Iterator[tuple[str, int]]:
    """A server's address and process id. Its last argument is the option that takes a port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name(program)), *arguments, str(port)]
    # Away from the checkout, whose .streamlit folder would give the yardstick our settings.
    process = subprocess.Popen(command, cwd=os.environ["FRONTLINE_HOME"], stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process.pid
    finally:
        process.terminate()
        process.wait()


def device(browser: Browser, address: str, ready: str, *, phone: bool = False) -> Page:
    width, height = (390, 844) if phone else (1180, 820)
    page = browser.new_page(viewport={"width": width, "height": height}, has_touch=True)
    page.add_init_script(path=HERE / "table_stopwatch.js")
    page.goto(address)
    page.wait_for_selector(ready)
    return page


def new_table() -> str:
    """Five players, the built-in deck and an Assault, so that every view has a forecast."""
    deck, store = builtin_deck(), open_store()
    table_id = store.create(new_setup(NAMES, rules=deck.rules), deck)
    store.submit(table_id, Announce())
    return table_id


def new_quick_table() -> str:
    """The published game on the quick board, with one target."""
    store = open_store()
    table_id = store.create(new_setup(NAMES, options=Options(turns=False)))
    store.submit(table_id, LayTarget(Target(2, Shape.EXPLOSIVE, 3, 1)))
    return table_id


TABLE_KINDS = {"quick": ("Quick board", new_quick_table), "known": ("Known deck", new_table)}


def timed(control: Locator, shown: str, saved: str) -> Lap:
    page = control.page
    box = control.bounding_box()
    assert box is not None
    page.evaluate(f"startStopwatch(() => {shown}, () => {saved})")
    time.sleep(0.25 + random.random() / 60)  # Animations end, and no tap is in step with a frame.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    lap = Lap(*page.evaluate("window.lap"))
    time.sleep(0.25)
    return lap


def measure(board: Page, bare: Page, taps: int) -> Figures:
    """An HP tap, a move and the bare button in turn, so that a busy moment costs each alike."""
    rounds = []
    for tap in range(WARM_UP + taps):
        nudge = board.get_by_role("button", name=f"Ada: {'gain' if tap % 2 else 'lose'} 1 HP")
        hp = timed(nudge, _HP, REVISION)
        board.locator("[data-seat='0'] .face").tap()
        move = timed(board.locator("[data-seat='1'] .face"), PLACE, REVISION)
        rounds.append((hp, move, timed(bare.get_by_role("button", name="Count"), _COUNT, _COUNT)))
    hps, moves, counts = zip(*rounds[WARM_UP:], strict=True)
    shown = [statistics.quantiles([lap.shown for lap in laps], n=20)[-1] for laps in (hps, moves)]
    saved = [statistics.median(lap.saved for lap in laps) for laps in (hps, moves, counts)]
    return Figures(*shown, *saved)


def memory(board: Page, server: int) -> str:
    status = Path(f"/proc/{server}/status").read_text()
    resident = int(status.split("VmRSS:")[1].split()[0]) / 2**10
    tools = board.context.new_cdp_session(board)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
    nodes = tools.send("Memory.getDOMCounters")["nodes"]
    return f"{resident:.1f} MB | {heap:.1f} MB | {nodes}"


def slowest_follower(board: Page, watchers: Sequence[Page], taps: int) -> float:
    """The longest wait, in milliseconds, from a tap until a watcher's page has it."""
    note = "new MutationObserver(() => (window.at = Date.now())).observe(document.querySelector("
    for watcher in watchers:
        watcher.evaluate(f"void {note}'main.board'), {{attributeFilter: ['data-revision']}})")
    waits = []
    for tap in range(taps):
        began = time.time() * 1000
        board.get_by_role("button", name=f"Ada: {'gain' if tap % 2 else 'lose'} 1 HP").click()
        time.sleep(1.5)
        assert {watcher.evaluate(REVISION) for watcher in watchers} == {board.evaluate(REVISION)}
        waits += [watcher.evaluate("window.at") - began for watcher in watchers]
    return float(max(waits))


def report(title: str, figures: Figures, slack: float) -> bool:
    print(f"| {title} |", " | ".join(f"{value:.1f}" for value in figures), "|", flush=True)
    shown, saved = max(figures[:2]), max(figures[2:4])
    return shown <= 50 * slack and saved <= figures.bare / 2 * slack


def over_slow_wifi(browser: Browser, url: str, kind: str, bare: Page, taps: int) -> bool:
    """Neither an HP tap nor a move should wait for the network to be shown."""
    title, create = TABLE_KINDS[kind]
    board = device(browser, f"{url}/?table={create()}", ".line")
    tools = board.context.new_cdp_session(board)
    tools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.emulateNetworkConditions", {**unlimited, "latency": LATENCY_MS})
    figures = measure(board, bare, taps)
    board.close()
    report(f"{title}, with {LATENCY_MS} ms added to each round trip", figures, 1)
    return max(figures[:2]) <= 35 and min(figures[2:4]) >= LATENCY_MS


def beside_other_work(browser: Browser, url: str, bare: Page, taps: int) -> bool:
    """First a game against bots waits for the pages to open. Then the referee taps beside them."""
    board = device(browser, f"{url}/?table={new_table()}", ".line")
    with ExitStack() as stack:
        with game_against_bots(url) as waits:
            stack.enter_context(other_work(url, partial(device, browser)))
            time.sleep(10)
        figures = measure(board, bare, taps)
    board.close()
    report("Beside an import, a backup, a print and a playtest", figures, 1)
    print(f"\nThe bots answered in {statistics.median(waits):.0f} ms, {max(waits):.0f} at worst.")
    return max(figures[:4]) <= 100


def run(browser: Browser, url: str, server: int, bare: Page, taps: int) -> bool:
    table_id = new_table()
    board = device(browser, f"{url}/?table={table_id}", ".line")
    met = report("New", measure(board, bare, taps), 1)

    sizes = []
    for goal in range(1000, ACTIONS + 1, 1000):
        board.evaluate(_PLAY, goal - int(board.evaluate(REVISION)))
        sizes.append(f"| {int(board.evaluate(REVISION)):,} | {memory(board, server)} |")
    met &= report(f"At action {ACTIONS:,}", measure(board, bare, taps), 1.5)

    for _ in range(TABLES - 1):
        new_table()
    met &= report(f"… with {TABLES:,} saved tables", measure(board, bare, taps), 1.5)

    watchers = [
        device(browser, url + watch_path(table_id), ".line", phone=True) for _ in range(WATCHERS)
    ]
    met &= report(f"… and {WATCHERS} watchers", measure(board, bare, taps), 1.5)
    lag = slowest_follower(board, watchers, 10)
    print(f"\nThe slowest watcher had a tap after {lag:.0f} ms.\n")
    print("| Action | Server | Page's heap | Page's nodes |\n|--:|--:|--:|--:|", *sizes, sep="\n")
    return met and lag <= 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=60, help="of each kind, for each row")
    parser.add_argument("--only-lag", choices=TABLE_KINDS, help="just this row with added lag")
    parser.add_argument("--only-busy", action="store_true", help="just the row with other work")
    asked = parser.parse_args()
    with ExitStack() as stack:
        os.environ["FRONTLINE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        url, server = stack.enter_context(serving("frontline", "serve", "--no-browser", "--port"))
        # None of these options touches a rerun: they keep it from contacting other hosts.
        private = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
        counter = ["run", str(HERE / "table_bare.py"), "--server.headless=true", *private]
        bare_url, _ = stack.enter_context(serving("streamlit", *counter, "--server.port"))
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=chromium())
        print(f"{platform.platform()}, {os.cpu_count()} cores, Chromium {browser.version}\n")
        bare = device(browser, bare_url, "[data-testid=stText]")
        print("| Game | HP shown | Move shown | HP saved | Move saved | Bare button |")
        print("|---|--:|--:|--:|--:|--:|")
        if asked.only_busy:
            return 0 if beside_other_work(browser, url, bare, asked.taps) else 1
        kinds = [asked.only_lag] if asked.only_lag else TABLE_KINDS
        met = [over_slow_wifi(browser, url, kind, bare, asked.taps) for kind in kinds]
        if not asked.only_lag:
            met.append(run(browser, url, server, bare, asked.taps))
            met.append(beside_other_work(browser, url, bare, asked.taps))
        return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
