"""`frontline table`: create, list, show, name, export, import and restore games."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import IO

from companion.cli import variant_option
from companion.cli.actions import add_actions, warn
from companion.cli.club_command import listed_names, open_for_changes
from companion.deck import builtin
from companion.errors import InputError
from companion.explain.story.variants import variants_line
from companion.locale import Translator, translator
from companion.locale.causes import cause_of
from companion.rules.table.setup import BOT_LEVELS, Dealing, Player, new_setup
from companion.rules.table.state import Table
from companion.rules.variants.names import options_with, read_variants, variants_of
from companion.service.club import importing
from companion.service.players import corrections, matching
from companion.service.players.members import members
from companion.service.request import Upload
from companion.service.setup.seating import follows_turns, left_undealt, named_deck, new_seed
from companion.store.tables import Store
from companion.store.transfer.game_export import MAX_MEGABYTES
from companion.store.wording import heading, progress, restored


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the actions and their options."""
    summaries = {
        "new": (_new, "start a game and print its ID"),
        "list": (_list, "list the games, the latest first"),
        "show": (_show, "show a game as it stands"),
        "name": (_name, "give a game a name, or with an empty one take it away"),
        "leave-out": (_leave_out, "leave a game out of the standings"),
        "count": (_count, "count a game in the standings again"),
        "delete": (_delete, "move a game among the deleted ones"),
        "undelete": (_undelete, "bring back a deleted game"),
        "export": (_export, "write a game and its history as JSON to standard output"),
        "import": (import_file, "add an exported game and print its ID; takes any of our files"),
        "restore": (_restore, "bring back missing or damaged games, decks and settings"),
    }
    made = add_actions(parser, summaries)
    made["new"].add_argument("names", nargs="+", metavar="NAME", help="2 to 10, in seat order")
    decks = made["new"].add_mutually_exclusive_group()
    decks.add_argument(
        "--builtin-deck",
        action="store_true",
        help="play with the app's deck, not the published game",
    )
    decks.add_argument("--deck", metavar="NAME", help="play with a saved or a built-in deck")
    made["new"].add_argument(
        "--turns",
        action="store_true",
        default=None,
        help="follow whose card each change is; a game with a deck does anyway",
    )
    made["new"].add_argument("--dealt", action="store_true", help="the app deals the cards")
    made["new"].add_argument(
        "--bots",
        type=int,
        default=0,
        metavar="N",
        help="the last N names are bots; implies --dealt",
    )
    made["new"].add_argument(
        "--level",
        choices=[level.value for level in BOT_LEVELS],
        help="how well the bots play (default: hard)",
    )
    made["new"].add_argument("--seed", type=int, metavar="N", help="the same seed, the same draws")
    variant_option.add_to(made["new"])
    made["new"].add_argument("--name", default="", help="a name for the game")
    for name in ("show", "name", "leave-out", "count", "delete", "undelete", "export"):
        made[name].add_argument("id", metavar="ID")
    made["name"].add_argument("words", nargs="+", metavar="NAME")
    for name in ("show", "list"):
        made[name].add_argument("--json", action="store_true")
    made["import"].add_argument("file", metavar="FILE", help="- for standard input")
    made["restore"].add_argument(
        "file", metavar="FILE", nargs="?", help="one more backup to take games from"
    )


def run(args: argparse.Namespace) -> int:
    """Do the action."""
    tr = translator(args.lang)
    with open_for_changes(tr) as store:
        args.action(store, args, tr)
    return 0


def _tell(ids: Sequence[str], sentences: list[str]) -> None:
    """The games' ids for a script, and the sentences for a person."""
    for table_id in ids:
        print(table_id)
    print(*sentences, sep="\n", file=sys.stderr)


