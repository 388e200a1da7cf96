"""One SQLite file: durable transactions, and plain words when the disk fails."""

import errno
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.errors import StorageError
from companion.store.backups import damage, readable_games
from companion.store.backups.schedule import Backups
from companion.store.database import migration, schema
from companion.store.errors import DiskFullError


class Database:
    """A connection that threads take in turn, opened on first use and again after a failure.

    `forget` is called whenever what was read or written earlier may no longer hold.
    """

    def __init__(self, path: Path, forget: Callable[[], None]) -> None:
        self.path = path
        self.backups = Backups(self)
        self.failure: StorageError | None = None  # Why saving fails, until it works again.
        self.mirrored = False
        """The file is in memory, and its owner keeps it safe. It gets no log and no first check."""
        self._forget = forget
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._steps: dict[str, tuple[int, int]] = {}
        """The number of steps of each game that the open transaction has changed."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view, also of a database that cannot be written."""
        with self._lock, self._worded():
            try:
                connection = self._open()
            except (OSError, sqlite3.OperationalError) as error:
                self.failure = self._explain(error)
                with closing(self._open_to_read()) as fallback:
                    yield fallback
                return
            connection.execute("BEGIN")
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, whole, when the block ends, or not there at all."""
        with self._lock, self._worded():
            connection = self._open()
            changes = connection.total_changes
            self._steps.clear()
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            except BaseException:
                if connection.total_changes != changes:
                    self._forget()
                connection.rollback()
                raise
            if connection.total_changes != changes:
                self.failure = None
            for table_id, (count, revision) in self._steps.items():
                self.backups.games.note_progress(table_id, count, revision)

    def close(self) -> None:
        """Let go of the file. The next use opens it again."""
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None
            self._forget()

    def repair(self) -> bool:
        """Check every row, while saving goes on. Returns whether any was damaged.

        If so, play carries on in a new database with the games that are whole.
        """
        with self._lock, self._worded():
            self._open()
        with suppress(OSError, sqlite3.Error), self.backups.reading:
            if readable_games.is_undamaged(self.path):
                return False
        with self._lock, self._worded():
            if damaged := not readable_games.is_undamaged(
                self.path
            ):  # Another thread may be first.
                self._start_afresh()
            return damaged

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            code = schema.code_of(error)
            if schema.is_corruption(error) or (
                code == sqlite3.SQLITE_READONLY and self._is_jammed()
            ):
                try:
                    self._start_afresh()
                except (OSError, sqlite3.Error) as failure:
                    self.failure = self._explain(failure)
                self.backups.met_damage = True
                found = self.backups.damage()
                raise (
                    damage.advice(found.what_happened) if found else self._explain(error)
                ) from error
            self.failure = self._explain(error)
            if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                self.close()  # A connection that opened read-only stays so.
            raise self.failure from error

    def _is_jammed(self) -> bool:
        """Whether it is damage to the header that makes SQLite take the file for read-only."""
        self.close()
        with suppress(OSError), self.backups.reading, self.path.open("rb") as file:
            return file.read(19)[18:] > b"\x02"
        return False

    def _start_afresh(self) -> None:
        """Set the file aside, and fill it anew with the games that are whole."""
        with self.backups.reading:
            try:
                # The copy comes first, since closing a connection writes the log into the file.
                with self._others_waiting():
                    aside = damage.note(self.path, set_aside=True)
                    fresh, imported = readable_games.rebuild(aside, self.backups.games)
            finally:
                self.close()
            with closing(fresh):
                if not self._overwrite_with(fresh):
                    for suffix in ("", "-wal", "-shm", "-journal"):
                        schema.sibling(self.path, suffix).unlink(missing_ok=True)
                    with closing(self._connect()) as connection:
                        fresh.backup(connection)
            damage.note_imported(aside, imported)

    @contextmanager
    def _others_waiting(self) -> Iterator[None]:
        """Keeps other processes from saving, unless the file is too broken for anybody to."""
        with ExitStack() as stack:
            if self._size():  # SQLite would delete an empty file's log.
                holder = stack.enter_context(closing(schema.connect(self.path)))
                try:
                    holder.execute("BEGIN IMMEDIATE")
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if schema.code_of(error) == sqlite3.SQLITE_BUSY:
                        raise
            yield

    def _overwrite_with(self, fresh: sqlite3.Connection) -> bool:
        """In one transaction, which works even while another process has the file open."""
        try:
            with closing(schema.connect(self.path)) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # Bears with a cut file.
                fresh.backup(connection)
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return readable_games.is_undamaged(self.path)
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
            if schema.code_of(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY):
                raise
            return False

    def _size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _file_inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _open(self) -> sqlite3.Connection:
        # Writing on to a file that has been moved or deleted would look saved and be lost.
        if self._connection is not None and self._file_inode() == self._inode:
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._file_inode() is None:  # Another process may hold the index of the file that went.
            with suppress(OSError):
                schema.sibling(self.path, "-shm").unlink()
        if self._size() == 0 and not schema.has_log(self.path):  # Gone, emptied or never begun.
            if self.backups.know_of_games():
                damage.note(self.path, set_aside=False)
        elif not (self.mirrored or self._is_usable()):
            self._start_afresh()
        self._connection, self._inode = self._connect(), self._file_inode()
        return self._connection

    def _connect(self) -> sqlite3.Connection:
        """To write, in the present format."""
        connection = schema.connect(self.path)
        try:
            if self.mirrored:
                schema.refuse_newer(connection, self.path)
                connection.execute(f"PRAGMA page_size = {schema.PAGE}")
                connection.execute("PRAGMA journal_mode = MEMORY")
            else:
                schema.start_log(connection)
                connection.execute("PRAGMA synchronous = FULL")
                # A Mac's plain fsync stops at the drive's cache.
                connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA secure_delete = ON")  # An erased game leaves no trace.
            connection.execute("PRAGMA foreign_keys = ON")
            if schema.version(connection) < schema.FORMAT:
                migration.upgrade(connection)
            if not self.mirrored:
                self._watch_games(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _watch_games(self, connection: sqlite3.Connection) -> None:
        """Keep `_steps` up to date. The triggers belong to the connection, and not to the file."""
        connection.create_function(
            "note_steps", 3, lambda game, *made: self._steps.update({game: made})
        )
        connection.execute("PRAGMA temp_store = MEMORY")
        for event in ("INSERT", "UPDATE OF last_step, revision"):
            connection.execute(
                f"CREATE TEMP TRIGGER on_{event[:6]} AFTER {event} ON main.tables "
                "WHEN new.fork_of IS NULL "
                "BEGIN SELECT note_steps(new.id, new.last_step, new.revision); END"
            )

    def _is_usable(self) -> bool:
        """Look the file over without changing it. False if it is damaged; raises if it is newer."""
        if schema.is_newer_file(self.path):
            with closing(schema.connect(self.path, "mode=ro&immutable=1")) as header:
                schema.refuse_newer(header, self.path)
        if self._size() == 0:
            return False
        interrupted = schema.sibling(self.path, "-journal").exists()  # Only a writer can mend it.
        with closing(schema.connect(self.path, "" if interrupted else "mode=ro")) as connection:
            try:
                schema.refuse_newer(connection, self.path)
            except sqlite3.DatabaseError as error:
                if schema.is_corruption(error):
                    return False
                raise
            return schema.is_sound(connection)

    def _open_to_read(self) -> sqlite3.Connection:
        if self._file_inode() is not None:
            return migration.open_untouched(self.path)
        return migration.in_memory()

    def _explain(self, error: Exception) -> StorageError:
        code, number = schema.code_of(error), getattr(error, "errno", None)
        folder = self.path.parent
        if schema.is_corruption(error):
            return StorageError("The database in {folder} is damaged.", folder=folder)
        if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
            return DiskFullError("Not saved: the disk that holds {folder} is full.", folder=folder)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StorageError(
                "Not saved: another program is holding the database in {folder}.", folder=folder
            )
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or isinstance(error, OSError):
            return StorageError(
                "Not saved: {folder} is read-only, or is not a folder that the app may write in.",
                folder=folder,
            )
        return StorageError(
            "Not saved: writing in {folder} failed ({cause}). The disk may be full.",
            folder=folder,
            cause=error,
        )
