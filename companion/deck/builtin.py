"""The cards of our own design that ship with the app: builtin.csv and reinforcements.csv."""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from companion.deck.model import Card, Deck, Kind
from companion.locale import N_

NAME = "Standard Issue"
EXPANSION = N_("Reinforcements")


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
