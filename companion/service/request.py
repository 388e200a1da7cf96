"""Who is asking, and what for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.errors import InputError
from companion.locale import Translator, translator
from companion.store.tables import open_store


class ForbiddenError(InputError):
    """Something that this viewer may not see or do."""


class NotFoundError(InputError):
    """A request for something that does not exist."""


@dataclass(frozen=True)
class Viewer:
    """What somebody may do. A stranger is neither the referee nor watching."""

    referee: bool = False
    watching: str | None = None
    admission: str = field(default="local", compare=False)
    """Tells one referee key from the next, without giving either away."""

    def must_be_known(self) -> None:
        if self == STRANGER:
            raise ForbiddenError(
                "This device has no key, or its key was revoked. Scan the QR code again."
            )

    def must_be_referee(self) -> None:
        self.must_be_known()
        if not self.referee:
            raise ForbiddenError("A watch link shows its one table and cannot change it.")

    def must_see(self, table_id: str) -> None:
        """A watcher sees the table of their link, and its rematches."""
        if self.watching == table_id:
            return
        if not (self.watching and table_id in open_store().rematches(self.watching)):
            self.must_be_referee()


STRANGER = Viewer()
REFEREE = Viewer(referee=True)


@dataclass(frozen=True)
class Request:
    """The table that a screen asks about, its language, and what it sent, as JSON data."""

    table: str = ""
    tr: Translator = field(default_factory=translator)
    data: object = None

    @property
    def query(self) -> Mapping[str, str]:
        return self.data if isinstance(self.data, Mapping) else {}
