"""Makes the backups that are due, and knows whether they fail and whether a restore is needed."""

import errno
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import StorageError, WordedError
from companion.home import write_whole
from companion.locale.causes import cause_of
from companion.store.backups import damage, data_files, readable_games
from companion.store.backups.damage import Damage
from companion.store.backups.file_backups import INTERVAL, FileBackups
from companion.store.backups.game_backups import GameBackups
from companion.store.database import schema
from companion.store.errors import DamagedTableError
from companion.store.model import KEEP_DELETED
from companion.store.transfer import merging

if TYPE_CHECKING:
    from companion.store.database.connection import Database


class Backups:
    """The backups of one data folder."""

    def __init__(self, database: "Database") -> None:
        self._database = database
        self.folder = database.path.parent / "backups"
        self.games = GameBackups(self.folder / "games")
        self.files = FileBackups(database.path.parent)
        self.reading = threading.RLock()
        """Held while a backup has the database open."""
        self.trouble: WordedError | None = None
        """Why the latest backup failed, until one succeeds."""
        self.met_damage = False
        """Then `trouble` lasts until the damage is settled, though backups work again."""
        self.waiting = False
        """Whether the `limit` of the latest call left games to be backed up."""
        self._file_failure: Exception | None = None
        self._declined = self.folder / "declined.txt"
        """Lists the records of missing games for which no restore is offered any more."""

    def old_backups(self) -> list[Path]:
        """The copies of the whole database that earlier releases made, the latest first."""
        with suppress(OSError):
            paths = self.folder.glob("*.db")
            return sorted((path for path in paths if data_files.time_in(path.stem)), reverse=True)
        return []

    def database_files(self) -> list[Path]:
        """Those and the databases that were set aside lately, the latest first."""
        found = {path: path.stem for path in self.old_backups()}
        for each in damage.all_damage(self._database.path):
            recent = datetime.now(UTC) - each.time < KEEP_DELETED
            if each.database and (recent or not each.is_settled):
                found[each.database] = each.folder.name
        return sorted(found, key=found.__getitem__, reverse=True)

    def know_of_games(self) -> bool:
        return bool(self.games.names() or self.old_backups())

    def damage(self) -> Damage | None:
        """The latest damage that the referee has not yet dealt with."""
        found = damage.all_damage(self._database.path)
        return next((each for each in found if not each.is_settled), None)

    def offer(self) -> StorageError | None:
        """What has happened, if there is something to restore."""
        if found := self.damage():
            return found.what_happened
        if self.files.wanted():
            return StorageError("A deck, a picture or a setting is damaged or missing.")
        return None

    def settle(self) -> None:
        """Stop offering to restore. The backups of what is missing stay, for a later restore."""
        with self.reading:
            with suppress(OSError, sqlite3.Error, WordedError), closing(self._connect()) as db:
                missing = self.games.make(db, limit=0).missing
                missing |= {path.name for path in self.old_backups()}
                write_whole(self._declined, "\n".join(sorted(missing)).encode())
            for each in damage.all_damage(self._database.path):
                each.settle()
        self.files.settle()
        if self.met_damage:
            self.trouble, self.met_damage = None, False

    def make_if_due(
        self,
        interval: timedelta = INTERVAL,
        *,
        thorough: bool = False,
        games_only: bool = False,
        limit: int | None = None,
    ) -> None:
        """Back up up to `limit` changed games, and each changed file whose backup is this old.

        `thorough` also checks what seems unchanged, and its backups. A failure goes to `trouble`.
        """
        self.waiting = False
        failure = _failure_of(partial(self._make_despite_damage, limit, thorough))
        if not games_only:
            self._file_failure = _failure_of(partial(self.files.make, interval, thorough=thorough))
        found = self.damage() if self.met_damage else None
        self.met_damage = found is not None
        if failure := failure or self._file_failure:
            self.trouble = not_made(self.folder, failure)
        else:
            self.trouble = damage.advice(found.what_happened) if found else None

    def _connect(self) -> sqlite3.Connection:
        """A connection of our own, so that no tap waits for a backup."""
        return schema.connect(self._database.path, "mode=ro")

    def _make_despite_damage(self, limit: int | None, thorough: bool) -> None:
        path = self._database.path
        if schema.is_newer_file(path) or not (path.exists() or self.know_of_games()):
            return
        with self._database.reading():  # Opening it checks it, and upgrades an older format.
            pass
        if thorough and self._database.repair():
            self.met_damage = True
        try:
            self._make(limit, thorough)
        except (DamagedTableError, sqlite3.DatabaseError):
            if not self._database.repair():
                raise
            self.met_damage = True
            self._make(limit, thorough)

    def _make(self, limit: int | None, thorough: bool) -> None:
        with self.reading, closing(self._connect()) as db:
            missing, self.waiting, failure = self.games.make(db, limit, thorough=thorough)
            if thorough and not (self.waiting or failure):
                missing |= self._retire_old_backups(db)
                self._remove_drafts()
            with suppress(OSError):
                missing -= set(self._declined.read_text("ascii", "replace").splitlines())
            if missing and not self.damage():
                damage.note(self._database.path, set_aside=False)
                self.met_damage = True
        if failure:
            raise failure

    def _retire_old_backups(self, db: sqlite3.Connection) -> set[str]:
        """Remove each old backup whose games are all in `db`, and return the others' names.

        Every game of `db` must have a checked backup in the present form.
        """
        paths = [path for path in self.old_backups() if not schema.is_newer_file(path)]
        needed = set()
        for game in readable_games.games_in(paths):
            entry = merging.holder(db, game.id, game.mark)
            if entry is None or entry["last_step"] < game.length:
                needed.add(game.file)
        # While one is needed they all stay, since a later one may say that a game was deleted.
        for path in [] if needed else reversed(paths):
            if schema.is_sound_file(path):
                path.unlink()
            else:  # Nobody can tell what its broken pages held.
                damage.keep_old_backup(self._database.path, path)
        return {path.name for path in needed}

    def _remove_drafts(self) -> None:
        """A server that is killed leaves its unfinished file behind."""
        for draft in self.folder.glob("**/*.draft*"):
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > 3600:
                    draft.unlink()


def _failure_of(make: Callable[[], None]) -> Exception | None:
    try:
        make()
    except Exception as error:  # Not even a fault of ours may end the backups in silence.
        return error
    return None


def _cause(error: Exception) -> object:
    if schema.code_of(error) == sqlite3.SQLITE_FULL:
        return cause_of(OSError(errno.ENOSPC, ""))
    return error if isinstance(error, WordedError) else cause_of(error)


def not_made(where: Path, error: Exception) -> StorageError:
    return StorageError(
        "No backup could be made in {folder}: {cause}.", folder=where, cause=_cause(error)
    )
