"""Automatic backups of the database, each made only after every row has been checked."""

import errno
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.errors import StorageError, WordedError
from companion.home import written
from companion.locale.causes import cause_of
from companion.store.backups import damage, folder, salvage
from companion.store.backups.damage import Damage
from companion.store.backups.file_backups import FileBackups
from companion.store.backups.rotation import INTERVAL, worth_keeping
from companion.store.database import migration, schema


@dataclass(frozen=True)
class Backup:
    """A copy of the whole database."""

    path: Path
    time: datetime


class _DamagedError(Exception):
    """The database failed its check."""


class Backups:
    """The copies of one data folder. `repair` puts a sound database in place of a damaged one."""

    def __init__(self, database: Path, repair: Callable[[], object]) -> None:
        self._database = database
        self._repair = repair
        self.folder = database.parent / "backups"
        self.files = FileBackups(database.parent)
        self.reading = threading.RLock()
        """Held while a backup has the database open."""
        self.trouble: WordedError | None = None
        """Why the latest backup failed, until one succeeds."""
        self.met_damage = False
        """Then `trouble` lasts until the damage is settled, though backups work again."""

    def all(self) -> list[Backup]:
        """Every backup, the latest first."""
        try:
            paths = sorted(self.folder.glob("*.db"), reverse=True)
        except OSError:
            return []
        return [Backup(path, time) for path in paths if (time := folder.time_in(path.stem))]

    def damage(self) -> Damage | None:
        """The latest damage that the referee has not yet dealt with."""
        found = damage.all_damage(self._database)
        return next((each for each in found if not each.is_settled), None)

    def offer(self) -> StorageError | None:
        """What has happened, if there is something to restore."""
        if found := self.damage():
            return found.what_happened
        if self.files.wanted():
            return StorageError("A deck, a picture or a setting is damaged or missing.")
        return None

    def settle(self) -> None:
        """Stop offering to restore. The damaged files stay where they are."""
        for each in damage.all_damage(self._database):
            each.settle()
        self.files.settle()
        if self.met_damage:
            self.trouble, self.met_damage = None, False

    def make_if_due(self, interval: timedelta = INTERVAL, *, thorough: bool = False) -> None:
        """Back up what has changed, if its last backup is this old. A failure goes to `trouble`.

        `thorough` also checks what seems unchanged, and its latest backup.
        """
        failure: Exception | None = None
        for make in (self._make_despite_damage, self.files.make):
            try:
                make(interval, thorough=thorough)
            except Exception as error:  # Not even a fault of ours may end the backups in silence.
                failure = failure or error
        found = self.damage() if self.met_damage else None
        self.met_damage = found is not None
        if failure:
            self.trouble = not_made(self.folder, failure)
        else:
            self.trouble = damage.advice(found.what_happened) if found else None

    def _make_despite_damage(self, interval: timedelta, *, thorough: bool) -> None:
        if not self._database.exists():
            return
        try:
            self._make(interval, thorough)
        except _DamagedError:
            self._repair()
            self.met_damage = True
            try:
                self._make(timedelta(), thorough)
            except _DamagedError:
                raise StorageError("the database is damaged") from None

    def _make(self, interval: timedelta, thorough: bool) -> None:
        with self.reading:
            now = datetime.now(UTC)
            latest = next((backup for backup in self.all() if backup.time <= now), None)
            changed = latest is None or self._has_changed_since(latest.time)
            due = changed and (latest is None or now - latest.time >= interval)
            if not (due or thorough) or schema.is_newer_file(self._database):
                return
            present = salvage.audit(self._database, live=True)
            if present is None:
                raise _DamagedError
            if latest:
                self._notice_losses(present, latest)
                due = due or salvage.audit(latest.path) is None
            if due and (present or latest):
                self._copy(now)
                self._prune(now)

    def _has_changed_since(self, time: datetime) -> bool:
        changed = self._database.stat().st_mtime
        if schema.has_log(self._database):
            with suppress(FileNotFoundError):
                changed = max(changed, schema.sibling(self._database, "-wal").stat().st_mtime)
        return changed > time.timestamp() - 0.02  # A file's time can lag the clock by a tick.

    def _notice_losses(self, present: dict[str, int], latest: Backup) -> None:
        """A database that was cut back, or swapped for an older one, is sound but lacks steps."""
        if any(each.time > latest.time for each in damage.all_damage(self._database)):
            return
        query = "SELECT id, last_step FROM tables WHERE closed IS NULL AND fork_of IS NULL"
        if schema.is_sound_file(latest.path):
            with closing(migration.open_untouched(latest.path)) as old:
                had = old.execute(query).fetchall()
            if any(present.get(each, -1) < steps for each, steps in had):
                damage.note(self._database, set_aside=False)
                self.met_damage = True

    def _copy(self, now: datetime) -> None:
        self.folder.mkdir(exist_ok=True)
        with (
            written(self.folder / f"{now:{folder.STAMP}}.db") as draft,
            closing(schema.connect(self._database, "mode=ro")) as source,
        ):
            source.execute("VACUUM INTO ?", [str(draft.name)])  # SQLite fills the empty file.

    def _prune(self, now: datetime) -> None:
        """None goes that is from before unsettled damage."""
        backups, found = self.all(), self.damage()
        keep = worth_keeping(backup.time for backup in backups if backup.time <= now)
        for backup in backups:
            protected = backup.time > now or (found and backup.time < found.time)
            if backup.time not in keep and not protected:
                backup.path.unlink(missing_ok=True)
        for draft in self.folder.glob("*.draft*"):  # Left by a server that was killed.
            with suppress(FileNotFoundError):
                if now - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > timedelta(hours=1):
                    draft.unlink()


def _cause(error: Exception) -> object:
    if schema.code_of(error) == sqlite3.SQLITE_FULL:
        return cause_of(OSError(errno.ENOSPC, ""))
    return error if isinstance(error, WordedError) else cause_of(error)


def not_made(where: Path, error: Exception) -> StorageError:
    return StorageError(
        "No backup could be made in {folder}: {cause}.", folder=where, cause=_cause(error)
    )
