"""`backups/games/`: a compressed export of each game, and a few earlier versions of it.

A file's name says how far its game had got, so the database can be compared with the backups
without opening them. A version is removed only when the database has all of its steps.
"""

import gzip
import json
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from companion.errors import StorageError
from companion.home import write_whole
from companion.store.database import checksums
from companion.store.errors import DamagedTableError, ExportError
from companion.store.games import rows
from companion.store.games.replay import decoding
from companion.store.model import KEEP_DELETED
from companion.store.transfer import game_export, merging
from companion.store.transfer.merging import GameCopy, Mark

KEPT_VERSIONS = 3
_KEEP_EARLIER = timedelta(days=7)
"""A game that has not been played for this long keeps only its latest backup."""
_PLACE = ("id", "updated", "closed", "rematch_of", "revision")
_NAME = re.compile(r"([a-z0-9]+)_(\d+)_(\d+)_(\d+)_([^_]+)_([0-9a-f]{8})\.json\.gz")
_COUNTER = re.compile(r"([a-z0-9]+)\.steps")


class Version(NamedTuple):
    """One backup of a game, as its file's name describes it."""

    id: str
    number: int
    """Each backup of a game has a higher one than those before it."""
    revision: int
    mark: Mark
    fingerprint: str

    @property
    def name(self) -> str:
        step, time = self.mark.step, self.mark.time.replace(":", "~")
        return f"{self.id}_{self.number}_{self.revision}_{step}_{time}_{self.fingerprint}.json.gz"

    def is_held_in(self, db: Connection) -> bool:
        return merging.holder(db, self.id, self.mark, self.revision) is not None


class Progress(NamedTuple):
    """How far a game had got at its last save."""

    steps: int
    revision: int
    """It also rises with an undo, a redo or a new name, which add no step."""


class Outcome(NamedTuple):
    """What one round of backups came to."""

    missing: set[str]
    """Names each backup, or record of a save, that shows a change which the database lacks."""
    waiting: bool
    """Whether the limit left games to be backed up."""
    failure: Exception | None


def fingerprint(entry: Row) -> str:
    """It changes with the game, since every change alters the game's row of `tables`."""
    return f"{zlib.crc32(ascii(tuple(entry)).encode()):08x}"


def has_expired(closed: str | None) -> bool:
    """Whether a game that was deleted at this time is due to be erased."""
    return closed is not None and closed < rows.stamp(datetime.now(UTC) - KEEP_DELETED)


def backup_data(db: Connection, entry: Row) -> dict[str, Any]:
    """A stored game's export, with one more field for the rest of a `GameCopy`."""
    if entry["seal"] != checksums.of_entry(entry):
        raise DamagedTableError.of(entry["id"])
    place = {name: entry[name] for name in _PLACE}
    with decoding(entry["id"]):
        data = game_export.gather(db, entry)
    return data | {"backup": place | {"receipts": merging.receipts_of(db, entry["id"])}}


def copy_from(data: Mapping[str, Any]) -> GameCopy:
    return GameCopy(archive=game_export.from_data(data), **data["backup"])


def unzipped(path: Path) -> bytes:
    """A backup's JSON. It is empty if the file cannot be read or fails the checksum of gzip."""
    try:
        with gzip.open(path) as file:
            return b"".join(file.read(2**20) for _ in range(game_export.MAX_MEGABYTES + 1))
    except (OSError, EOFError, zlib.error):
        return b""


def read(path: Path) -> GameCopy:
    """The game in a backup. Raises `ExportError` if the file is damaged or is no backup."""
    data = game_export.checked_data(unzipped(path))
    try:
        copy = copy_from(data)
        if _COUNTER.fullmatch(f"{copy.id}.steps"):
            return copy
    except (KeyError, TypeError):
        pass
    raise ExportError("{path} is not a backup that this version can read.", path=path)


