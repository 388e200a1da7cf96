"""What the store hands out."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from companion.deck.model import Deck
from companion.rules.commands import Command
from companion.rules.events import Event, evolve
from companion.rules.table.state import Table
from companion.store.games.club_facts import NO_FACTS, ClubFacts

START = 0
"""Stands where a step's id would, to mean the table before any step."""
NEVER = datetime.fromtimestamp(0, UTC)
KEEP_DELETED = timedelta(days=30)


@dataclass(frozen=True)
class Undo:
    """Move the head back one step."""

    to: int | None = None
    """Or as far as this earlier step."""


@dataclass(frozen=True)
class Redo:
    """Move the head on, along the branch that it last came back from."""


@dataclass(frozen=True)
class Step:
    """One command and what it caused."""

    id: int
    parent: int
    command: Command
    events: tuple[Event, ...]
    before: Table
    time: datetime
    batch: int | None = None
    """The steps of a kept "what if" share this, and are undone and redone together."""

    @property
    def after(self) -> Table:
        """The table that this step left."""
        return evolve(self.before, self.events)


@dataclass(frozen=True)
class Saved:
    """A table as it is on the disk."""

    id: str
    revision: int
    """Rises with every change, undo included."""
    table: Table
    deck: Deck | None
    last: Step | None
    """The step that undo would take back."""
    redo: Step | None
    fork_of: str | None
    """For a "what if", the real table."""
    name: str = ""
    """Empty until it is given one. A "what if" has the real table's."""

    @property
    def head(self) -> int:
        """The id of the last step, or `START`."""
        return self.last.id if self.last else START


@dataclass(frozen=True)
class Branch:
    """Steps that were undone and then played differently."""

    tip: int
    """Its last step, for `history(through=…)` and `rewind`."""
    leaves_at: int
    """The last step that it shares with the present history, or `START`."""
    length: int
    time: datetime


@dataclass(frozen=True)
class Summary:
    """A table in a list."""

    id: str
    names: tuple[str, ...]
    round: int
    alive: int
    winners: tuple[str, ...]
    deck: str | None
    updated: datetime
    name: str = ""
    created: datetime = NEVER
    sample: bool = False
    """The sample game, or a rematch of it with most of its players."""
    titles: tuple[str, ...] = ()
    """By seat: the character's name on the players' own cards, or empty."""
    damaged: bool = False
    dealt: bool = False
    bots: bool = False
    """A bot has sat at it, if only for a while."""
    club: ClubFacts = NO_FACTS

    @property
    def is_practice(self) -> bool:
        """Whether it is a sample game or one with bots, which the club takes no note of."""
        return self.sample or self.bots


@dataclass(frozen=True)
class Activity:
    """When a table was last played on."""

    summary: Summary
    time: datetime
    """That of its last step, undo or redo. With none here, as after an import, its creation."""
    rematch_of: str | None
