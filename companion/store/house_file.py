"""The club's house rulings, in one JSON file of the data folder."""

import json
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from companion.deck.text import clean_text
from companion.decoding import parse_json
from companion.errors import InputError, RefusedError, StorageError
from companion.explain.manual.house import HouseRuling, check_about
from companion.home import data_dir, write_whole
from companion.locale.causes import cause_of
from companion.rules.formats import codec
from companion.store.backups import data_files
from companion.store.errors import NewerDataError

NAME = "house-rulings.json"
VERSION = 1
MAX_TEXT = 500
MAX_RULINGS = 200
KEPT_DELETED = 200
_MAX_ABOUT = 2000
_SAVING = threading.Lock()


class DamagedRulingsError(StorageError):
    """The file is there, but is not what the app writes."""


class Rulings(NamedTuple):
    """What the file holds."""

    saved: tuple[HouseRuling, ...] = ()
    """The oldest first."""
    deleted: tuple[HouseRuling, ...] = ()
    """Deleted rulings and earlier wordings, the latest first."""


def _wording(ruling: HouseRuling) -> tuple[str, str]:
    return ruling.about, ruling.text


def _without(rulings: tuple[HouseRuling, ...], ruling: HouseRuling) -> tuple[HouseRuling, ...]:
    return tuple(each for each in rulings if _wording(each) != _wording(ruling))


def _with_new_id(ruling: HouseRuling) -> HouseRuling:
    return ruling._replace(id=secrets.token_hex(6))


def _read(path: Path) -> Rulings:
    try:
        data = parse_json(path.read_bytes())
        if data["version"] > VERSION:
            raise NewerDataError(
                "The house rulings in {name} come from a newer version of the app. Update the app "
                "to use them.",
                name=NAME,
            )
        rulings = codec.load_record(Rulings, {key: data[key] for key in Rulings._fields}, NAME)
        if any(len(each.text) > MAX_TEXT for each in (*rulings.saved, *rulings.deleted)):
            raise ValueError(NAME)
    except FileNotFoundError:
        return Rulings()
    except OSError as error:
        raise StorageError(
            "Cannot read {path}: {cause}.", path=NAME, cause=cause_of(error)
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedRulingsError(
            "The house rulings cannot be read, because {name} is damaged. Restore a backup, or "
            "import an export of everything.",
            name=NAME,
        ) from None
    return rulings


def _write(path: Path, rulings: Rulings) -> None:
    data = {
        "version": VERSION,
        "saved": [each._asdict() for each in rulings.saved],
        "deleted": [each._asdict() for each in rulings.deleted[:KEPT_DELETED]],
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(data, ensure_ascii=False, indent=1).encode())
    except OSError as error:
        raise StorageError(
            "The house rulings were not saved: {cause}.", cause=cause_of(error)
        ) from None


def load() -> tuple[Rulings, StorageError | None]:
    """The rulings or, if the file cannot be read, none and the reason."""
    try:
        return _read(data_dir() / NAME), None
    except StorageError as error:
        return Rulings(), error


def _change(change: Callable[[Rulings], Rulings]) -> None:
    """Raises for a file that cannot be read, which must not be saved over."""
    path = data_dir() / NAME
    with _SAVING:
        old = _read(path)
        new = change(old)
        if len(new.saved) > max(MAX_RULINGS, len(old.saved)):
            raise RefusedError(
                "A club can have {most} house rulings at most. Delete one first.", most=MAX_RULINGS
            )
        if new != old:
            _write(path, new)


def _find(rulings: tuple[HouseRuling, ...], ruling_id: str) -> HouseRuling:
    if found := next((each for each in rulings if each.id == ruling_id), None):
        return found
    raise RefusedError("That house ruling is no longer here.")


def _adding(old: Rulings, ruling: HouseRuling) -> Rulings:
    if _wording(ruling) in map(_wording, old.saved):
        return old
    return Rulings((*old.saved, ruling), _without(old.deleted, ruling))


def _replacing(old: Rulings, earlier: HouseRuling, ruling: HouseRuling) -> Rulings:
    """The earlier wording goes among the deleted rulings."""
    if ruling == earlier:
        return old
    others = (each for each in old.saved if each == earlier or _wording(each) != _wording(ruling))
    saved = tuple(ruling if each == earlier else each for each in others)
    return Rulings(saved, (_with_new_id(earlier), *_without(old.deleted, ruling)))


def save(about: str, text: str, ruling_id: str | None = None) -> None:
    """Add a ruling unless the same one is here. With an id, reword that one."""
    check_about(about if len(about) <= _MAX_ABOUT else "")
    text = " ".join(text.split())
    if len(text) > MAX_TEXT:
        raise InputError(
            "A house ruling has {most} characters at most, and this one has {count}.",
            most=MAX_TEXT,
            count=len(text),
        )
    ruling = HouseRuling(ruling_id or "", about, clean_text(text))
    if not ruling.text:
        raise InputError("Write the house ruling first.")
    if ruling.id:
        _change(lambda old: _replacing(old, _find(old.saved, ruling.id), ruling))
    else:
        _change(lambda old: _adding(old, _with_new_id(ruling)))


def delete(ruling_id: str) -> None:
    """Move a ruling among the deleted ones, unless it is there already."""

    def deleting(old: Rulings) -> Rulings:
        ruling = _find((*old.saved, *old.deleted), ruling_id)
        return Rulings(_without(old.saved, ruling), (ruling, *_without(old.deleted, ruling)))

    _change(deleting)


def undelete(ruling_id: str) -> None:
    _change(lambda old: _adding(old, _find((*old.saved, *old.deleted), ruling_id)))


def _merged(ours: Rulings, theirs: Rulings) -> Rulings:
    """Add each wording that is new here. One that is deleted here stays deleted.

    A ruling that only they have reworded takes their words. If both sides have, both are kept.
    """
    given_up = set(map(_wording, theirs.deleted))
    for ruling in (*theirs.saved, *theirs.deleted):
        here = (*ours.saved, *ours.deleted)
        if _wording(ruling) in map(_wording, here):
            continue
        mine = next((each for each in here if each.id == ruling.id), None)
        added = _with_new_id(ruling) if mine else ruling
        if ruling not in theirs.saved:
            ours = ours._replace(deleted=(*ours.deleted, added))
        elif mine and mine in ours.saved and _wording(mine) in given_up:
            ours = _replacing(ours, mine, ruling)
        else:
            ours = _adding(ours, added)
    return ours


def merge_in(home: Path, other: Path) -> bool | None:
    """Add another file's rulings, even past the limit. Returns whether any was new.

    Returns None, and changes nothing, if either file is newer or the other one is unusable.
    """
    with _SAVING:
        try:
            theirs = _read(other)
            if len(theirs.saved) + len(theirs.deleted) > 5 * MAX_RULINGS:
                return None
        except StorageError:
            return None
        try:
            ours = _read(home / NAME)
        except DamagedRulingsError:
            data_files.keep_damaged(home, NAME)
            _write(home / NAME, theirs)
            return True
        except NewerDataError:
            return None
        merged = _merged(ours, theirs)
        merged = merged._replace(deleted=merged.deleted[:KEPT_DELETED])
        if merged != ours:
            _write(home / NAME, merged)
        return merged != ours
