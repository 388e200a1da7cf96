"""Adds what `export_everything` packed to a data folder, losing nothing on either side."""

import json
import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Row
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from companion.deck.library import saved_decks
from companion.errors import InputError, StorageError, WordedError
from companion.home import written
from companion.locale.causes import cause_of
from companion.rules.formats import codec
from companion.store import house_file
from companion.store.backups import data_files, readable_games
from companion.store.errors import ExportError, NewerDataError
from companion.store.games import rows
from companion.store.players import players_file
from companion.store.tables import Store
from companion.store.transfer import game_export, merging
from companion.store.transfer.export_everything import (
    CONTENTS,
    FORMAT,
    VERSION,
    Contents,
    PackedFile,
    PackedTable,
)
from companion.store.transfer.merging import Difference, GameCopy, MergeReport

MAX_GIGABYTES = 16
MAX_FILES = 200_000
_MAX_GROWTH = 100
_ID = re.compile("[a-z0-9]{1,40}")
_FIRST_MEMBER = re.compile(rb"PK\x03\x04.{26}(tables/|files/|contents\.json)", re.DOTALL)
_BOUNDED = (ZIP_STORED, ZIP_DEFLATED)
"""The other methods have no bound on what one read unpacks."""
_MERGED_FILES: dict[str, Callable[[Path, Path], bool | None]] = {
    house_file.NAME: house_file.merge_in,
    players_file.NAME: players_file.merge_in,
}
"""The club's records. Each function takes the data folder and the other computer's file, and
returns whether that added anything, or None if the two cannot be merged."""
_NOT_DETAILS = {"version", "checksum", "setup", "deck", "steps", "head", "redo", "name"}
"""The fields of an export that are compared in another way, or that each release spells anew."""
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
        odd = [each.name for each in contents.files if not data_files.is_ours(each.name)]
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
                data_files.pour(member, None, digest)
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


def unpack(store: Store, file: IO[bytes]) -> MergeReport:
    """Add what the file holds to what is here. Doing it again adds nothing."""
    with _open(file) as zipped:
        contents = _check(zipped)
        done = MergeReport(lost_tables=list(contents.left_out))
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
                data = game_export.checked_data(_read(zipped, f"tables/{table.id}.json"))
                _add_table(store, data, table, packed, done)
            except (InputError, NewerDataError):
                done.lost_tables.append(table.id)
    return done


def _add_table(
    store: Store, data: Mapping[str, Any], table: PackedTable, packed: set[str], done: MergeReport
) -> None:
    closed = _stamp(table.closed) if table.closed else None
    archive = game_export.from_data(data)
    copy = GameCopy(table.id, archive, _stamp(table.updated), closed, table.rematch_of)
    with store.database.reading() as db:
        entry = rows.entry_of(db, table.id)
        damaged = entry and not readable_games.is_whole(db, entry)
    if damaged:
        store.database.repair()
    with store.database.writing() as db:
        # It may have come earlier as a single export, and so have another id.
        others = [] if rows.exists(db, table.id) else merging.holders(db, copy.mark)
        others = [each for each in others if each["id"] not in packed]
        others = [each for each in others if readable_games.is_whole(db, each)]
        entry = min(others, key=lambda each: bool(each["closed"]), default=None)
        entry = entry or merging.add(db, copy, done)
        if archive.name and not entry["name"]:
            rows.amend(db, entry, name=archive.name, revision=entry["revision"] + 1)
            done.named[entry["id"]] = archive.name
        if game_export.take_club_facts(db, entry["id"], archive):
            done.corrected.append(entry["id"])
        entry = rows.entry_of(db, entry["id"]) or entry
        done.summaries[entry["id"]] = rows.read_summary(entry)
        here = data if entry["id"] in done.tables else game_export.gather(db, entry)
    same_details = all(here.get(name) == data.get(name) for name in {*data, "club"} - _NOT_DETAILS)
    done.differences += _differences(entry, copy, same_details)


def _differences(entry: Row, copy: GameCopy, same_details: bool) -> list[Difference]:
    archive, here = copy.archive, rows.read_summary(entry)
    end = archive.at_head
    there = replace(
        here,
        name=archive.name,
        names=tuple(end.names),
        round=end.round,
        alive=sum(hp > 0 for hp in end.hp),
        winners=tuple(end.names[seat] for seat in end.winners),
    )
    moved = (entry["head"], entry["last_step"]) != (archive.head, len(archive.steps))
    found = {
        Difference("deleted here", here, there): entry["closed"] and not copy.closed,
        Difference("deleted there", here, there): copy.closed and not entry["closed"],
        Difference("name", here, there): here.name != there.name,
        Difference("ending", here, there): moved,
        Difference("details", here, there): not (moved or same_details),
    }
    return [difference for difference, holds in found.items() if holds]


def _add_file(home: Path, zipped: ZipFile, file: PackedFile, done: MergeReport) -> None:
    def extract(path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipped.open(f"files/{file.name}") as member, written(path) as target:
            data_files.pour(member, target, None)
        return path

    path, spare = home / file.name, home / "moved-in" / file.digest[:12] / file.name
    if file.digest in (data_files.digest_of(path), data_files.digest_of(spare)):
        if path.name == file.digest and path.exists():
            path.touch()  # A new picture is never taken for an unused one.
        return
    if data_files.DIGEST.fullmatch(path.name) and path.name != file.digest:
        done.lost_files.append(file.name)  # It was damaged before it was packed.
    elif data_files.sound_digest(path) is None:
        data_files.keep_damaged(home, file.name)
        sound = data_files.sound_digest(extract(path))
        (done.files if sound else done.lost_files).append(file.name)
    else:
        try:
            if merge := _MERGED_FILES.get(file.name):
                changed = merge(home, extract(spare))
                added = changed is not None
                if changed:
                    done.files.append(file.name)
            else:
                added = path.parent.name == "decks" and _add_deck(extract(spare), done)
        except (StorageError, OSError):
            spare.unlink(missing_ok=True)  # Or another try would take it for done.
            raise
        if added:
            spare.unlink()
        else:
            done.spare_files.append(extract(spare))


def _add_deck(path: Path, done: MergeReport) -> bool:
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
