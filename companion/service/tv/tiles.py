"""Which games are being played, and which tile of the TV each one has."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from companion.errors import WordedError
from companion.service.dealt.automatic import is_alone
from companion.service.learn.place import place_of
from companion.store.model import Activity
from companion.store.tables import open_store

MOST_TILES = 4
STANDINGS = "standings"
"""Stands for a game's id in the tile that has the evening's standings."""

ABANDONED = timedelta(minutes=20)
"""A game that nobody has touched for this long leaves the TV, until its next step."""
PRACTICE_ABANDONED = timedelta(minutes=3)
PAUSED = timedelta(minutes=3)
"""A game that nobody has touched for this long gives its tile to one that has none."""
PODIUM = timedelta(seconds=60)
SHORTEST_PODIUM = timedelta(seconds=20)
"""How long a finished game stays if its rematch or another game is waiting for its tile."""


class Candidate(NamedTuple):
    """A game that has been played on lately."""

    id: str
    created: datetime
    active: datetime
    finished: bool
    practice: bool
    """It is the sample game, or at most one person plays it against bots."""
    players: frozenset[str]
    """The ids of the club's players who sit at it."""
    rematch_of: str | None

    def follows(self, earlier: "Candidate", now: datetime) -> bool:
        """Whether it is the earlier game's rematch, or most of that game's players went to it."""
        same_players = 2 * len(self.players & earlier.players) > len(earlier.players)
        moved = same_players and (earlier.finished or now - earlier.active >= PAUSED)
        return self.created > earlier.active and (moved or self.rematch_of == earlier.id)

    def has_expired(self, now: datetime) -> bool:
        """A game from the future, after the clock was put back, expires like one from the past."""
        unfinished = PRACTICE_ABANDONED if self.practice else ABANDONED
        return abs(now - self.active) >= (PODIUM if self.finished else unfinished)

    def gives_way_to(self, waiting: "Candidate", now: datetime) -> bool:
        if waiting.finished or (waiting.practice and not self.practice):
            return False
        if self.finished:
            return now - self.active >= SHORTEST_PODIUM
        paused = now - self.active >= PAUSED > now - waiting.active
        return paused or (self.practice and not waiting.practice)


class Layout(NamedTuple):
    tiles: list[str]
    """In reading order. There are one, two or four."""
    left_out: int
    """How many games are being played that have no tile."""


def recent_games(now: datetime) -> Sequence[Activity]:
    return open_store().active_since(now - ABANDONED)


def candidates(now: datetime) -> list[Candidate]:
    """Oldest first, without lessons, results that were only recorded, and unreadable games."""
    found = []
    for activity in recent_games(now):
        game = activity.summary
        with suppress(WordedError):
            saved = open_store().load(game.id)
            if game.club.recorded_for or place_of(saved):
                continue
            seated = filter(None, map(game.club.player_called, game.names))
            found.append(
                Candidate(
                    game.id,
                    game.created,
                    activity.time,
                    finished=bool(game.winners),
                    practice=game.sample or (game.dealt and is_alone(saved.table)),
                    players=frozenset(player.id for player in seated),
                    rematch_of=activity.rematch_of,
                )
            )
    return found


def _keep_places(
    shown: Sequence[str], games: Sequence[Candidate], now: datetime
) -> tuple[list[Candidate | None], list[Candidate]]:
    """What stays in each tile or inherits it, and the games that have no tile."""
    successors = {old.id: new.id for old in games for new in games if new.follows(old, now)}
    free = {g.id: g for g in games if g.id not in successors and not g.has_expired(now)}
    podiums = {g.id: g for g in games if g.finished and now - g.active < SHORTEST_PODIUM}
    tiles: list[Candidate | None] = []
    for game_id in shown:
        heir = successors.get(game_id, "")
        successor = None if heir in shown else free.pop(heir, None)
        tiles.append(free.pop(game_id, None) or podiums.get(game_id) or successor)
    return tiles, list(free.values())


def lay_out(shown: Sequence[str], games: Sequence[Candidate], now: datetime) -> Layout:
    """The tiles that follow those on show. A game keeps its tile for as long as it has one.

    The standings fill a screen with no game, the fourth tile beside three games, and half of a
    screen that would show only somebody's practice.
    """
    tiles, waiting = _keep_places(list(dict.fromkeys(shown))[:MOST_TILES], games, now)
    tiles += [None] * (MOST_TILES - len(tiles))
    waiting.sort(key=lambda game: (game.finished, game.practice, now - game.active))
    room, left_out = tiles.count(None), 0
    for game in sorted(waiting[:room], key=lambda game: game.created):
        tiles[tiles.index(None)] = game
    for game in waiting[room:]:
        yielding = [tile for tile in tiles if tile and tile.gives_way_to(game, now)]
        if yielding:
            first = min(yielding, key=lambda t: (not t.finished, not t.practice, t.active))
            tiles[tiles.index(first)], game = game, first
        left_out += not game.finished
    playing = [tile for tile in tiles if tile]
    if len(playing) >= MOST_TILES - 1:
        return Layout([tile.id if tile else STANDINGS for tile in tiles], left_out)
    has_standings = len(playing) <= 1 and all(tile.practice for tile in playing)
    return Layout([tile.id for tile in playing] + [STANDINGS] * has_standings, left_out)
