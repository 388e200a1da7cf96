"""`damaged/`: a folder for each time that the database was found damaged, missing or behind."""

import errno
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from companion.errors import StorageError
from companion.home import written
from companion.store.backups import data_files
from companion.store.database import schema
from companion.store.errors import DamagedDatabaseError

_UNSETTLED = "unsettled"


@dataclass(frozen=True)
class Damage:
    """One such time."""

    folder: Path
    time: datetime
    database: Path | None
    """What was set aside, if there was anything."""

    @property
    def is_settled(self) -> bool:
        """Whether the referee has restored, or has declined to."""
        return not (self.folder / _UNSETTLED).exists()

    @property
    def imported(self) -> list[str]:
        """The games that were taken from their backups at once, until the damage is settled."""
        with suppress(OSError):
            return (self.folder / _UNSETTLED).read_text("ascii", "replace").split()
        return []

    def settle(self) -> None:
        with suppress(OSError):
            (self.folder / _UNSETTLED).unlink()

    @property
    def what_happened(self) -> StorageError:
        if self.database is None:
            return StorageError("The database was missing, or lacks games that its backups have.")
        return StorageError(
            "The database was damaged and has been set aside, unchanged, in {folder}. Every game "
            "that was whole has been kept, and any others are missing until you restore them.",
            folder=self.folder,
        )


def advice(what_happened: StorageError) -> StorageError:
    """For anywhere but the Games page."""
    return DamagedDatabaseError(
        "{cause} Restore from the backups on the Games page, or with: frontline table restore",
        cause=what_happened,
    )


def all_damage(database: Path) -> list[Damage]:
    """The latest first."""
    found = []
    with suppress(OSError):
        for path in sorted(database.parent.glob("damaged/*"), reverse=True):
            if time := data_files.time_in(path.name):
                kept = path / database.name
                has_files = kept.exists() or schema.has_log(kept)
                found.append(Damage(path, time, kept if has_files else None))
    return found


def _new_folder(database: Path) -> Path:
    place = database.parent / "damaged" / f"{datetime.now(UTC):{data_files.STAMP}}"
    place.mkdir(parents=True)
    return place


def keep_old_backup(database: Path, backup: Path) -> None:
    """Move a damaged backup of an earlier release here. No restore is offered for it."""
    backup.replace(_new_folder(database) / backup.name)


def note_imported(set_aside: Path, table_ids: list[str]) -> None:
    """Record games for `Damage.imported`, so that the next restore names them."""
    set_aside.with_name(_UNSETTLED).write_text("\n".join(table_ids), "ascii")


def note(database: Path, *, set_aside: bool) -> Path:
    """Record damage, and return where the database's copy is, if one is set aside.

    It is copied and not moved, since Windows cannot move a file that any program has open.
    """
    place = _new_folder(database)
    try:
        (place / _UNSETTLED).touch()
        for suffix in ("-wal", "-journal", "") if set_aside else ():
            path = schema.sibling(database, suffix)
            with suppress(FileNotFoundError):
                _copy_past_faults(path, place / path.name)
    except OSError:
        shutil.rmtree(place, ignore_errors=True)
        raise
    return place / database.name


def _copy_past_faults(source: Path, target: Path) -> None:
    """A page that the disk cannot read becomes zeros."""
    with source.open("rb", buffering=0) as file, written(target) as copy:
        for start in range(0, source.stat().st_size, schema.PAGE):
            try:
                file.seek(start)
                page = file.read(schema.PAGE)
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                page = bytes(schema.PAGE)
            copy.write(page)
