"""The bots' speed and our decks' balance, for docs/reference/speed.md and balance.md.

`python benchmarks/playtest.py` measures all, or the part that is named. It exits 1 on a miss.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Callable

from companion.bots.moves import next_step
from companion.deck.builtin import builtin_deck, starter_deck
from companion.deck.library.shelf import reinforcements
from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.playtest import yardstick
from companion.playtest.findings import findings
from companion.playtest.lab import Bots, Trial
from companion.playtest.report import Report, playtest
from companion.playtest.run import Run
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.variants.names import Variant

_LEEWAY = {2: 0.3, 3: 0.2, 5: 0.2, 8: 0.2, 10: 0.3}
"""How far from a fair share a character may be with Reinforcements, by the number of players."""


def speed(seed: int) -> bool:
    met = True
    for bots, games, least in ((Bots.RANDOM, 1000, 100), (Bots.SURVIVE, 400, 60)):
        began = time.process_time()
        playtest(builtin_deck(), 5, games, seed, bots, jobs=1)
        rate = games / (time.process_time() - began)
        print(f"{bots}: {rate:.0f} five-player games a CPU second (target {least})")
        met &= rate >= least
    return met


def thought(seed: int) -> bool:
    """The slowest move of a hard bot at a table of ten."""
    met = True
    for name, deck in {"built-in": builtin_deck(), **_heavy_decks()}.items():
        table, slowest = Trial.of(deck, 10, 1, seed, Bots.SURVIVE).deal(0).table, 0.0
        for _ in range(600):
            began = time.process_time()
            step = next_step(table)
            slowest = max(slowest, time.process_time() - began)
            if step is None:
                break
            table = resolve(table, step).table
        print(f"{name}: {slowest * 1000:.0f} CPU ms for the slowest move (target 100)")
        met &= slowest < 0.1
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
        allowed = () if players == 5 else (Kind.ABILITY,)  # They are levelled for five.
        met &= all(f.card and f.card.kind in allowed for f in findings(report, translator()))
        met &= 7 <= median <= 15 and p99 <= 30
        if players == 5:
            five = report
    met &= five.ending("draw").value < 0.05
    print("\n| Character | Wins | 95% interval |\n|---|---:|---:|")
    for name, rate in five.by_character(translator()).items():
        print(f"| {name} | {rate.value:.1%} | {rate.low:.1%} to {rate.high:.1%} |")
        met &= 0.16 <= rate.value <= 0.24
    lone = playtest(deck, 5, games, seed, Bots.MIXED, jobs=jobs).survivor
    assert lone is not None
    print(f"\nOne hard bot among four easy ones wins {lone.value:.1%} (target 30%)")
    return met and lone.value >= 0.3


def reinforced(seed: int, games: int, jobs: int | None) -> bool:
    """Each character's wins as a multiple of a fair share, at the sizes that have a target."""
    deck, tr, met = reinforcements().box, translator(), True
    rows: dict[str, list[str]] = defaultdict(list)
    for players in range(2, 11):
        leeway = _LEEWAY.get(players)
        report = playtest(deck, players, games * 3 if leeway else games // 2, seed, jobs=jobs)
        median, warnings = report.median.value, report.warnings(tr)
        draws = report.ending("draw").value
        print(f"{players} players: median {median}, draws {draws:.1%}", *warnings, flush=True)
        met &= 7 <= median <= 15 and not warnings
        if leeway:
            rates = report.by_character(tr)
            for name, rate in rates.items():
                rows[name].append(f"{rate.value * players:.2f}")
                met &= abs(rate.value * players - 1) <= leeway
            widest = max(rate.high - rate.low for rate in rates.values())
            rows["95% interval"].append(f"±{widest * players / 2:.2f}")
    for name, cells in {"Players": list(map(str, _LEEWAY)), **rows}.items():
        print(f"| {name} | {' | '.join(cells)} |")
    return met


def starter_length(seed: int, games: int, jobs: int | None) -> bool:
    met = True
    for players in range(2, 6):
        report = playtest(starter_deck(), players, games, seed, jobs=jobs)
        median, draws = report.median.value, report.ending("draw").value
        print(f"| {players} | {games:,} | {median} | {report.p99.value} | {draws:.1%} |")
        met &= 7 <= median <= 15
    return met


def check_yardstick(seed: int, games: int, jobs: int | None) -> bool:
    met = True
    for bots in Bots:
        for players in range(2, 11):
            count = min(games, 200) if bots is Bots.EXPERT else games  # Its games are slow.
            report = playtest(builtin_deck(), players, count, seed, bots, jobs=jobs)
            tally, median = report.tally, report.median.value
            most = max(total / tally.effects[code] for code, total in tally.harm.items())
            print(f"{bots}, {players} players: {median} rounds, {most:.1f} damage", flush=True)
            met &= abs(median - report.usual_rounds) <= 1
            met &= abs(most - yardstick.damage(players)) <= 1
    return met


def variants(seed: int, games: int, jobs: int | None, sizes: list[int]) -> bool:
    """The manual's table of variants. Each cell is the median rounds and cards, and the draws."""
    met, deck = True, builtin_deck()
    ghosts, short = (Variant.GHOSTS,), (Variant.SHORT,)
    print("| Players | Neither | Ghosts | Short march | Both |\n|---:|---:|---:|---:|---:|")
    for players in sizes:
        found: dict[tuple[Variant, ...], Report] = {
            on: playtest(deck, players, games, seed, variants=on, jobs=jobs)
            for on in ((), ghosts, short, ghosts + short)
        }
        cells = [
            f"{r.median.value} / {r.cards_played.value} / {r.ending('draw').value:.0%}"
            for r in found.values()
        ]
        print(f"| {players} | {' | '.join(cells)} |", flush=True)
        for without in ((), short):
            plain, haunted = found[without], found[ghosts + without]
            met &= haunted.idle_rounds.value == 0 and haunted.median.value <= plain.median.value
            met &= haunted.cards_played.value <= plain.cards_played.value
        for report in (found[short], found[ghosts + short]):
            met &= report.round_one_deaths.value < 0.05
            met &= players != 5 or report.cards_played.value <= 55
    five = playtest(deck, 5, games * 10, seed, variants=short, jobs=jobs)
    print(f"\nShort march, five players: {five.cards_played.value} cards (target 55)")
    for name, rate in five.by_character(translator()).items():
        print(f"{name} wins {rate.value:.1%}")
    return met


def _heavy_decks() -> dict[str, Deck]:
    def deck(*cards: Card) -> Deck:
        kinds = {k for c in cards for k in (ACTION_KINDS if c.kind in ACTION_KINDS else [c.kind])}
        return Deck("", (*(c for c in builtin_deck().cards if c.kind not in kinds), *cards))

    choices, shoves = "; anyone move 1" * 7, "; everyone move 12" * 7
    truce = Card(Kind.ASSAULT, "", 1, "T", "everyone damage 1; everyone heal 12")
    mend = "when hit: anyone repair 2; anyone repair 2; other break 1"
    push = f"when pushed: self repair 2{shoves}"
    hoard = (
        Card(Kind.EVENT, "", 1, f"X{i}", f"everyone draw 12; anyone move {i % 12 + 1}")
        for i in range(4900)
    )
    return {
        "choices": deck(Card(Kind.MANOEUVRE, "", 60, "X", f"anyone move 1{choices}")),
        "healing": deck(Card(Kind.ASSAULT, "", 1, "T", "everyone heal 12")),
        "repairs": deck(truce, Card(Kind.EQUIPMENT, "", 200, "X", mend, durability=99)),
        "triggers": deck(
            truce,
            Card(Kind.EQUIPMENT, "", 200, "X", push, durability=99),
            Card(Kind.MANOEUVRE, "", 50, "Y", f"self move 1{shoves}"),
        ),
        "5,000 cards": deck(truce, *hoard),
    }


def limits(seed: int) -> bool:
    met, decks = True, _heavy_decks()
    for name, deck in decks.items():
        for bots in (Bots.SURVIVE, Bots.RANDOM):
            began = time.process_time()
            Trial.of(deck, 10, 1, seed, bots).deal(0).play()
            took = time.process_time() - began
            print(f"{name}, {bots}: {took:.1f} CPU seconds for a ten-player game (target 4)")
            met &= took <= 4
    run = Run(decks["choices"], 10, 1000, seed, Bots.SURVIVE)
    run.wait(3)
    began = time.monotonic()
    run.stop()
    run.wait()
    took = time.monotonic() - began
    print(f"Stop takes {took:.2f} s (target 1)")
    return met and took < 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "part",
        nargs="?",
        choices=[
            "speed",
            "thought",
            "limits",
            "balance",
            "reinforcements",
            "starter",
            "yardstick",
            "variants",
        ],
    )
    parser.add_argument("--games", type=int, default=1000, help="tenfold for five players")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--players", type=int, nargs="+", default=range(2, 11), help="for variants")
    args = parser.parse_args()
    parts: dict[str, Callable[[], bool]] = {
        "speed": lambda: speed(args.seed),
        "thought": lambda: thought(args.seed),
        "limits": lambda: limits(args.seed),
        "balance": lambda: balance(args.seed, args.games, args.jobs),
        "starter": lambda: starter_length(args.seed, args.games, args.jobs),
        "reinforcements": lambda: reinforced(args.seed, args.games, args.jobs),
        "yardstick": lambda: check_yardstick(args.seed, args.games, args.jobs),
        "variants": lambda: variants(args.seed, args.games, args.jobs, args.players),
    }
    met = min([part() for name, part in parts.items() if args.part in (None, name)])
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
