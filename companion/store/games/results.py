"""Each finished game's result, stored so that the standings replay nothing.

A result follows from its game. One that is missing, stale or damaged is worked out again.
"""

import json
import zlib
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import NamedTuple

from companion.deck.model import Deck
from companion.locale import translator
from companion.store.model import Step

_VERSION = 2
"""Raise this when results are worked out differently, and every stored one is made again."""


class SeatResult(NamedTuple):
    place: int
    """One more than the number who lasted longer, so those who fall together share a place."""
    kills: int | None
    """None if no round of the game followed turns."""
    killer: int | None
    """The seat that is credited with this one's death."""
    character: str
    """In English. It is empty in the published game, unless the players named the character."""


class Result(NamedTuple):
    seed: int
    began: datetime
    """The first step's time. Every copy of a game has the same seed and the same first step."""
    ended: datetime
    """When the game first came to an end, which no later correction changes."""
    last_step: datetime
    turns: bool
    """Whether every round followed turns, so that no kill is missing."""
    seats: tuple[SeatResult, ...]


def first_ending(db: Connection, table_id: str) -> datetime | None:
    """The time of the earliest step, on any branch, that ended the game."""
    query = "SELECT min(time) FROM steps WHERE table_id = ? AND instr(events, ?)"
    (time,) = db.execute(query, [table_id, '"type":"game_ended"']).fetchone()
    return datetime.fromisoformat(time) if time else None


def work_out(steps: Sequence[Step], deck: Deck | None, ended: datetime | None) -> Result:
    """From the steps that lead to a finished game's head, and its `first_ending`."""
    # These are slow to import, and reading stored results needs none of them.
    from companion.explain.report.blame import followed_turns, reckoning
    from companion.explain.report.places import places
    from companion.explain.story.beat import Namer
    from companion.explain.story.timeline import played_rounds

    last = steps[-1].after
    shoves, tallies = reckoning(last, steps)
    followed = [followed_turns(steps, each) for each in played_rounds(steps)]
    killers = {s.victim: s.culprit for s in shoves if s.fatal and s.culprit != s.victim}
    namer = Namer(last, deck, translator())
    seats = tuple(
        SeatResult(
            place,
            tally.kills if any(followed) else None,
            killers.get(seat),
            namer.character_title(seat),
        )
        for seat, (place, tally) in enumerate(zip(places(last, steps), tallies, strict=True))
    )
    latest = steps[-1].time
    return Result(last.setup.seed, steps[0].time, ended or latest, latest, all(followed), seats)


def _checksum(entry: Row, data: str) -> int:
    """It covers where the game stands, so it also fails for a result that is out of date."""
    stands = (_VERSION, entry["id"], entry["created"], entry["head"], entry["summary"], data)
    return zlib.crc32("\0".join(map(str, stands)).encode(errors="replace"))


def put(db: Connection, entry: Row, result: Result) -> None:
    """Store the result of the game that this row of `tables` describes."""
    data = json.dumps(result, separators=(",", ":"), default=datetime.isoformat)
    db.execute(
        "INSERT OR REPLACE INTO results SELECT id, ?, ? FROM tables WHERE id = ?",
        [data, _checksum(entry, data), entry["id"]],
    )


def drop(db: Connection, table_id: str) -> None:
    db.execute("DELETE FROM results WHERE table_id = ?", [table_id])


@lru_cache(maxsize=4096)
def _read(data: str) -> Result:
    seed, *times, turns, seats = json.loads(data)
    began, ended, last_step = map(datetime.fromisoformat, times)
    return Result(seed, began, ended, last_step, turns, tuple([SeatResult(*s) for s in seats]))


def stored(db: Connection) -> dict[str, Result]:
    """By game: the results that are sound and up to date."""
    query = """SELECT id, created, head, summary, data, checksum
        FROM tables JOIN results ON table_id = id WHERE closed ISNULL"""
    found = db.execute(query).fetchall()
    return {r["id"]: _read(r["data"]) for r in found if r["checksum"] == _checksum(r, r["data"])}
