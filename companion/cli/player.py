"""`frontline player`: list, rename and merge the club's players, and give a seat to another."""

import argparse
import sys

from companion.cli.actions import add_actions, warn
from companion.cli.club_command import open_for_changes, print_columns
from companion.errors import InputError
from companion.locale import Translator, translator
from companion.rules.table.setup import clean_name
from companion.service.players import corrections
from companion.service.players.members import Members, members
from companion.store.players.roster import Player


def configure(parser: argparse.ArgumentParser) -> None:
    summaries = {
        "list": (_list, "list the players, and how many games each has sat in"),
        "rename": (_rename, "give a player another name"),
        "merge": (_merge, "make two players one, with the second one's name"),
        "seat": (_seat, "give one game's seat to another player, or to a new one"),
        "undo": (_undo, "take back the latest rename, merge or change of seat"),
    }
    made = add_actions(parser, summaries)
    made["seat"].add_argument("id", metavar="ID", help="the game")
    for name, first, second in (
        ("rename", "OLD", "NEW"),
        ("merge", "FROM", "INTO"),
        ("seat", "OLD", "NEW"),
    ):
        made[name].add_argument("old", metavar=first)
        made[name].add_argument("new", metavar=second)


def run(args: argparse.Namespace) -> int:
    tr = translator(args.lang)
    with open_for_changes(tr):
        args.action(members(), args, tr)
    return 0


def _player(known: Members, name: str) -> Player:
    if player := known.only(clean_name(name)):
        return player
    raise InputError("No player is called {name}. See: frontline player list", name=name)


def _list(known: Members, args: argparse.Namespace, tr: Translator) -> None:
    if known.problem:
        warn(tr.say(known.problem))
    rows = [[known.spelling(each), str(len(known.games_of[each]))] for each in known.by_name]
    if rows:
        print_columns([[tr("Player"), tr("Games")], *rows])
    else:
        print(tr("Nobody has played yet."), file=sys.stderr)


def _rename(known: Members, args: argparse.Namespace, tr: Translator) -> None:
    print(corrections.in_words(corrections.rename(known, _player(known, args.old), args.new), tr))


def _merge(known: Members, args: argparse.Namespace, tr: Translator) -> None:
    change = corrections.merge(known, _player(known, args.old), _player(known, args.new))
    print(corrections.in_words(change, tr))


def _seat(known: Members, args: argparse.Namespace, tr: Translator) -> None:
    """The seat is found by its name in the game, or else by its player's."""
    game, old = corrections.club_game(known, args.id.strip().lower()), clean_name(args.old)
    seats = [n for n, name in enumerate(game.names) if name.casefold() == old.casefold()]
    seats += [n for n, player in enumerate(known.seats[game.id]) if player in known.meant_by(old)]
    if not seats:
        raise InputError(
            "Game {id} has no seat called {name}. Its seats are {names}.",
            id=game.id,
            name=old,
            names=tr.join(list(game.names)),
        )
    print(corrections.in_words(corrections.give_seat(known, game.id, seats[0], args.new), tr))


def _undo(known: Members, args: argparse.Namespace, tr: Translator) -> None:
    print(corrections.undone_in_words(corrections.undo(known), tr))
