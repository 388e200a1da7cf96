"""The cards of our own design that ship with the app: builtin.csv and reinforcements.csv."""

import csv
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from companion.deck.model import Card, Deck, Kind
from companion.locale import N_

NAME = "Standard Issue"
EXPANSION = N_("Reinforcements")
STARTER = "Starter"

# One code for each copy. People have cut these out, so the list never changes. The Assaults come
# last because three action cards then share the targets' sheet, which makes it eight A4 sheets.
_STARTER_CODES = """
    L04 L05 L06 L08 L10 L11 B04 B05 B06 B08 B10 H01 H01 H01 H01 H01 I01 T01 T01
    M01 M02 M03 M04 M05 M06 M07 M07 M08 M08 M10 M11 M13 M16 M17 M18 M19 M20 M21
    Q02 Q04 Q05 E01 E02 E03 E04 E05 E07 E10 E12
    A01 A02 A03 A04 A06 A07 A08 A09 A13
"""


def _card(row: dict[str, Any]) -> Card:
    durability = int(row["durability"]) if row["durability"] else None
    typed = {"kind": Kind(row["kind"]), "count": int(row["count"]), "durability": durability}
    return Card(**{**row, **typed})


def _cards(file_name: str) -> tuple[Card, ...]:
    with Path(__file__).with_name(file_name).open(encoding="utf-8", newline="") as file:
        return tuple(map(_card, csv.DictReader(file)))


@cache
def builtin_deck() -> Deck:
    return Deck(NAME, _cards("builtin.csv"))


@cache
def starter_deck() -> Deck:
    """The part of Standard Issue that 2 to 5 players need. Each character keeps its colour."""
    cards, copies = builtin_deck().spelt_out().by_code, Counter(_STARTER_CODES.split())
    return Deck(STARTER, tuple(replace(cards[code], count=n) for code, n in copies.items()))


@cache
def expansion_cards() -> Deck:
    """What Reinforcements adds, and with a count of 0 what it takes out."""
    first = builtin_deck().by_code
    rows = _cards("reinforcements.csv")
    return Deck(EXPANSION, tuple(c if c.count else replace(first[c.code], count=0) for c in rows))


@cache
def all_our_cards() -> Deck:
    """For looking a card up where no deck is chosen. The first abilities keep their characters."""
    new = (replace(card, character="") for card in expansion_cards().cards if card.count)
    return Deck(NAME, (*builtin_deck().cards, *new))
