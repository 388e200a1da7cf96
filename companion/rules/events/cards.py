"""Cards that are played, and what they leave behind."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.effects.vocabulary import Verb
from companion.rules.table.deal import Deal, less
from companion.rules.table.learnt import LearntCard
from companion.rules.table.state import (
    Gear,
    Noted,
    Prompt,
    Source,
    Table,
    Task,
)
from companion.rules.table.tuples import without_seats

HandVerb = Literal[Verb.DRAW, Verb.DISCARD]


def _acting(table: Table, deal: Deal, seat: int, *, prompted: bool = False) -> Deal:
    """After an event or a use, everyone gets another turn in the last chance."""
    in_turn = table.announced and not table.to_reveal and not (prompted or table.tasks)
    # As a round starts, each is asked only once.
    passed = deal.passed if deal.round == table.round and not table.announced else ()
    return deal.but(actions=deal.actions + 1, passed=passed, acted=seat if in_turn else deal.acted)


class _Remark:
    """An event that is told, and leaves the table as it was."""

    __slots__ = ()

    def apply(self, table: Table) -> Table:
        return table


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    code: str

    def apply(self, table: Table) -> Table:
        if deal := table.deal:
            deal = _acting(table, deal.discarding(self.seat, (self.code,)), self.seat)
        return table.but(player=self.seat, deal=deal)


@dataclass(frozen=True, slots=True)
class Entered:
    """The events after this are what a card did. An event's player may go unnamed."""

    seat: int | None
    out_of_turn: bool = False
    by_ability: bool = False

    def apply(self, table: Table) -> Table:
        return table.but(player=self.seat)


@dataclass(frozen=True, slots=True)
class Learnt:
    """The table knows this card from now on, in place of any earlier one of its kind and title."""

    card: LearntCard

    def apply(self, table: Table) -> Table:
        return table.with_learnt(self.card)


@dataclass(frozen=True, slots=True)
class NoteShown:
    seat: int
    code: str

    def apply(self, table: Table) -> Table:
        return table.but(noted=tuple(dict.fromkeys((*table.noted, Noted(self.seat, self.code)))))


@dataclass(frozen=True, slots=True)
class AbilityMarked:
    seat: int
    used: bool

    def apply(self, table: Table) -> Table:
        others = [source for source in table.spent if source != Source(self.seat)]
        return table.but(spent=(*others, Source(self.seat)) if self.used else tuple(others))


@dataclass(frozen=True, slots=True)
class Equipped:
    gear: Gear

    def apply(self, table: Table) -> Table:
        if (deal := table.deal) and self.gear.code:  # Revealing it had discarded it.
            deal = deal.but(discards=less(deal.discards, (self.gear.code,)))
        return table.but(gear=(*table.gear, self.gear), last_gear_id=self.gear.id, deal=deal)


@dataclass(frozen=True, slots=True)
class Used:
    source: Source
    for_good: bool = False

    def apply(self, table: Table) -> Table:
        prompts = tuple([prompt for prompt in table.prompts if prompt.source != self.source])
        if deal := table.deal:
            deal = _acting(table, deal, self.source.seat, prompted=prompts != table.prompts)
        return table.but(
            deal=deal,
            used=table.used if self.source in table.used else (*table.used, self.source),
            spent=(*table.spent, self.source) if self.for_good else table.spent,
            prompts=prompts,
            player=self.source.seat,
        )


@dataclass(frozen=True, slots=True)
class Worn:
    """Equipment's durability changed to `gear.durability`. At 0 it is discarded."""

    gear: Gear

    def apply(self, table: Table) -> Table:
        updated = [self.gear if gear.id == self.gear.id else gear for gear in table.gear]
        if (deal := table.deal) and self.gear.code and not self.gear.durability:
            deal = deal.but(discards=(*deal.discards, self.gear.code))
        return table.but(gear=tuple([gear for gear in updated if gear.durability]), deal=deal)


@dataclass(frozen=True, slots=True)
class Stolen:
    """`gear` is now its new owner's. What it has done in this round or game still counts."""

    gear: Gear
    victim: int

    def apply(self, table: Table) -> Table:
        old, new = Source(self.victim, self.gear.id), Source(self.gear.seat, self.gear.id)
        return table.but(
            gear=tuple([self.gear if gear.id == self.gear.id else gear for gear in table.gear]),
            used=tuple([new if source == old else source for source in table.used]),
            spent=tuple([new if source == old else source for source in table.spent]),
            prompts=tuple([prompt for prompt in table.prompts if prompt.source != old]),
        )


@dataclass(frozen=True, slots=True)
class Stopped(_Remark):
    """The event that this seat played was answered, and does nothing."""

    seat: int


@dataclass(frozen=True, slots=True)
class Unmet(_Remark):
    """A clause was skipped, because of its condition."""

    code: str
    clause: int


@dataclass(frozen=True, slots=True)
class Prompted:
    prompt: Prompt

    def apply(self, table: Table) -> Table:
        others = [prompt for prompt in table.prompts if prompt.source != self.prompt.source]
        return table.but(prompts=(*others, self.prompt))


@dataclass(frozen=True, slots=True)
class Instructed(_Remark):
    """Players draw or discard. On a dealt table, events of their own move the cards."""

    seats: tuple[int, ...]
    verb: HandVerb
    amount: int


@dataclass(frozen=True, slots=True)
class Cancelled:
    """Face-down cards were discarded unrevealed."""

    seats: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        if deal := table.deal:
            for seat in self.seats:
                deal = deal.turning(seat)
        return table.but(to_reveal=without_seats(table.to_reveal, self.seats), deal=deal)


@dataclass(frozen=True, slots=True)
class Fizzled(_Remark):
    """A clause found nobody and nothing to act on."""

    code: str


@dataclass(frozen=True, slots=True)
class Dropped:
    """The rest of a card's effect was left undone, for the referee to enter."""

    code: str
    seat: int

    def apply(self, table: Table) -> Table:
        return table.but(player=self.seat)


@dataclass(frozen=True, slots=True)
class Waiting:
    """The cards that wait for a choice are now these."""

    tasks: tuple[Task, ...]

    def apply(self, table: Table) -> Table:
        return table.but(tasks=self.tasks)


CardEvent = (
    Played
    | Entered
    | Learnt
    | NoteShown
    | AbilityMarked
    | Equipped
    | Used
    | Worn
    | Stolen
    | Stopped
    | Unmet
    | Prompted
    | Instructed
    | Cancelled
    | Fizzled
    | Dropped
    | Waiting
)
