"""Rebuilds tables from their stored events, at a cost that does not grow with the game."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from sqlite3 import Connection, Row

from companion.deck.editions import illustrated
from companion.deck.model import Deck
from companion.rules.effects.vocabulary import Rule
from companion.rules.events import evolve
from companion.rules.formats import codec
from companion.rules.table.setup import Setup
from companion.rules.table.state import Table, start
from companion.store.database import checksums
from companion.store.errors import DamagedTableError
from companion.store.games import rows
from companion.store.model import START, Saved, Step
from companion.store.recent import Recent


@contextmanager
def decoding(table_id: str) -> Iterator[None]:
    """Turns any failure to understand stored rows into one error that names the table."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise DamagedTableError.of(table_id) from error


def step_row(db: Connection, table_id: str, step_id: int) -> Row:
    """A row of `steps` that ought to exist."""
    query = "SELECT * FROM steps WHERE table_id = ? AND id = ?"
    row: Row | None = db.execute(query, [table_id, step_id]).fetchone()
    if (
        row is None
        or row["seal"] != checksums.of_step(row)
        or (step_id != START and row["parent"] >= step_id)
    ):
        raise LookupError(step_id)
    return row


def setup_text(db: Connection, table_id: str) -> str:
    """A table's set-up as it was stored."""
    row = db.execute("SELECT * FROM setups WHERE table_id = ?", [table_id]).fetchone()
    if row is None or row["seal"] != checksums.of_setup(row):
        raise LookupError(table_id)
    return str(row["data"])


def deck_text(db: Connection, digest: str) -> str:
    """A copy of a deck as it was stored."""
    row = db.execute("SELECT data FROM decks WHERE digest = ?", [digest]).fetchone()
    if row is None or rows.digest_of(row["data"]) != digest:
        raise LookupError(digest)
    return str(row["data"])


def read_step(row: Row, before: Table) -> Step:
    """The step in a row of `steps`."""
    command = codec.load_command(json.loads(row["command"]))
    time = datetime.fromisoformat(row["time"])
    return Step(
        row["id"], row["parent"], command, rows.read_events(row), before, time, row["batch"]
    )


class Replay:
    """Reads tables, and remembers the latest. Used only inside the database's transactions.

    `entry` is always a row of `tables`.
    """

    def __init__(self) -> None:
        self._saved: Recent[str, Saved] = Recent(32)
        self._setups: Recent[str, Setup] = Recent(32)
        self._decks: Recent[tuple[str, tuple[Rule, ...]], Deck] = Recent(4)
        self._tables: Recent[tuple[str, int], Table] = Recent(256)
        self._paths: Recent[str, tuple[Step, ...]] = Recent(16)

    def forget(self) -> None:
        """Drop all that is remembered."""
        for cache in (self._saved, self._setups, self._decks, self._tables, self._paths):
            cache.clear()

    def remember(self, saved: Saved) -> Saved:
        """Take note of a table that has just been worked out."""
        self._tables.put((saved.id, saved.head), saved.table)
        return self._saved.put(saved.id, saved)

    def saved(self, db: Connection, entry: Row) -> Saved:
        """The table at its head."""
        table_id, head = entry["id"], entry["head"]
        known = self._saved.get(table_id)
        if known is not None and known.revision == entry["revision"]:
            return known
        with decoding(table_id):
            row = step_row(db, table_id, head)
            last = redo = None
            if head != START:
                last = read_step(row, self.table_at(db, entry, row["parent"]))
            table = last.after if last else self.table_at(db, entry, START)
            if row["redo"] is not None:
                redo = read_step(step_row(db, table_id, row["redo"]), table)
            deck = self.deck(db, entry)
        return self.remember(
            Saved(
                table_id,
                entry["revision"],
                table,
                deck,
                last,
                redo,
                entry["fork_of"],
                entry["name"],
            )
        )

    def table_at(self, db: Connection, entry: Row, step_id: int) -> Table:
        """The table after a step, from the nearest snapshot before it."""
        table_id = entry["id"]
        later: list[Row] = []
        while (table := self._tables.get((table_id, step_id))) is None:
            if step_id == START:
                table = self._first_table(db, entry)
                break
            row = step_row(db, table_id, step_id)
            table = rows.read_snapshot(row["snapshot"], self.setup(db, table_id))
            if table is not None:
                break
            later.append(row)
            step_id = row["parent"]
        self._tables.put((table_id, step_id), table)
        for row in reversed(later):
            table = self._tables.put((table_id, row["id"]), evolve(table, rows.read_events(row)))
        return table

    def path(self, db: Connection, entry: Row, step_id: int) -> tuple[Step, ...]:
        """The steps from the start to this one. Only those not read last time are read."""
        known, later = self._paths.get(entry["id"]) or (), []
        row = step_row(db, entry["id"], step_id)
        while (depth := row["depth"]) and not (
            known[depth - 1 :] and known[depth - 1].id == row["id"]
        ):
            later.append(row)
            row = step_row(db, entry["id"], row["parent"])
        steps = list(known[:depth])
        for row in reversed(later):
            before = steps[-1].after if steps else self.table_at(db, entry, START)
            steps.append(read_step(row, before))
        return self._paths.put(entry["id"], tuple(steps))

    def _first_table(self, db: Connection, entry: Row) -> Table:
        if entry["fork_of"] is None:
            return start(self.setup(db, entry["id"]))
        real = db.execute("SELECT * FROM tables WHERE id = ?", [entry["fork_of"]]).fetchone()
        return self.table_at(db, real, entry["fork_step"])

    def setup(self, db: Connection, table_id: str) -> Setup:
        """The table's set-up."""
        if known := self._setups.get(table_id):
            return known
        return self._setups.put(table_id, codec.load_setup(json.loads(setup_text(db, table_id))))

    def deck(self, db: Connection, entry: Row) -> Deck | None:
        """The table's own copy of its deck, if it has one, with the effects of its set-up."""
        digest = entry["deck"]
        if digest is None:
            return None
        rules = self.setup(db, entry["id"]).rules
        if known := self._decks.get((digest, rules)):
            return known
        deck = illustrated(Deck.from_data(json.loads(deck_text(db, digest))))
        return self._decks.put((digest, rules), deck.played_by(rules))
