"""Measures the frames of the Impact's show with ten players, on a processor slowed four times.

    python benchmarks/show_speed.py

It prints the figures in docs/reference/speed.md, and exits 1 if a show is too long or uneven.
"""

import os
import statistics
import sys
import tempfile
from itertools import pairwise
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright
from table_speed import chromium, device, serving

from companion.rules.commands import LayTarget, MoveTo
from companion.rules.table.line import Direction
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.targets import Shape, Target
from companion.store.tables import open_store

SHOWS, SLOWER = 10, 4
LATE_MS = 34
"""At 60 frames a second, a frame that takes longer than this has skipped more than one."""
_WATCH = """() => new Promise((done) => {
  const board = document.querySelector("main.board");
  const [tapped, frames] = [performance.now(), []];
  const frame = () => {
    if (board.dataset.showing || frames.length) frames.push(performance.now());
    if (frames.length && !board.dataset.showing) done([tapped, ...frames]);
    else requestAnimationFrame(frame);
  };
  board.querySelector("[data-control=impact]").click();
  frame();
})"""


class Run(NamedTuple):
    """In milliseconds."""

    wait: float
    """From the tap to the show's first frame. The game is saved in this time."""
    length: float
    gaps: list[float]


def new_table() -> str:
    """Two blasts and two shots hurt eight of ten, two die, and the Kommissar pushes the rest."""
    names = [f"Comrade {letter}" for letter in "ABCDEFGHIJ"]
    store, hp = open_store(), [5, 3, 5, 5, 5, 3, 5, 5, 5, 5]
    table_id = store.create(new_setup(names, hp=hp, options=Options(turns=False)))
    store.submit(table_id, MoveTo(0, 2))
    for target in (
        Target(3, Shape.EXPLOSIVE, 3, 1),
        Target(7, Shape.EXPLOSIVE, 3, 1),
        Target(10, Shape.LINEAR, 2),
        Target(11, Shape.LINEAR, 2, 0, Direction.FORWARD),
    ):
        store.submit(table_id, LayTarget(target))
    return table_id


def watch(page: Page) -> Run:
    page.wait_for_timeout(1000)
    tapped, *frames = page.evaluate(_WATCH)
    page.get_by_role("button", name="Undo", exact=True).dispatch_event("click")
    page.wait_for_selector(".line [data-seat='1']")
    gaps = [later - earlier for earlier, later in pairwise(frames)]
    return Run(frames[0] - tapped, frames[-1] - frames[0], gaps)


def report(screen: str, runs: list[Run]) -> bool:
    gaps = [gap for run in runs for gap in run.gaps]
    late, longest = sum(gap > LATE_MS for gap in gaps) / len(gaps), max(r.length for r in runs)
    print(
        f"{screen}: {1000 / statistics.mean(gaps):.0f} frames a second, {late:.1%} of frames over "
        f"{LATE_MS} ms, the slowest {max(gaps):.0f} ms. The show starts "
        f"{statistics.median(run.wait for run in runs):.0f} ms after the tap, "
        f"and lasts at most {longest:.0f} ms."
    )
    return late < 0.05 and longest <= 2000


def main() -> int:
    passed = True
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["FRONTLINE_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium())
        with serving("frontline", "serve", "--no-browser", "--port") as (address, _):
            for screen, phone in (("Tablet", False), ("Phone", True)):
                page = device(browser, f"{address}/?table={new_table()}", ".line", phone=phone)
                session = page.context.new_cdp_session(page)
                session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
                passed &= report(screen, [watch(page) for _ in range(SHOWS)])
                page.close()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
