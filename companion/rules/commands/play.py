"""The round, the cards that the table knows, and the company."""

from dataclasses import dataclass

from companion.rules.table.state import ABILITY

# The round


@dataclass(frozen=True, slots=True)
class Next:
    """Start the reveals, or go on to the next one."""


@dataclass(frozen=True, slots=True)
class Impact:
    """Resolve the Assault and end the round."""


# Cards that the table knows


@dataclass(frozen=True, slots=True)
class Announce:
    """The round's Assault. With no code, the app draws it."""

    code: str | None = None


@dataclass(frozen=True, slots=True)
class Reveal:
    """The face-down card of whoever reveals now."""

    code: str


@dataclass(frozen=True, slots=True)
class Play:
    """A card that takes effect out of turn: an event from the hand."""

    seat: int
    code: str


@dataclass(frozen=True, slots=True)
class Use:
    seat: int
    gear: int = ABILITY


@dataclass(frozen=True, slots=True)
class Choose:
    """One of the open question's options."""

    option: int


@dataclass(frozen=True, slots=True)
class Abandon:
    """Leave the rest of the waiting card to the referee."""


# Our variants


@dataclass(frozen=True, slots=True)
class Haunt:
    """A ghost picks a position."""

    seat: int
    position: int


# Coming and going


@dataclass(frozen=True, slots=True)
class Leave:
    """A player goes home. One who is dead already is only left out of the rematch."""

    seat: int


@dataclass(frozen=True, slots=True)
class Join:
    """A latecomer sits down clockwise of the seat `after`, or else of the last one."""

    name: str
    title: str = ""
    after: int | None = None


# The table's options


@dataclass(frozen=True, slots=True)
class SetOptions:
    """Change the options that still matter once a game is under way."""

    forecast: bool | None = None
    healing_cap: bool | None = None
    tie_break: bool | None = None
    turns: bool | None = None
