"""Which seat a seat's link plays. A link belongs to one person, and never passes to another.

It goes on through consecutive rematches in which that player keeps their seat, even if the club has
renamed them. It ends when they leave, when their seat is renamed or given to another player, and
when the referee replaces it.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise

from companion.rules.table.setup import Player
from companion.store.model import Saved
from companion.store.players import players_file
from companion.store.players.roster import seated_as
from companion.store.tables import open_store


def seat_id(table_id: str, seat: int) -> str:
    """Names one seat of one table in the list of replaced links."""
    return f"{table_id} {seat}"


def holder_tag(saved: Saved, seat: int, replaced: Sequence[str]) -> str:
    """Tells a seat's present holder from its earlier ones. It is empty for the first."""
    table = saved.table
    changes = table.handovers.count(seat), replaced.count(seat_id(saved.id, seat))
    seated = seated_as(open_store().club_facts(saved.id), table.names[seat])
    given_to = f" {seated.id}" if seated.given else ""
    if not (any(changes) or given_to) and table.names[seat] == table.seats[seat].name:
        return ""
    return f"{zlib.crc32(f'{changes} {table.names[seat]}{given_to}'.encode()):08x}"


def _is_same_player(before: Saved, name: str, rematch: Saved, name_again: str) -> bool:
    """Seats that are no player's, such as those of a game with bots, go by their names."""
    earlier, later = (open_store().club_facts(game.id) for game in (before, rematch))
    ids = {seated_as(earlier, name).id, seated_as(later, name_again).id}
    if len(ids) == 1:
        return True
    players = set(map(players_file.load()[0].find, ids))
    if None not in players:
        return len(players) == 1
    both_have_ids = earlier.player_called(name) and later.player_called(name_again)
    return name == name_again and not both_have_ids


def _seat_in_rematch(before: Saved, seat: int, rematch: Saved) -> int | None:
    setup = rematch.table.setup
    if setup.dealing is None:
        return None
    seats = zip(setup.seats, setup.dealing.players, setup.dealing.former_seats, strict=False)
    for number, (each, who, was) in enumerate(seats):
        kept = (who, was) == (Player.PERSON, seat)
        if kept and _is_same_player(before, before.table.names[seat], rematch, each.name):
            return number
    return None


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
