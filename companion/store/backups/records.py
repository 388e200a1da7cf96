"""A table's sound rows as one value, to be compared with other copies, mended and written."""

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from companion.deck.builtin import builtin_deck
from companion.deck.editions import earlier_boxes
from companion.deck.library import shelf
from companion.errors import WordedError
from companion.store.database import checksums, migration
from companion.store.games import rows, tree
from companion.store.games.replay import deck_text
from companion.store.model import START
from companion.store.transfer import game_export

_Row = dict[str, Any]
Mark = tuple[int, str]
"""A step's id and time. Times have microseconds, so a copy with that step had all before it."""


@dataclass(frozen=True)
class StoredTable:
    """Whatever was damaged is left out."""

    id: str
    entry: _Row | None
    setup: _Row | None
    deck: str | None
    steps: dict[int, _Row]
    receipts: list[str]

    @property
    def length(self) -> int:
        """How many steps it is known to have had."""
        return max([self.entry["last_step"] if self.entry else 0, *self.steps])

    @property
    def is_whole(self) -> bool:
        if not (self.entry and self.setup) or (self.entry["deck"] and not self.deck):
            return False
        return bool(len(self.steps) - 1 == self.entry["last_step"] == self.length)

    @property
    def is_fork(self) -> bool:
        return any(row and row["fork_of"] for row in (self.entry, self.setup))

    @property
    def unbroken(self) -> int:
        """The last step before the first that is missing."""
        return next(n for n in range(len(self.steps) + 1) if n not in self.steps) - 1

    def mark_at(self, step: int) -> Mark:
        return step, self.steps[step]["time"]

    @property
    def mark(self) -> Mark:
        return self.mark_at(max(self.steps))

    def is_start_of(self, other: "StoredTable") -> bool:
        """Whether they agree wherever both have a step."""
        return all(other.holds(self.mark_at(n)) for n in self.steps if n in other.steps)

    def but(self, **changes: object) -> "StoredTable":
        return replace(self, entry=(self.entry or {}) | changes)

    def holds(self, mark: Mark) -> bool:
        return mark[0] in self.steps and self.steps[mark[0]]["time"] == mark[1]

    def mended_by(self, other: "StoredTable") -> "StoredTable":
        """With what another copy has of it, as far as the last step that they share."""
        shared = [n for n, step in other.steps.items() if self.holds((n, step["time"]))]
        last = max(shared, default=START)
        return replace(
            self,
            setup=self.setup or other.setup,
            deck=self.deck or other.deck,
            steps={n: step for n, step in other.steps.items() if n <= last} | self.steps,
            receipts=self.receipts
            + (other.receipts if other.steps and self.holds(other.mark) else []),
        )


def ids_in(db: Connection) -> list[str]:
    """Of every table and "what if" of which there is a trace."""
    query = (
        "SELECT id FROM tables UNION SELECT table_id FROM setups UNION SELECT table_id FROM steps"
    )
    return [row[0] for row in db.execute(query)]


def read(db: Connection, table_id: str) -> StoredTable:
    """Even of a table that is not there."""
    entry = rows.entry_of(db, table_id)
    setup = db.execute("SELECT * FROM setups WHERE table_id = ?", [table_id]).fetchone()
    entry_row = dict(entry) if entry and entry["seal"] == checksums.of_entry(entry) else None
    setup_row = dict(setup) if setup and setup["seal"] == checksums.of_setup(setup) else None
    deck = None
    if digest := (entry_row or setup_row or {}).get("deck"):
        with suppress(LookupError):
            deck = deck_text(db, digest)
    steps = {n: dict(step) for n, step in tree.sound_steps(db, table_id).items()}
    found = db.execute("SELECT command_id FROM receipts WHERE table_id = ?", [table_id])
    return StoredTable(table_id, entry_row, setup_row, deck, steps, [row[0] for row in found])


def last_mark(db: Connection, table_id: str) -> Mark | None:
    """Unchecked, but quick."""
    query = "SELECT id, time FROM steps WHERE table_id = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, [table_id]).fetchone()
    return (row[0], row[1]) if row else None


def write(db: Connection, record: StoredTable, table_id: str, **changes: object) -> None:
    """Store a whole record under this id, in place of what has it."""
    assert record.entry and record.setup
    entry = rows.entry_row(table_id, **record.entry | changes)
    for kind in ("steps", "receipts"):
        db.execute(f"DELETE FROM {kind} WHERE table_id = ?", [table_id])
    if record.deck:
        rows.put(db, "decks", {"digest": entry["deck"], "data": record.deck})
    rows.put(db, "tables", entry)
    rows.put(db, "setups", rows.setup_row(entry, record.setup["data"]))
    # Steps from different copies may disagree about where redo leads.
    children: dict[int, list[int]] = {}
    for number in sorted(record.steps):
        children.setdefault(record.steps[number]["parent"], []).append(number)
    for number, step in record.steps.items():
        after = children.get(number, [])
        redo = step["redo"] if step["redo"] in after else max(after, default=None)
        rows.put_step(db, step | {"table_id": table_id, "redo": redo})
    tree.follow(db, table_id, tree.sound_steps(db, table_id), entry["head"])
    receipts = [(table_id, receipt) for receipt in record.receipts]
    db.executemany("INSERT OR IGNORE INTO receipts VALUES (?, ?)", receipts)


def mended(record: StoredTable, others: Iterable[StoredTable]) -> StoredTable:
    """With all that the other copies can give it. They are read only for as long as needed."""
    remaining = iter(others)
    while not record.is_whole and (other := next(remaining, None)):
        record = record.mended_by(other)
    if record.setup and record.setup["deck"] and not record.deck:
        wanted = record.setup["deck"]
        usual = (builtin_deck(), shelf.reinforcements().box, *earlier_boxes())
        for ours in map(rows.deck_data, usual):
            if rows.digest_of(ours) == wanted:
                record = replace(record, deck=ours)
    if record.entry and START not in record.steps:
        record = replace(record, steps=record.steps | {START: rows.start_row(record.entry)})
    return record


def cut_to_fit(record: StoredTable, entry: _Row | None) -> StoredTable | None:
    """As far as its steps are unbroken, if that makes a game. `entry` is any copy's."""
    last = record.unbroken
    if last < START or record.setup is None:
        return None
    known = record.entry or entry or {"created": record.steps[START]["time"]}
    if known.get("last_step") != last:
        known = known | {"head": last, "last_step": last, "updated": record.steps[last]["time"]}
    fitted = replace(
        record,
        entry=rows.entry_row(record.id, **known | {"deck": record.setup["deck"], "summary": ""}),
        steps={n: step for n, step in record.steps.items() if n <= last},
        # A tap whose step is lost must count if it is sent again.
        receipts=record.receipts if last == record.length else [],
    )
    if not fitted.is_whole:
        return None
    try:
        with closing(migration.in_memory()) as db:
            write(db, fitted, record.id)
            stored = rows.entry_of(db, record.id)
            assert stored
            table = game_export.from_data(game_export.gather(db, stored))
    except (WordedError, ValueError, LookupError, TypeError):
        return None
    return fitted.but(summary=rows.summary_text(table.at_head, table.deck))
