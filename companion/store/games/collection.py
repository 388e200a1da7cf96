"""Queries that go across tables."""

from datetime import UTC, datetime, timedelta
from sqlite3 import Connection, Row

from companion.store.database import checksums
from companion.store.games import rows
from companion.store.model import Activity


def rematches(db: Connection, table_id: str) -> list[str]:
    """Of two rematches of one table the later counts, and a deleted one is passed over."""
    query = "SELECT id, closed FROM tables WHERE rematch_of = ? ORDER BY created"
    chain, waiting, met = [], db.execute(query, [table_id]).fetchall(), {table_id}
    while waiting:
        following, closed = waiting.pop()
        if following not in met:
            met.add(following)
            if not closed:
                chain.append(following)
                waiting = []
            waiting += db.execute(query, [following]).fetchall()
    return chain


def lineage(db: Connection, first: str, last: str) -> list[Row]:
    entries: dict[str, Row] = {}
    table_id = last
    while table_id not in entries and (entry := rows.entry_of(db, table_id)):
        entries[table_id] = entry
        if table_id == first:
            return list(reversed(entries.values()))
        table_id = entry["rematch_of"]
    return []


def dealt_games(db: Connection) -> dict[str, int]:
    """Their summaries have a seventh entry, and no winner in the fourth."""
    query = """SELECT id, revision FROM tables WHERE closed ISNULL AND CASE WHEN json_valid(summary)
        THEN json_array_length(summary) > 6 AND json_array_length(summary, '$[3]') = 0 END"""
    return {row["id"]: row["revision"] for row in db.execute(query)}


def active_since(db: Connection, time: datetime) -> list[Activity]:
    """An import sets `updated`, but leaves the revision at 0."""
    query = """SELECT * FROM tables WHERE closed ISNULL AND fork_of ISNULL
        AND CASE revision WHEN 0 THEN created ELSE updated END >= ? ORDER BY created"""
    found = [(row, rows.read_summary(row)) for row in db.execute(query, [rows.stamp(time)])]
    return [
        Activity(game, game.updated if row["revision"] else game.created, row["rematch_of"])
        for row, game in found
        if not game.damaged
    ]


def purge(db: Connection, age: timedelta) -> None:
    """With the copies of decks that no table needs any more."""
    then = rows.stamp(datetime.now(UTC) - age)
    query = "SELECT * FROM tables WHERE closed < :then OR (fork_of NOTNULL AND updated < :then)"
    for entry in db.execute(query, {"then": then}).fetchall():
        if entry["seal"] == checksums.of_entry(entry):  # Damage can look like a deletion.
            db.execute("DELETE FROM tables WHERE ? IN (id, fork_of)", [entry["id"]])
    used = "SELECT deck FROM tables UNION SELECT deck FROM setups EXCEPT SELECT NULL"
    db.execute(f"DELETE FROM decks WHERE digest NOT IN ({used})")
