"""`frontline deck`: export, check, import, list, delete and restore decks."""

import argparse
import shlex
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from companion.cli import deck_options
from companion.cli.actions import add_actions, warn
from companion.deck import builtin
from companion.deck.box import Draft
from companion.deck.editing.changes import replaces_ours
from companion.deck.importing import remembered, replacing, terms
from companion.deck.importing.reading import Reading
from companion.deck.library import damage, recycle_bin, saved_decks, shelf
from companion.deck.library.export import FORMATS
from companion.deck.text import deck_name
from companion.errors import InputError, StorageError
from companion.home import data_dir, write_whole
from companion.locale import translator
from companion.locale.causes import cause_of
from companion.store.backups.file_backups import FileBackups, copies
from companion.store.backups.schedule import not_made


def configure(parser: argparse.ArgumentParser) -> None:
    summaries = {
        "export": (_export, "write a deck as CSV, XLSX or JSON"),
        "check": (_check, "list everything that is wrong with a deck file"),
        "import": (_import, "save a deck file for the app to use"),
        "list": (_list, "name our decks and the saved ones"),
        "delete": (_delete, "delete a saved deck"),
        "restore": (_restore, "bring back a deleted or damaged deck"),
    }
    made = add_actions(parser, summaries)
    export, check, save = made["export"], made["check"], made["import"]
    export.add_argument("--format", choices=FORMATS, help="default: as --out ends, or json")
    export.add_argument("--deck", metavar="FILE", help="a deck file or a saved deck; default: ours")
    export.add_argument("--out", metavar="FILE", type=Path, help="default: standard output")
    export.add_argument("--box", action="store_true", help="include the cards taken from ours")
    for each in (check, save):
        each.add_argument(
            "file",
            metavar="FILE",
            type=Path,
            help="a list of cards, or a folder or zip of pictures",
        )
    for each in (export, check, save):
        each.add_argument("--extend", action="store_true", help="add the cards to our deck")
        deck_options.add_to(each)
    save.add_argument("--name", help="default: the name in the file, or the file's own")
    save.add_argument(
        "--replace", action="store_true", help="update a saved deck, and keep the editor's changes"
    )
    save.add_argument(
        "--discard-edits", action="store_true", help="with --replace: take only the file's cards"
    )
    made["restore"].add_argument(
        "--replace", action="store_true", help="in place of the deck that has its name now"
    )
    for name in ("delete", "restore"):
        made[name].add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    args.action(args)
    try:  # A maker may never start the app, which makes the backups.
        FileBackups(data_dir()).make(timedelta())
    except (OSError, StorageError) as error:
        warn(translator(args.lang).say(not_made(data_dir() / "backups", error)))
    return 0


def _export(args: argparse.Namespace) -> None:
    draft = (
        deck_options.open_source(args, args.deck) if args.deck else Draft(builtin.builtin_deck())
    )
    draft = replace(draft, extends=draft.extends or args.extend)
    suffix = args.out.suffix.lower().lstrip(".") if args.out else ""
    chosen = args.format or (suffix if suffix in FORMATS else "json")
    data = FORMATS[chosen](Draft(draft.box) if args.box else draft)
    if args.out is None:
        if chosen == "xlsx" and sys.stdout.isatty():
            raise InputError("A workbook cannot be shown here. Add --out deck.xlsx.")
        # The byte order mark is for Excel. A program at the end of a pipe trips over it.
        sys.stdout.buffer.write(data.removeprefix(b"\xef\xbb\xbf"))
        return
    try:
        args.out.parent.mkdir(parents=True, exist_ok=True)
        if args.out.is_file():
            write_whole(args.out.resolve(), data)
        else:
            args.out.write_bytes(data)
    except OSError as error:
        raise StorageError(
            "{path} cannot be written: {cause}.", path=str(args.out), cause=cause_of(error)
        ) from None


def _proofread(args: argparse.Namespace, reading: Reading, *, lenient: bool = False) -> Draft:
    from companion.printing.proof import proofread  # The fonts are slow to load.

    tr = translator(args.lang)
    return deck_options.sound(proofread(reading, tr, lenient=lenient), args.file, tr)


def _check(args: argparse.Namespace) -> None:
    tr = translator(args.lang)
    draft = _proofread(args, deck_options.read(args, args.file)[2])
    own, borrowed = (sum(c.count for c in cards) for cards in (draft.own.cards, draft.borrowed))
    print(tr.n("The deck is sound: {n} card.", "The deck is sound: {n} cards.", own))
    if borrowed:
        print(tr("The built-in deck adds {count} to make a playable box.", count=borrowed))
    if replaced := [card.code for card in draft.own.cards if replaces_ours(draft, card.code)]:
        print(tr("These take the place of built-in cards: {codes}.", codes=", ".join(replaced)))


def _stays_an_expansion(name: str, reading: Reading) -> bool:
    """Whether the saved deck adds to ours, and neither the file nor an option speaks of that."""
    if reading.draft.extends or reading.settings.get(terms.EXTENDS):
        return False
    saved = replacing.saved_as(name)
    return bool(saved and saved.extends)


def _import(args: argparse.Namespace) -> None:
    source, choices, reading = deck_options.read(args, args.file)
    name = deck_name(args.name or reading.draft.own.name)
    if not args.name and shelf.is_ours(name):
        name = saved_decks.free_name(name)
    tr, replacement = translator(args.lang), replacing.Replacement(reading)
    if args.replace:
        if not args.discard_edits and _stays_an_expansion(name, reading):
            reading = deck_options.cards_in(source, choices, extend=True)
        replacement = replacing.in_place_of(name, reading, tr, keep_edits=not args.discard_edits)
    draft = _proofread(args, replacement.reading, lenient=True).named(name)
    if saved_decks.is_taken(name) and not args.replace:
        raise InputError(
            "There is already a deck called {name}. Add --replace or --name.", name=name
        )
    replaces = saved_decks.path_of(name).exists()
    recycle_bin.replace_deck(draft)
    remembered.remember(source, choices, draft)
    remembered.note_unused(draft.own, reading.unused)
    for sentence in (*replacement.kept, *replacement.lost):
        print(sentence, file=sys.stderr)
    if replaces:
        undo = f"frontline deck restore {shlex.quote(name)} --replace"
        print(tr("To undo this import: {command}", command=undo), file=sys.stderr)
    print(name)


def _list(args: argparse.Namespace) -> None:
    print(*saved_decks.choices(), sep="\n")
    tr = translator(args.lang)
    for each in damage.damaged_decks(copies):
        way = f" frontline deck restore {shlex.quote(each.name)}" if each.backup else ""
        print(f"{each.name}: {each.told(tr)}{way}", file=sys.stderr)


def _delete(args: argparse.Namespace) -> None:
    if damaged := damage.damaged_deck(args.name, copies):
        recycle_bin.discard(damaged.path)
    else:
        recycle_bin.delete_deck(args.name)


def _restore(args: argparse.Namespace) -> None:
    if name := damage.restore(args.name, copies):
        print(name)
        return
    for deleted in recycle_bin.deleted_decks():
        if deleted.name.casefold() == args.name.casefold():
            print(recycle_bin.restore_deck(deleted, replace=args.replace))
            return
    raise InputError("There is no deleted deck called {name}.", name=args.name)
