"""`frontline playtest`: bots play whole games, and the figures come out as text or JSON."""

import argparse
import json
import sys
import time
from collections.abc import Iterator, Mapping

from companion.cli import deck_options, variant_option
from companion.deck.advice import PlayError
from companion.deck.builtin import builtin_deck
from companion.deck.library import shelf
from companion.deck.model import Kind
from companion.errors import InputError
from companion.locale import Translator, languages, translator
from companion.playtest.figures import Estimate, interval, percent, rounds_interval
from companion.playtest.lab import Bots
from companion.playtest.report import Report, playtest
from companion.playtest.results import card_name
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.variants.names import read_variants


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, default=5, metavar="N", help="2 to 10; default: 5")
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--deck", metavar="FILE", help="Starter, Reinforcements, a saved deck, or a deck file"
    )
    parser.add_argument(
        "--bots",
        choices=[bots.value for bots in Bots],
        default=Bots.SURVIVE.value,
        help="survive: hard bots (the default); random: easy bots; mixed: one hard bot"
        " among easy ones; expert: one expert among hard bots",
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="cores to use; default: all")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--lang", choices=languages(), default="en")
    variant_option.add_to(parser)
    deck_options.add_to(parser)


class _Progress:
    """On standard error: one line that a terminal rewrites, and a line now and then in a log."""

    def __init__(self, games: int, tr: Translator) -> None:
        self._games, self._tr = games, tr
        self._live = sys.stderr.isatty()
        self._shown = time.monotonic()

    def __call__(self, done: int) -> None:
        finished = done == self._games
        if self._live or finished or time.monotonic() - self._shown > 5:
            self._shown = time.monotonic()
            line = self._tr("{done} of {games} games played", done=done, games=self._games)
            end = "\r" if self._live and not finished else "\n"
            print(line, end=end, file=sys.stderr, flush=True)


def _percent(estimate: Estimate, tr: Translator, *, signed: bool = False) -> str:
    value = percent(estimate.value, tr, signed=signed)
    return f"{value:>7}  [{interval(estimate, tr, signed=signed)}]"


def _rounds(estimate: Estimate, tr: Translator) -> str:
    return f"{estimate.value:7}  [{rounds_interval(estimate, tr)}]"


def _section(heading: str, rows: Mapping[str, str]) -> Iterator[str]:
    if rows:
        width = max(map(len, rows))
        yield f"\n{heading}"
        yield from (f"  {label:{width}}  {figure}" for label, figure in rows.items())


def _cards(report: Report, tr: Translator, *, own: bool) -> Iterator[str]:
    for heading, kinds in (
        (tr("Action cards: effect of drawing one on the chance to win"), ACTION_KINDS),
        (tr("Assaults: effect on the Initiative holder's chance to win"), (Kind.ASSAULT,)),
    ):
        rows = {
            card_name(card, tr): _percent(effect, tr, signed=True)
            for card, effect in report.card_figures(*kinds)
            if report.is_own(card) == own
        }
        yield from _section(f"{tr('Your cards')}. {heading}" if own else heading, rows)


def _lines(report: Report, tr: Translator) -> Iterator[str]:
    yield report.summary(tr, shelf.title(report.cards.deck.name, tr))
    yield tr("Brackets hold the 95% confidence interval.")
    games = {
        tr("Median rounds"): _rounds(report.median, tr),
        tr("Rounds in which 99% end"): _rounds(report.p99, tr),
        tr("Drawn games"): _percent(report.ending("draw"), tr),
    }
    if report.survivor:
        games[tr("The hard bot wins")] = _percent(report.survivor, tr)
    if report.expert:
        games[tr("The expert wins")] = _percent(report.expert, tr)
    yield from _section(tr("Game length"), games)
    course = {tr("Games with a death in round 1"): _percent(report.round_one_deaths, tr)}
    if report.first_death:
        course[tr("Round of the first death")] = _rounds(report.first_death, tr)
    course[tr("Idle rounds for the first to die")] = _rounds(report.idle_rounds, tr)
    course[tr("Cards played in a game")] = _rounds(report.cards_played, tr)
    yield from _section(tr("A typical game"), course)
    yield from _cards(report, tr, own=True)
    characters = {name: _percent(rate, tr) for name, rate in report.by_character(tr).items()}
    yield from _section(tr("Win rate by character"), characters)
    for heading, group in (
        (tr("Win rate by seat"), "seat"),
        (tr("Win rate by starting position"), "position"),
    ):
        rates = report.win_rates(group)
        yield from _section(heading, {str(i + 1): _percent(rate, tr) for i, rate in rates.items()})
    yield from _cards(report, tr, own=False)
    if report.cards.left_out:
        yield "\n" + tr("Left out, because they have no effect:")
        yield from (f"  {card_name(card, tr)}" for card in report.cards.left_out)
    if warnings := report.warnings(tr):
        yield ""
        yield from (tr("Warning. {problem}", problem=warning) for warning in warnings)
    else:
        yield "\n" + report.all_clear(tr)


def run(args: argparse.Namespace) -> int:
    tr = translator(args.lang)
    if args.jobs is not None and args.jobs < 1:
        raise InputError("--jobs needs 1 core or more.")
    draft = deck_options.open_source(args, args.deck, but=(PlayError,)) if args.deck else None
    report = playtest(
        draft.box if draft else builtin_deck(),
        args.players,
        args.games,
        args.seed,
        Bots(args.bots),
        variants=read_variants(*args.variant),
        jobs=args.jobs,
        progress=_Progress(args.games, tr),
    )
    if args.json:
        print(json.dumps(report.to_data(tr), ensure_ascii=False, indent=2))
    else:
        print(*_lines(report, tr), sep="\n")
    return 0
