"""Where tables, decks and settings live."""

import os
import tempfile
from pathlib import Path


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


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as scratch:
        part = Path(scratch, "part")
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
