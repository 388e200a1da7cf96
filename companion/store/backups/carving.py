"""Reads the rows out of a damaged database, page by page.

SQLite gives up on all that lies under a broken page, and on the whole file if its first page or its
end is gone. Its own `.recover` is not part of Python. The layout is that of
https://www.sqlite.org/fileformat2.html, and the seals tell rows from rubbish.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.store.backups import wal
from companion.store.database import checksums, migration, schema
from companion.store.database.schema import PAGE
from companion.store.games import rows

_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_KINDS = {"decks", "tables", "setups", "steps", "receipts"}
_SEALS = {"tables": checksums.of_entry, "setups": checksums.of_setup, "steps": checksums.of_step}

_Pages = dict[int, bytes]


def _pages(path: Path) -> _Pages:
    """By number, each in its latest version."""
    pages = {}
    with suppress(FileNotFoundError), path.open("rb") as file:
        for number in range(1, -(-path.stat().st_size // PAGE) + 1):
            with suppress(OSError):  # A bad sector.
                file.seek((number - 1) * PAGE)
                pages[number] = file.read(PAGE)
    return pages | wal.pages(path)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9


def _payload(pages: _Pages, page: bytes, kind: int, at: int) -> bytes:
    size, at = _varint(page, at + 4 if kind == _INDEX_BRANCH else at)
    if kind == _TABLE_LEAF:
        at = _varint(page, at)[1]
    most = PAGE - 35 if kind == _TABLE_LEAF else (PAGE - 12) * 64 // 255 - 23
    if size <= most:
        return page[at : at + size]
    least = (PAGE - 12) * 32 // 255 - 23
    here = least + (size - least) % (PAGE - 4)
    here = here if here <= most else least
    parts, link, met = [page[at : at + here]], page[at + here : at + here + 4], set[bytes]()
    while here + len(met) * (PAGE - 4) < size and link not in met:
        met.add(link)
        overflow = pages[int.from_bytes(link)]
        parts.append(overflow[4:])
        link = overflow[:4]
    return b"".join(parts)[:size]


def _values(payload: bytes) -> list[Any]:
    """Our rows hold only nulls, whole numbers and text."""
    end, at = _varint(payload, 0)
    values, start = list[Any](), end
    while at < end:
        serial, at = _varint(payload, at)
        if serial in (0, 8, 9):
            values.append(serial - 8 if serial else None)
            continue
        is_text = serial >= 13 and serial % 2
        size = (serial - 13) // 2 if is_text else (0, 1, 2, 3, 4, 6, 8)[serial]
        raw, start = payload[start : start + size], start + size
        values.append(raw.decode() if is_text else int.from_bytes(raw, signed=True))
    if start != len(payload):
        raise ValueError(start)
    return values


def _cells(pages: _Pages) -> Iterator[tuple[bool, list[Any]]]:
    """The values of each readable row, and whether its SQL table has row ids."""
    for page in pages.values():
        if len(page) > 12 and page[0] in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            first = 12 if page[0] == _INDEX_BRANCH else 8
            count = min(int.from_bytes(page[3:5]), (len(page) - first) // 2)
            for at in struct.unpack_from(f">{count}H", page, first):
                with suppress(LookupError, ValueError):
                    yield page[0] == _TABLE_LEAF, _values(_payload(pages, page, page[0], at))


def _rows(cells: list[tuple[bool, list[Any]]], version: int) -> dict[str, list[dict[str, Any]]]:
    """By SQL table: the rows that fit it in this format, without any whose seal is broken."""
    columns = {kind: [column[0] for column in schema.shape(version)[kind]] for kind in _KINDS}
    found: dict[str, list[dict[str, Any]]] = {kind: [] for kind in _KINDS}
    for has_ids, values in cells:
        for kind in ("decks", "tables", "setups") if has_ids else ("steps", "receipts"):
            if len(values) == len(columns[kind]):
                row = dict(zip(columns[kind], values, strict=True))
                if _is_sound(kind, row):
                    found[kind].append(row)
                    break
    return found


def _is_sound(kind: str, row: dict[str, Any]) -> bool:
    if kind == "decks":
        return bool(rows.digest_of(row["data"]) == row["digest"])
    if kind == "receipts":  # The cells of an index have two values too.
        return isinstance(row["command_id"], str)
    return "seal" not in row or row["seal"] == _SEALS[kind](row)


def carve(path: Path) -> sqlite3.Connection:
    """A database in memory, in the present format, with every row that could be read."""
    cells = list(_cells(_pages(path)))
    for version in range(schema.FORMAT, 0, -1):
        found = _rows(cells, version)
        if found["steps"] or found["tables"]:
            break
    # A page that has been freed may still hold an older version of a row.
    found["tables"].sort(key=lambda row: str(row["revision"]).zfill(20), reverse=True)
    db = schema.connect(None)
    schema.lay_out(db, 0, version)
    db.execute("BEGIN")
    for kind, each in found.items():
        marks = ", ".join("?" * len(schema.shape(version)[kind]))
        values = (list(row.values()) for row in each)
        db.executemany(f"INSERT OR IGNORE INTO {kind} VALUES ({marks})", values)
    db.commit()
    migration.upgrade(db)
    return db
