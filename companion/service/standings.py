"""The club's standings, from the finished games that are saved here."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from companion.deck.text import guarded
from companion.errors import WordedError
from companion.explain.blame import Record, reckoning
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.regulars import people
from companion.store import damage
from companion.store.model import Summary
from companion.store.tables import Store

_NIGHT = timedelta(hours=6)
"""A game that ends before this time in the morning belongs to the evening before."""


class Result(NamedTuple):
    name: str
    won: bool
    place: int
    kills: int


class Game(NamedTuple):
    began: tuple[int, datetime]
    """Its seed and its first step's time, which every copy of a table shares."""
    ended: datetime
    results: tuple[Result, ...]


class Standing(NamedTuple):
    player: str
    games: int
    wins: int
    average_place: float
    kills: int


class Club(NamedTuple):
    evenings: dict[date, list[Game]]
    """The latest first."""
    unfinished: int
    unreadable: list[str]
    """The ids of damaged tables."""
    missing: WordedError | None
    """Why games may be missing until the backups are restored."""

    @property
    def games(self) -> list[Game]:
        return [game for games in self.evenings.values() for game in games]


def _places(last: Table, records: Sequence[Record]) -> list[int]:
    """One more than the number who lasted longer, so those who fall together share a place."""
    ranks = [(seat in last.winners, record.out or 0) for seat, record in enumerate(records)]
    return [1 + sum(other > rank for other in ranks) for rank in ranks]


@lru_cache(maxsize=10_000)
def _game(store: Store, summary: Summary, players: tuple[str, ...]) -> Game:
    """Replaying is slow, and a summary changes whenever its table does."""
    saved = store.load(summary.id)
    steps = [step for step in store.history(summary.id) if step.id <= saved.head]
    last, (_, records) = saved.table, reckoning(saved.table, steps)
    places = _places(last, records)
    results = tuple(
        Result(name, last.winners == (seat,), places[seat], records[seat].kills)
        for seat, name in enumerate(last.names)
        if name in players
    )
    return Game((last.setup.seed, steps[0].time), steps[-1].time, results)


def club(store: Store, zone: tzinfo | None = None, since: date = date.min) -> Club:
    """The games by evening, in this time zone or the computer's. Copies of a table count once."""
    tables = [table for table in store.list() if not (table.sample or table.bots)]
    finished = [table for table in tables if table.winners]
    games, players = [], people(finished)
    unreadable = [table.id for table in tables if table.damaged and not table.winners]
    for table in finished:
        try:
            games.append(_game(store, table, tuple(players[table.id])))
        except WordedError:
            unreadable.append(table.id)
    latest = {game.began: game for game in sorted(games, key=lambda game: game.ended)}
    evenings: dict[date, list[Game]] = {}
    for game in sorted(latest.values(), key=lambda game: game.ended, reverse=True):
        if (evening := (game.ended.astimezone(zone) - _NIGHT).date()) >= since and game.results:
            evenings.setdefault(evening, []).append(game)
    harm = store.backups.damage()
    missing = damage.advice(harm.what_happened) if harm else None
    return Club(evenings, len(tables) - len(games) - len(unreadable), unreadable, missing)


def standings(games: Iterable[Game]) -> list[Standing]:
    """By wins, then place, then kills. A name is spelt as in the first of these games."""
    players: dict[str, list[Result]] = {}
    for game in games:
        for result in game.results:
            players.setdefault(result.name.casefold(), []).append(result)
    rows = [
        Standing(
            results[0].name,
            len(results),
            sum(result.won for result in results),
            sum(result.place for result in results) / len(results),
            sum(result.kills for result in results),
        )
        for results in players.values()
    ]
    return sorted(rows, key=lambda r: (-r.wins, r.average_place, -r.kills, r.player.casefold()))


def in_words(games: Iterable[Game], tr: Translator) -> list[tuple[str, ...]]:
    """The heading, and a row for each player."""
    heading = (tr("Player"), tr("Games"), tr("Wins"), tr("Average place"), tr("Kills"))
    return [
        heading,
        *(
            (name, str(played), str(wins), f"{place:.2f}", str(kills))
            for name, played, wins, place, kills in standings(games)
        ),
    ]


def left_out(found: Club, tr: Translator) -> list[str]:
    """What does not count, in sentences."""
    notes = []
    if n := found.unfinished:
        notes.append(
            tr.n("{n} unfinished game does not count.", "{n} unfinished games do not count.", n)
        )
    if found.unreadable:
        ids = ", ".join(found.unreadable)
        notes.append(tr("These tables cannot be read, and do not count: {ids}.", ids=ids))
    return notes


def to_csv(found: Club, *, by_evening: bool = False) -> str:
    """A row for each player, or for each player on each evening."""

    def rows(games: list[Game]) -> list[list[object]]:
        return [
            [guarded(name), played, wins, f"{place:.2f}", kills]
            for name, played, wins, place, kills in standings(games)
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
