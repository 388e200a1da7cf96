"""Our decks as they were before the portraits and the scenes, of which users still hold copies.

first_edition.csv has the emblems and words that the portraits replaced. An empty cell is unchanged.
"""

import csv
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from companion.deck.box import Draft
from companion.deck.builtin import all_our_cards, builtin_deck, expansion_cards
from companion.deck.model import Card, Deck


def _without_scenes(deck: Deck) -> Deck:
    return replace(deck, cards=tuple(replace(card, scene="") for card in deck.cards))


@cache
def first_edition() -> Deck:
    with Path(__file__).with_name("first_edition.csv").open(encoding="utf-8", newline="") as file:
        before: dict[str, dict[str, Any]] = {
            row["code"]: {field: value for field, value in row.items() if value}
            for row in csv.DictReader(file)
        }
    ours = _without_scenes(builtin_deck())
    return replace(ours, cards=tuple(replace(c, **before.get(c.code, {})) for c in ours.cards))


@cache
def earlier_boxes() -> tuple[Deck, ...]:
    """Each of our boxes as an earlier version saved it with a game."""
    reinforced = Draft(expansion_cards(), extends=True).box
    return first_edition(), _without_scenes(builtin_deck()), _without_scenes(reinforced)


def is_earlier_box(deck: Deck) -> bool:
    """Whether these are the cards of one of `earlier_boxes`, with or without today's scenes."""
    return any(deck.cards in (box.cards, _with_scenes(box).cards) for box in earlier_boxes())


def _with_scenes(deck: Deck) -> Deck:
    ours = all_our_cards().by_code
    return replace(deck, cards=tuple(replace(c, scene=ours[c.code].scene) for c in deck.cards))


def illustrated(deck: Deck) -> Deck:
    """An earlier copy of one of our boxes, with today's scenes. Any other deck stays as it is."""
    if any(card.scene for card in deck.cards):
        return deck
    return _with_scenes(deck) if any(deck.cards == b.cards for b in earlier_boxes()) else deck


def every_edition() -> tuple[Card, ...]:
    """Our cards as they were, and then as they are."""
    return (*first_edition().cards, *builtin_deck().cards)


def earlier_titles(card: Card) -> list[str]:
    """The other name that a card of ours has in a box printed before."""
    old = first_edition().by_code.get(card.code)
    return (
        [old.title_it] if old and old.title == card.title and old.title_it != card.title_it else []
    )
