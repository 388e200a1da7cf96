"""The checksum that every stored row carries, so that a change on the disk is noticed."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from sqlite3 import Row
from typing import Any

Fields = Row | Mapping[str, Any]
Seal = Callable[[Fields], int]

ENTRY = (
    *("id", "created", "updated", "closed", "revision", "head", "device", "since", "fork_of"),
    *("fork_step", "kept", "summary", "deck", "name", "rematch_of", "sample", "last_step"),
    *("changed", "tapper", "tapped"),
)
SETUP = ("table_id", "data", "deck", "fork_of")
STEP = ("table_id", "id", "parent", "depth", "batch", "time", "command", "events")
_of_entry, _of_setup, _of_step = itemgetter(*ENTRY), itemgetter(*SETUP), itemgetter(*STEP)


def _crc(values: Iterable[object]) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode(errors="replace"))


def of_entry(row: Fields) -> int:
    """A `Row` has the columns in this order, and finding them by name would slow every tap.

    `club` comes after `seal`, and counts only if it is not empty, so format 2's checksums hold.
    """
    if isinstance(row, Row):
        return _crc((*row[: len(ENTRY)], *filter(None, row[len(ENTRY) + 1 :])))
    return _crc((*_of_entry(row), *filter(None, [row.get("club")])))


def of_setup(row: Fields) -> int:
    return _crc(_of_setup(row))


def of_step(row: Fields) -> int:
    """`redo` is added on, so that SQL can change it without making a damaged row look sound."""
    redo = row["redo"]
    return _crc(_of_step(row)) + (redo if type(redo) is int and redo > 0 else -(redo is not None))
