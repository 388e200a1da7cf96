"""Reading and changing the saved deck that is My box."""

import threading
from collections.abc import Callable

from companion.deck.box import Draft
from companion.deck.library import recycle_bin, saved_decks
from companion.deck.library.shelf import MY_BOX
from companion.deck.model import Deck

_SAVING = threading.Lock()


def open_box() -> Draft:
    """Raises for a damaged file, which must not be taken for an empty deck and saved over."""
    if saved_decks.is_taken(MY_BOX):
        return saved_decks.open_draft(MY_BOX)
    return Draft(Deck(MY_BOX, ()))


def change_box(change: Callable[[Draft], Draft], *, keep_old: bool = False) -> Draft:
    """With `keep_old`, a box that loses or changes a card stays among the deleted decks."""
    with _SAVING:
        old = open_box()
        new = change(old)
        if keep_old and not set(old.own.cards) <= set(new.own.cards):
            recycle_bin.replace_deck(new)
        elif new != old:
            saved_decks.save_deck(new)
    return new
