"""Only on a table whose cards the app deals. `dealt/view.py` hides the codes in these."""

from dataclasses import dataclass

from companion.rules.table.deal import Cards, Debt, less
from companion.rules.table.setup import Player
from companion.rules.table.state import Table
from companion.rules.table.tuples import put, without_seats


def _holders(packs: tuple[Cards, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, pack in enumerate(packs) if pack])


@dataclass(frozen=True, slots=True)
class PacksDealt:
    packs: tuple[Cards, ...]

    def apply(self, table: Table) -> Table:
        deal, codes = table.dealt, sum(self.packs, ())
        return table.with_deal(
            pile=less(deal.pile, codes),
            drawn=deal.drawn + len(codes),
            packs=self.packs,
            picking=_holders(self.packs),
        )


@dataclass(frozen=True, slots=True)
class Kept:
    seat: int
    code: str

    def apply(self, table: Table) -> Table:
        deal, seat = table.dealt, self.seat
        return table.with_deal(
            packs=put(deal.packs, seat, less(deal.packs[seat], (self.code,))),
            hands=put(deal.hands, seat, (*deal.hands[seat], self.code)),
            picking=without_seats(deal.picking, (seat,)),
        )


@dataclass(frozen=True, slots=True)
class PacksPassed:
    """Each of these seats passes its pack to the next, and the last to the first."""

    seats: tuple[int, ...]

    def apply(self, table: Table) -> Table:
        before = table.dealt.packs
        packs = list(before)
        for place, seat in enumerate(self.seats):
            packs[seat] = before[self.seats[place - 1]]
        return table.with_deal(packs=tuple(packs), picking=_holders(tuple(packs)))


@dataclass(frozen=True, slots=True)
class HandsReady:
    """The draft or the refill is over."""

    def apply(self, table: Table) -> Table:
        return table.with_deal(round=table.round, actions=0, passed=(), acted=None)


@dataclass(frozen=True, slots=True)
class Laid:
    seat: int
    code: str

    def apply(self, table: Table) -> Table:
        deal, seat = table.dealt, self.seat
        return table.with_deal(
            hands=put(deal.hands, seat, less(deal.hands[seat], (self.code,))),
            face_down=put(deal.face_down, seat, self.code),
            picking=without_seats(deal.picking, (seat,)),
        )


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    codes: Cards

    def apply(self, table: Table) -> Table:
        deal = table.dealt
        return table.with_deal(
            pile=less(deal.pile, self.codes),
            drawn=deal.drawn + len(self.codes),
            hands=put(deal.hands, self.seat, deal.hands[self.seat] + self.codes),
        )


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int
    codes: Cards

    def apply(self, table: Table) -> Table:
        return table.but(deal=table.dealt.discarding(self.seat, self.codes))


@dataclass(frozen=True, slots=True)
class DiscardsShuffled:
    """The discarded action cards are the pile again."""

    def apply(self, table: Table) -> Table:
        return table.with_deal(pile=table.dealt.pile + table.dealt.discards, discards=())


@dataclass(frozen=True, slots=True)
class Owing:
    """The draws and discards that wait for somebody's choice are now these."""

    debts: tuple[Debt, ...]

    def apply(self, table: Table) -> Table:
        return table.with_deal(debts=self.debts)


@dataclass(frozen=True, slots=True)
class Passed:
    """In the last chance, or as a round starts."""

    seat: int

    def apply(self, table: Table) -> Table:
        return table.with_deal(passed=(*table.dealt.passed, self.seat))


@dataclass(frozen=True, slots=True)
class Declined:
    """A seat lets its triggers go by."""

    seat: int

    def apply(self, table: Table) -> Table:
        return table.but(prompts=tuple([p for p in table.prompts if p.source.seat != self.seat]))


@dataclass(frozen=True, slots=True)
class PlayerSet:
    seat: int
    player: Player

    def apply(self, table: Table) -> Table:
        return table.with_deal(
            players=put(table.dealt.players, self.seat, self.player),
            had_bots=table.dealt.had_bots or self.player is not Player.PERSON,
        )


DealtEvent = (
    PacksDealt
    | Kept
    | PacksPassed
    | HandsReady
    | Laid
    | Drew
    | Discarded
    | DiscardsShuffled
    | Owing
    | Passed
    | Declined
    | PlayerSet
)
