"""What a saved deck's file holds, in this version and the one before."""

import hashlib
import json
import re
from dataclasses import replace
from typing import Any

from companion.deck.box import Draft, box_of_version_1, settled
from companion.deck.model import STORED_VERSION, Card, Deck
from companion.deck.snapshot import Snapshot
from companion.errors import InputError, NotationError
from companion.rules.effects.vocabulary import Act, Effect, Kind, Verb, Who
from companion.rules.formats.phrases import parse_effect
from companion.rules.formats.spelling import spell_effect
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


def _with_ticks(card: Card) -> Card:
    found = re.fullmatch(r"Tick whom it hits: ([1-9]\d?) damage each\.?", card.flavour, re.I)
    if not found or card.kind is not Kind.ASSAULT:
        return card
    acts = [clause for clause in card.parsed.clauses if isinstance(clause, Act)]
    effect = Effect((*card.parsed.shots, Act(Who.TICKED, Verb.DAMAGE, int(found[1])), *acts))
    try:
        parse_effect(spell_effect(effect), card.kind)
    except NotationError:  # It is more than an effect can say, so it stays as the card's note.
        return card
    return replace(card, effect=spell_effect(effect), flavour="", flavour_it="")


def with_ticks_in_effects(draft: Draft) -> Draft:
    """Version 1.0 of the app kept the damage to ticked comrades in an Assault's flavour."""
    if not any(card.flavour.casefold().startswith("tick whom") for card in draft.own.cards):
        return draft
    return replace(draft, own=replace(draft.own, cards=tuple(map(_with_ticks, draft.own.cards))))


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
    return with_ticks_in_effects(_from_version_1(draft) if version == 1 else draft)
