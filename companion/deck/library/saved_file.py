"""What a saved deck's file holds, in this version and the one before."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from companion.deck.box import Draft, box_of_version_1, settled
from companion.deck.model import STORED_VERSION, Deck
from companion.deck.snapshot import Snapshot
from companion.errors import InputError
from companion.rules.table.setup import MAX_PLAYERS

BUILTIN = "builtin"
"""What a deck that adds to ours says that it extends."""


def settings(draft: Draft) -> dict[str, Any]:
    """What a draft's JSON has beyond its deck's."""
    found = {"extends": BUILTIN if draft.extends else None, "seats": draft.seats}
    return {name: value for name, value in found.items() if value is not None}


def _checksum(data: dict[str, Any]) -> str:
    content = {**data, "version": STORED_VERSION, "checksum": None}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def dump(draft: Draft) -> bytes:
    """The file's content. The pictures that it refers to are put on the disk first."""
    data = draft.own.store() | settings(draft) | {"version": STORED_VERSION}
    if draft.imported:
        data["imported"] = draft.imported.to_data()
    data["checksum"] = _checksum(data)
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def _parse(content: bytes) -> dict[str, Any]:
    if not content.strip(b"\0 \r\n"):
        raise InputError("Its file is empty.")
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise InputError("Its file is cut short or damaged at line {n}.", n=error.lineno) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError("Its file holds something that is no deck.")
    return data


def _from_version_1(draft: Draft) -> Draft:
    """Version 1 made up for cards of ours that a deck left out. That box may have been printed."""
    box = box_of_version_1(draft)
    if box == draft.box:
        return draft
    boxed = {code.casefold() for code in box.by_code}
    cards = tuple(c for c in draft.own.cards if c.count or c.code.casefold() not in boxed)
    return settled(replace(draft, own=replace(draft.own, cards=cards)), box)


def load(content: bytes, *, trusting: bool = False) -> Draft:
    """Raises an `InputError` that says what is wrong. `trusting` overlooks the checksum."""
    data = _parse(content)
    version, sealed = data.get("version"), data.get("checksum") == _checksum(data)
    changed = InputError("Its file has changed since the app saved it.")
    if sealed or (trusting and "checksum" in data and version == STORED_VERSION):
        data["version"] = version = STORED_VERSION
    elif version == STORED_VERSION or (version == 1 and "checksum" in data):
        raise changed
    seats = data.get("seats")
    if seats is not None and (type(seats) is not int or not 0 <= seats <= MAX_PLAYERS):
        raise changed
    imported = Snapshot.from_data(data.get("imported"))
    draft = Draft(Deck.from_data(data), bool(data.get("extends")), seats, imported)
    return _from_version_1(draft) if version == 1 else draft
