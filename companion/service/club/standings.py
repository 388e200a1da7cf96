"""The club's standings, from the finished games that are saved here."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from companion.deck.text import guarded
from companion.errors import WordedError
from companion.explain.report.blame import ComradeTally, followed_turns, reckoning
from companion.explain.story.timeline import played_rounds
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.setup.regulars import people
from companion.store.backups import damage
from companion.store.model import Summary
from companion.store.tables import Store

_NIGHT = timedelta(hours=6)
"""A game that ends before this time in the morning belongs to the evening before."""


class Result(NamedTuple):
    name: str
    won: bool
    place: int
    kills: int | None
    """None if no round of the game followed turns."""


class Game(NamedTuple):
    began: tuple[int, datetime]
    """Its seed and its first step's time, which every copy of a table shares."""
    ended: datetime
    results: tuple[Result, ...]
    turns: bool
    """Whether every round followed turns, so that no kill is missing."""


class Standing(NamedTuple):
    player: str
    games: int
    wins: int
    average_place: float
    kills: int | None
    """None if none of the player's games says who killed whom."""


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


def _places(last: Table, records: Sequence[ComradeTally]) -> list[int]:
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
    followed = [followed_turns(steps, each) for each in played_rounds(steps)]
    kills = [record.kills if any(followed) else None for record in records]
    results = tuple(
        Result(name, last.winners == (seat,), places[seat], kills[seat])
        for seat, name in enumerate(last.names)
        if name in players
    )
    return Game((last.setup.seed, steps[0].time), steps[-1].time, results, all(followed))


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


def _kills(results: Iterable[Result]) -> int | None:
    known = [result.kills for result in results if result.kills is not None]
    return sum(known) if known else None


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
            _kills(results),
        )
        for results in players.values()
    ]
    return sorted(
        rows, key=lambda r: (-r.wins, r.average_place, -(r.kills or 0), r.player.casefold())
    )


def in_words(games: Iterable[Game], tr: Translator) -> list[tuple[str, ...]]:
    """The heading, and a row for each player. If nobody's kills are known, they get no column."""
    rows = standings(games)
    width = 5 if any(row.kills is not None for row in rows) else 4
    heading = (tr("Player"), tr("Games"), tr("Wins"), tr("Average place"), tr("Kills"))
    return [
        heading[:width],
        *(
            (name, str(played), str(wins), f"{place:.2f}", "–" if kills is None else str(kills))[
                :width
            ]
            for name, played, wins, place, kills in rows
        ),
    ]


def left_out(found: Club, tr: Translator) -> list[str]:
    """What does not count, in sentences."""
    notes = []
    if n := found.unfinished:
        notes.append(
            tr.n("{n} unfinished game does not count.", "{n} unfinished games do not count.", n)
        )
    if n := sum(not game.turns for game in found.games):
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
