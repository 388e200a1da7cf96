"""Values as the database holds them, and the statements that write them."""

import hashlib
import json
import secrets
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import Any

from companion.deck.model import Deck
from companion.rules.commands import Command
from companion.rules.events import Event
from companion.rules.formats import codec
from companion.rules.table.deal import Deal
from companion.rules.table.setup import Setup, clean_name
from companion.rules.table.state import Table
from companion.store.database import checksums
from companion.store.games import club_facts
from companion.store.model import NEVER, START, Summary

SNAPSHOT_EVERY = 16
MAX_NAME = 60
_FIELDS = " ".join(Table._fields + Deal._fields)
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # None that looks like a digit.
_ID_DIGITS = "23456789"


def text(data: object) -> str:
    """Compact JSON."""
    return json.dumps(data, separators=(",", ":"))


def stamp(time: datetime | None = None) -> str:
    """A time, or now, as text that sorts."""
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def _seal(snapshot: str) -> str:
    """Changes if a snapshot is damaged or tables gain a field. Either way, events are replayed."""
    return f"{zlib.crc32((_FIELDS + snapshot).encode()):08x}"


def read_snapshot(sealed: str | None, setup: Setup) -> Table | None:
    """The table in a snapshot, if there is one that can be trusted."""
    if not isinstance(sealed, str) or sealed[:8] != _seal(sealed[8:]):
        return None
    try:
        return codec.load_table(json.loads(sealed[8:]), setup)
    except ValueError:
        return None


def read_events(row: Row) -> tuple[Event, ...]:
    """The events of a row of `steps`."""
    return tuple([codec.load_event(event) for event in json.loads(row["events"])])


def summary_text(table: Table, deck: Deck | None) -> str:
    """What a list shows of this table, so that listing replays nothing."""
    alive = sum(hp > 0 for hp in table.hp)
    winners = [table.names[seat] for seat in table.winners]
    titles = [seat.title for seat in table.seats]
    facts = [table.names, table.round, alive, winners, deck.name if deck else None, titles]
    return text([*facts, table.deal.had_bots] if table.deal else facts)


@lru_cache(maxsize=4096)
def read_summary(row: Row) -> Summary:
    """The summary in a row of `tables`. One that is damaged must not hide the others."""
    with suppress(ValueError, TypeError):
        if row["seal"] == checksums.of_entry(row):
            names, round_, alive, winners, deck, titles, *deal = json.loads(row["summary"])
            return Summary(
                row["id"],
                tuple(names),
                round_,
                alive,
                tuple(winners),
                deck,
                updated=datetime.fromisoformat(row["updated"]),
                name=row["name"],
                created=datetime.fromisoformat(row["created"]),
                sample=bool(row["sample"]),
                titles=tuple(titles),
                dealt=bool(deal),
                bots=any(deal),
                club=club_facts.from_text(row["club"]),
            )
    return Summary(str(row["id"]), ("?",), 0, 0, (), None, NEVER, titles=("",), damaged=True)


def table_name(typed: str) -> str:
    """Tidied, or refused. It may be empty."""
    return clean_name(typed, MAX_NAME) if typed.strip() else ""


def entry_of(db: Connection, table_id: str) -> Row | None:
    """A row of `tables`, unchecked."""
    row: Row | None = db.execute("SELECT * FROM tables WHERE id = ?", [table_id]).fetchone()
    return row


def exists(db: Connection, table_id: str) -> bool:
    """Whether this id is in use, if only by a deleted table."""
    return db.execute("SELECT 1 FROM tables WHERE id = ?", [table_id]).fetchone() is not None


def has_receipt(db: Connection, table_id: str, command_id: str | None) -> bool:
    """Whether a command with this id has been applied."""
    query = "SELECT 1 FROM receipts WHERE table_id = ? AND command_id = ?"
    return db.execute(query, [table_id, command_id]).fetchone() is not None


def free_id(db: Connection) -> str:
    """A new table's id. It starts with a letter, so that nothing takes it for a number."""
    while True:
        rest = [secrets.choice(_ID_LETTERS + _ID_DIGITS) for _ in range(7)]
        table_id = secrets.choice(_ID_LETTERS) + "".join(rest)
        if not exists(db, table_id):
            return table_id


def put(db: Connection, table: str, row: Mapping[str, Any]) -> None:
    """Write a row of one of our SQL tables, over any that has its key."""
    names, values = ", ".join(row), ", ".join("?" * len(row))
    changes = ", ".join(f"{name} = excluded.{name}" for name in row)
    key = {"tables": "id", "setups": "table_id", "decks": "digest"}[table]
    db.execute(
        f"INSERT INTO {table} ({names}) VALUES ({values}) "
        f"ON CONFLICT ({key}) DO UPDATE SET {changes}",
        list(row.values()),
    )


def deck_data(deck: Deck) -> str:
    """A table's own copy of its deck."""
    return text(deck.store())


