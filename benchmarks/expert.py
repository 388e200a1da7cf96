"""The expert bot's strength, and its slowest decisions in Pyodide under Node.

`python benchmarks/expert.py` measures all, or the part that is named. It exits 1 on a miss.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from companion.deck.builtin import builtin_deck, starter_deck
from companion.deck.library.shelf import reinforcements
from companion.deck.model import Deck
from companion.playtest.lab import Bots
from companion.playtest.report import playtest
from companion.pocket.runtime import runtime_files
from companion.printing.output import write_files
from companion.rules.variants.names import Variant

_ROOT = Path(__file__).resolve().parent.parent
_NODE = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
process.argv.slice(2).forEach((folder, index) => {
  pyodide.mountNodeFS(`/path${index}`, folder);
  pyodide.runPython(`import sys; sys.dont_write_bytecode = True; sys.path.append("/path${index}")`);
});
process.exitCode = pyodide.runPython("from benchmarks.expert_decisions import main; main()");
"""


def _wins(
    deck: Deck, players: int, games: int, args: argparse.Namespace, *variants: Variant
) -> float:
    """Prints a row of the table, and returns the lower end of the win rate's interval."""
    report = playtest(
        deck, players, games, args.seed, Bots.EXPERT, variants=variants, jobs=args.jobs
    )
    rate = report.expert
    assert rate is not None
    print(
        f"| {' + '.join([deck.name, *variants])} | {players} | {games:,} | {rate.value:.1%} "
        f"| {rate.low:.1%} to {rate.high:.1%} | {report.median.value} |",
        flush=True,
    )
    return rate.low


def strength(args: argparse.Namespace) -> bool:
    """One expert among four hard bots must win 30%."""
    return _wins(builtin_deck(), 5, args.games, args) >= 0.3


def tables(args: argparse.Namespace) -> bool:
    """At other tables it must win more than an even share."""
    deck, games = builtin_deck(), args.games // 10
    met = [_wins(deck, players, games, args) > 1 / players for players in (2, 3, 7, 10)]
    met += [_wins(deck, 5, games, args, variant) > 0.2 for variant in Variant]
    met += [_wins(each, 5, games, args) > 0.2 for each in (reinforcements().box, starter_deck())]
    return all(met)


def pocket(args: argparse.Namespace) -> bool:
    libraries = [each for each in sys.path if each.endswith("site-packages")]
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), (runtime_files() | {"main.mjs": _NODE.encode()}).items())
        command = ["node", "main.mjs", str(_ROOT), *libraries]
        return subprocess.run(command, cwd=folder, check=False).returncode == 0


def main() -> int:
    parts: dict[str, Callable[[argparse.Namespace], bool]] = {
        "strength": strength,
        "tables": tables,
        "pocket": pocket,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=1000, help="a tenth at the other tables")
    parser.add_argument("--seed", type=int, default=90210, help="the expert was not tuned on it")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    if args.part != "pocket":
        print("| Deck | Players | Games | The expert wins | 95% interval | Median rounds |")
        print("|---|--:|--:|--:|--:|--:|")
    met = [part(args) for name, part in parts.items() if args.part in (None, name)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
