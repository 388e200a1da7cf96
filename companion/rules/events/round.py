"""The course of a round."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.effects.vocabulary import Effect, Kind
from companion.rules.table.learnt import learnt_card
from companion.rules.table.setup import Options
from companion.rules.table.state import (
    UNWRITTEN,
    Table,
    Written,
)
from companion.rules.table.targets import Hit, Strike, Target
from companion.rules.table.tuples import without_seats


@dataclass(frozen=True, slots=True)
class Reshuffled:
    def apply(self, table: Table) -> Table:
        return table.but(discards=())


@dataclass(frozen=True, slots=True)
class Announced:
    code: str
    targets: tuple[Target, ...]
    drawn: bool
    """The app drew it, not the players."""

    def apply(self, table: Table) -> Table:
        if self.code not in table.setup.cards:
            laid_on = tuple([target.position for target in self.targets])
            return table.but(assault=self.code, targets=self.targets, laid_on=laid_on)
        discards = (*table.discards, self.code)
        return table.but(assault=self.code, targets=self.targets, discards=discards)


class OwnAssault(NamedTuple):
    title: str
    effect: Effect

    def put_on(self, table: Table) -> Table:
        card = learnt_card(Kind.ASSAULT, self.title, self.effect)
        return table.with_learnt(card).but(assault=card.rule.code)


@dataclass(frozen=True, slots=True)
class AssaultLaid:
    """Only games of version 1.0 have this. It stands for `Learnt` and then `Announced`."""

    card: OwnAssault
    targets: tuple[Target, ...]

    def apply(self, table: Table) -> Table:
        return self.card.put_on(table.without_assault()).but(targets=self.targets)


@dataclass(frozen=True, slots=True)
class RevealsBegan:
    order: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        table = table.with_round_opened()
        if deal := table.deal:
            laying = [s for s in self.order if deal.hands[s] and deal.face_down[s] is None]
            deal = deal.but(picking=tuple(laying), passed=())
        return table.but(announced=True, to_reveal=self.order, opener=table.initiative, deal=deal)


@dataclass(frozen=True, slots=True)
class Revealed:
    seat: int
    code: str | None = None

    def apply(self, table: Table) -> Table:
        to_reveal = without_seats(table.to_reveal, (self.seat,))
        deal = table.deal and table.deal.turning(self.seat)
        return table.but(to_reveal=to_reveal, prompts=(), player=self.seat, deal=deal)


@dataclass(frozen=True, slots=True)
class TargetSet:
    """A target was laid (`index` is past the last), changed, or removed (no `target`)."""

    index: int
    target: Target | None

    def apply(self, table: Table) -> Table:
        targets = list(table.targets)
        targets[self.index : self.index + 1] = [self.target] if self.target else []
        return table.but(targets=tuple(targets))


@dataclass(frozen=True, slots=True)
class AssaultWritten:
    written: Written

    def apply(self, table: Table) -> Table:
        return table.but(written=self.written)


@dataclass(frozen=True, slots=True)
class AssaultCancelled:
    def apply(self, table: Table) -> Table:
        return table.without_assault()


@dataclass(frozen=True, slots=True)
class Struck:
    """Impact. `damage` is what each comrade who was hit takes in all, after armour."""

    strikes: tuple[Strike, ...]
    damage: tuple[Hit, ...]

    def apply(self, table: Table) -> Table:
        hp = list(table.hp)
        for seat, damage in self.damage:
            hp[seat] = max(hp[seat] - damage, 0)
        return table.with_round_opened().but(
            hp=tuple(hp), prompts=(), tasks=(), to_reveal=(), announced=True, struck=True
        )


@dataclass(frozen=True, slots=True)
class RoundEnded:
    initiative: int

    def apply(self, table: Table) -> Table:
        return table.but(
            round=table.round + 1,
            initiative=self.initiative,
            passed_over=table.seats_between(table.initiative, self.initiative),
            announced=False,
            assault=None,
            targets=(),
            armour=(0,) * len(table.hp),
            unhittable=(),
            used=(),
            player=None,
            written=UNWRITTEN,
            noted=(),
            struck=False,
            haunts=(),
        )


@dataclass(frozen=True, slots=True)
class GameEnded:
    winners: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        return table.but(winners=self.winners, tasks=(), prompts=())


@dataclass(frozen=True, slots=True)
class ClockSet:
    round: int
    announced: bool
    to_reveal: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        table = table.with_round_opened() if self.announced else table
        opener = table.opener if self.to_reveal == table.to_reveal else table.initiative
        return table.but(
            round=self.round, announced=self.announced, to_reveal=self.to_reveal, opener=opener
        )


@dataclass(frozen=True, slots=True)
class OptionsSet:
    options: Options

    def apply(self, table: Table) -> Table:
        return table.but(options=self.options)


RoundEvent = (
    Reshuffled
    | Announced
    | AssaultLaid
    | RevealsBegan
    | Revealed
    | TargetSet
    | AssaultWritten
    | AssaultCancelled
    | Struck
    | RoundEnded
    | GameEnded
    | ClockSet
    | OptionsSet
)
