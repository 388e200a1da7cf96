"""`frontline standings`: who does best, over all time and by evening."""

import argparse
import sys
from datetime import date

from companion.cli.club_command import print_columns
from companion.locale import languages, translator
from companion.service.club import standings
from companion.service.club.recording import read_date
from companion.store.tables import open_store

_LATEST_EVENINGS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--since", metavar="DATE", help="from this evening on, as 2026-12-25")
    parser.add_argument("--csv", action="store_true", help="write CSV, a row for each player")
    parser.add_argument("--by-evening", action="store_true", help="give every evening's figures")
    parser.add_argument("--lang", choices=languages(), default="en")


def run(args: argparse.Namespace) -> int:
    tr, store = translator(args.lang), open_store()
    since = date.min if args.since is None else read_date(args.since)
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
        for number, (heading, games) in enumerate(parts):
            print("\n" * bool(number) + f"{heading} · {tr.n('{n} game', '{n} games', len(games))}")
            print_columns(standings.in_words(standings.standings(games), tr))
    else:
        print(tr("There is no finished game to count."))
    for note in standings.left_out(club, tr) + list(map(tr.say, club.warnings)):
        print(note, file=sys.stderr)
    return 0
