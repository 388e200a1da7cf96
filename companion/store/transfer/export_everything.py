"""One file that moves every table, deck, picture and setting to another computer.

It is a zip of the tables' exports and the data folder's files, with a list of their digests.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from sqlite3 import Row
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from companion.errors import WordedError
from companion.store.games import rows
from companion.store.model import Summary
from companion.store.tables import Store
from companion.store.transfer import game_export

FORMAT = "frontline-everything"
VERSION = 1
CONTENTS = "contents.json"


class PackedTable(NamedTuple):
    id: str
    digest: str
    updated: str
    closed: str | None
    rematch_of: str | None


class PackedFile(NamedTuple):
    name: str
    digest: str


class Contents(NamedTuple):
    format: str
    version: int
    tables: tuple[PackedTable, ...]
    files: tuple[PackedFile, ...]
    left_out: tuple[str, ...]
    """The tables that were damaged."""


def usual_name() -> str:
    """Not `.zip`, which Safari would unpack."""
    return f"everything-{datetime.now():%Y-%m-%d}.frontline"


class _Outbox:
    """What the zip has written and nobody has yet taken."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._parts.append(data)
        return len(data)

    def take(self) -> bytes:
        taken, self._parts = b"".join(self._parts), []
        return taken

    def flush(self) -> None: ...

    def close(self) -> None: ...


def _read(store: Store, table: Summary) -> tuple[Row, dict[str, Any]] | None:
    """A table's row and its export's data, or None if it is damaged."""
    with store.database.reading() as db:
        entry = rows.entry_of(db, table.id)
        with suppress(WordedError, ValueError, LookupError):
            if entry and not table.damaged:
                return entry, game_export.gather(db, entry)
    return None


def _every_table(store: Store) -> list[Summary]:
    return [*store.list(), *store.list(deleted=True)]


def damaged_tables(store: Store) -> list[str]:
    """The ids of the tables that `pack` leaves out."""
    return [table.id for table in _every_table(store) if _read(store, table) is None]


def pack(store: Store, left_out: list[str]) -> Iterator[bytes]:
    """The file, a piece at a time. The ids of damaged tables are added to `left_out`."""
    outbox = _Outbox()
    tables, files = [], []
    with ZipFile(outbox, "w", ZIP_DEFLATED) as zipped:
        for summary in _every_table(store):
            if (found := _read(store, summary)) is None:
                left_out.append(summary.id)
                continue
            entry, data = found
            # As it is stored: pictures travel once, as files, and not inside every table.
            content = rows.text(data | {"checksum": game_export.checksum(data)}).encode()
            zipped.writestr(f"tables/{summary.id}.json", content)
            facts = entry["updated"], entry["closed"], entry["rematch_of"]
            tables.append(PackedTable(summary.id, hashlib.sha256(content).hexdigest(), *facts))
            yield outbox.take()
        for name, path in store.backups.files.best_of_each().items():
            member, digest = ZipInfo(f"files/{name}"), hashlib.sha256()
            member.compress_type = ZIP_DEFLATED if name.endswith(".json") else ZIP_STORED
            with (
                suppress(FileNotFoundError),
                path.open("rb") as source,
                zipped.open(member, "w") as target,
            ):
                for chunk in iter(partial(source.read, 2**20), b""):
                    digest.update(chunk)
                    target.write(chunk)
                    yield outbox.take()
                files.append(PackedFile(name, digest.hexdigest()))
        lists = {"tables": [t._asdict() for t in tables], "files": [f._asdict() for f in files]}
        contents = {"format": FORMAT, "version": VERSION, **lists, "left_out": left_out}
        zipped.writestr(CONTENTS, json.dumps(contents, indent=1))
    yield outbox.take()