def _new(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    dealt = bool(args.dealt or args.bots)
    deck = named_deck(builtin.NAME if args.builtin_deck else args.deck, dealt=dealt)
    turns = follows_turns(args.turns, deck, dealt=dealt)
    names = listed_names(args.names)
    if not 0 <= args.bots <= len(names):
        raise InputError("--bots must be from 0 to {most}, the number of names.", most=len(names))
    if args.seed is not None and not 0 <= args.seed < 2**63:
        raise InputError("--seed must be from 0 to {most}.", most=2**63 - 1)
    if args.level and not args.bots:
        raise InputError("--level is the level of the bots, so it needs --bots.")
    level = Player(args.level or Player.HARD)
    players = (Player.PERSON,) * (len(names) - args.bots) + (level,) * args.bots
    setup = new_setup(
        names,
        options=replace(options_with(read_variants(*args.variant)), turns=turns),
        rules=deck.rules if deck else (),
        seed=new_seed(dealt=dealt) if args.seed is None else args.seed,
        dealing=Dealing(players) if dealt else None,
    )
    club = matching.facts_for(*matching.match_setup(setup, deck))
    print(store.create(setup, deck, name=args.name, club=club))
    for warning in matching.remarks(club, tr) + left_undealt(deck if dealt else None, tr):
        warn(warning)


def _list(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    tables = store.list()
    if args.json:
        listed = [{k: v for k, v in vars(table).items() if k != "club"} for table in tables]
        print(json.dumps(listed, ensure_ascii=False, default=datetime.isoformat))
        return
    for table in tables:
        when = f"{table.created.astimezone():%Y-%m-%d %H:%M}"
        players = f": {', '.join(table.names)}" if table.name else ""
        print(f"{table.id}  {when}  {heading(table, tr)}{players}  ({progress(table, tr)})")
    if not tables:
        print(tr("No games yet. Start one with: frontline table new NAME…"), file=sys.stderr)


def _facts(table: Table) -> dict[str, object]:
    names = table.names
    return {
        "round": table.round,
        "phase": table.phase.value,
        "line": [None if seat is None else names[seat] for seat in table.line],
        "hp": dict(zip(names, table.hp, strict=True)),
        "initiative": names[table.holder],
        "winners": [names[seat] for seat in table.winners],
        "left": [names[seat] for seat in table.leavers],
    } | ({"variants": variants} if (variants := variants_of(table.options)) else {})


def _show(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    saved = store.load(args.id.strip().lower())
    table, names = saved.table, saved.table.names
    if args.json:
        print(json.dumps({"id": saved.id, "name": saved.name, **_facts(table)}, ensure_ascii=False))
        return
    summary = next((found for found in store.list() if found.id == saved.id), None)
    print(*filter(None, [saved.id, saved.name, summary and progress(summary, tr)]), sep="  ")
    print(*["_" if seat is None else names[seat] for seat in table.line], "Kommissar")
    if variants := variants_of(table.options):
        print(variants_line(variants, tr))
    width = max(map(len, names))
    for seat in table.seating:
        note = tr("Initiative") if seat == table.holder and not table.winners else ""
        if seat in table.leavers:
            note = tr("left the game")
        print(f"  {names[seat]:<{width}}  {table.hp[seat]:>2} {tr('HP')}  {note}".rstrip())


def _name(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    store.rename(args.id.strip().lower(), " ".join(args.words))


def _leave_out(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    corrections.set_left_out(members(), args.id.strip().lower(), left_out=True)


def _count(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    corrections.set_left_out(members(), args.id.strip().lower(), left_out=False)


def _delete(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    store.delete(args.id.strip().lower())


def _undelete(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    store.undelete(args.id.strip().lower())


def _export(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    sys.stdout.write(store.export(args.id.strip().lower()))


def import_file(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    """Import any of our files, by what it holds."""
    from companion.deck.importing.files import read_source  # It is slow to import.

    piped = args.file == "-"
    try:
        with nullcontext(sys.stdin.buffer) if piped else Path(args.file).open("rb") as file:
            upload = Upload(_seekable(file), "" if piped else args.file, read_source)
            done = importing.import_file(upload, tr)
    except OSError as error:
        raise InputError(
            "Cannot read {path}: {cause}.", path=args.file, cause=cause_of(error)
        ) from None
    _tell([done.id] if done.id else done.games, done.told)


def _seekable(file: IO[bytes]) -> IO[bytes]:
    """A pipe can be read only once, so its content is kept in memory."""
    if file.seekable():
        return file
    content = file.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise InputError("This file is larger than {most} MB.", most=MAX_MEGABYTES)
    return io.BytesIO(content)


def _restore(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    done = store.restore(Path(args.file) if args.file else None)
    _tell(done.tables, restored(done, tr))
