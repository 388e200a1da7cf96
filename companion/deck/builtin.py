"""The deck of our own design that ships with the app. Its cards are in builtin.csv."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

from companion.deck.model import Card, Deck, Kind

NAME = "Standard Issue"


def _card(row: dict[str, Any]) -> Card:
    durability = int(row["durability"]) if row["durability"] else None
    typed = {"kind": Kind(row["kind"]), "count": int(row["count"]), "durability": durability}
    return Card(**{**row, **typed})


@cache
def builtin_deck() -> Deck:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return Deck(NAME, tuple(map(_card, csv.DictReader(file))))
