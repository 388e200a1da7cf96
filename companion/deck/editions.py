"""Our deck as it was before the portraits, which saved tables and decks still hold copies of.

first_edition.csv has the emblems and words that have changed since. An empty cell has not.
"""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck


@cache
def first_edition() -> Deck:
    with Path(__file__).with_name("first_edition.csv").open(encoding="utf-8", newline="") as file:
        before: dict[str, dict[str, Any]] = {
            row["code"]: {field: value for field, value in row.items() if value}
            for row in csv.DictReader(file)
        }
    ours = builtin_deck()
    return replace(ours, cards=tuple(replace(c, **before.get(c.code, {})) for c in ours.cards))


def every_edition() -> tuple[Card, ...]:
    """Our cards as they were, and then as they are."""
    return (*first_edition().cards, *builtin_deck().cards)


def earlier_titles(card: Card) -> list[str]:
    """The other name that a card of ours has in a box printed before."""
    old = first_edition().by_code.get(card.code)
    return (
        [old.title_it] if old and old.title == card.title and old.title_it != card.title_it else []
    )
