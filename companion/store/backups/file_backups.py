"""Backups of the data folder's files. Each distinct content is stored once, under its digest.

Every file has a history of its own, which moves on only when the file is saved anew and is sound.
So a damaged file never pushes its last good copy out.
"""

import json
import threading
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from companion.errors import StorageError
from companion.home import data_dir, written
from companion.locale.causes import cause_of
from companion.store.backups import data_files
from companion.store.errors import NewerDataError
from companion.store.model import KEEP_DELETED

INTERVAL = timedelta(minutes=2)
_KEEP_LATEST = 5
_KEEP_DAYS = 7
_VERSION = 1
_INDEXES = ("index-1", "index-2")  # The same twice, since without it no copy could be found.


@dataclass(frozen=True)
class Copy:
    """What a file once held."""

    time: datetime
    path: Path

    def read(self) -> bytes:
        """Its content, which was whole when `copies` listed it."""
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise StorageError(
                "Cannot read {path}: {cause}.", path=self.path, cause=cause_of(error)
            ) from None


@dataclass
class _History:
    versions: dict[str, str] = field(default_factory=dict)
    """Digests, by time."""
    stamp: list[int] = field(default_factory=list)
    """The file's size, time and inode when it was last backed up."""
    gone: str = ""
    """When it was first found missing."""
    state: Literal["sound", "wanted", "unwanted", "moved"] = "sound"

    @property
    def latest(self) -> str | None:
        return self.versions[max(self.versions)] if self.versions else None

    def miss(self) -> None:
        if self.state == "sound":
            self.state = "wanted"


_Index = dict[str, _History]


def _stamp(path: Path) -> list[int]:
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ino]


def _worth_keeping(times: list[datetime]) -> set[datetime]:
    """The latest few, and the last of each of a few days."""
    ordered = sorted(times)
    last_of_day = {time.astimezone().date(): time for time in ordered}
    return {*ordered[-_KEEP_LATEST:], *list(last_of_day.values())[-_KEEP_DAYS:]}


