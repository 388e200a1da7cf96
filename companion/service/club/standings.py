"""The club's standings, from the stored results of the finished games."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from companion.deck.text import guarded
from companion.errors import WordedError
from companion.locale import Translator
from companion.service.players.members import Members, members
from companion.store.backups import damage
from companion.store.games.results import Result
from companion.store.model import Summary
from companion.store.players.roster import Player
from companion.store.tables import Store

_NIGHT = timedelta(hours=6)
"""A game that ends before this time in the morning belongs to the evening before."""
AVERAGE_GAMES = 5
"""Every score starts from this many games at 50%, so that one lucky game does not lead."""


class Finish(NamedTuple):
    """How one seat's game went."""

    player: Player | None
    name: str
    won: bool
    place: int
    outlasted: float
    """The share of the opponents, from 0 to 1. One who fell at the same moment counts as half."""
    kills: int | None
    """None if no round of the game followed turns."""
    killer: int | None
    character: str


class Game(NamedTuple):
    summary: Summary
    evening: date
    result: Result
    finishes: Sequence[Finish]
    """By seat."""

    @property
    def in_order(self) -> list[tuple[int, Finish]]:
        """With their seats, the winner first."""
        return sorted(enumerate(self.finishes), key=lambda pair: pair[1].place)


class Standing(NamedTuple):
    player: Player
    games: int
    wins: int
    average_place: float
    kills: int | None
    """None if none of the player's games says who killed whom."""
    score: float
    outlasted: float
    """Both are from 0 to 100."""


class Club(NamedTuple):
    members: Members
    finished: list[Game]
    """The latest first, with those that are left out."""
    unfinished: int
    unreadable: list[str]
    """The ids of damaged games."""
    waiting: int
    """How many finished games have yet to be replayed for their results."""
    warnings: list[WordedError]
    counted_instead: dict[str, str]
    """For each copy or earlier version of a game, the id of the one that counts."""

    @property
    def games(self) -> list[Game]:
        """Those that count."""
        return [game for game in self.finished if counts(game)]

    @property
    def evenings(self) -> dict[date, list[Game]]:
        return by_evening(self.games)


def counts(game: Game) -> bool:
    return not game.summary.club.left_out and any(each.player for each in game.finishes)


def by_evening(games: Iterable[Game]) -> dict[date, list[Game]]:
    evenings: dict[date, list[Game]] = {}
    for game in games:
        evenings.setdefault(game.evening, []).append(game)
    return evenings


def evening_of(time: datetime | None = None, zone: tzinfo | None = None) -> date:
    """Of this time or of now, in this time zone or the computer's."""
    return ((time or datetime.now(UTC)).astimezone(zone) - _NIGHT).date()


@lru_cache(maxsize=4096)
def _game(
    summary: Summary, result: Result, players: tuple[Player | None, ...], zone: tzinfo | None
) -> Game:
    places, finishes = [seat.place for seat in result.seats], []
    seats = zip(players, summary.names, result.seats, strict=True)
    for player, name, (place, kills, killer, character) in seats:
        tied = places.count(place) - 1
        share = (len(places) - place - tied / 2) / (len(places) - 1)
        shown, won = player.name if player else name, summary.winners == (name,)
        finishes.append(Finish(player, shown, won, place, share, kills, killer, character))
    recorded = summary.club.recorded_for
    evening = date.fromisoformat(recorded) if recorded else evening_of(result.ended, zone)
    return Game(summary, evening, result, finishes)


def _identity(game: Game) -> object:
    return game.result.seed, None if game.summary.club.recorded_for else game.result.began


def _once_each(games: Iterable[Game]) -> dict[object, Game]:
    """Of the copies of one game, and the versions of one recorded result, the latest counts."""
    ordered = sorted(games, key=lambda game: (game.result.last_step, game.summary.club.changed))
    return {_identity(game): game for game in ordered}


