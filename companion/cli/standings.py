"""`frontline standings`: who has won most, over all time and by evening."""

import argparse
import sys
from datetime import date

from companion.errors import InputError
from companion.locale import Translator, languages, translator
from companion.service.club import standings
from companion.service.club.standings import Game
from companion.store.tables import open_store

_LATEST_EVENINGS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--since", metavar="DATE", help="from this evening on, as 2026-12-25")
    parser.add_argument("--csv", action="store_true", help="write CSV, a row for each player")
    parser.add_argument("--by-evening", action="store_true", help="give every evening's figures")
    parser.add_argument("--lang", choices=languages(), default="en")


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        raise InputError(
            "--since needs a date as year, month and day, such as 2026-12-25, not “{text}”.",
            text=text[:40],
        ) from None


def _table(title: str, games: list[Game], tr: Translator) -> str:
    rows = standings.in_words(games, tr)
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, others)]) for name, *rest in rows]
    return "\n".join([f"{title} · {tr.n('{n} game', '{n} games', len(games))}", *lines])


def run(args: argparse.Namespace) -> int:
    tr, store = translator(args.lang), open_store()
    since = date.min if args.since is None else _date(args.since)
    try:
        club = standings.club(store, since=since)
    finally:
        store.database.close()
    if args.csv:
        print(standings.to_csv(club, by_evening=args.by_evening), end="")
    elif club.evenings:
        title = tr("Since {date}", date=since) if args.since else tr("All time")
        evenings = list(club.evenings.items())[: None if args.by_evening else _LATEST_EVENINGS]
        parts = [(title, club.games), *((str(evening), games) for evening, games in evenings)]
        print(*(_table(heading, games, tr) for heading, games in parts), sep="\n\n")
    else:
        print(tr("There is no finished game to count."))
    for note in standings.left_out(club, tr) + ([tr.say(club.missing)] if club.missing else []):
        print(note, file=sys.stderr)
    return 0
