"""What SQLite can still read of a database that may be damaged, or of an older format."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from sqlite3 import Connection, Row
from typing import NamedTuple

from companion.deck.builtin import builtin_deck
from companion.deck.editions import first_edition
from companion.deck.library import shelf
from companion.errors import WordedError
from companion.store.backups import game_backups
from companion.store.backups.game_backups import GameBackups
from companion.store.database import checksums, migration, schema
from companion.store.errors import DamagedTableError
from companion.store.games import replay, rows, tree
from companion.store.model import START, Summary
from companion.store.transfer import merging
from companion.store.transfer.merging import GameCopy, Mark

# On garbage, SQLite may also quote it in its message, or take it for a size.
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)


class FoundGame(NamedTuple):
    """A game in a database file. `read` works until the next file is opened."""

    id: str
    file: Path
    length: int
    """How many steps it is known to have had."""
    mark: Mark
    """Its last step before the first that is unreadable."""
    revision: int
    summary: Summary | None
    read: Callable[[], GameCopy]


def is_whole(db: Connection, entry: Row) -> bool:
    """Whether every row of a game is as it was stored."""
    try:
        replay.setup_text(db, entry["id"])
        if entry["deck"]:
            replay.deck_text(db, entry["deck"])
        return entry["seal"] == checksums.of_entry(entry) and bool(tree.read_tree(db, entry))
    except (LookupError, DamagedTableError):
        return False


def is_undamaged(path: Path) -> bool:
    """Whether every page and row of the live database is in order. Saving goes on meanwhile."""
    try:
        with closing(schema.connect(path, "mode=ro")) as db:
            if not schema.is_sound(db):
                return False
            schema.refuse_newer(db, path)
            if schema.version(db) < schema.FORMAT:  # Nothing is checked before its upgrade.
                return True
            orphan = db.execute("PRAGMA foreign_key_check").fetchone()
            return not orphan and all(is_whole(db, entry) for entry in _entries(db))
    except sqlite3.DatabaseError as error:
        if schema.is_corruption(error):
            return False
        raise


def _entries(db: Connection) -> list[Row]:
    return db.execute("SELECT * FROM tables").fetchall()


def can_list_games(path: Path) -> bool:
    """Whether SQLite can list a file's games, even if there are none."""
    with suppress(OSError, *_UNREADABLE):
        if path.stat().st_size:
            with closing(schema.connect_untouched(path)) as db:
                return _entries(db) is not None
    return False


def readable_copy(path: Path, ids: Sequence[str] = ()) -> Connection:
    """A database in memory, in the present format, with the rows that SQLite can read of a file.

    A broken page ends a query, so each game is then asked for by itself: those of `ids` too.
    """
    copy = schema.connect(None)
    with suppress(OSError, *_UNREADABLE):
        if path.is_file() and path.stat().st_size:  # SQLite would delete an empty file's log.
            with closing(schema.connect_untouched(path)) as source:
                source.execute("PRAGMA writable_schema = ON")  # This bears with a cut file.
                if 0 < schema.version(source) <= schema.FORMAT:
                    schema.lay_out(copy, 0, schema.version(source))
                    _copy_rows(source, copy, set(ids))
    migration.upgrade(copy)
    return copy


def _add_our_decks(db: Connection) -> None:
    """If a game has lost its copy of its deck, that is most often one of ours."""
    if db.execute("PRAGMA foreign_key_check(tables)").fetchone():
        for deck in (builtin_deck(), first_edition(), shelf.reinforcements().box):
            data = rows.deck_data(deck)
            rows.put(db, "decks", {"digest": rows.digest_of(data), "data": data})


