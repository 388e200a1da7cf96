"""Times the standings of a large club, and the upgrade of its games from an earlier release.

    python benchmarks/club_speed.py [--games 1000]

The games are simulated: a few are played with random cards, and then stored under other names
and dates. It prints each figure, and exits 1 if one misses its target.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import connect
from urllib.request import Request, urlopen

from table_speed import serving

from companion.deck.builtin import builtin_deck
from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.decide import decide
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import Kind
from companion.rules.table.setup import Setup, new_setup
from companion.rules.table.state import Phase, Table, start
from companion.store.games import rows
from companion.store.model import Step
from companion.store.tables import open_store
from companion.store.transfer import game_export

PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
STANDINGS_MS, PAGE_MS, TAP_MS = 300, 150, 100
SIMULATED = 10


def next_command(table: Table, dice: random.Random) -> cmd.Command:
    if asked := question(table):
        return cmd.Choose(dice.choice(asked.options))
    if table.phase is Phase.REVEAL:
        return cmd.Reveal(dice.choice(builtin_deck().of_kind(Kind.MANOEUVRE, Kind.EQUIPMENT)).code)
    return cmd.Announce() if table.phase is Phase.ASSAULT else cmd.Impact()


def simulate(seed: int) -> tuple[Setup, list[Step]]:
    """A whole game of five, with cards that are picked at random."""
    setup = new_setup(PLAYERS[:5], rules=builtin_deck().rules, seed=seed)
    table, steps, dice = start(setup), list[Step](), random.Random(seed)
    while not table.winners:
        command, number = next_command(table, dice), len(steps) + 1
        with suppress(RefusedError):
            events = decide(table, command)
            steps.append(Step(number, number - 1, command, events, table, datetime.now(UTC)))
            table = steps[-1].after
    return setup, steps


def fill(count: int) -> list[float]:
    """Store the games, and return the milliseconds that the last tap of a few took."""
    store, dice, deck = open_store(), random.Random(1), builtin_deck()
    games, last_taps = [simulate(seed) for seed in range(SIMULATED)], []
    print(f"{count:,} simulated games of {statistics.mean(len(g[1]) for g in games):.0f} steps")
    for number in range(count):
        setup, played = games[number % SIMULATED]
        names, when = dice.sample(PLAYERS, 5), datetime.now(UTC) - timedelta(hours=9 * number + 9)
        seats = tuple(replace(s, name=name) for s, name in zip(setup.seats, names, strict=True))
        setup = replace(setup, seats=seats)
        table, steps = start(setup), []
        for step in played[:-1] if number < SIMULATED else played:
            steps.append(replace(step, before=table, time=when))
            table = steps[-1].after
        redo = {step.parent: step.id for step in steps}
        whole = game_export.Archive(setup, deck, steps, redo, len(steps), "", when, False)
        with store.database.writing() as db:
            game_export.insert(db, table_id := rows.free_id(db), whole)
        if number < SIMULATED:
            store.load(table_id)
            last_taps.append(timed(store.submit, table_id, played[-1].command))
    return last_taps


def timed(action: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def standings(home: str) -> None:
    command = [str(Path(sys.executable).with_name("frontline")), "standings"]
    subprocess.run(
        command, env=os.environ | {"FRONTLINE_HOME": home}, capture_output=True, check=True
    )


def ask(address: str, body: object = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(address, data, {"Content-Type": "application/json"})) as answer:
        return bytes(answer.read())


def downgrade(home: str) -> None:
    """Leave the database as the last release wrote it."""
    with closing(connect(Path(home, "tables.db"), isolation_level=None)) as db:
        db.executescript(
            "DROP TABLE results; ALTER TABLE tables DROP club; PRAGMA user_version = 2"
        )
    Path(home, "players.json").unlink()


def stored_results(home: str) -> int:
    with closing(connect(Path(home, "tables.db"))) as db:
        return int(db.execute("SELECT count(*) FROM results").fetchone()[0])


def report(title: str, milliseconds: float, most: float | None = None) -> bool:
    print(f"| {title} | {milliseconds:,.0f} ms |", flush=True)
    return most is None or milliseconds <= most


def run(home: str, empty: str, count: int) -> list[bool]:
    met = [report("The tap that ends a game, median", statistics.median(fill(count)), TAP_MS)]
    live = open_store().create(new_setup(PLAYERS[:5]))
    open_store().database.close()
    pairs = [(timed(standings, home), timed(standings, empty)) for _ in range(7)]
    full, bare = map(statistics.median, zip(*pairs, strict=True))
    met.append(report("`frontline standings`, beyond start-up", full - bare, STANDINGS_MS))

    with serving("frontline", "serve", "--no-browser", "--port") as (server, _):
        while len(list(Path(home, "backups", "games").glob("*.gz"))) <= count:
            time.sleep(1)  # The first backup of every game is made once, and is not timed here.
        time.sleep(5)
        club = f"{server}/api/pages/standings"
        met.append(report("The first visit to Club", timed(ask, club), STANDINGS_MS))
        player = json.loads(Path(home, "players.json").read_bytes())["players"][0]["id"]
        for title, query in (
            ("Club", ""),
            ("A player", f"player={player}"),
            ("Record", "record=1"),
        ):
            later = statistics.median(timed(ask, f"{club}?{query}") for _ in range(9))
            met.append(report(f"{title}, median", later, PAGE_MS))

    downgrade(home)
    with serving("frontline", "serve", "--no-browser", "--port") as (server, _):
        began, taps = time.perf_counter(), list[float]()
        ask(f"{server}/api/tables/{live}")
        while stored_results(home) < count:
            command = {"type": "change_hp", "seat": 0, "delta": 1 if len(taps) % 2 else -1}
            sent = {"id": str(len(taps)), "device": "benchmark", "seen": 0, "command": command}
            taps.append(timed(ask, f"{server}/api/tables/{live}/commands", sent))
            time.sleep(0.1)
        report("The upgrade, in the background", 1000 * (time.perf_counter() - began))
        report(f"A tap meanwhile, median of {len(taps)}", statistics.median(taps))
        report("A tap meanwhile, slowest", max(taps))
        met.append(report("A tap meanwhile, p95", statistics.quantiles(taps, n=20)[-1], TAP_MS))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as empty:
        os.environ["FRONTLINE_HOME"] = home
        return int(not all(run(home, empty, parser.parse_args().games)))


if __name__ == "__main__":
    sys.exit(main())
