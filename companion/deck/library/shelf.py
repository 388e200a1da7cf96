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
_BESIDE_A_NAMESAKE = N_("Reinforcements (built-in)")


def folder() -> Path:
    return data_dir() / "decks"


def path_of(name: str) -> Path:
    """A name never becomes a path, and two that differ only in case are the same deck."""
    digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()
    return folder() / f"{digest[:20]}.json"


@cache
def reinforcements(name: str = builtin.EXPANSION) -> Draft:
    return Draft(builtin.expansion_cards(), extends=True).named(name)


def is_our_box(deck: Deck) -> bool:
    """Whether these are our cards, under whatever name."""
    return deck.cards in (builtin.builtin_deck().cards, reinforcements().box.cards)


@cache
def _spellings(name: str) -> frozenset[str]:
    return frozenset(translator(code)(name).casefold() for code in languages())


def expansion_spellings() -> list[str]:
    """Its names in every language, in lower case."""
    return sorted(_spellings(builtin.EXPANSION) | _spellings(_BESIDE_A_NAMESAKE))


def expansion_name() -> str:
    """A deck that was saved as Reinforcements before ours came out keeps that name."""
    taken = any(path_of(each).exists() for each in _spellings(builtin.EXPANSION))
    return _BESIDE_A_NAMESAKE if taken else builtin.EXPANSION


def our_names() -> list[str]:
    return [builtin.NAME, expansion_name()]


def our_draft(name: str) -> Draft | None:
    """The deck of ours that this name means, in any letter case and language."""
    if name.casefold() == builtin.NAME.casefold():
        return Draft(builtin.builtin_deck())
    if name.casefold() in expansion_spellings() and not path_of(name).exists():
        return reinforcements(expansion_name())
    return None


def is_ours(name: str) -> bool:
    return our_draft(name) is not None


def is_my_box(name: str | None) -> bool:
    return name is not None and name.strip().casefold() == MY_BOX.casefold()


def title(name: str, tr: Translator) -> str:
    """Our decks' names are translated. A user's stays as they typed it."""
    return tr(name) if is_ours(name) else name
