"""Adds what `moving_out` packed to a data folder, losing nothing on either side."""

import json
import re
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from companion.deck.library import saved_decks
from companion.errors import InputError, StorageError, WordedError
from companion.home import written
from companion.locale.causes import cause_of
from companion.rules.formats import codec
from companion.store import house_file
from companion.store.backups import folder, records, recovery
from companion.store.backups.recovery import Recovered
from companion.store.database import migration
from companion.store.errors import ExportError, NewerDataError
from companion.store.games import rows
from companion.store.players import players_file
from companion.store.tables import Store
from companion.store.transfer import game_export
from companion.store.transfer.export_everything import (
    CONTENTS,
    FORMAT,
    VERSION,
    Contents,
    PackedFile,
    PackedTable,
)

MAX_GIGABYTES = 16
MAX_FILES = 200_000
_MAX_GROWTH = 100
_MERGED = {house_file.NAME: house_file.merge_in, players_file.NAME: players_file.merge_in}
_ID = re.compile("[a-z0-9]{1,40}")
_FIRST_MEMBER = re.compile(rb"PK\x03\x04.{26}(tables/|files/|contents\.json)", re.DOTALL)
_BOUNDED = (ZIP_STORED, ZIP_DEFLATED)
"""The other methods have no bound on what one read unpacks."""
_BROKEN = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, OverflowError)


def too_large() -> ExportError:
    return ExportError(
        "The file holds too much: the limits are {gigabytes} GB, {files} files, and {megabytes} MB "
        "for each.",
        gigabytes=MAX_GIGABYTES,
        files=MAX_FILES,
        megabytes=game_export.MAX_MEGABYTES,
    )


def _not_ours() -> ExportError:
    return ExportError("This file was not made by “Export everything”.")


def is_packed(file: IO[bytes]) -> bool:
    """Whether this is the file that moves everything, even a damaged one, and not another zip."""
    file.seek(0)
    start = file.read(100)
    try:
        with ZipFile(file) as zipped:
            if CONTENTS not in zipped.namelist():
                return False
            if zipped.getinfo(CONTENTS).compress_type not in _BOUNDED:
                raise BadZipFile
            with zipped.open(CONTENTS) as contents:
                return FORMAT.encode() in contents.read(2**20)
    except (*_BROKEN, OSError):
        return bool(_FIRST_MEMBER.match(start))


def _open(file: IO[bytes]) -> ZipFile:
    size = file.seek(0, 2)
    try:
        zipped = ZipFile(file)
    except (*_BROKEN, OSError):
        raise ExportError("The file is cut short or damaged. Export or copy it again.") from None
    sizes, largest = (
        [each.file_size for each in zipped.infolist()],
        game_export.MAX_MEGABYTES * 2**20,
    )
    room = min(MAX_GIGABYTES * 2**30, size * _MAX_GROWTH + largest)
    if len(sizes) > MAX_FILES or sum(sizes) > room or max(sizes, default=0) > largest:
        raise too_large()
    if CONTENTS not in zipped.namelist():
        raise _not_ours()
    return zipped


def _check(zipped: ZipFile) -> Contents:
    """Read all of it, so that a broken file changes nothing."""
    place = CONTENTS
    try:
        if any(each.compress_type not in _BOUNDED for each in zipped.infolist()):
            raise BadZipFile
        data = json.loads(_read(zipped, place))
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise _not_ours()
        if type(data["version"]) is int and data["version"] > VERSION:
            raise NewerDataError(
                "This export comes from a newer version of the app (format {found}; this one reads "
                "{known}). Update the app to import it.",
                found=data["version"],
                known=VERSION,
            )
        contents = codec.load_record(Contents, data, place)
        members = {f"files/{each.name}": each.digest for each in contents.files}
        members |= {f"tables/{each.id}.json": each.digest for each in contents.tables}
        ids = [
            i for table in contents.tables for i in (table.id, table.rematch_of) if i is not None
        ]
        odd = [each.name for each in contents.files if not folder.is_ours(each.name)]
        if odd := odd + [each for each in (*ids, *contents.left_out) if not _ID.fullmatch(each)]:
            raise ExportError(
                "The file holds {name}, which has no place in the data folder.",
                name=ascii(odd[0][:80]),
            )
        if len(members) < len(contents.files) + len(contents.tables):
            raise BadZipFile
        for table in contents.tables:
            _stamp(table.updated), _stamp(table.closed or table.updated)
        for place, digest in members.items():
            with zipped.open(place) as member:
                folder.pour(member, None, digest)
    except ExportError:
        raise
    except (*_BROKEN, OSError):
        raise ExportError(
            "The file is damaged at {place}. Export or copy it again.", place=place
        ) from None
    return contents