def _copy_rows(source: Connection, copy: Connection, ids: set[str]) -> None:
    def copied(name: str, clause: str = "", *values: str) -> bool:
        try:
            found = source.execute(f"SELECT * FROM {name} {clause}", values)
            marks = ", ".join("?" * len(found.description))
            copy.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", found)
        except _UNREADABLE:
            return False
        return True

    keys = {"tables": "id", "decks": "digest"}
    names = [row[0] for row in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    for name in [name for name in names if not copied(name)]:
        copied(name, "ORDER BY rowid DESC")
        wanted = {e["deck"] for e in _entries(copy)} if name == "decks" else {*ids, *_ids_in(copy)}
        for key in wanted:
            copied(name, f"WHERE {keys.get(name, 'table_id')} = ?", key)
    decks = copy.execute("SELECT * FROM decks").fetchall()
    damaged = [(digest,) for digest, data in decks if rows.digest_of(data) != digest]
    copy.executemany("DELETE FROM decks WHERE digest IS ?", damaged)


def _ids_in(db: Connection) -> list[str]:
    query = (
        "SELECT id FROM tables UNION SELECT table_id FROM setups UNION SELECT table_id FROM steps"
    )
    return [table_id for (table_id,) in db.execute(query) if isinstance(table_id, str)]


def rebuild(damaged: Path, backups: GameBackups) -> tuple[Connection, list[str]]:
    """A database in memory with every game that is whole, and the ids of those made whole.

    A backup is taken only if it is known to be up to date. Other games wait for a restore.
    """
    files = backups.names()
    fresh = readable_copy(damaged, list(files))
    fresh.execute("PRAGMA foreign_keys = ON")
    broken = [entry for entry in _entries(fresh) if not is_whole(fresh, entry)]
    _add_our_decks(fresh)
    for entry in broken:
        path = backups.current(entry, files.get(entry["id"], []))
        if path and not is_whole(fresh, entry):  # Another game's backup may have had its deck.
            with suppress(WordedError):
                merging.store(fresh, game_backups.read(path))
    whole = [entry["id"] for entry in _entries(fresh) if is_whole(fresh, entry)]
    kept = "SELECT value FROM json_each(:whole)"
    gone = f"id IS NULL OR id NOT IN ({kept}) OR fork_of NOT IN ({kept})"
    fresh.execute(f"DELETE FROM tables WHERE {gone}", {"whole": rows.text(whole)})
    for name in {row["table"] for row in fresh.execute("PRAGMA foreign_key_check")}:
        fresh.execute(f"DELETE FROM {name} WHERE table_id NOT IN (SELECT id FROM tables)")
    return fresh, [entry["id"] for entry in broken if entry["id"] in whole]


def games_in(paths: Sequence[Path]) -> Iterator[FoundGame]:
    """The games in these files, given the latest first, without any that is due to be erased."""
    skipped: dict[str, bool] = {}
    for path in paths:
        with closing(readable_copy(path)) as db:
            _add_our_decks(db)
            for table_id in _ids_in(db):
                entry, steps = rows.entry_of(db, table_id), tree.sound_steps(db, table_id)
                if entry and entry["seal"] != checksums.of_entry(entry):
                    entry = None
                if entry:
                    expired = game_backups.has_expired(entry["closed"])
                    skipped.setdefault(table_id, bool(entry["fork_of"]) or expired)
                if skipped.get(table_id) or not (entry or steps):
                    continue
                length = entry["last_step"] if entry else max(steps)
                last = max(next(n for n in count() if n not in steps) - 1, START)
                yield FoundGame(
                    table_id,
                    path,
                    length,
                    merging.mark_of(db, table_id, last),
                    entry["revision"] if entry and last == length else 0,
                    rows.read_summary(entry) if entry else None,
                    partial(_read_up_to, db, table_id, last),
                )


def _read_up_to(db: Connection, table_id: str, last: int) -> GameCopy:
    """Raises a `WordedError` if not even the game's start can be read."""
    entry = rows.entry_of(db, table_id)
    if entry and entry["last_step"] != last:
        db.execute("DELETE FROM steps WHERE table_id = ? AND id > ?", [table_id, last])
        # A tap whose step is lost must count if it is sent again.
        db.execute("DELETE FROM receipts WHERE table_id = ?", [table_id])
        steps = tree.sound_steps(db, table_id)
        latest_child = {row["parent"]: step for step, row in steps.items()}
        for step in steps:
            rows.point_redo(db, table_id, step, latest_child.get(step))
        rows.amend(db, entry, head=last, last_step=last, revision=0)
        entry = rows.entry_of(db, table_id)
    if entry is None:
        raise DamagedTableError.of(table_id)
    return game_backups.copy_from(game_backups.backup_data(db, entry))
