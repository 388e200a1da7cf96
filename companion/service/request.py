"""Who is asking, and what for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.errors import InputError
from companion.locale import Translator, translator
from companion.service.seating import made_up_names
from companion.store.model import Saved
from companion.store.tables import open_store


class ForbiddenError(InputError):
    """Something that this viewer may not see or do."""


class NotFoundError(InputError):
    """A request for something that does not exist."""


def _may_be_another(rematch: Saved, seat: int, before: tuple[str, ...]) -> bool:
    """A seat that is called after its character is anybody's, once the players have changed."""
    seats = rematch.table.setup.seats
    if {each.name for each in seats} <= set(before):
        return False
    return seats[seat].name in {seats[seat].title, *made_up_names(rematch.deck)}


@dataclass(frozen=True)
class Viewer:
    """What somebody may do. A stranger is neither the referee nor watching.

    A seat's key watches its table too.
    """

    referee: bool = False
    watching: str | None = None
    admission: str = field(default="local", compare=False)
    """Tells one referee key from the next, without giving either away."""
    seat: int | None = None
    """At the table that is `watching`."""

    def must_be_known(self) -> None:
        if self == STRANGER:
            raise ForbiddenError(
                "This device has no key, or its key was revoked. Scan the QR code again."
            )

    def must_be_referee(self) -> None:
        self.must_be_known()
        if self.seat is not None:
            raise ForbiddenError("A seat's link plays that one seat, and can do nothing else.")
        if not self.referee:
            raise ForbiddenError("A watch link shows its one table and cannot change it.")

    def must_see(self, table_id: str) -> None:
        """A watcher sees the table of their link, and its rematches."""
        if self.watching == table_id:
            return
        if not (self.watching and table_id in open_store().rematches(self.watching)):
            self.must_be_referee()

    def seat_at(self, table_id: str) -> int | None:
        """The seat that this key plays there. In a rematch, it is the one with the same name."""
        if self.seat is None or self.watching in (None, table_id):
            return self.seat
        store = open_store()
        rematches, names = store.rematches(self.watching or ""), store.names(self.watching or "")
        if table_id not in rematches or self.seat >= len(names):
            return None
        name = names[self.seat]
        for rematch in rematches:
            saved = store.load(rematch)
            table = saved.table
            first_names = [seat.name.casefold() for seat in table.setup.seats]
            seat = first_names.index(name.casefold()) if name.casefold() in first_names else None
            if seat is not None and _may_be_another(saved, seat, names):
                return None
            if rematch == table_id:
                return seat if table.deal else None
            name, names = name if seat is None else table.names[seat], table.names
        return None

    def must_play(self, table_id: str) -> int | None:
        """The seat that this key plays there, or None for the referee."""
        seat = self.seat_at(table_id)
        if seat is None:
            self.must_be_referee()
        return seat


STRANGER = Viewer()
REFEREE = Viewer(referee=True)


@dataclass(frozen=True)
class Request:
    """The table that a screen asks about, its language, and what it sent, as JSON data."""

    table: str = ""
    tr: Translator = field(default_factory=translator)
    data: object = None
    now: float = 0.0
    """The host's clock, in seconds, as it tells it to `pace.advance`."""

    @property
    def query(self) -> Mapping[str, str]:
        return self.data if isinstance(self.data, Mapping) else {}
