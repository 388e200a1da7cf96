"""What the commands for games, players and standings share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.cli.actions import warn
from companion.locale import Translator
from companion.store.backups import damage
from companion.store.tables import Store, open_store

_QUICK_TO_BACK_UP = 25


@contextmanager
def open_for_changes(tr: Translator) -> Iterator[Store]:
    """The store, which is backed up and closed afterwards."""
    store = open_store()
    try:
        yield store
        store.backups.make_if_due(limit=_QUICK_TO_BACK_UP)
        if store.backups.waiting:
            print(tr("Backing up the games. 1,000 take about a minute, once."), file=sys.stderr)
            store.backups.make_if_due()
        if offer := store.backups.offer():
            warn(tr.say(damage.advice(offer)))
        if store.backups.trouble and not store.backups.met_damage:
            warn(tr.say(store.backups.trouble))
    finally:
        store.database.close()


def listed_names(words: Sequence[str]) -> list[str]:
    """“Ada, Lev, Gio” is a list as people type it, whether or not it was quoted."""
    names = words[0].split(",") if len(words) == 1 else words
    return [name.rstrip(",") for name in names if name != ","]


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """The first column is aligned to the left, and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *rest in rows:
        print(name.ljust(first), *map(str.rjust, rest, others), sep="  ")
