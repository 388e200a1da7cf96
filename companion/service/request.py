"""Who is asking, and what for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, NamedTuple

from companion.errors import InputError
from companion.locale import N_, Translator, translator
from companion.service.dealt import seat_links
from companion.store.tables import open_store

if TYPE_CHECKING:
    from companion.deck.importing.reading import Reading
    from companion.deck.importing.sources import Source

LINK_ENDED = N_("This link no longer plays a seat. To play, ask the referee for a new QR code.")


class ForbiddenError(InputError):
    """Something that this viewer may not see or do."""


class NotFoundError(InputError):
    """A request for something that does not exist."""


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
    holder: str = ""
    """The seat's `seat_links.holder_tag` when its link was made."""
    replaced: tuple[str, ...] = ()
    """A `seat_links.seat_id` for each link that the referee has replaced."""
    tv: bool = False
    """The room's TV, which is sent the games on show and can ask about no table."""

    def must_be_known(self) -> None:
        if self == STRANGER:
            raise ForbiddenError(
                "This device has no key, or its key was revoked. Scan the QR code again."
            )

    def must_be_referee(self) -> None:
        self.must_be_known()
        if self.tv:
            raise ForbiddenError("The TV's link shows what is being played, and nothing else.")
        if self.seat is not None:
            raise ForbiddenError("A seat's link plays that one seat, and can do nothing else.")
        if not self.referee:
            raise ForbiddenError("A watch link shows its one game and cannot change it.")

    def must_see(self, table_id: str) -> None:
        """A watcher sees the table of their link, and its rematches."""
        if self.watching == table_id:
            return
        if not (self.watching and table_id in open_store().rematches(self.watching)):
            self.must_be_referee()

    def seat_at(self, table_id: str) -> int | None:
        """The seat that this key plays there."""
        if self.seat is None or self.watching is None:
            return None
        return seat_links.seat_at(table_id, self.watching, self.seat, self.holder, self.replaced)

    def must_play(self, table_id: str) -> int | None:
        """The seat that this key plays there, or None for the referee."""
        seat = self.seat_at(table_id)
        if seat is None and self.seat is not None:
            self.must_see(table_id)
            raise ForbiddenError(LINK_ENDED)
        if seat is None:
            self.must_be_referee()
        return seat


STRANGER = Viewer()
REFEREE = Viewer(referee=True)
TV = Viewer(tv=True)


class Upload(NamedTuple):
    """A file that was sent. Its `content` must be seekable."""

    content: IO[bytes]
    name: str = ""
    read_deck: "Callable[[Source], Reading] | None" = None
    """Reads a deck with its pictures. That needs Pillow, so only the laptop supplies it."""


@dataclass(frozen=True)
class Request:
    """The table that a screen asks about, its language, and what it sent, as JSON data."""

    table: str = ""
    tr: Translator = field(default_factory=translator)
    data: object = None
    now: float = 0.0
    """The host's clock, in seconds, as it tells it to `pace.advance`."""
    origin: str = ""
    """The laptop's address as this device knows it. The pocket edition has none."""
    local: bool = False
    """The request comes from the laptop itself."""

    @property
    def query(self) -> Mapping[str, str]:
        return self.data if isinstance(self.data, Mapping) else {}
