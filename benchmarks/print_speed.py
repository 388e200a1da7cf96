"""Times whole processes that print 163 and 1,630 all-different cards. For Linux and macOS.

    python benchmarks/print_speed.py --peer PYTHON

PYTHON is an interpreter that has protograf. Without it, the peer is left out.
"""

import argparse
import csv
import itertools
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import material_design_icons_pack as icons

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Kind
from companion.locale import translator
from printables.drawing.scenes.figures import CAST

HERE = Path(__file__).absolute().parent
FRONTLINE = [str(Path(sys.executable).with_name("frontline")), "print", "--out", "."]
_DECK_COLUMNS = ("title", "code", "effect", "durability", "flavour", "icon", "scene")

# A small parent for each run, because a child's peak memory starts from its parent's.
_STOPWATCH = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def different_cards(count: int) -> list[Card]:
    """The built-in designs over and over, each with its own title, code, emblem and flavour.

    Ours shows each design's scene, with another first character each time round. The peer shows
    the emblem.
    """
    slugs = (name.lower().replace("_", "-") for name in dir(icons))
    names = [slug for slug in slugs if slug.endswith("-outline") and "language" not in slug]
    played = builtin_deck().of_kind(Kind.ASSAULT, Kind.MANOEUVRE, Kind.EQUIPMENT, Kind.EVENT)
    cast = list(CAST)
    return [
        replace(
            card,
            title=f"{card.title} {number}",
            code=f"X{number}",
            icon=names[number],
            scene=f"{card.scene} {cast[number // len(played) % len(cast)]}",
            flavour=f"{card.flavour} ({number})",
        )
        for number, card in zip(range(1, count + 1), itertools.cycle(played))
    ]


def write_inputs(folder: Path, cards: list[Card]) -> None:
    """Our deck file, and the same cards already worded for the two others."""
    tr = translator("en")
    with (folder / "deck.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["kind", *_DECK_COLUMNS])
        for card in cards:
            writer.writerow([card.kind.value, *(getattr(card, name) for name in _DECK_COLUMNS)])
    with (folder / "flat.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "badge", "label", "text", "flavour", "code", "emblem"])
        for card in cards:
            emblem, icon = folder / f"{card.icon}.svg", icons.get_icon(card.icon)
            emblem.write_text(icon.svg if icon else "")
            said = [wording.badge(card), wording.kind_label(card, tr), wording.rules_text(card, tr)]
            writer.writerow([card.title.upper(), *said, card.flavour, card.code, emblem])


def run(command: list[str], folder: Path) -> Cost:
    report = subprocess.check_output(
        [sys.executable, "-S", "-c", _STOPWATCH, *command],
        cwd=folder,
        env={**os.environ, "FRONTLINE_HOME": str(folder / "home")},
    )
    wall, cpu, peak = map(float, report.split())
    return Cost(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def race(title: str, commands: dict[str, tuple[list[str], str]], folder: Path, runs: int) -> None:
    """Run the commands in turn, so that a busy moment costs each alike, and print medians."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, (command, _) in commands.items():
            costs[name].append(run(command, folder))
    ours = None
    for name, (_, output) in commands.items():
        cost = Cost(*map(statistics.median, zip(*costs[name], strict=True)))
        ours = ours or cost
        size = (folder / output).stat().st_size / 2**20
        print(
            f"| {title} | {name} | {cost.wall:.2f} s | {cost.cpu:.2f} s | {cost.megabytes:.0f} MB "
            f"| {size:.2f} MB | {cost.wall / ours.wall:.1f} / {cost.cpu / ours.cpu:.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="PYTHON", help="an interpreter with protograf")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cards", type=int, nargs="+", default=[163, 1630], help="up to 1,800")
    args = parser.parse_args()
    # Without --kind, the line cards and targets that the deck lacks would be printed too.
    ours = [*FRONTLINE, "--deck", "deck.csv", "--parts", "cards", "--kind", "assault,action"]
    commands = {
        "frontline": (ours, "cards.pdf"),
        "bare ReportLab": ([sys.executable, str(HERE / "print_bare.py")], "bare.pdf"),
    }
    if args.peer:
        commands["protograf"] = (
            [str(args.peer.absolute()), str(HERE / "print_peer.py")],
            "peer.pdf",
        )
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Cards | Program | Wall | CPU | Memory | File | Times ours (wall / CPU) |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for count in args.cards:
            write_inputs(folder, different_cards(count))
            race(f"{count:,}", commands, folder, args.runs)
        race("Our box, with rules", {"frontline": (FRONTLINE, "cards.pdf")}, folder, args.runs)


if __name__ == "__main__":
    main()