def _read(zipped: ZipFile, name: str) -> bytes:
    with zipped.open(name) as member:
        return member.read(game_export.MAX_MEGABYTES * 2**20)


def _stamp(text: str) -> str:
    time = datetime.fromisoformat(text).astimezone(UTC)
    if not 1970 < time.year < 9999:
        raise ValueError(text)
    return rows.stamp(time)


def unpack(store: Store, file: IO[bytes]) -> Recovered:
    """Add what the file holds to what is here. Doing it again adds nothing."""
    with _open(file) as zipped:
        contents = _check(zipped)
        store.database.repair()
        done = Recovered(lost_tables=list(contents.left_out))
        try:
            # Pictures come first, since decks and tables refer to them.
            for each in sorted(contents.files, key=lambda each: each.name.endswith(".json")):
                _add_file(store.database.path.parent, zipped, each, done)
        except OSError as error:
            raise StorageError(
                "The import stopped: {cause}. Nothing was lost, and importing again carries on.",
                cause=cause_of(error),
            ) from None
        packed = {table.id for table in contents.tables}
        for table in contents.tables:
            try:
                whole = game_export.from_file(_read(zipped, f"tables/{table.id}.json"))
                _add_table(store, whole, table, packed, done)
            except (InputError, NewerDataError):
                done.lost_tables.append(table.id)
    return done


def _add_table(
    store: Store, whole: game_export.Archive, table: PackedTable, packed: set[str], done: Recovered
) -> None:
    with closing(migration.in_memory()) as scratch:
        game_export.insert(scratch, table.id, whole)
        record = records.read(scratch, table.id).but(
            updated=_stamp(table.updated),
            closed=_stamp(table.closed) if table.closed else None,
            rematch_of=table.rematch_of,
        )
    with store.database.writing() as db:
        here = rows.exists(db, table.id)
        # It may have come earlier as a single export, and so have another id.
        others = [
            t
            for t in recovery.holders(db, record.mark)
            if t["id"] not in packed and not t["closed"]
        ]
        if here or not others:
            recovery.merge(db, record, done)
        entry = rows.entry_of(db, table.id) or others[0]
        if whole.name and not entry["name"]:
            rows.amend(db, entry, name=whole.name, revision=entry["revision"] + 1)
        game_export.take_club_facts(db, entry["id"], whole)


def _add_file(home: Path, zipped: ZipFile, file: PackedFile, done: Recovered) -> None:
    def extract(path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipped.open(f"files/{file.name}") as member, written(path) as target:
            folder.pour(member, target, None)
        return path

    path, spare = home / file.name, home / "moved-in" / file.digest[:12] / file.name
    if file.digest in (folder.digest_of(path), folder.digest_of(spare)):
        return
    if folder.DIGEST.fullmatch(path.name) and path.name != file.digest:
        done.lost_files.append(file.name)  # It was damaged before it was packed.
    elif folder.sound_digest(path) is None:
        folder.keep_damaged(home, file.name)
        (done.files if folder.sound_digest(extract(path)) else done.lost_files).append(file.name)
    else:
        try:
            if file.name in _MERGED:
                added = _add_merged(home, extract(spare), done)
            else:
                added = path.parent.name == "decks" and _add_deck(extract(spare), done)
        except (StorageError, OSError):
            spare.unlink(missing_ok=True)  # Or another try would take it for done.
            raise
        if added:
            spare.unlink()
        else:
            done.spare_files.append(extract(spare))


def _add_merged(home: Path, path: Path, done: Recovered) -> bool:
    """False if they cannot be merged with those that are here."""
    changed = _MERGED[path.name](home, path)
    if changed:
        done.files.append(path.name)
    return changed is not None


def _add_deck(path: Path, done: Recovered) -> bool:
    """Beside the deck that has its name, unless it is here already. False if it is no deck."""
    name = saved_decks.name_in(path)
    try:
        draft = saved_decks.read_saved(path, name)
    except WordedError:
        return False
    for other in saved_decks.deck_names():
        with suppress(WordedError):
            if saved_decks.open_draft(other).named(name) == draft:
                return True
    try:
        done.renamed_decks[name] = saved_decks.add_deck(draft, name)
    except InputError:
        return False
    done.files.append(f"decks/{saved_decks.path_of(done.renamed_decks[name]).name}")
    return True