def club(
    store: Store,
    zone: tzinfo | None = None,
    since: date = date.min,
    most_replays: int | None = None,
) -> Club:
    """Games with no stored result, such as those of an earlier release, are replayed once."""
    tables = store.list()
    known = members(tables)
    over = [game for game in known.games if game.winners]
    results, unreadable = store.results([game.id for game in over], most_replays)
    games = [
        _game(game, results[game.id], tuple(known.seats[game.id]), zone)
        for game in over
        if game.id in results
    ]
    latest = _once_each(games)
    counted = {game.summary.id: latest[_identity(game)].summary.id for game in games}
    finished = [game for game in latest.values() if game.evening >= since]
    finished.sort(key=lambda game: (game.evening, game.result.ended), reverse=True)
    harm = store.backups.damage()
    warnings = [damage.advice(harm.what_happened) if harm else None, known.problem]
    return Club(
        known,
        finished,
        len(known.games) - len(over),
        [game.id for game in tables if game.damaged] + unreadable,
        len(over) - len(games) - len(unreadable),
        [each for each in warnings if each],
        {copy: other for copy, other in counted.items() if copy != other},
    )


def _standing(player: Player, finishes: Sequence[Finish]) -> Standing:
    kills = [each.kills for each in finishes if each.kills is not None]
    games, outlasted = len(finishes), sum(each.outlasted for each in finishes)
    return Standing(
        player,
        games,
        sum(each.won for each in finishes),
        sum(each.place for each in finishes) / games,
        sum(kills) if kills else None,
        round(100 * (outlasted + AVERAGE_GAMES / 2) / (games + AVERAGE_GAMES), 9),
        100 * outlasted / games,
    )


def standings(games: Iterable[Game]) -> list[Standing]:
    """By score, then wins, then kills."""
    players: dict[Player, list[Finish]] = {}
    for game in games:
        for finish in game.finishes:
            if finish.player:
                players.setdefault(finish.player, []).append(finish)
    rows = [_standing(player, finishes) for player, finishes in players.items()]
    return sorted(
        rows, key=lambda r: (-r.score, -r.wins, -(r.kills or 0), r.player.name.casefold())
    )


def in_words(rows: Sequence[Standing], tr: Translator) -> list[list[str]]:
    """The heading, and a row for each player. If nobody's kills are known, they get no column."""
    table = [
        [tr("Player"), tr("Games"), tr("Wins"), tr("Average place"), tr("Kills"), tr("Score")],
        *(
            [
                player.name,
                str(games),
                str(wins),
                f"{place:.2f}",
                kills_in_words(kills),
                f"{score:.1f}",
            ]
            for player, games, wins, place, kills, score, _ in rows
        ),
    ]
    has_kills = any(row.kills is not None for row in rows)
    return table if has_kills else [[*row[:4], row[5]] for row in table]


def kills_in_words(kills: int | None) -> str:
    return "–" if kills is None else str(kills)


def left_out(found: Club, tr: Translator) -> list[str]:
    """What does not count, in sentences."""
    notes = []
    if n := found.unfinished:
        notes.append(
            tr.n("{n} unfinished game does not count.", "{n} unfinished games do not count.", n)
        )
    if n := sum(game.summary.club.left_out for game in found.finished):
        notes.append(
            tr.n(
                "{n} game is left out of the standings.",
                "{n} games are left out of the standings.",
                n,
            )
        )
    if n := sum(not (game.result.turns or game.summary.club.recorded_for) for game in found.games):
        notes.append(
            tr.n(
                "Kills count only in rounds that followed turns, since otherwise the board does "
                "not know whose card did what. {n} game had rounds that did not.",
                "Kills count only in rounds that followed turns, since otherwise the board does "
                "not know whose card did what. {n} games had rounds that did not.",
                n,
            )
        )
    if found.unreadable:
        ids = ", ".join(found.unreadable)
        notes.append(tr("These games cannot be read, and do not count: {ids}.", ids=ids))
    return notes


def to_csv(found: Club, *, by_evening: bool = False) -> str:
    """A row for each player, or for each on each evening. Unknown kills are an empty cell."""

    def rows(games: list[Game]) -> list[list[object]]:
        return [
            [guarded(who.name), played, wins, f"{place:.2f}", kills, f"{score:.1f}", f"{share:.1f}"]
            for who, played, wins, place, kills, score, share in standings(games)
        ]

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if by_evening:
        writer.writerow(["evening", *Standing._fields])
        for evening, games in found.evenings.items():
            writer.writerows([evening, *row] for row in rows(games))
    else:
        writer.writerows([Standing._fields, *rows(found.games)])
    return text.getvalue()
