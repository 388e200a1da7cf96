"""The players who have a game here, and who sat in each seat."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import zip_longest

from companion.errors import RefusedError, StorageError, WordedError
from companion.service.setup.seating import made_up_names
from companion.store.games.club_facts import SeatedPlayer
from companion.store.model import Summary
from companion.store.players import players_file
from companion.store.players.roster import (
    Player,
    Roster,
    seated_as,
    with_number,
    without_number,
)
from companion.store.tables import open_store


@dataclass(frozen=True)
class Members:
    roster: Roster
    games: Sequence[Summary]
    """The latest first, without sample games, games with bots and damaged ones."""
    seats: dict[str, list[Player | None]]
    """By game and seat. A seat that was left nameless is nobody's."""
    problem: StorageError | None
    """Why the roster cannot be read. The players are then those that the games name."""

    @cached_property
    def games_of(self) -> dict[Player, list[Summary]]:
        """The players of the latest game come first, and so does each player's latest game."""
        found: dict[Player, list[Summary]] = {}
        for game in self.games:
            for player in filter(None, self.seats[game.id]):
                found.setdefault(player, []).append(game)
        return found

    @property
    def by_name(self) -> list[Player]:
        return sorted(self.games_of, key=lambda player: player.name.casefold())

    @cached_property
    def _by_bare_name(self) -> dict[str, list[Player]]:
        found: dict[str, list[Player]] = {}
        for player in self.by_name:
            found.setdefault(without_number(player.name).casefold(), []).append(player)
        return found

    def meant_by(self, name: str) -> list[Player]:
        """Whom a name may mean. With a number, as in Anna (1), it means one player at most."""
        if name == without_number(name):
            return self._by_bare_name.get(name.casefold(), [])
        player = self.roster.called(name)
        return [player] if player and player in self.games_of else []

    def spelling(self, player: Player) -> str:
        """The shortest name that means only this player."""
        return with_number(player.name) if len(self.meant_by(player.name)) > 1 else player.name

    def which_one(self, name: str, players: Sequence[Player]) -> RefusedError:
        return RefusedError(
            "More than one player is called {name}. Say which, as one of these: {names}.",
            name=name,
            names=", ".join(f"“{self.spelling(player)}”" for player in players),
        )

    def only(self, name: str) -> Player | None:
        """The player of this name, if there is one. Raises if there are several."""
        players = self.meant_by(name)
        if len(players) > 1:
            raise self.which_one(name, players)
        return players[0] if players else None

    def with_id(self, player_id: str) -> Player:
        if player := self.roster.find(player_id):
            return player
        raise RefusedError("That player is not in this club.")


def _seats_of(games: Sequence[Summary]) -> dict[str, list[SeatedPlayer | None]]:
    latest = {game.deck: game for game in reversed(games)}

    @cache
    def made_up(deck_name: str | None) -> set[str]:
        deck = None
        with suppress(WordedError):  # A damaged game must not hide the others.
            deck = open_store().load(latest[deck_name].id).deck if deck_name else None
        return made_up_names(deck)

    def seats(game: Summary) -> Iterator[SeatedPlayer | None]:
        said = {each.seat_name.casefold(): each for each in game.club.players}
        for name, title in zip_longest(game.names, game.titles):
            if seated := said.get(name.casefold()):
                yield seated
            elif name == title or name in made_up(game.deck):
                yield None
            else:
                yield seated_as(game.club, name)

    return {game.id: list(seats(game)) for game in games}


def members(tables: Sequence[Summary] | None = None) -> Members:
    """From these games, or from all. Players that only a game knows are added to the roster."""
    listed = open_store().list() if tables is None else tables
    games = [game for game in listed if not (game.is_practice or game.damaged)]
    seats, (roster, problem) = _seats_of(games), players_file.load()
    names: dict[str, str] = {}
    # A name is spelt as in the latest finished game.
    for game in sorted(games, key=lambda game: not game.winners):
        for seated in filter(None, seats[game.id]):
            names.setdefault(seated.id, seated.name)
    if not problem and not names.keys() <= roster.records.keys():
        with suppress(StorageError), players_file.changing() as roster:
            for player_id, name in names.items():
                roster.adopt(player_id, name)
    players = {player_id: roster.adopt(player_id, name) for player_id, name in names.items()}
    found = {
        game_id: [players[seated.id] if seated else None for seated in game]
        for game_id, game in seats.items()
    }
    return Members(roster, games, found, problem)