def digest_of(deck_data: object) -> str:
    """The key of a row of `decks`, which is its seal too."""
    return hashlib.sha256(str(deck_data).encode()).hexdigest()


def entry_row(table_id: str, /, **fields: object) -> dict[str, Any]:
    """A sealed row of `tables`. What is not given is as at a table's start."""
    row: dict[str, Any] = dict.fromkeys(checksums.ENTRY, 0)
    row |= dict.fromkeys(("closed", "fork_of", "fork_step", "deck", "rematch_of"))
    row |= dict.fromkeys(("device", "name", "tapper", "club"), "")
    row |= dict.fromkeys(("created", "updated"), stamp()) | fields | {"id": table_id}
    return row | {"seal": checksums.of_entry(row)}


def setup_row(entry: checksums.Fields, data: str) -> dict[str, Any]:
    """The sealed row of `setups` that goes with a row of `tables`."""
    row = {"table_id": entry["id"], "data": data}
    row |= {name: entry[name] for name in ("deck", "fork_of")}
    return row | {"seal": checksums.of_setup(row)}


def start_row(entry: checksums.Fields) -> dict[str, Any]:
    """The row of `steps` that stands for the start."""
    first = {"table_id": entry["id"], "id": START, "depth": 0, "time": entry["created"]}
    return dict.fromkeys((*checksums.STEP, "redo", "snapshot")) | first


def put_step(db: Connection, row: Mapping[str, Any]) -> None:
    """Seal and add a row of `steps`."""
    db.execute(
        "INSERT INTO steps VALUES (:table_id, :id, :parent, :redo, :depth, :batch, :time, "
        ":command, :events, :snapshot, :seal)",
        {**row, "seal": checksums.of_step(row)},
    )


def insert_table(
    db: Connection, table_id: str, table: Table, deck: Deck | None, **fields: object
) -> None:
    """A table with no steps yet. Tables with the same deck share one unchanging copy of it."""
    digest = None
    if deck is not None:
        data = deck_data(deck)
        put(db, "decks", {"digest": (digest := digest_of(data)), "data": data})
    entry = entry_row(table_id, summary=summary_text(table, deck), deck=digest, **fields)
    put(db, "tables", entry)
    put(db, "setups", setup_row(entry, text(codec.dump_setup(table.setup))))
    put_step(db, start_row(entry))


def insert_step(
    db: Connection,
    table_id: str,
    parent: int,
    command: Command,
    events: Sequence[Event],
    after: Table,
    time: datetime,
    batch: int | None = None,
) -> int:
    """Add a step, make it the one that redo leads to from its parent, and return its id."""
    step_id = next_step_id(db, table_id)
    where = [table_id, parent]
    (depth,) = db.execute(
        "SELECT depth + 1 FROM steps WHERE table_id = ? AND id = ?", where
    ).fetchone()
    snapshot = None
    if depth % SNAPSHOT_EVERY == 0:
        snapshot = text(codec.dump_table(after))
        snapshot = _seal(snapshot) + snapshot
    place = {"table_id": table_id, "id": step_id, "parent": parent, "redo": None, "depth": depth}
    told = {"command": text(codec.dump(command)), "events": text(list(map(codec.dump, events)))}
    put_step(db, place | told | {"batch": batch, "time": stamp(time), "snapshot": snapshot})
    point_redo(db, table_id, parent, step_id)
    return step_id


def next_step_id(db: Connection, table_id: str) -> int:
    """The id that this table's next step will have."""
    last: int = db.execute("SELECT max(id) FROM steps WHERE table_id = ?", [table_id]).fetchone()[0]
    return last + 1


def point_redo(db: Connection, table_id: str, parent: int, child: int | None) -> None:
    """Choose the branch that redo follows from a step."""
    db.execute(
        "UPDATE steps SET redo = :child, seal = seal - coalesce(redo, 0) + coalesce(:child, 0) "
        "WHERE table_id = :table AND id = :parent",
        {"child": child, "table": table_id, "parent": parent},
    )


def amend(db: Connection, entry: Row, **changes: object) -> None:
    """Change a row of `tables`. A seal that was broken stays so."""
    seal = entry["seal"]
    if seal == checksums.of_entry(entry):
        seal = checksums.of_entry(dict(zip(entry.keys(), entry, strict=True)) | changes)
    columns = "".join(f"{name} = ?, " for name in changes)
    db.execute(
        f"UPDATE tables SET {columns}seal = ? WHERE id = ?", [*changes.values(), seal, entry["id"]]
    )


def move_head(db: Connection, entry: Row, head: int, summary: str, **changes: object) -> None:
    """Record a change in the game."""
    moved = {"head": head, "last_step": max(head, entry["last_step"]), "summary": summary}
    amend(db, entry, **moved | changes, updated=stamp(), revision=entry["revision"] + 1)
