"""Bringing tables in from other copies of the database. No step that is here is ever replaced."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection, Row

from companion.errors import InputError, StorageError
from companion.locale.causes import cause_of
from companion.store.backups import damage, records, salvage
from companion.store.backups.records import Mark, StoredTable
from companion.store.backups.rotation import KEEP_DELETED
from companion.store.database import schema
from companion.store.database.connection import Database
from companion.store.games import rows


@dataclass
class Recovered:
    """What restoring or moving in came to."""

    tables: list[str] = field(default_factory=list)
    """The ids of all that were added or made fuller. The next four are among them."""
    deleted: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    """They went another way than the copy that was here, so both are kept."""
    undeleted: list[str] = field(default_factory=list)
    """They were among the deleted tables, and an import of their export brought them back."""
    shortened: dict[str, tuple[int, int]] = field(default_factory=dict)
    """How many steps each has, and had."""
    lost_tables: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    lost_files: list[str] = field(default_factory=list)
    renamed_decks: dict[str, str] = field(default_factory=dict)
    spare_files: list[Path] = field(default_factory=list)
    """Where files are that differ from the ones here."""

    @property
    def is_whole(self) -> bool:
        return not (self.shortened or self.lost_tables or self.lost_files)


def restore(database: Database, backup: Path | None = None) -> Recovered:
    """From one backup or, with the decks and settings, from all and from what was set aside."""
    done = Recovered(tables=database.repair())
    try:
        with ExitStack() as stack:
            every = [
                stack.enter_context(closing(salvage.open_copy(path))) for path in _sources(database)
            ]
            every = [db for db in every if records.ids_in(db)]
            chosen = [stack.enter_context(closing(_open_chosen(backup)))] if backup else every
            for table_id in _ids(chosen):
                _restore_table(database, chosen, table_id, done)
            more = backup and any(any(_fullest(_copies(database, every, i))) for i in _ids(every))
        if not backup:
            done.files, done.lost_files = database.backups.files.restore()
    except OSError as error:
        raise StorageError("Restoring stopped: {cause}.", cause=cause_of(error)) from None
    if not (backup and (more or database.backups.files.wanted())):
        database.backups.settle()
    if not (backup or every or database.backups.files.exist() or done.lost_files):
        raise InputError("There is no usable backup in {folder}.", folder=database.backups.folder)
    return done


def _sources(database: Database) -> list[Path]:
    """The latest first."""
    found = [(backup.time, backup.path) for backup in database.backups.all()]
    for each in damage.all_damage(database.path):
        recent = datetime.now(UTC) - each.time < KEEP_DELETED
        if each.database and (recent or not each.is_settled):
            found.append((each.time, each.database))
    return [path for _, path in sorted(found, reverse=True)]


def _open_chosen(path: Path) -> Connection:
    if path.is_file() and not schema.is_newer_file(path):
        db = salvage.open_copy(path)
        if schema.is_sound_file(path) or records.ids_in(db):
            return db
        db.close()
    raise InputError("{path} is not a backup that this version can read.", path=path)


def _ids(sources: Sequence[Connection]) -> list[str]:
    return sorted({found for db in sources for found in records.ids_in(db) if type(found) is str})


def _copies(database: Database, sources: Sequence[Connection], table_id: str) -> list[StoredTable]:
    """Those of one table, the latest first, or none if they have nothing to add."""
    with database.reading() as db:
        if rows.exists(db, table_id):
            marks = [records.last_mark(source, table_id) for source in sources]
            if all(_holds(db, table_id, mark) for mark in marks if mark):
                return []
    found = [records.read(source, table_id) for source in sources]
    copies = [copy for copy in found if copy.entry or copy.setup or copy.steps]
    latest = next((copy.entry for copy in copies if copy.entry), None)
    purged = (
        latest
        and latest["closed"]
        and latest["closed"] < rows.stamp(datetime.now(UTC) - KEEP_DELETED)
    )
    return [] if purged or any(copy.is_fork for copy in copies) else copies


def _fullest(copies: Sequence[StoredTable]) -> Iterator[tuple[StoredTable, int]]:
    """The sound versions that no other contains, each with the length that it once had."""
    entry = next((copy.entry for copy in copies if copy.entry), None)
    mended = [records.mended(copy, copies) for copy in copies]
    found: list[StoredTable] = []
    for copy in sorted(mended, key=lambda each: -each.unbroken):
        if copy.unbroken < 0 or any(other.holds(copy.mark_at(copy.unbroken)) for other in found):
            continue
        if fitted := records.cut_to_fit(copy, entry):
            found.append(fitted)
            yield fitted, max(other.length for other in mended if fitted.is_start_of(other))


def _restore_table(
    database: Database, sources: Sequence[Connection], table_id: str, done: Recovered
) -> None:
    copies = _copies(database, sources, table_id)
    latest = next((copy.entry for copy in copies if copy.entry), None)
    # The table was deleted, or named, as the latest copy says, whichever copy is the fullest.
    changes = {name: latest[name] for name in ("closed", "name")} if latest else {}
    for record, had in _fullest(copies):
        with database.writing() as db:
            added = merge(db, record.but(**changes), done)
        if added and had > record.length:
            done.shortened[added] = record.length, had
    with database.reading() as db:
        if copies and not rows.exists(db, table_id):
            done.lost_tables.append(table_id)


def _holds(db: Connection, table_id: str, mark: Mark) -> bool:
    query = "SELECT 1 FROM steps WHERE table_id = ? AND id = ? AND time = ?"
    return db.execute(query, [table_id, *mark]).fetchone() is not None


def holders(db: Connection, mark: Mark) -> list[Row]:
    """The tables that have this step, and so every step before it."""
    query = (
        "SELECT tables.* FROM tables CROSS JOIN steps ON table_id = tables.id "
        "WHERE steps.id = ? AND time = ? AND fork_of IS NULL"
    )
    return db.execute(query, mark).fetchall()


def merge(db: Connection, record: StoredTable, done: Recovered) -> str | None:
    """Add a whole record, and return its id, unless it is here already.

    It keeps its id, so that its address works, if that is free or a shorter copy has it.
    """
    assert record.entry
    table_id, entry, here = record.id, record.entry, records.read(db, record.id)
    # Open screens may have seen revisions that the copy has not: start above any of them.
    revision = time.time_ns() // 10**6
    changes: dict[str, object] = dict.fromkeys(("revision", "changed", "since"), revision)
    if rows.exists(db, table_id):
        if here.holds(record.mark):
            return None
        if here.entry and here.is_whole and record.holds(here.mark):
            changes["name"] = here.entry["name"] or entry["name"]
            changes["closed"] = entry["closed"] and here.entry["closed"]
            record = replace(record, receipts=record.receipts + here.receipts)
        elif holders(db, record.mark):
            return None
        else:
            table_id = rows.free_id(db)
            done.doubled.append(table_id)
    records.write(db, record, table_id, **changes)
    if table_id not in done.tables:
        done.tables.append(table_id)
    if changes.get("closed", entry["closed"]):
        done.deleted.append(table_id)
    return table_id
