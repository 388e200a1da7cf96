"""The dead, on a table that plays with Ghosts."""

from typing import TypedDict

from companion.explain.story.beat import Namer
from companion.explain.story.variants import haunting_words
from companion.rules.variants import ghosts


class GhostsView(TypedDict):
    seats: tuple[int, ...]
    waiting: tuple[int, ...]
    """Those who have yet to pick in this round."""
    picks: dict[int, int]
    """By seat."""
    haunted: int | None
    text: str


def ghosts_view(namer: Namer) -> GhostsView | None:
    table = namer.table
    if not (seats := ghosts.ghosts(table)):
        return None
    return {
        "seats": seats,
        "waiting": ghosts.undecided(table),
        "picks": dict(ghosts.picks(table)),
        "haunted": ghosts.haunted(table),
        "text": haunting_words(namer),
    }
