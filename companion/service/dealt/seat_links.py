"""Which seat a seat's link plays. A link belongs to one person, and never passes to another.

It goes on through consecutive rematches in which that person plays. It ends when they leave, when
their seat is renamed, and when the referee replaces it.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from companion.rules.table.setup import Player
from companion.store.model import Saved
from companion.store.tables import open_store


def seat_id(table_id: str, seat: int) -> str:
    """Names one seat of one table in the list of replaced links."""
    return f"{table_id} {seat}"


def holder_tag(saved: Saved, seat: int, replaced: Sequence[str]) -> str:
    """Tells a seat's present holder from its earlier ones. It is empty for the first."""
    table = saved.table
    changes = table.handovers.count(seat), replaced.count(seat_id(saved.id, seat))
    if not any(changes) and table.names[seat] == table.seats[seat].name:
        return ""
    return f"{zlib.crc32(f'{changes} {table.names[seat]}'.encode()):08x}"


def _seat_in_rematch(before: Saved, seat: int, rematch: Saved) -> int | None:
    setup = rematch.table.setup
    if setup.dealing is None:
        return None
    seats = zip(setup.seats, setup.dealing.players, setup.dealing.former_seats, strict=False)
    same_person = (before.table.names[seat], Player.PERSON, seat)
    found = (n for n, (each, who, was) in enumerate(seats) if (each.name, who, was) == same_person)
    return next(found, None)


def _is_held(saved: Saved, seat: int, tag: str, replaced: Sequence[str]) -> bool:
    seated = seat < len(saved.table.names) and seat not in saved.table.leavers
    return seated and holder_tag(saved, seat, replaced) == tag


def seat_at(
    table_id: str, link_table: str, seat: int, tag: str, replaced: Sequence[str]
) -> int | None:
    """The seat at `table_id` of the link that was made for `seat` at `link_table`, if any."""
    games = open_store().lineage(link_table, table_id)
    if not games or not _is_held(games[0], seat, tag, replaced):
        return None
    for before, rematch in pairwise(games):
        following = _seat_in_rematch(before, seat, rematch)
        if following is None or not _is_held(rematch, following, "", replaced):
            return None
        seat = following
    return seat
