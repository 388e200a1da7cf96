"""`frontline result`: record the finishing order of a game that was played without the app."""

import argparse
import sys
from collections.abc import Sequence

from companion.cli.club_command import listed_names, open_for_changes
from companion.errors import InputError
from companion.locale import languages, translator
from companion.service.club import recording, standings
from companion.service.players.members import Members, members

_TIE = "="


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="2 to 10, the winner first; Lev=Gio is a tie"
    )
    parser.add_argument("--date", help="the evening, as 2026-12-25; default: this evening")
    parser.add_argument("--replace", metavar="ID", help="correct this recorded result")
    parser.add_argument("--lang", choices=languages(), default="en")


def _places(words: Sequence[str], known: Members) -> list[list[str]]:
    """`=` joins the names on either side of it, unless it is part of a known player's name."""
    marks: list[str] = []
    for word in words:
        parts = [word] if known.meant_by(word) else word.replace(_TIE, f"\n{_TIE}\n").split("\n")
        marks += [part.strip() for part in parts if part.strip() or len(parts) == 1]
    places: list[list[str]] = []
    for before, mark, after in zip([_TIE, *marks], marks, [*marks[1:], _TIE], strict=False):
        if mark == _TIE and _TIE in (before, after):
            raise InputError("A tie needs a name on each side of =, as in Lev=Gio.")
        if mark != _TIE and places and before == _TIE:
            places[-1].append(mark)
        elif mark != _TIE:
            places.append([mark])
    return places


def run(args: argparse.Namespace) -> int:
    tr = translator(args.lang)
    with open_for_changes(tr):
        known, replaces = members(), args.replace and args.replace.strip().lower()
        old = next((game for game in known.games if game.id == replaces), None)
        day = old.club.recorded_for if old and args.date is None else args.date
        evening = standings.evening_of() if day is None else recording.read_date(day)
        order = _places(listed_names(args.names), known)
        print(recording.record(known, order, evening, replaces))
        new = [name for place in order for name in place if not known.meant_by(name)]
        if new and known.games_of:  # One of them may be a slip of the keyboard.
            print(tr("New to the club: {names}.", names=tr.join(new)), file=sys.stderr)
    return 0
