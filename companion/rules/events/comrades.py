"""What happens to a comrade."""

from dataclasses import dataclass, replace

from companion.rules.table.line import Direction, Line, Stride
from companion.rules.table.setup import Seat
from companion.rules.table.state import (
    Fall,
    Gear,
    Prompt,
    Table,
)
from companion.rules.table.tuples import put, without_seats


def _fall(table: Table, seat: int) -> Fall:
    gear = tuple([gear for gear in table.gear if gear.seat == seat])
    revealed = table.announced and seat not in table.to_reveal
    return Fall(seat, table.round, table.line, gear, revealed)


def _taken_out(table: Table, gone: tuple[int, ...], line: Line) -> Table:
    if deal := table.deal:
        for seat in gone:
            codes = [gear.code for gear in table.gear if gear.seat == seat and gear.code]
            deal = deal.clearing(seat, tuple(codes))
    return table.but(
        deal=deal,
        line=line,
        hp=tuple([0 if seat in gone else hp for seat, hp in enumerate(table.hp)]),
        to_reveal=without_seats(table.to_reveal, gone),
        gear=tuple([gear for gear in table.gear if gear.seat not in gone]),
        prompts=tuple([prompt for prompt in table.prompts if prompt.source.seat not in gone]),
        falls=(*table.falls, *[_fall(table, seat) for seat in gone]),
    )


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    direction: Direction
    distance: int
    steps: tuple[Stride, ...]

    def apply(self, table: Table) -> Table:
        return table.but(line=self.steps[-1].line)


@dataclass(frozen=True, slots=True)
class Exchanged:
    """Two changed places. With no `other`, the comrade jumped to the empty position."""

    seat: int
    other: int | None
    line: Line

    def apply(self, table: Table) -> Table:
        return table.but(line=self.line)


@dataclass(frozen=True, slots=True)
class Reversed:
    line: Line

    def apply(self, table: Table) -> Table:
        return table.but(line=self.line)


@dataclass(frozen=True, slots=True)
class HpChanged:
    seat: int
    delta: int
    """What was asked for. The healing cap, or 0 HP, may have cut it short."""
    hp: int

    def apply(self, table: Table) -> Table:
        return table.but(hp=put(table.hp, self.seat, self.hp))


@dataclass(frozen=True, slots=True)
class Died:
    seats: tuple[int, ...]
    advances: tuple[Stride, ...]
    """The Kommissar's, one for each of the dead."""

    def apply(self, table: Table) -> Table:
        return _taken_out(table, self.seats, self.advances[-1].line)


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    advance: Stride | None
    """The Kommissar's. There is none if the comrade was dead already."""

    def apply(self, table: Table) -> Table:
        hp = table.hp[self.seat] or 1
        if self.advance:
            table = _taken_out(table, (self.seat,), self.advance.line)
        falls = (f._replace(hp=hp, left=True) if f.seat == self.seat else f for f in table.falls)
        return table.but(falls=tuple(falls), handovers=(*table.handovers, self.seat))


@dataclass(frozen=True, slots=True)
class Joined:
    """A latecomer takes the next seat number, and sits clockwise of `after`."""

    seat: Seat
    after: int
    hp: int
    line: Line

    def apply(self, table: Table) -> Table:
        return table.with_seat(self.seat, self.hp, self.after).but(line=self.line)


@dataclass(frozen=True, slots=True)
class Guarded:
    seat: int
    armour: int
    unhittable: bool

    def apply(self, table: Table) -> Table:
        others = without_seats(table.unhittable, (self.seat,))
        return table.but(
            armour=put(table.armour, self.seat, self.armour),
            unhittable=(*others, self.seat) if self.unhittable else others,
        )


@dataclass(frozen=True, slots=True)
class InitiativeTaken:
    seat: int

    def apply(self, table: Table) -> Table:
        skipped = table.passed_over
        before_them = skipped[: skipped.index(self.seat)] if self.seat in skipped else ()
        return table.but(initiative=self.seat, passed_over=before_them)


@dataclass(frozen=True, slots=True)
class Placed:
    seat: int
    line: Line

    def apply(self, table: Table) -> Table:
        return table.but(line=self.line)


@dataclass(frozen=True, slots=True)
class Revived:
    seat: int
    hp: int
    line: Line
    gear: tuple[Gear, ...] = ()
    """What they get back."""
    to_reveal: tuple[int, ...] | None = None
    """The reveals still to come, if theirs is among them."""
    lapsed: tuple[Prompt, ...] = ()
    """The triggers that their death had fired."""

    def apply(self, table: Table) -> Table:
        return table.but(
            line=self.line,
            hp=put(table.hp, self.seat, self.hp),
            winners=(),
            gear=tuple(sorted((*table.gear, *self.gear), key=lambda gear: gear.id)),
            to_reveal=self.to_reveal or table.to_reveal,
            prompts=tuple([prompt for prompt in table.prompts if prompt not in self.lapsed]),
            falls=tuple([fall for fall in table.falls if fall.seat != self.seat]),
        )


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: int
    name: str

    def apply(self, table: Table) -> Table:
        if table.names[self.seat] == self.name:
            return table
        names = put(table.names, self.seat, self.name)
        return table.but(names=names, handovers=(*table.handovers, self.seat))


@dataclass(frozen=True, slots=True)
class CharacterRenamed:
    seat: int
    title: str

    def apply(self, table: Table) -> Table:
        renamed = replace(table.seats[self.seat], title=self.title)
        return table.but(seats=put(table.seats, self.seat, renamed))


ComradeEvent = (
    Moved
    | Exchanged
    | Reversed
    | HpChanged
    | Died
    | Left
    | Joined
    | Guarded
    | InitiativeTaken
    | Placed
    | Revived
    | Renamed
    | CharacterRenamed
)
