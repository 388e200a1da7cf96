"""The data folder's files apart from the database: decks, their pictures and the settings."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from companion.home import written

STAMP = "%Y%m%d-%H%M%S-%f"
DIGEST = re.compile("[0-9a-f]{64}")
_DEPTH = 5
_PART = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)\w[\w .()-]{0,99}(?<![ .])", re.IGNORECASE)
# The keys stay where they are: a copy would let a stranger in, or bring a revoked key back.
# A stop concerns only the screens that are open now.
_LEFT_OUT = {"backups", "damaged", "keys.json", "stops"}


def time_in(name: str) -> datetime | None:
    """The time that a backup or a folder is named after."""
    try:
        return datetime.strptime(name, STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None


def _may_hold(parts: list[str]) -> bool:
    named = all(_PART.fullmatch(part) for part in parts)
    plain_folders = all("." not in part for part in parts[:-1])  # None can take a file's name.
    wanted = len(parts) <= _DEPTH and parts[0].casefold() not in _LEFT_OUT
    return named and plain_folders and wanted


def is_ours(name: str) -> bool:
    """Whether this is the path of a file that the app might keep, and is safe on every system."""
    parts = name.split("/")
    return _may_hold(parts) and (name.endswith(".json") or bool(DIGEST.fullmatch(parts[-1])))


def names_in(home: Path, within: str = "") -> Iterator[str]:
    """Their paths from the data folder: JSON files, and those named after their content."""
    try:
        found = sorted(os.scandir(home / within), key=lambda each: each.name)
    except (FileNotFoundError, NotADirectoryError):
        return
    for each in found:
        name = within + each.name
        if each.is_dir() and _may_hold(name.split("/")):
            yield from names_in(home, f"{name}/")
        elif each.is_file() and is_ours(name):
            yield name


def digest_of(path: Path) -> str | None:
    """None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def sound_digest(path: Path) -> str | None:
    """The same, and None also for broken JSON, or a file that is not what its name says."""
    if DIGEST.fullmatch(path.name):
        return path.name if digest_of(path) == path.name else None
    try:
        content = path.read_bytes()
        json.loads(content)
    except (OSError, ValueError, RecursionError):
        return None
    return hashlib.sha256(content).hexdigest()


class ChangedError(ValueError):
    """A file is not the content that it was taken for."""


def pour(source: IO[bytes], target: IO[bytes] | None, digest: str | None) -> None:
    """Copy a little at a time, and check the digest if there is one."""
    seen = hashlib.sha256()
    while chunk := source.read(2**20):
        seen.update(chunk)
        if target:
            target.write(chunk)
    if digest not in (None, seen.hexdigest()):
        raise ChangedError(digest)


def copy(source: Path, target: Path, digest: str | None = None) -> None:
    """All of it or nothing."""
    with source.open("rb") as file:
        target.parent.mkdir(parents=True, exist_ok=True)
        with written(target) as draft:
            pour(file, draft, digest)


def keep_damaged(home: Path, name: str) -> None:
    """Copy a file that is about to be replaced to `damaged/`, if it is there and can be read."""
    if digest_of(home / name):
        copy(home / name, home / "damaged" / "files" / f"{datetime.now(UTC):{STAMP}}" / name)
