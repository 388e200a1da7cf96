"""Times the pages on a phone's screen in Chromium, on the laptop and in the pocket edition.

    python benchmarks/page_speed.py

It prints the figures in docs/reference/speed.md, and exits 1 if a median misses the aim.
"""

import argparse
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright
from pocket_speed import IMPORT, copies, hosting, saved_game, simulated_game
from table_speed import HERE, chromium, serving, timed

from companion.pocket.build import build
from companion.store.tables import open_store

AIM_MS = 150
GAMES, ROUNDS = 20, 14
_QUERIES = ("push", "sniper card", "Which card lets me heal?", "two die at once", "armour")
_FOCUS_TO_LETTER_SECONDS = 0.5
_SHOWN = "document.querySelector('.page[aria-busy=false]:not(:has(.slow))')?.textContent"


def _watch(page: Page) -> str:
    """An expression that changes once another page, or another state of this one, is whole."""
    page.evaluate(f"window.shownBefore = {_SHOWN}")
    return f"({_SHOWN} ?? shownBefore) !== shownBefore"


def _tapped(control: Locator) -> float:
    control.scroll_into_view_if_needed()
    changed = _watch(control.page)
    return timed(control, changed, changed).shown


def _typed(box: Locator, query: str) -> float:
    """The stopwatch starts when a finger lifts, so the typing is given such an event."""
    page = box.page
    box.tap()
    changed = _watch(page)
    page.evaluate(f"startStopwatch(() => {changed}, () => {changed})")
    page.evaluate(
        "addEventListener('input', () => dispatchEvent(new Event('pointerup')), "
        "{capture: true, once: true})"
    )
    time.sleep(_FOCUS_TO_LETTER_SECONDS)
    page.keyboard.insert_text(query)
    return float(page.evaluate("window.lap")[0])


def tour(page: Page, query: str) -> Iterator[tuple[str, float]]:
    """From Home through every page and back, with the milliseconds of each tap."""

    def link(name: str) -> Locator:
        return page.get_by_role("link", name=name, exact=True).first

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=name).first

    yield "Games", _tapped(link("Games"))
    yield "History", _tapped(page.locator("li:has(.over)").get_by_text("History").first)
    yield "History, a round back", _tapped(button("Previous round"))
    yield "Battle report", _tapped(button("Battle report"))
    yield "Club", _tapped(link("Club"))
    yield "Rules", _tapped(link("Rules"))
    yield "A search", _typed(page.get_by_role("searchbox"), query)
    yield "Settle a dispute", _tapped(link("Settle a dispute"))
    yield "Settle a dispute, a change", _tapped(button("forward"))
    yield "Home", _tapped(link("Play"))


def measure(page: Page, title: str, tours: int) -> bool:
    """The first tour comes straight after the start, and is left out of the median and worst."""
    page.get_by_role("link", name="Carry on").wait_for()
    laps: dict[str, list[float]] = {}
    for number in range(1 + tours):
        for name, lap in tour(page, _QUERIES[number % len(_QUERIES)]):
            laps.setdefault(name, []).append(lap)
    print(f"\n| {title} | First | Median | Worst |\n|---|--:|--:|--:|")
    for name, (first, *rest) in laps.items():
        figures = (first, statistics.median(rest), max(rest))
        print(f"| {name} |", " | ".join(f"{value:,.0f}" for value in figures), "|", flush=True)
    return all(statistics.median(each[1:]) <= AIM_MS for each in laps.values())


def saved_games() -> list[str]:
    """The exports of one game in progress, and of a whole game played on each day before."""
    game = next(each for each in map(simulated_game, count()) if each.table.round == ROUNDS)
    store, whole = open_store(), saved_game(game)
    exports = copies(store.export(whole), GAMES - 1)
    store.delete(whole)
    playing = store.export(saved_game(game, len(game.commands) // 2))
    for export in exports:
        store.import_(export.encode())
    return [*exports, playing]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=10, help="of the pages, after the first")
    parser.add_argument("--only", choices=("laptop", "pocket"), help="just this edition")
    asked, met = parser.parse_args(), []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["FRONTLINE_HOME"] = str(scratch / "home")
        print(f"{platform.platform()}, {os.cpu_count()} cores")
        exports = saved_games()
        # Without a profile of its own, Chromium would keep its storage in memory.
        context = stack.enter_context(sync_playwright()).chromium.launch_persistent_context(
            scratch / "profile",
            executable_path=chromium(),
            viewport={"width": 390, "height": 720},
            has_touch=True,
            locale="en-GB",
        )
        stack.callback(context.close)
        context.add_init_script(path=HERE / "table_stopwatch.js")
        page = context.new_page()
        if asked.only != "pocket":
            with serving("frontline", "serve", "--no-browser", "--port") as (url, _):
                page.goto(url)
                met.append(measure(page, "Laptop", asked.tours))
        if asked.only != "laptop":
            version = build(scratch / "site").version
            with hosting(scratch / "site", []) as url:
                page.goto(url)
                assert len(page.evaluate(IMPORT, [version, exports])) == GAMES
                page.reload()
                met.append(measure(page, "Pocket edition", asked.tours))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
