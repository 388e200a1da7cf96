"""What the board is told about a table."""

from typing import Any

from companion.locale import Translator
from companion.store.model import Saved


def table_view(saved: Saved, tr: Translator) -> dict[str, Any]:
    """The table as it stands."""
    return {"id": saved.id, "revision": saved.revision, "hp": saved.table.hp}


def deck_view(saved: Saved, tr: Translator) -> dict[str, Any]:
    """The table's cards."""
    return {"cards": [card.code for card in saved.deck.cards] if saved.deck else []}


def move_previews(saved: Saved, seat: int, tr: Translator) -> dict[str, Any]:
    """The outcome of dropping a comrade on each position."""
    return {"seat": seat}
