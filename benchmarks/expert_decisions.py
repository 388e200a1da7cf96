"""Times every decision in games of experts. expert.py runs this in Pyodide, with empty caches."""

import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import perf_counter, process_time
from typing import TypeVar

from companion.bots.hint import hint
from companion.bots.moves import move, next_step
from companion.bots.review import judge
from companion.deck.builtin import builtin_deck
from companion.deck.library.shelf import reinforcements
from companion.rules.dealt.turns import waiting_for
from companion.rules.decide import resolve
from companion.rules.table.setup import Dealing, Options, Player, new_setup
from companion.rules.table.state import Table, start

TARGET_MS = 300
_T = TypeVar("_T")


def _cpu_seconds() -> float:
    if sys.platform != "emscripten":
        return process_time()
    used = import_module("js").process.cpuUsage()  # Pyodide's own clocks all give the real time.
    return float(used.user + used.system) / 1e6


def _timed(laps: list[float], work: Callable[..., _T], *args: object) -> _T:
    """Other programs inflate the real time, and Node's compiler threads the CPU time."""
    began, cpu = perf_counter(), _cpu_seconds()
    found = work(*args)
    laps.append(1000 * min(perf_counter() - began, _cpu_seconds() - cpu))
    return found


def _play(table: Table, laps: dict[str, list[float]]) -> None:
    """Seat 0 also asks for hints, and has an easy bot's moves reviewed."""
    while command := _timed(laps["move"], next_step, table):
        if waiting_for(table)[:1] == (0,):
            _timed(laps["hint"], hint, table, 0)
            _timed(laps["review"], judge, table, 0, move(table, 0, Player.EASY))
        table = resolve(table, command).table


def main() -> int:
    print(
        "\n| Deck | Players | Moves | Median, ms | Slowest | Slowest hint | Slowest review step |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    slowest = 0.0
    for deck, ghosts in ((builtin_deck(), False), (reinforcements().box, True)):
        for players in (10, 5, 2):
            laps: dict[str, list[float]] = {"move": [], "hint": [], "review": []}
            names, experts = list("ABCDEFGHIJ"[:players]), Dealing((Player.EXPERT,) * players)
            for seed in (1, 2):
                options = Options(ghosts=ghosts)
                setup = new_setup(
                    names, rules=deck.rules, seed=seed, dealing=experts, options=options
                )
                _play(start(setup), laps)
            searched = [lap for lap in laps["move"] if lap > 1]
            cells = [len(searched), median(searched), *map(max, laps.values())]
            print(
                f"| {deck.name} | {players} |",
                " | ".join(f"{c:.0f}" for c in cells),
                "|",
                flush=True,
            )
            slowest = max(slowest, *laps["move"])
    return int(slowest > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
