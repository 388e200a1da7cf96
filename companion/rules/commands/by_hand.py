"""What a referee enters: outcomes, corrections, and cards that the table does not know."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.rules.effects.vocabulary import Kind
from companion.rules.table.line import Direction
from companion.rules.table.state import Phase
from companion.rules.table.targets import Target

# Outcomes that the referee enters and the app resolves


@dataclass(frozen=True, slots=True)
class LayTarget:
    """Lay a target, or replace the one at `index`."""

    target: Target
    index: int | None = None


@dataclass(frozen=True, slots=True)
class RemoveTarget:
    index: int


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    direction: Direction
    distance: int


@dataclass(frozen=True, slots=True)
class MoveTo:
    """The move that ends on a position."""

    seat: int
    position: int


@dataclass(frozen=True, slots=True)
class Exchange:
    """Change places with another comrade or, with none, jump to the empty position."""

    seat: int
    other: int | None


@dataclass(frozen=True, slots=True)
class Guard:
    """Set a comrade's protection for this round."""

    seat: int
    armour: int
    unhittable: bool


@dataclass(frozen=True, slots=True)
class Equip:
    seat: int
    durability: int
    label: str = ""
    code: str | None = None


@dataclass(frozen=True, slots=True)
class WriteAssault:
    """What the Assault does besides its targets, in place of what was written before."""

    victims: tuple[int, ...] = ()
    damage: int = 0
    knock: int = 0
    discard: int = 0
    wear: int = 0
    replaces: bool = False
    """This also takes the place of what a learnt Assault's own card says of these."""


class OwnCard(NamedTuple):
    """A card of the players' own box. `effect` is a phrase, as in a deck, and may be empty."""

    kind: Kind
    title: str
    effect: str = ""
    durability: int = 1
    note: str = ""


@dataclass(frozen=True, slots=True)
class PlayOwn:
    """The table learns a card and plays it. With no `seat` it is the Assault or a reveal."""

    card: OwnCard
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class NameCard:
    """The table learns a card whose outcome has been entered: the Assault, or one of `seat`'s."""

    card: OwnCard
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class MarkAbility:
    """Mark a character's ability as used, or take the mark away."""

    seat: int
    used: bool


@dataclass(frozen=True, slots=True)
class LayAssault:
    """An Assault that brings its own card, in place of this round's.

    `effect` is a phrase, as in a deck. `ticks` is the damage to comrades who are yet to be named.
    """

    title: str
    effect: str
    ticks: int = 0


# Corrections


@dataclass(frozen=True, slots=True)
class ChangeHp:
    seat: int
    delta: int


@dataclass(frozen=True, slots=True)
class Kill:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Revive:
    """Back into the line, at a position if one is given.

    Whoever fell in this round or the last gets their place, equipment and reveal back. Anybody else
    stands next to the Kommissar.
    """

    seat: int
    hp: int | None = None
    """By default 1 or, for a player who left alive, what they had then."""
    position: int | None = None


@dataclass(frozen=True, slots=True)
class Place:
    seat: int
    position: int


@dataclass(frozen=True, slots=True)
class SetInitiative:
    seat: int


@dataclass(frozen=True, slots=True)
class SetPhase:
    """Go to a phase. In the reveal, `seat` is whose turn it is."""

    phase: Phase
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class SetRound:
    round: int


@dataclass(frozen=True, slots=True)
class SetDurability:
    gear: int
    durability: int


@dataclass(frozen=True, slots=True)
class Rename:
    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class RenameCharacter:
    """An empty title restores the deck's own."""

    seat: int
    title: str


# Cards that the table does not know


class Entry(StrEnum):
    """Which card a part belongs to."""

    REVEAL = "reveal"
    """That of whoever reveals now, so the turn passes on."""
    EVENT = "event"
    """An event, played out of turn."""
    ABILITY = "ability"
    """A character's ability. It uses up no reveal, and its healing has no cap."""
    SAME = "same"
    """The one that was last revealed, played or used in this round."""
    CORRECTION = "correction"
    """No card: the app is being made to agree with the table."""


@dataclass(frozen=True, slots=True)
class Hurt:
    """Several comrades lose HP at the same moment, so they can die together."""

    seats: tuple[int, ...]
    damage: int


Deed = Move | MoveTo | Exchange | Guard | Equip | Hurt | LayTarget | RemoveTarget | WriteAssault
"""Does the same whether or not it is entered as a card."""

Part = Deed | ChangeHp | Kill | SetDurability | SetInitiative


@dataclass(frozen=True, slots=True)
class Enter:
    """One thing that a card does. Only an event and an ability are told their `player`."""

    part: Part
    card: Entry
    player: int | None = None


Correction = (
    ChangeHp
    | Kill
    | Revive
    | Place
    | SetInitiative
    | SetPhase
    | SetRound
    | SetDurability
    | Rename
    | RenameCharacter
)
"""Makes the app agree with the physical table, whatever the rules say."""
