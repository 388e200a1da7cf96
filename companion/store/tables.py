"""The saved tables. Every change is one transaction, on the disk before its method returns."""

import builtins
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection, Row

from companion.deck.model import Deck
from companion.errors import RefusedError
from companion.home import data_dir
from companion.rules.commands import Command
from companion.rules.decide import decide
from companion.rules.events import evolve
from companion.rules.table.setup import Setup, check_setup
from companion.rules.table.state import Table, start
from companion.store import (
    archive,
    collection,
    damage,
    recovery,
    rows,
    samples,
    seals,
    staleness,
    tree,
)
from companion.store.database import Database
from companion.store.errors import DamagedTableError, StaleError, UnknownTableError
from companion.store.model import START, Branch, Redo, Saved, Step, Summary, Undo
from companion.store.replay import Replay, decoding
from companion.store.rotation import KEEP_DELETED

__all__ = ["KEEP_DELETED", "START", "Redo", "Saved", "Step", "Store", "Undo", "open_store"]


class Store:
    """The tables in one database file. Threads may share it, and processes the file."""

    def __init__(self, path: Path) -> None:
        self._replay = Replay()
        self.database = Database(path, self._replay.forget)
        self.backups = self.database.backups

    # Playing

    def create(
        self,
        setup: Setup,
        deck: Deck | None = None,
        rematch_of: str | None = None,
        *,
        name: str = "",
        sample: bool = False,
    ) -> str:
        """Save a new table, with its own copy of the deck, and return its id."""
        check_setup(setup)
        name = rows.table_name(name)
        with self.database.writing() as db:
            table_id = rows.free_id(db)
            before = rows.entry_of(db, _as_id(rematch_of)) if rematch_of else None
            follows = before and (before["fork_of"] or before["id"])
            sample |= bool(before and before["sample"]) and samples.has_its_players(setup)
            rows.insert_table(
                db, table_id, start(setup), deck, name=name, rematch_of=follows, sample=int(sample)
            )
        return table_id

    def load(self, table_id: str) -> Saved:
        """The table as it stands."""
        with self.database.reading() as db:
            return self._replay.saved(db, self._entry(db, table_id))

    def submit(
        self,
        table_id: str,
        command: Command | Undo | Redo,
        *,
        command_id: str | None = None,
        device: str = "",
        seen: int | None = None,
        turn: int | None = None,
    ) -> Saved:
        """Apply a command, unless one with this `command_id` has been applied already.

        `turn` is the seat whose reveal the sender's screen showed. Raises `StaleError` if
        another device has changed the table since revision `seen`, `RefusedError` if the command
        makes no sense, and `StorageError` if it cannot be saved.
        """
        with self.database.writing() as db:
            entry = self._entry(db, table_id)
            saved = self._replay.saved(db, entry)
            if rows.has_receipt(db, table_id, command_id):
                return saved
            if seen is not None:
                command = staleness.as_it_holds(command, entry, saved.table, device, seen)
                if mend := staleness.turn_given_back(
                    command, entry, saved.table, device, seen, turn
                ):
                    saved = self._play(db, entry, saved, mend, device)
                    entry = self._entry(db, table_id)
            if isinstance(command, Undo):
                target = tree.undo_target(db, saved) if command.to is None else command.to
                saved = self._go_to(db, entry, target, device)
            elif isinstance(command, Redo):
                saved = self._go_to(db, entry, tree.redo_target(db, saved), device)
            else:
                saved = self._play(db, entry, saved, command, device)
            if command_id is not None:
                db.execute("INSERT INTO receipts VALUES (?, ?)", [table_id, command_id])
            return saved

    def has_applied(self, table_id: str, command_id: str) -> bool:
        with self.database.reading() as db:
            return rows.has_receipt(db, table_id, command_id)

    def advance(self, saved: Saved, command: Command) -> Saved:
        """Take a step that no device asked for, unless the table has moved. It makes none stale.

        If it is the step that was undone here, that is redone, and what follows it is not lost.
        """
        with self.database.writing() as db:
            entry = self._entry(db, saved.id)
            if entry["revision"] != saved.revision:
                return self._replay.saved(db, entry)
            if saved.redo and saved.redo.command == command:
                return self._go_to(db, entry, saved.redo.id, None)
            return self._play(db, entry, saved, command, None)

    def _play(
        self, db: Connection, entry: Row, saved: Saved, command: Command, device: str | None
    ) -> Saved:
        events = decide(_with_own_luck(saved), command)
        table = evolve(saved.table, events)
        now = datetime.now(UTC)
        step_id = rows.insert_step(db, saved.id, saved.head, command, events, table, now)
        if step_id > archive.MAX_STEPS:
            raise RefusedError("A table has {most} steps at most.", most=archive.MAX_STEPS)
        step = Step(step_id, saved.head, command, events, saved.table, now)
        noted = {} if device is None else staleness.after_step(entry, device, step, table)
        rows.move_head(db, entry, step_id, rows.summary_text(table, saved.deck), **noted)
        return self._replay.remember(
            replace(saved, revision=saved.revision + 1, table=table, last=step, redo=None)
        )

    def _go_to(self, db: Connection, entry: Row, step_id: int, device: str | None = "") -> Saved:
        with decoding(entry["id"]):
            table = self._replay.table_at(db, entry, step_id)
            summary = rows.summary_text(table, self._replay.deck(db, entry))
        noted = {} if device is None else staleness.after_change(entry, device)
        rows.move_head(db, entry, step_id, summary, **noted)
        return self._replay.saved(db, self._entry(db, entry["id"]))

    # History

    def history(self, table_id: str, through: int | None = None) -> Sequence[Step]:
        """The steps from the start to the head (or to `through`), and on through the redoable."""
        with self.database.reading() as db:
            entry = self._entry(db, table_id)
            with decoding(table_id):
                first = self._replay.table_at(db, entry, START)
            steps = tree.read_tree(db, entry)
        through = entry["head"] if through is None else _known_step(steps, through)
        with decoding(table_id):
            return tree.replay(steps, tree.line_through(steps, through), first)

    def path(self, saved: Saved) -> Sequence[Step]:
        """The steps from the start to the head. It is quick enough to ask after every step."""
        with self.database.reading() as db:
            entry = self._entry(db, saved.id)
            with decoding(saved.id):
                return self._replay.path(db, entry, saved.head)

    def branches(self, table_id: str) -> Sequence[Branch]:
        """What was undone and then played differently, the latest first."""
        with self.database.reading() as db:
            entry = self._entry(db, table_id)
            steps = tree.read_tree(db, entry)
        with decoding(table_id):
            return tree.other_branches(steps, entry["head"])

    def rewind(self, table_id: str, step_id: int) -> Saved:
        """Move the head to just after any step of any branch, or to `START`. Nothing is lost."""
        with self.database.writing() as db:
            entry = self._entry(db, table_id)
            steps = tree.read_tree(db, entry)
            _known_step(steps, step_id)
            with decoding(table_id):
                tree.follow(db, table_id, steps, step_id)
            return self._go_to(db, entry, step_id)

    # What if

    def fork(self, table_id: str) -> str:
        """A hidden table that starts where this one stands."""
        with self.database.writing() as db:
            entry = self._entry(db, table_id)
            saved = self._replay.saved(db, entry)
            if saved.fork_of:
                raise RefusedError("This is already a “what if”. Keep it or throw it away first.")
            if saved.table.deal:
                raise RefusedError(
                    "A “what if” would show this table's hidden cards. Try a move on a copy of "
                    "the line instead."
                )
            fork_id = rows.free_id(db)
            same = {"name": entry["name"], "sample": entry["sample"], "fork_step": saved.head}
            rows.insert_table(db, fork_id, saved.table, saved.deck, fork_of=table_id, **same)
        return fork_id

    def keep(self, fork_id: str) -> str:
        """Play a fork's steps on the real table, to be undone as one. Returns the table's id."""
        with self.database.writing() as db:
            fork = self._fork_entry(db, fork_id)
            real = self._entry(db, fork["fork_of"])
            real_id: str = real["id"]
            if fork["kept"]:
                return real_id
            head = real["head"]
            with decoding(fork_id):
                steps = tree.read_tree(db, fork)
                first = self._replay.table_at(db, fork, START)
                tried = tree.replay(steps, tree.path_to(steps, fork["head"]), first)
            self._entry(db, fork_id)  # Refuses one that was thrown away.
            if tried and head != fork["fork_step"]:
                raise StaleError(
                    "The real table has moved on since this “what if” began, so it cannot be "
                    "kept. Throw it away and try again."
                )
            batch = rows.next_step_id(db, real_id) if len(tried) > 1 else None
            for step in tried:
                head = rows.insert_step(
                    db, real_id, head, step.command, step.events, step.after, step.time, batch
                )
            if tried:
                self._go_to(db, real, head)
            rows.amend(db, fork, closed=rows.stamp(), kept=1)
        return real_id

    def discard(self, fork_id: str) -> str:
        """Throw a fork away. Returns the real table's id."""
        with self.database.writing() as db:
            fork = self._fork_entry(db, fork_id)
            rows.amend(db, fork, closed=rows.stamp())
        return str(fork["fork_of"])

    # The collection

    def list(self, *, deleted: bool = False) -> Sequence[Summary]:
        """The tables, or the deleted ones, the latest first."""
        with self.database.reading() as db:
            found = db.execute("SELECT * FROM tables ORDER BY closed DESC, updated DESC").fetchall()
        real = [row for row in found if not row["fork_of"] and bool(row["closed"]) == deleted]
        return [rows.read_summary(row) for row in real]

    def rematches(self, table_id: str) -> builtins.list[str]:
        """The live tables that followed this one, oldest first."""
        with self.database.reading() as db:
            return collection.rematches(db, _as_id(table_id))

    def names(self, table_id: str) -> tuple[str, ...]:
        """The players, by seat, even of a deleted table. None of one that is not there."""
        with self.database.reading() as db:
            entry = rows.entry_of(db, _as_id(table_id))
        return rows.read_summary(entry).names if entry else ()

    def dealt_games(self) -> dict[str, int]:
        """The revision of each unfinished table whose cards the app deals."""
        with self.database.reading() as db:
            return collection.dealt_games(db)

    def rename(self, table_id: str, name: str) -> None:
        """Give a table a name, or with an empty one take it away. It is no step of the game."""
        name = rows.table_name(name)
        with self.database.writing() as db:
            entry = self._entry(db, table_id)
            query = "SELECT * FROM tables WHERE ? IN (id, fork_of)"
            for each in db.execute(query, [entry["fork_of"] or table_id]).fetchall():
                rows.amend(db, each, name=name, revision=each["revision"] + 1)

    def delete(self, table_id: str) -> None:
        """Hide a table, unless it is hidden already. It can be brought back for `KEEP_DELETED`."""
        with self.database.writing() as db:
            entry = self._any_entry(db, table_id)
            rows.amend(db, entry, closed=entry["closed"] or rows.stamp())

    def undelete(self, table_id: str) -> None:
        """Bring back a deleted table."""
        with self.database.writing() as db:
            entry = self._any_entry(db, table_id)
            if not entry["fork_of"]:
                rows.amend(db, entry, closed=None)

    def purge(self, age: timedelta = KEEP_DELETED) -> None:
        """Erase the tables that were deleted this long ago, and the forks left for as long."""
        with self.database.writing() as db:
            collection.purge(db, age)

    def export(self, table_id: str) -> str:
        """The table, its deck and all its branches as JSON. For a fork, the real table."""
        with self.database.reading() as db:
            entry = self._entry(db, table_id)
            if entry["fork_of"]:
                entry = self._entry(db, entry["fork_of"])
            with decoding(table_id):
                data = archive.gather(db, entry)
        return archive.to_text(data)

    def import_(self, content: bytes) -> str:
        """Add an exported table under a new id, and return that."""
        table = archive.from_file(content)
        with self.database.writing() as db:
            table_id = rows.free_id(db)
            archive.insert(db, table_id, table)
        return table_id

    def restore(self, backup: Path | None = None) -> recovery.Recovered:
        """Bring back what is missing or damaged, from one backup or from all."""
        return recovery.restore(self.database, backup)

    def _any_entry(self, db: Connection, table_id: str) -> Row:
        """A row of `tables`, even a damaged or a deleted one."""
        table_id = _as_id(table_id)
        entry = rows.entry_of(db, table_id)
        if entry is None and (found := self.backups.damage()):
            raise damage.advice(found.what_happened)
        if entry is None:
            raise UnknownTableError("There is no table “{id}”.", id=table_id)
        return entry

    def _entry(self, db: Connection, table_id: str, *, or_closed: bool = False) -> Row:
        entry = self._any_entry(db, table_id)
        if entry["seal"] != seals.of_entry(entry):
            raise DamagedTableError.of(table_id)
        if or_closed or not entry["closed"]:
            return entry
        if entry["fork_of"]:
            raise UnknownTableError("This “what if” is over: it was kept or thrown away.")
        raise UnknownTableError(
            "Table {id} was deleted. The Tables page can bring it back.", id=table_id
        )

    def _fork_entry(self, db: Connection, fork_id: str) -> Row:
        entry = self._entry(db, fork_id, or_closed=True)
        if entry["fork_of"] is None:
            raise RefusedError("This is a real table, not a “what if”.")
        return entry


def _with_own_luck(saved: Saved) -> Table:
    """A "what if" draws from a seed of its own, so that it tells nothing of the real draws."""
    if saved.fork_of is None:
        return saved.table
    return saved.table.but(setup=replace(saved.table.setup, seed=zlib.crc32(saved.id.encode())))


def _as_id(given: str) -> str:
    return given[:40].encode(errors="replace").decode()


def _known_step(steps: tree.Tree, step_id: int) -> int:
    if step_id not in steps:
        raise RefusedError("This table has no step {step}.", step=step_id)
    return step_id


@lru_cache(maxsize=4)
def _store_in(folder: Path) -> Store:
    return Store(folder / "tables.db")


def open_store() -> Store:
    """The store in the data folder, shared by the whole process."""
    return _store_in(data_dir())
