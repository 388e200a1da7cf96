"""The database's format, and how to tell a sound file from a damaged or a newer one."""

import os
import sqlite3
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from companion.store.errors import NewerDataError

FORMAT = 3
PAGE = 4096
_APPLICATION_ID = 0x464C4E4B  # "FLNK"

_PATIENCE_SECONDS = 3

_FORMAT_1 = (
    "CREATE TABLE decks (digest TEXT PRIMARY KEY, data TEXT NOT NULL)",
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        closed TEXT,                         -- when it was deleted, kept or thrown away
        revision INTEGER NOT NULL DEFAULT 0,
        head INTEGER NOT NULL DEFAULT 0,
        device TEXT NOT NULL DEFAULT '',     -- who made the change that `changed` names
        since INTEGER NOT NULL DEFAULT 0,    -- the latest such revision by somebody else
        fork_of TEXT,
        fork_step INTEGER,
        kept INTEGER NOT NULL DEFAULT 0,
        summary TEXT NOT NULL,               -- what a list of tables shows
        deck TEXT REFERENCES decks
    )""",
    """CREATE TABLE setups (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        data TEXT NOT NULL
    )""",
    """CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        id INTEGER NOT NULL,                 -- 0 is the start, which has no command
        parent INTEGER,
        redo INTEGER,                        -- the child that redo leads to
        depth INTEGER NOT NULL,
        batch INTEGER,                       -- the first step of the kept "what if" it is part of
        time TEXT NOT NULL,
        command TEXT,
        events TEXT,
        snapshot TEXT,                       -- the table after it: only ever a short cut
        PRIMARY KEY (table_id, id)
    ) WITHOUT ROWID""",
    """CREATE TABLE receipts (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        command_id TEXT NOT NULL,
        PRIMARY KEY (table_id, command_id)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
)
_FORMAT_2 = (
    "ALTER TABLE tables ADD name TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE tables ADD rematch_of TEXT",
    "ALTER TABLE tables ADD sample INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD last_step INTEGER NOT NULL DEFAULT 0",
    # The latest revision that makes other devices stale, and the latest HP tap to end a turn.
    "ALTER TABLE tables ADD changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD tapper TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE tables ADD tapped INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD seal INTEGER",
    # Said twice, so that a game can be salvaged without its row of `tables`.
    "ALTER TABLE setups ADD deck TEXT",
    "ALTER TABLE setups ADD fork_of TEXT",
    "ALTER TABLE setups ADD seal INTEGER",
    "ALTER TABLE steps ADD seal INTEGER",
    "CREATE INDEX rematches ON tables (rematch_of)",
)
_FORMAT_3 = (
    # The game's players, and more: see `club_facts`. While it is empty, it changes no checksum.
    "ALTER TABLE tables ADD club TEXT NOT NULL DEFAULT ''",
    "UPDATE tables SET club = ''",  # Gives every row on the disk the same number of columns.
    """CREATE TABLE results (                -- these follow from the games, and can be made again
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        data TEXT NOT NULL,
        checksum INTEGER
    )""",
)
_FORMATS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)


def version(connection: sqlite3.Connection) -> int:
    """The format of a database, which is 0 until it has been laid out."""
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return found


def start_log(connection: sqlite3.Connection) -> None:
    """Switch to a write-ahead log. Here alone, SQLite does not wait for other processes."""
    connection.execute(f"PRAGMA page_size = {PAGE}")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)


def lay_out(connection: sqlite3.Connection, found: int, wanted: int) -> None:
    """Add the tables and columns that came after one format, up to another."""
    for number, statements in enumerate(_FORMATS[found:wanted], found + 1):
        for statement in (*statements, f"PRAGMA user_version = {number}"):
            connection.execute(statement)


def _uri(path: Path) -> str:
    # From Python 3.14 `as_uri` imports a whole HTTP client, which the pocket edition leaves out.
    return path.as_uri() if os.name == "nt" else f"file://{quote(bytes(path))}"


def connect(path: Path | None, options: str = "") -> sqlite3.Connection:
    """A connection with explicit transactions and named columns. No path means in memory."""
    address = f"{_uri(path.absolute())}?{options}" if path else ":memory:"
    connection = sqlite3.connect(
        address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    # A byte that is not UTF-8 breaks its row's seal, and must not fail the whole query.
    connection.text_factory = lambda raw: raw.decode("utf-8", "replace")
    return connection


def sibling(path: Path, suffix: str) -> Path:
    """One of the files that SQLite keeps beside a database, such as `-wal`."""
    return path.with_name(path.name + suffix)


def has_log(path: Path) -> bool:
    """Whether some of the database is in its write-ahead log."""
    try:
        return sibling(path, "-wal").stat().st_size > 0
    except OSError:
        return False


def connect_untouched(path: Path) -> sqlite3.Connection:
    """A connection that reads without creating or changing any file, so a full disk will do."""
    if not has_log(path):
        return connect(path, "mode=ro&immutable=1")
    connection = connect(path, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the log's index in memory.
    return connection


def code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def is_corruption(error: Exception) -> bool:
    """Whether SQLite blames the file's content."""
    blamed = code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return blamed or "unsupported file format" in str(error)


def refuse_newer(connection: sqlite3.Connection, path: Path) -> None:
    """Raise if a later version of the app wrote this database."""
    if version(connection) > FORMAT:
        raise NewerDataError(
            "{path} was saved by a newer version of the app (format {found}; this one reads "
            "{known}) and has been left untouched. Update the app to open it.",
            path=path,
            found=version(connection),
            known=FORMAT,
        )


def _shape_of(connection: sqlite3.Connection) -> dict[str, list[tuple[Any, ...]]]:
    """By SQL table: its columns, each with its name first and what it refers to last."""
    query = (
        'SELECT c.name, c.type, c."notnull", c.dflt_value, c.pk, k."table", k.on_delete '
        "FROM pragma_table_info(:name) AS c "
        'LEFT JOIN pragma_foreign_key_list(:name) AS k ON k."from" = c.name ORDER BY c.cid'
    )
    names = ("decks", "tables", "setups", "steps", "receipts", "results")
    return {name: list(map(tuple, connection.execute(query, {"name": name}))) for name in names}


@cache
def shape(of_format: int) -> dict[str, list[tuple[Any, ...]]]:
    """The columns that a database of this format has."""
    with closing(connect(None)) as connection:
        lay_out(connection, 0, of_format)
        return _shape_of(connection)


def is_sound(connection: sqlite3.Connection) -> bool:
    """Whether this is a database of ours with every page in order, or an empty one."""
    try:
        connection.execute("BEGIN")  # Another process may be laying it out just now.
        if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return False
        if version(connection) <= 0:
            return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        return _shape_of(connection) == shape(version(connection))
    except (UnicodeDecodeError, MemoryError):  # SQLite quoted the garbage, or took it for a size.
        return False
    except sqlite3.DatabaseError as error:
        if is_corruption(error) or code_of(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG):
            return False
        raise


def is_sound_file(path: Path) -> bool:
    """The same for a file that nobody is writing. False also if it is empty or newer."""
    try:
        with closing(connect_untouched(path)) as connection:
            return is_sound(connection) and 0 < version(connection) <= FORMAT
    except sqlite3.Error:
        return False


def is_newer_file(path: Path) -> bool:
    """Whether its header says so. This adds no file beside it, as other readers do."""
    try:
        with closing(connect(path, "mode=ro&immutable=1")) as header:
            return version(header) > FORMAT
    except sqlite3.Error:
        return False
