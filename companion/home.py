"""Where tables, decks and settings live, and how a file there is replaced."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


def data_dir() -> Path:
    """`FRONTLINE_HOME`, or the platform's user data folder. It may not exist yet."""
    chosen = os.environ.get("FRONTLINE_HOME")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # The pocket edition does without it.

    return user_data_path("frontline-companion", appauthor=False)


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does."""
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def sync(file: IO[bytes]) -> None:
    """Wait until a file is on the disk. A Mac's plain `fsync` stops at the drive's cache."""
    file.flush()
    os.fsync(file.fileno())
    with suppress(ImportError, OSError):
        import fcntl

        if full := getattr(fcntl, "F_FULLFSYNC", None):
            fcntl.fcntl(file, full)


@contextmanager
def written(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes this path when it is complete, or else leaves nothing behind."""
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            sync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    with written(path) as file:
        file.write(data)
