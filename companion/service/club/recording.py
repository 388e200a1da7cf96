"""Recording the finishing order of a game that was played without the app.

It is saved as an ordinary game in which the players fall in that order and no turn is followed,
so it credits no kills, and is exported, backed up and deleted like any other.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from companion.errors import InputError, RefusedError
from companion.rules import commands as cmd
from companion.rules.table.setup import MAX_PLAYERS, Options, check_room, clean_name, new_setup
from companion.service.players.corrections import club_game
from companion.service.players.matching import enrol, new_player
from companion.service.players.members import Members
from companion.service.setup.seating import new_seed
from companion.store.games.club_facts import ClubFacts, SeatedPlayer
from companion.store.players.roster import free_name
from companion.store.tables import open_store

FIRST_DATE = date(2000, 1, 1)
_FURTHEST_ZONE = timedelta(hours=14)


def read_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        raise InputError(
            "A date is written as year, month and day, such as 2026-12-25, not “{text}”.",
            text=text[:40],
        ) from None


def _players(known: Members, names: Sequence[str]) -> list[SeatedPlayer]:
    seated: list[SeatedPlayer] = []
    spelt: dict[str, SeatedPlayer] = {}
    for name in map(clean_name, names):
        player = known.only(name)
        if name.casefold() in spelt or (player and player.id in (each.id for each in seated)):
            raise RefusedError("{name} is there twice: a player has one place.", name=name)
        found = SeatedPlayer(name, player.id, player.name) if player else None
        found = found or new_player(known, name, seated)
        seat_name = free_name(found.name, [each.seat_name for each in seated])
        seated.append(spelt.setdefault(name.casefold(), found._replace(seat_name=seat_name)))
    return seated


def record(
    known: Members, order: Sequence[Sequence[str]], evening: date, replaces: str | None = None
) -> str:
    """Save a result and return its game's id. `order` has those who tied together, the best first.

    A result that it `replaces` goes among the deleted games.
    """
    store, names = open_store(), [name for place in order for name in place]
    check_room(len(names), MAX_PLAYERS)
    if not FIRST_DATE <= evening <= (datetime.now(UTC) + _FURTHEST_ZONE).date():
        raise InputError(
            "The date of a result must be from {first} to today, not {date}.",
            first=FIRST_DATE,
            date=evening,
        )
    facts = ClubFacts(tuple(_players(known, names)), recorded_for=evening.isoformat())
    seed = new_seed(dealt=True)
    if replaces:
        old = club_game(known, replaces)
        if not old.club.recorded_for:
            raise RefusedError("Game {id} was played with the app. Correct it there.", id=old.id)
        # The standings know by the seed that two results are versions of one.
        seed, facts = (
            store.load(old.id).table.setup.seed,
            facts._replace(left_out=old.club.left_out),
        )
    setup = new_setup(
        [each.seat_name for each in facts.players], options=Options(turns=False), seed=seed
    )
    seats = iter(range(len(names)))
    places = [tuple(next(seats) for _ in place) for place in order if place]
    falling = places if len(places[0]) > 1 else places[1:]
    enrol(known, facts.players)
    return store.record(setup, [cmd.Kill(place) for place in reversed(falling)], facts, replaces)
