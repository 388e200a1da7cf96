"""The club's players, in one JSON file of the data folder."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.decoding import parse_json
from companion.errors import StorageError
from companion.home import data_dir, write_whole
from companion.locale.causes import cause_of
from companion.rules.formats import codec
from companion.rules.table.setup import clean_name
from companion.store.backups import data_files
from companion.store.errors import NewerDataError
from companion.store.games.club_facts import PLAYER_ID
from companion.store.players.roster import KEPT_CHANGES, Change, Player, Roster

NAME = "players.json"
VERSION = 1
MAX_IMPORTED = 2000
_LOCK_NAME = "players.lock"
_SAVING = threading.Lock()


class DamagedPlayersError(StorageError):
    """The file is there, but is not what the app writes."""


class _Content(NamedTuple):
    players: tuple[Player, ...]
    changes: tuple[Change, ...]


def _content(roster: Roster) -> _Content:
    return _Content(tuple(roster.records.values()), tuple(roster.changes[-KEPT_CHANGES:]))


def _check(content: _Content) -> None:
    """Raises unless every name is sound and every merge leads to a player."""
    records = {player.id: player for player in content.players}
    for player in content.players:
        if not PLAYER_ID.fullmatch(player.id) or clean_name(player.name) != player.name:
            raise ValueError(player.id)
        met, target = set(), player.merged_into
        while target is not None:
            if target in met:
                raise ValueError(target)
            met.add(target)
            target = records[target].merged_into
    if any(change.player not in records for change in content.changes):
        raise ValueError(NAME)


@lru_cache(maxsize=2)
def _parse(raw: bytes) -> _Content:
    try:
        data = parse_json(raw)
        if data["version"] > VERSION:
            raise NewerDataError(
                "The players in {name} come from a newer version of the app. Update the app to "
                "use them.",
                name=NAME,
            )
        content = codec.load_record(_Content, {key: data[key] for key in _Content._fields}, NAME)
        _check(content)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedPlayersError(
            "The players' new names and merges cannot be read, because {name} is damaged. Restore "
            "a backup, or import an export of everything.",
            name=NAME,
        ) from None
    return content


def _read(path: Path) -> Roster:
    try:
        return Roster(*_parse(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Roster()
    except OSError as error:
        raise StorageError(
            "Cannot read {path}: {cause}.", path=NAME, cause=cause_of(error)
        ) from None


def _write(path: Path, roster: Roster) -> None:
    players, changes = _content(roster)
    data = {
        "version": VERSION,
        "players": [player._asdict() for player in players],
        "changes": [
            each._asdict() | {"seated_before": each.seated_before and each.seated_before._asdict()}
            for each in changes
        ],
    }
    write_whole(path, json.dumps(data, ensure_ascii=False, indent=1).encode())


@contextmanager
def _locked(home: Path) -> Iterator[None]:
    """Keeps other threads and processes from saving.

    The lock is a transaction on an empty database, which works on every system and ends with
    its process.
    """
    try:
        home.mkdir(parents=True, exist_ok=True)
        with _SAVING, closing(sqlite3.connect(home / _LOCK_NAME, isolation_level=None)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
            yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError("The players were not saved: {cause}.", cause=cause_of(error)) from None


def load() -> tuple[Roster, StorageError | None]:
    """The players or, if the file cannot be read, none and the reason."""
    try:
        return _read(data_dir() / NAME), None
    except StorageError as error:
        return Roster(), error


@contextmanager
def changing() -> Iterator[Roster]:
    """The roster, which is saved when the block ends. A file that cannot be read raises."""
    home = data_dir()
    with _locked(home):
        roster = _read(home / NAME)
        before = _content(roster)
        yield roster
        if _content(roster) != before:
            _write(home / NAME, roster)


def merge_in(home: Path, other: Path) -> bool | None:
    """Add another file's players and changes. Returns whether anything was new.

    Returns None, and changes nothing, if either file is newer or the other one is unusable.
    """
    try:
        theirs = _read(other)
    except StorageError:
        return None
    if len(theirs.records) > MAX_IMPORTED:
        return None
    with _locked(home):
        try:
            ours = _read(home / NAME)
        except DamagedPlayersError:
            data_files.keep_damaged(home, NAME)
            _write(home / NAME, theirs)
            return True
        except NewerDataError:
            return None
        before = _content(ours)
        ours.take_in(theirs)
        if changed := _content(ours) != before:
            _write(home / NAME, ours)
        return changed
