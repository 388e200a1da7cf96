"""The file in which imports leave their notes. Reading it takes none of the importer."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.deck.model import Deck
from companion.home import data_dir, write_whole

VERSION = 1
DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)

_KEPT = 100
_PARTS = ("files", "decks", "encodings")


def _path() -> Path:
    return data_dir() / "imports.json"


def load() -> dict[str, Any]:
    """With each of its lists, of which an older file may lack some."""
    empty: dict[str, Any] = {part: [] for part in _PARTS}
    with suppress(*DAMAGED):
        data: dict[str, Any] = empty | json.loads(_path().read_bytes())
        if data["version"] > VERSION:
            return {"version": data["version"], **empty}
        if all(isinstance(entry, dict) for part in _PARTS for entry in data[part]):
            return data
    return {"version": VERSION, **empty}


def put(part: str, entry: dict[str, Any], *same: str) -> None:
    """First in its list, in place of any entry that has the `same` values."""
    data = load()
    if data["version"] > VERSION:
        return
    others = [old for old in data[part] if any(old.get(key) != entry[key] for key in same)]
    data[part] = [entry, *others][:_KEPT]
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(), json.dumps(data, indent=1).encode())


def unused_in(deck: Deck) -> list[str]:
    """The columns that were left out when this deck was imported."""
    titles = {card.title for card in deck.cards}
    with suppress(*DAMAGED):
        for entry in load()["decks"]:
            if sum(title in titles for title in entry["titles"]) > len(entry["titles"]) / 2:
                return [str(header) for header in entry["unused"]]
    return []