class FileBackups:
    """The copies of one data folder's files."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.folder = home / "backups" / "files"
        self._lock = threading.RLock()

    def _read(self) -> _Index:
        for name in _INDEXES:
            with suppress(OSError, ValueError):
                seal, _, text = (self.folder / name).read_bytes().partition(b"\n")
                if int(seal) == zlib.crc32(text):
                    data = json.loads(text)
                    if data["version"] > _VERSION:
                        raise NewerDataError(
                            "The backups in {folder} come from a newer version of the app.",
                            folder=self.folder,
                        )
                    return {name: _History(**each) for name, each in data["files"].items()}
        return {}

    def _write(self, index: _Index) -> None:
        files = {name: asdict(history) for name, history in index.items()}
        text = json.dumps({"version": _VERSION, "files": files}).encode()
        content = b"%d\n%s" % (zlib.crc32(text), text)
        for path in [self.folder / name for name in _INDEXES]:
            if (path.read_bytes() != content) if path.exists() else index:
                with written(path) as file:
                    file.write(content)

    def _copies(self, history: _History) -> list[Copy]:
        return [
            Copy(datetime.fromisoformat(time), self.folder / digest)
            for time, digest in sorted(history.versions.items(), reverse=True)
            if data_files.digest_of(self.folder / digest) == digest
        ]

    def exist(self) -> bool:
        return bool(self._read())

    def copies(self, name: str) -> list[Copy]:
        """The sound copies of a file, the latest first."""
        return self._copies(self._read().get(name, _History()))

    def best_of_each(self) -> dict[str, Path]:
        """Each file or, if it is damaged or has been lost, its latest sound copy."""
        best = {name: self._home / name for name in data_files.names_in(self._home)}
        with suppress(NewerDataError):
            for name, history in self._read().items():
                wanted = name in best or history.state == "wanted"
                if wanted and not self._sound_digest(name, history):
                    for copy in self._copies(history)[:1]:
                        best[name] = copy.path
        return best

    def _sound_digest(self, name: str, history: _History) -> str | None:
        """None also if the content has changed though nobody has written to the file."""
        stamp = _stamp(self._home / name)
        digest = data_files.sound_digest(self._home / name)
        untouched = history.stamp == stamp == _stamp(self._home / name)
        return None if untouched and digest != history.latest else digest

    def make(self, interval: timedelta = INTERVAL, *, thorough: bool = False) -> None:
        """Back up each new file, and each changed one whose last copy is this old.

        `thorough` also reads the files that seem unchanged, and their copies.
        """
        with self._lock:
            index, now = self._read(), datetime.now(UTC)
            names = list(data_files.names_in(self._home))
            _note_missing(index, names, now)
            failure = None
            for name in names:
                history = index.get(name, _History())
                try:
                    self._back_up(name, history, now, interval, thorough)
                except (data_files.ChangedError, FileNotFoundError):
                    continue  # It was saved again just now.
                except OSError as error:  # A large picture must not hold up a small deck.
                    failure = error
                if history.versions:
                    index[name] = history
            self._write(index)
            self._sweep(index, now)
            if failure:
                raise failure

    def _back_up(
        self, name: str, history: _History, now: datetime, interval: timedelta, thorough: bool
    ) -> None:
        stamp = _stamp(self._home / name)
        history.gone = ""
        copied = _stamp(self.folder / str(history.latest))[:1] == stamp[:1]
        if stamp == history.stamp and copied and history.state == "sound" and not thorough:
            return
        digest = self._sound_digest(name, history)
        if digest is None:
            history.miss()
            return
        history.state = "sound"
        times = [datetime.fromisoformat(time) for time in history.versions]
        if digest != history.latest and any(now - interval < time <= now for time in times):
            return
        if data_files.digest_of(self.folder / digest) != digest:
            data_files.copy(self._home / name, self.folder / digest, digest)
        if digest != history.latest:
            time = max([now, *(time + timedelta(microseconds=1) for time in times)])
            kept = _worth_keeping([*times, time])
            history.versions = {
                when: earlier
                for when, earlier in history.versions.items()
                if datetime.fromisoformat(when) in kept and earlier != digest
            } | {time.isoformat(timespec="microseconds"): digest}
        history.stamp = stamp

    def _sweep(self, index: _Index, now: datetime) -> None:
        """A young stray may be another process's, which has yet to write the index."""
        used = {digest for history in index.values() for digest in history.versions.values()}
        for path in self.folder.glob("*") if index else ():
            if path.name not in used and path.name not in _INDEXES:
                with suppress(FileNotFoundError):
                    if now.timestamp() - path.stat().st_mtime > 3600:
                        path.unlink()

    def remove(self, names: list[str]) -> None:
        """Erase files that are named after their content, and their backups."""
        with self._lock:
            self._write({name: each for name, each in self._read().items() if name not in names})
            for path in [self._home / name for name in names]:
                path.unlink(missing_ok=True)
                (self.folder / path.name).unlink(missing_ok=True)

    def wanted(self) -> list[str]:
        """The files that were found damaged or missing, and still are."""
        with suppress(NewerDataError):
            return [
                name
                for name, history in self._read().items()
                if history.state == "wanted" and not self._sound_digest(name, history)
            ]
        return []

    def settle(self) -> None:
        """Stop offering them. Their copies stay."""
        with self._lock, suppress(OSError, NewerDataError):
            index = self._read()
            for history in index.values():
                if history.state == "wanted":
                    history.state = "unwanted"
            self._write(index)

    def restore(self) -> tuple[list[str], list[str]]:
        """Put back the files that are damaged or missing. Returns them, and those with no copy."""
        with self._lock:
            index, names = self._read(), list(data_files.names_in(self._home))
            _note_missing(index, names, datetime.now(UTC))
            restored, lost = [], []
            for name in sorted({*names, *index}):
                history = index.get(name, _History())
                moved = history.state == "moved" and name not in names
                if moved or self._sound_digest(name, history):
                    continue
                # A picture's copy can be found by its name, even without the index.
                by_name = self.folder / name.rpartition("/")[2]
                found = [copy.path for copy in self._copies(history)]
                if found or data_files.sound_digest(by_name):
                    source = (found or [by_name])[0]
                    data_files.keep_damaged(self._home, name)
                    data_files.copy(source, self._home / name, source.name)
                    history.stamp, history.state, history.gone = [], "sound", ""
                    restored.append(name)
                else:
                    history.state = "unwanted"
                    lost.append(name)
            self._write(index)
            return restored, lost


def _note_missing(index: _Index, names: list[str], now: datetime) -> None:
    """A file that goes as a new one appears in its part of the folder was renamed or binned."""
    new = {name.partition("/")[0] for name in names if name not in index or index[name].gone}
    for name in set(index) - set(names):
        history = index[name]
        if not history.gone:
            history.gone = now.isoformat()
            history.miss()
            if name.endswith(".json") and name.partition("/")[0] in new:
                history.state = "moved"
        elif (
            history.state != "wanted" and now - datetime.fromisoformat(history.gone) > KEEP_DELETED
        ):
            del index[name]


def copies(path: Path) -> list[Copy]:
    """What was backed up of this file of the data folder, the latest first."""
    home = data_dir()
    with suppress(ValueError, NewerDataError):
        return FileBackups(home).copies(path.relative_to(home).as_posix())
    return []
