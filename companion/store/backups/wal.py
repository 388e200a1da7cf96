"""The write-ahead log, read without SQLite, which drops in silence all that follows a fault."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.store.database import schema
from companion.store.database.schema import PAGE

_HEADER = 32
_FRAME = struct.Struct(f">8s8s8s{PAGE}s")


class _Frame(NamedTuple):
    place: bytes
    """The page's number, and then anything but zeros if a transaction ends here."""
    salt: bytes
    checksum: bytes
    page: bytes


def _checksum(data: bytes, start: bytes, order: str) -> bytes:
    one, two = struct.unpack(">II", start)
    for first, second in struct.iter_unpack(f"{order}II", data):
        one = (one + first + two) & 0xFFFFFFFF
        two = (two + second + one) & 0xFFFFFFFF
    return struct.pack(">II", one, two)


def _read(database: Path) -> tuple[bytes, list[_Frame], bytes | None]:
    """The header, the frames, and the salt that marks those in use, unless the header is broken."""
    log = b""
    with suppress(FileNotFoundError):
        log = schema.sibling(database, "-wal").read_bytes()
    header, whole = log[:_HEADER], max(len(log) - _HEADER, 0) // _FRAME.size * _FRAME.size
    frames = list(map(_Frame._make, _FRAME.iter_unpack(log[_HEADER : _HEADER + whole])))
    sound = (
        frames and any(header) and _checksum(header[:24], bytes(8), _order(header)) == header[24:]
    )
    return header, frames, header[16:24] if sound else None


def _order(header: bytes) -> str:
    return ">" if header[3] & 1 else "<"


def _follows(frame: _Frame, checksum: bytes, header: bytes) -> bool:
    return frame.checksum == _checksum(frame.place + frame.page, checksum, _order(header))


def _ends(header: bytes, frames: list[_Frame], salt: bytes | None) -> Iterator[int]:
    """The frames that finish a transaction, the last first, without any that a kill has torn."""
    for at, frame in reversed(list(enumerate(frames))):
        before = frames[at - 1].checksum if at else header[24:]
        finishes = any(frame.place[4:]) and salt in (None, frame.salt)
        if finishes and (not salt or _follows(frame, before, header)):
            yield at


def pages(database: Path) -> dict[int, bytes]:
    """The latest version of each page, from the transactions that were finished."""
    header, frames, salt = _read(database)
    present = salt or next((frame.salt for frame in frames[1:] if any(frame.salt)), None)
    last = next((at for at in _ends(header, frames, salt) if frames[at].salt == present), -1)
    return {int.from_bytes(f.place[:4]): f.page for f in frames[: last + 1] if f.salt == present}


def is_broken(database: Path) -> bool:
    """Whether SQLite would drop more than the one transaction that a power cut can tear.

    Another process may be writing to the log, so a fault counts only if it stays.
    """
    return _has_fault(database) and _has_fault(database)


def _has_fault(database: Path) -> bool:
    header, frames, salt = _read(database)
    checksum = header[24:]
    for frame in frames[: next(islice(_ends(header, frames, salt), 1, None), -1) + 1]:
        if frame.salt != salt or not _follows(frame, checksum, header):
            return True
        checksum = frame.checksum
    return False
