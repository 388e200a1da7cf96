"""A data folder with several tables and decks, and all that it ought to hold."""

import hashlib
import json
import shutil
from dataclasses import replace
from datetime import timedelta
from random import Random

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Deck
from companion.errors import WordedError
from companion.rules.commands import SetRound
from companion.store.backups import data_files
from tests.store.playing import new_table, play

NOW = timedelta()


def save_deck(name, title="Borscht"):
    card = replace(builtin_deck().cards[0], title=title)
    saved_decks.save_deck(Draft(Deck(name, (card,))))


def save_picture(home, content):
    path = home / "pictures" / hashlib.sha256(content).hexdigest()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def tap(store, table, times):
    """Each tap is a step, and none ends the game."""
    for number in range(times):
        store.submit(table, SetRound(store.load(table).table.round % 50 + 2 + number % 2))


def fill(store, home):
    """Returns the ids: the first is deleted, and the last is tonight's."""
    ids = [new_table(store, deck=number % 2 == 1) for number in range(5)]
    for number, table in enumerate(ids):
        play(store, table, Random(number), 45)
    store.rename(ids[1], "Finale d'inverno")
    store.delete(ids[0])
    save_deck("Winter")
    save_deck("Spring", "Thaw")
    save_picture(home, Random(1).randbytes(9000))
    (home / "printer.json").write_text('{"version": 1, "margin": 4, "offsets": {}}')
    return ids


def tables_in(store):
    """By id: whether it is deleted, and its export, or None if that is refused."""
    found = {}
    for deleted in (False, True):
        for table in store.list(deleted=deleted):
            store.undelete(table.id)
            try:
                found[table.id] = deleted, json.loads(store.export(table.id))
            except WordedError:
                found[table.id] = deleted, None
            if deleted:
                store.delete(table.id)
    return found


def files_in(home):
    return {name: (home / name).read_bytes() for name in data_files.names_in(home)}


def backups_of(store, table):
    """The paths of a game's backups, the latest first."""
    games = store.backups.games
    return [games.folder / each.name for each in games.versions(games.names().get(table, []))]


def as_if_killed(home, target):
    """A copy of a folder whose database is open, with its log."""
    shutil.copytree(home, target, ignore=shutil.ignore_patterns("*-shm"))
    return target
