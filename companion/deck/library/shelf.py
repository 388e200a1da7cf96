"""Where a saved deck's file lies, and the names that our own decks go by beside the user's."""

import hashlib
from functools import cache
from pathlib import Path

from companion.deck import builtin
from companion.deck.box import Draft
from companion.deck.model import Deck
from companion.home import data_dir
from companion.locale import N_, Translator, languages, translator

MY_BOX = "My box"
"""The saved deck that holds what the app has learnt of the published game."""
_BESIDE_A_NAMESAKE = {
    builtin.EXPANSION: N_("Reinforcements (built-in)"),
    builtin.STARTER: N_("Starter (built-in)"),
}


def folder() -> Path:
    return data_dir() / "decks"


def path_of(name: str) -> Path:
    """A name never becomes a path, and two that differ only in case are the same deck."""
    digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()
    return folder() / f"{digest[:20]}.json"


@cache
def reinforcements(name: str = builtin.EXPANSION) -> Draft:
    return Draft(builtin.expansion_cards(), extends=True).named(name)


@cache
def starter(name: str = builtin.STARTER) -> Draft:
    deck = builtin.starter_deck()
    return Draft(deck, seats=len(deck.characters), is_complete=True).named(name)


def is_our_box(deck: Deck) -> bool:
    """Whether these are our cards, under whatever name."""
    return simulated_rounds(deck) is not None


def simulated_rounds(deck: Deck) -> tuple[int, int] | None:
    """The lowest and the highest median length of a game, over all numbers of players.

    They are known for our boxes only, from `benchmarks/playtest.py`.
    """
    known = (
        (builtin.builtin_deck(), (7, 14)),
        (starter().box, (8, 14)),
        (reinforcements().box, (7, 14)),
    )
    return next((rounds for ours, rounds in known if ours.cards == deck.cards), None)


@cache
def _translations(name: str) -> frozenset[str]:
    return frozenset(translator(code)(name).casefold() for code in languages())


def spellings(name: str) -> list[str]:
    """All the names of Starter or of Reinforcements, in every language, in lower case."""
    return sorted(_translations(name) | _translations(_BESIDE_A_NAMESAKE[name]))


def listed_name(name: str) -> str:
    """What Starter or Reinforcements is called here. A deck saved under its name keeps that."""
    taken = any(path_of(each).exists() for each in _translations(name))
    return _BESIDE_A_NAMESAKE[name] if taken else name


def our_names() -> list[str]:
    return [builtin.NAME, *map(listed_name, _BESIDE_A_NAMESAKE)]


def our_draft(name: str) -> Draft | None:
    """The deck of ours that this name means, in any letter case and language."""
    if name.casefold() == builtin.NAME.casefold():
        return Draft(builtin.builtin_deck())
    for ours, draft in ((builtin.EXPANSION, reinforcements), (builtin.STARTER, starter)):
        if name.casefold() in spellings(ours) and not path_of(name).exists():
            return draft(listed_name(ours))
    return None


def is_ours(name: str) -> bool:
    return our_draft(name) is not None


def is_my_box(name: str | None) -> bool:
    return name is not None and name.strip().casefold() == MY_BOX.casefold()


def title(name: str, tr: Translator) -> str:
    """Our decks' names are translated. A user's stays as they typed it."""
    return tr(name) if is_ours(name) else name
