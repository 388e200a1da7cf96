"""Where tables, decks and settings live, and how a file there is replaced."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import IO

_NAME = "frontline-companion"
_CACHE = "Cache"
"""On Windows, platformdirs puts the cache folder inside the data folder."""


def data_dir() -> Path:
    """`FRONTLINE_HOME`, or the platform's user data folder. It may not exist yet."""
    chosen = os.environ.get("FRONTLINE_HOME")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # The pocket edition does without it.

    usual = user_data_path(_NAME, appauthor=False)
    return windows_data_dir(usual) if sys.platform == "win32" else usual


def _data_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if path.name != _CACHE]


@cache
def windows_data_dir(usual: Path) -> Path:
    """A folder that outlasts Python, with the data that earlier versions of the app saved.

    What Microsoft Store Python writes to `usual`, Windows puts in that Python's private folder,
    which is erased with it. Such data is copied to the user's profile, and used there from then on.
    """
    lasting, packages = Path.home() / f".{_NAME}", usual.parent / "Packages"
    seen = _data_in(usual)
    if seen and not any(path.resolve().is_relative_to(packages.resolve()) for path in seen):
        return usual
    if lasting.exists():
        return lasting
    if seen:
        return _copied(usual, lasting)
    private = packages.glob(f"PythonSoftwareFoundation.Python.*/LocalCache/Local/{_NAME}")
    if of_other_pythons := [path for folder in private for path in _data_in(folder)]:
        return _copied(max(of_other_pythons, key=os.path.getmtime).parent, lasting)
    return lasting if "WindowsApps" in sys.base_prefix else usual


def _copied(source: Path, target: Path) -> Path:
    """The target once it is complete. If it cannot be made, the source serves until a restart."""
    draft = target.with_name(f"{target.name}.{secrets.token_hex(6)}.draft")
    with suppress(OSError):
        shutil.copytree(source, draft, ignore=shutil.ignore_patterns(_CACHE))
        draft.rename(target)
    shutil.rmtree(draft, ignore_errors=True)
    return target if target.exists() else source


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does."""
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _sync(file: IO[bytes]) -> None:
    """Wait until a file is on the disk. A Mac's plain `fsync` stops at the drive's cache."""
    file.flush()
    os.fsync(file.fileno())
    with suppress(ImportError, OSError):
        import fcntl

        if full := getattr(fcntl, "F_FULLFSYNC", None):
            fcntl.fcntl(file, full)


@contextmanager
def written(
    path: Path, *, mode: int = 0o666, drafts: Path | None = None, durable: bool = True
) -> Iterator[IO[bytes]]:
    """A file that takes this path when it is complete, or else leaves nothing behind.

    It is created with the permissions of `mode`, beside the path or in the folder `drafts`.
    If it need not be `durable`, nothing waits for the disk, and the caller may close it early.
    """
    draft = (drafts or path.parent) / f".{secrets.token_hex(6)}.draft"
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            if durable:
                _sync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    with written(path) as file:
        file.write(data)
