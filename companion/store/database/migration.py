"""Brings a database of any earlier format, or an empty one, up to the present format."""

import json
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from companion.rules.events import evolve
from companion.rules.formats import codec
from companion.rules.table.state import Table, start
from companion.store.database import checksums, schema
from companion.store.games import rows, samples
from companion.store.model import START

_UNREADABLE = (ValueError, LookupError, TypeError, RecursionError)


def upgrade(db: Connection) -> None:
    """In one transaction, unless another process has just done it."""
    db.execute("BEGIN IMMEDIATE")
    found = schema.version(db)
    schema.lay_out(db, found, schema.FORMAT)
    if found == 1:
        for (table_id,) in db.execute("SELECT DISTINCT table_id FROM steps").fetchall():
            _seal_table(db, table_id)
    db.execute("COMMIT")


def in_memory() -> Connection:
    """An empty database."""
    db = schema.connect(None)
    upgrade(db)
    return db


def open_untouched(path: Path) -> Connection:
    """A file's content in the present format. An older one is upgraded in memory."""
    with ExitStack() as stack:
        source = stack.enter_context(closing(schema.connect_untouched(path)))
        schema.refuse_newer(source, path)
        if schema.version(source) == schema.FORMAT:
            stack.pop_all()
            return source
        return upgraded_copy(source)


def upgraded_copy(source: Connection) -> Connection:
    """In memory."""
    copy = schema.connect(None)
    source.backup(copy)
    upgrade(copy)
    return copy


def _seal_table(db: Connection, table_id: str) -> None:
    """A row that cannot be read gets no seal, and so counts as damaged."""
    steps = db.execute("SELECT * FROM steps WHERE table_id = ? ORDER BY id", [table_id]).fetchall()
    tables: dict[int, Table] = {}
    with suppress(*_UNREADABLE):
        tables = _seal_entry(db, table_id, steps[-1]["id"])
    for step in steps:
        with suppress(*_UNREADABLE):
            datetime.fromisoformat(step["time"])
            if step["id"] != START:
                codec.load_command(json.loads(step["command"]))
                events = rows.read_events(step)
                if not START <= step["parent"] < step["id"]:
                    continue
                if step["parent"] in tables:
                    tables[step["id"]] = evolve(tables[step["parent"]], events)
            query = "UPDATE steps SET seal = ? WHERE table_id = ? AND id = ?"
            db.execute(query, [checksums.of_step(step), table_id, step["id"]])


def _seal_entry(db: Connection, table_id: str, last_step: int) -> dict[int, Table]:
    """Returns the table at its start, unless it is a "what if"."""
    entry = dict(rows.entry_of(db, table_id) or {})
    (data,) = db.execute("SELECT data FROM setups WHERE table_id = ?", [table_id]).fetchone()
    setup = codec.load_setup(json.loads(data))
    rows.put(db, "setups", rows.setup_row(entry, data))
    entry |= {
        "sample": int(samples.looks_like_one(setup)),
        "last_step": max(last_step, entry["head"]),
        "changed": entry["revision"],
        "summary": rows.text([*json.loads(entry["summary"]), [seat.title for seat in setup.seats]]),
    }
    rows.put(db, "tables", rows.entry_row(table_id, **entry))
    return {} if entry["fork_of"] else {START: start(setup)}
