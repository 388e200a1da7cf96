"""Deleting and replacing saved decks, so that none is ever lost."""

import time
from pathlib import Path
from typing import NamedTuple

from companion.deck.box import Draft
from companion.deck.library import saved_decks
from companion.errors import StorageError, WordedError
from companion.home import data_dir, write_whole
from companion.locale.causes import cause_of


class Deleted(NamedTuple):
    name: str
    path: Path


def _folder() -> Path:
    return data_dir() / "decks" / "deleted"


def _keep(saved: Path) -> Path:
    """Copy a saved deck into the bin."""
    path = _folder() / f"{time.time_ns():020}.json"
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        write_whole(path, saved.read_bytes())
    except OSError as error:
        raise StorageError("The deck was left as it is: {cause}.", cause=cause_of(error)) from None
    return path


def discard(path: Path) -> None:
    _keep(path)
    saved_decks.remove_file(path)


def delete_deck(name: str) -> None:
    """Move a deck to the bin. Tables that use it keep their own copy."""
    saved_decks.require(name)
    discard(saved_decks.path_of(name))


def replace_deck(draft: Draft) -> None:
    """Save a deck, and move any that has its name to the bin."""
    path = saved_decks.path_of(draft.own.name)
    kept = _keep(path) if path.exists() else None
    try:
        saved_decks.save_deck(draft)
    except WordedError:
        if kept:
            saved_decks.remove_file(kept)
        raise


def deleted_decks() -> list[Deleted]:
    """The latest first."""
    paths = sorted(_folder().glob("*.json"), reverse=True)
    return [Deleted(name, path) for path in paths if (name := saved_decks.name_in(path))]


def restore_deck(deleted: Deleted, *, replace: bool = False) -> str:
    """Bring a deck back, beside any that has its name now or in its place. Returns its name."""
    draft, name = saved_decks.read_saved(deleted.path, deleted.name), deleted.name
    if replace:
        replace_deck(draft)
    else:
        name = saved_decks.add_deck(draft, name)
    saved_decks.remove_file(deleted.path)
    return name
