"""What the club knows about one game besides its steps. It is part of the game's export."""

import json
import re
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from companion.rules.formats import codec
from companion.rules.table.setup import clean_name

PLAYER_ID = re.compile("[a-z0-9]{1,40}")
MAX_NAMES = 1000
"""How many names one game remembers, counting those that its seats no longer have."""


class SeatedPlayer(NamedTuple):
    """The player that a name stands for in one game."""

    seat_name: str
    id: str
    name: str
    """The player's name in the club, by which a device that lacks the id finds them."""
    unsure: bool = False
    """The app could not tell who this is, and nobody has said yet."""
    given: bool = False
    """The seat was another player's before."""


class ClubFacts(NamedTuple):
    players: tuple[SeatedPlayer, ...] = ()
    """They go by name and not by seat number, so undoing a rename brings the earlier player back.

    A name with no entry, as in every game of an earlier release, is `roster.id_for_name`.
    """
    left_out: bool = False
    """The game does not count in the standings."""
    recorded_for: str | None = None
    """For a game that was played without the app: its evening, as in 2026-12-25."""
    changed: str = ""
    """When somebody last changed these facts. Of two copies of a game, the later one is right."""

    def player_called(self, seat_name: str) -> SeatedPlayer | None:
        wanted = seat_name.casefold()
        return next((each for each in self.players if each.seat_name.casefold() == wanted), None)

    def without(self, seat_name: str) -> "ClubFacts":
        old = self.player_called(seat_name)
        return self._replace(players=tuple(each for each in self.players if each is not old))

    def with_player(self, player: SeatedPlayer) -> "ClubFacts":
        others = self.without(player.seat_name).players
        return self._replace(players=(*others, player)[-MAX_NAMES:])

    def to_data(self) -> dict[str, Any]:
        return self._asdict() | {"players": [each._asdict() for each in self.players]}

    def to_text(self) -> str:
        """The `club` column of `tables`, which is empty if there is nothing to say."""
        return "" if self == NO_FACTS else json.dumps(self, separators=(",", ":"))


NO_FACTS = ClubFacts()


@lru_cache(maxsize=4096)
def from_text(text: str) -> ClubFacts:
    """The column of a row whose checksum has been checked."""
    if not text:
        return NO_FACTS
    players, *rest = json.loads(text)
    return ClubFacts(tuple([SeatedPlayer(*each) for each in players]), *rest)


def from_data(data: object) -> ClubFacts:
    """The `club` field of an export. Raises `InputError` or `ValueError` if it is wrong."""
    facts = codec.load_record(ClubFacts, data, "club")
    evening = facts.recorded_for
    sound = (
        len(facts.players) <= MAX_NAMES
        and len(facts.changed) <= 40
        and (evening is None or date.fromisoformat(evening).isoformat() == evening)
        and all(
            PLAYER_ID.fullmatch(each.id)
            and clean_name(each.name) == each.name
            and clean_name(each.seat_name)
            for each in facts.players
        )
    )
    if not sound:
        raise ValueError("club")
    return facts
