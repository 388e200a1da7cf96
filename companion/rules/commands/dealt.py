"""Only for a table whose cards the app deals."""

from dataclasses import dataclass

from companion.rules.table.setup import Player


@dataclass(frozen=True, slots=True)
class DealPacks:
    """Begin the draft."""


@dataclass(frozen=True, slots=True)
class Keep:
    """One card of the seat's pack."""

    seat: int
    code: str


@dataclass(frozen=True, slots=True)
class Lay:
    """One card of the hand, face down."""

    seat: int
    code: str


@dataclass(frozen=True, slots=True)
class Discard:
    """One of the cards that the seat was told to discard."""

    seat: int
    code: str


@dataclass(frozen=True, slots=True)
class Pass:
    """Let the seat's triggers go by, or its turn in the last chance."""

    seat: int


@dataclass(frozen=True, slots=True)
class Refill:
    """Everyone draws back up to five cards."""


@dataclass(frozen=True, slots=True)
class SetPlayer:
    """Hand a seat to a bot, or back to a person."""

    seat: int
    player: Player


DealtCommand = DealPacks | Keep | Lay | Discard | Pass | Refill | SetPlayer
