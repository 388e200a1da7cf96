"""Telling whether a database is whole, and making a new one of what is left if it is not."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from companion.store.backups import carving, records
from companion.store.database import checksums, migration, schema
from companion.store.games import rows


def audit(path: Path, *, live: bool = False) -> dict[str, int] | None:
    """How many steps each table has, or None if anything in the file is not as it was stored."""
    try:
        opened = schema.connect(path, "mode=ro") if live else schema.connect_untouched(path)
        with closing(opened) as db:
            if not schema.is_sound(db):
                return None
            if live:
                schema.refuse_newer(db, path)
            if schema.version(db) == schema.FORMAT:
                return _progress(db)
            if not 0 < schema.version(db) < schema.FORMAT:
                return {}
            with closing(migration.upgraded_copy(db)) as copy:
                return _progress(copy)
    except sqlite3.DatabaseError as error:
        if schema.is_corruption(error):
            return None
        raise


def _progress(db: sqlite3.Connection) -> dict[str, int] | None:
    def sound(kind: str, seal: checksums.Seal, key: str) -> Counter[str]:
        found = db.execute(f"SELECT * FROM {kind}")
        return Counter(row[key] if row["seal"] == seal(row) else "" for row in found)

    entries = db.execute("SELECT * FROM tables").fetchall()
    ids = Counter(entry["id"] for entry in entries)
    if (
        not ids
        == sound("tables", checksums.of_entry, "id")
        == sound("setups", checksums.of_setup, "table_id")
    ):
        return None
    decks = {key for key, data in db.execute("SELECT * FROM decks") if rows.digest_of(data) == key}
    lengths = {entry["id"]: entry["last_step"] + 1 for entry in entries}
    if sound("steps", checksums.of_step, "table_id") != lengths:
        return None
    if any(entry["deck"] and entry["deck"] not in decks for entry in entries):
        return None
    return {entry["id"]: entry["last_step"] for entry in entries}


def open_copy(path: Path) -> sqlite3.Connection:
    """All that can be read of a backup or of what was set aside, in the present format."""
    if schema.has_log(path) or not schema.is_sound_file(path):
        return carving.carve(path)
    return migration.open_untouched(path)


def salvage(damaged: Path, backups: Sequence[Path]) -> tuple[sqlite3.Connection, list[str]]:
    """A database in memory with each table that is whole, and which of them needed the backups."""
    fresh, mended = migration.in_memory(), []
    with ExitStack() as stack:
        opened = cache(lambda path: stack.enter_context(closing(open_copy(path))))
        source = stack.enter_context(closing(carving.carve(damaged)))
        fresh.execute("PRAGMA foreign_keys = ON")
        fresh.execute("BEGIN")
        for table_id in records.ids_in(source):
            record = records.read(source, table_id)
            if record.entry is None:
                continue
            others = (records.read(opened(path), table_id) for path in backups)
            if (whole := records.mended(record, others)).is_whole:
                records.write(fresh, whole, table_id)
                if not (record.is_whole or record.is_fork):
                    mended.append(table_id)
        fresh.execute("DELETE FROM tables WHERE fork_of NOT IN (SELECT id FROM tables)")
        fresh.commit()
    return fresh, mended