class GameBackups:
    """The backups of one database's games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._up_to_date: set[tuple[str, tuple[str, ...]]] = set()
        """The fingerprint and the file names of each game that the last `make` left in order."""

    def names(self) -> dict[str, list[str]]:
        """The names of each game's files, by its id."""
        found = defaultdict(list)
        with suppress(FileNotFoundError, NotADirectoryError):
            for name in sorted(os.listdir(self.folder)):  # noqa: PTH208 (paths are slow to make)
                if match := _NAME.fullmatch(name) or _COUNTER.fullmatch(name):
                    found[match[1]].append(name)
        return dict(found)

    @staticmethod
    def versions(names: Sequence[str]) -> list[Version]:
        """The backups among one game's files, the latest first."""
        found = [
            Version(m[1], int(m[2]), int(m[3]), Mark(int(m[4]), m[5].replace("~", ":")), m[6])
            for m in filter(None, map(_NAME.fullmatch, names))
        ]
        return sorted(found, reverse=True)

    def note_progress(self, table_id: str, steps: int, revision: int) -> None:
        """Record a saved game's progress until a backup has it. It waits for no disk.

        SQLite drops the rest of a damaged log without a word. This record shows that it has.
        """
        with suppress(OSError, ValueError):  # The next backup fails too, and says why.
            self.folder.mkdir(parents=True, exist_ok=True)
            if _COUNTER.fullmatch(name := f"{table_id}.steps"):
                with (self.folder / name).open("ab") as file:
                    file.write(b"%d %d\n" % (steps, revision))

    def noted_progress(self, table_id: str) -> Progress | None:
        try:
            lines = (self.folder / f"{table_id}.steps").read_bytes().splitlines()
        except OSError:
            return None
        sound = (line.split() for line in lines if re.fullmatch(rb"\d{1,9} \d{1,9}", line))
        return max((Progress(int(steps), int(revision)) for steps, revision in sound), default=None)

    def current(self, entry: Row, names: Sequence[str]) -> Path | None:
        """The backup that has this game exactly as it is, if there is one."""
        for latest in self.versions(names)[:1]:
            if latest.fingerprint == fingerprint(entry):
                return self.folder / latest.name
        return None

    def make(self, db: Connection, limit: int | None, *, thorough: bool = False) -> Outcome:
        """Back up the games that have changed, the latest first, and no more than `limit`.

        `thorough` also reads every backup, and replaces those that are damaged.
        """
        # The folder is read first, so that all it tells of is in the database's snapshot.
        files = self.names()
        noted = {i: self.noted_progress(i) for i, names in files.items() if f"{i}.steps" in names}
        db.execute("BEGIN")
        query = "SELECT * FROM tables WHERE fork_of IS NULL ORDER BY updated DESC"
        entries = {entry["id"]: entry for entry in db.execute(query)}
        missing, up_to_date, written, waiting, failure = set[str](), set(), 0, False, None
        for table_id in dict.fromkeys([*entries, *files]):
            entry, names = entries.get(table_id), files.get(table_id, [])
            state = fingerprint(entry) if entry else "", tuple(names)
            if state in self._up_to_date and not thorough:
                up_to_date.add(state)
                continue
            versions = self._tidied(db, entry, self.versions(names), thorough)
            due = entry is not None and not self.current(entry, [each.name for each in versions])
            if due and written == limit:
                waiting = True
            elif due and entry:
                try:
                    versions = self._tidied(
                        db, entry, [self._write(db, entry, versions), *versions]
                    )
                    written += 1
                except (ExportError, OSError) as error:  # One game must not hold up the others.
                    failure = _not_written(table_id, error)
            lacking = {each.name for each in versions if not each.is_held_in(db)}
            if progress := noted.get(table_id):
                if any((each.mark.step, each.revision) >= progress for each in versions):
                    self._forget_progress(table_id, progress)
                elif not entry or (entry["last_step"], entry["revision"]) < progress:
                    lacking.add(f"{table_id}_{progress.steps}_{progress.revision}")
            elif entry and not (due or lacking):
                up_to_date.add(state)
            missing |= lacking
        self._up_to_date = up_to_date
        return Outcome(missing, waiting, failure)

    def _forget_progress(self, table_id: str, progress: Progress) -> None:
        if self.noted_progress(table_id) == progress:  # No tap has come since it was read.
            (self.folder / f"{table_id}.steps").unlink(missing_ok=True)

    def _write(self, db: Connection, entry: Row, versions: Sequence[Version]) -> Version:
        data = backup_data(db, entry)
        content = rows.text(data | {"checksum": game_export.checksum(data)}).encode()
        game_export.from_file(content)  # One that cannot be restored must replace none that can.
        number = versions[0].number + 1 if versions else 1
        mark = merging.mark_of(db, entry["id"], entry["last_step"])
        version = Version(entry["id"], number, entry["revision"], mark, fingerprint(entry))
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self.folder / version.name, gzip.compress(content, 6))
        return version

    def _tidied(
        self, db: Connection, entry: Row | None, versions: list[Version], thorough: bool = False
    ) -> list[Version]:
        """Remove the versions that are not needed, and return the others."""
        if entry is None:
            spare = versions if versions and self._was_erased(versions[0]) else []
        else:
            sound = [v for v in versions if not thorough or unzipped(self.folder / v.name)]
            at_rest = entry["updated"] < rows.stamp(datetime.now(UTC) - _KEEP_EARLIER)
            kept = sound[: 1 if thorough and at_rest else KEPT_VERSIONS]
            spare = [v for v in versions if v not in kept and v.is_held_in(db)]
        for each in reversed(spare):
            (self.folder / each.name).unlink(missing_ok=True)
        return [each for each in versions if each not in spare]

    def _was_erased(self, latest: Version) -> bool:
        try:
            return has_expired(json.loads(unzipped(self.folder / latest.name))["backup"]["closed"])
        except (ValueError, LookupError, TypeError):
            return False


def _not_written(table_id: str, error: Exception) -> Exception:
    if isinstance(error, OSError):
        return error
    return StorageError(
        "game {id} could not be restored from it ({cause})", id=table_id, cause=error
    )
