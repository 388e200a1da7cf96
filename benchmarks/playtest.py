"""The bots' speed and the built-in deck's balance: the figures in docs/playtest.md.

`python benchmarks/playtest.py` measures both, `speed` or `balance` one. It exits 1 on a miss.
"""

import argparse
import sys
import time

from companion.deck.builtin import builtin_deck
from companion.locale import translator
from companion.playtest.lab import Bots
from companion.playtest.report import playtest


def speed(seed: int) -> bool:
    met = True
    for bots, games, least in ((Bots.RANDOM, 1000, 100), (Bots.SURVIVE, 400, 20)):
        began = time.process_time()
        playtest(builtin_deck(), 5, games, seed, bots, jobs=1)
        rate = games / (time.process_time() - began)
        print(f"{bots}: {rate:.0f} five-player games a CPU second (target {least})")
        met &= rate >= least
    return met


def balance(seed: int, games: int, jobs: int | None) -> bool:
    deck = builtin_deck()
    met = True
    print(
        "| Players | Games | Median rounds | 99% end within | Draws |\n|---:|---:|---:|---:|---:|"
    )
    for players in range(2, 11):
        count = games * 10 if players == 5 else games
        report = playtest(deck, players, count, seed, jobs=jobs)
        median, p99, draws = report.median.value, report.p99.value, report.ending("draw").value
        print(f"| {players} | {count:,} | {median} | {p99} | {draws:.1%} |", flush=True)
        met &= 7 <= median <= 15 and p99 <= 30 and not report.warnings(translator())
        if players == 5:
            five = report
    met &= five.ending("draw").value < 0.05
    print("\n| Character | Wins | 95% interval |\n|---|---:|---:|")
    for name, rate in five.by_character(translator()).items():
        print(f"| {name} | {rate.value:.1%} | {rate.low:.1%} to {rate.high:.1%} |")
        met &= 0.16 <= rate.value <= 0.24
    lone = playtest(deck, 5, games, seed, Bots.MIXED, jobs=jobs).survivor
    assert lone is not None
    print(f"\nOne surviving bot among four random ones wins {lone.value:.1%} (target 30%)")
    return met and lone.value >= 0.3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "balance"])
    parser.add_argument("--games", type=int, default=1000, help="tenfold for five players")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    met = args.part == "balance" or speed(args.seed)
    if args.part != "speed":
        met &= balance(args.seed, args.games, args.jobs)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
