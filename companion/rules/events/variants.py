"""Only on a table that plays one of our variants."""

from dataclasses import dataclass

from companion.rules.table.state import Haunting, Table


@dataclass(frozen=True, slots=True)
class Haunted:
    """A ghost has picked a position."""

    seat: int
    position: int

    def apply(self, table: Table) -> Table:
        others = [pick for pick in table.haunts if pick.seat != self.seat]
        return table.but(haunts=(*others, Haunting(self.seat, self.position)))


@dataclass(frozen=True, slots=True)
class Spooked:
    """The ghosts fall on a position. The HP that it costs is an event of its own."""

    position: int

    def apply(self, table: Table) -> Table:
        return table.but(haunts=())


VariantEvent = Haunted | Spooked
