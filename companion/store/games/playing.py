"""Playing on a saved table, and its history.

Every change is one transaction, on the disk before its method returns.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection, Row

from companion.deck.model import Deck
from companion.errors import RefusedError
from companion.rules.commands import Command
from companion.rules.decide import decide
from companion.rules.events import evolve
from companion.rules.table.setup import Setup, check_setup
from companion.rules.table.state import Table, start
from companion.store.backups import damage
from companion.store.database import checksums
from companion.store.database.connection import Database
from companion.store.errors import DamagedTableError, UnknownTableError
from companion.store.games import results, rows, samples, staleness, tree
from companion.store.games.club_facts import NO_FACTS, ClubFacts
from companion.store.games.replay import Replay, decoding
from companion.store.model import START, Branch, Redo, Saved, Step, Undo
from companion.store.transfer import game_export

_QUICK_TO_REPLAY = 400
"""A game of more steps gets its result when that is first needed, so that its last tap is quick."""


class Games:
    """The part of the `Store` that concerns one game."""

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
        club: ClubFacts = NO_FACTS,
    ) -> str:
        """Save a new table, with its own copy of the deck, and return its id."""
        check_setup(setup)
        name = rows.table_name(name)
        with self.database.writing() as db:
            table_id = rows.free_id(db)
            before = rows.entry_of(db, as_id(rematch_of)) if rematch_of else None
            follows = before and (before["fork_of"] or before["id"])
            sample |= bool(before and before["sample"]) and samples.has_its_players(setup)
            fields = {"rematch_of": follows, "sample": int(sample), "club": club.to_text()}
            rows.insert_table(db, table_id, start(setup), deck, name=name, **fields)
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
        if step_id > game_export.MAX_STEPS:
            raise RefusedError("A game has {most} steps at most.", most=game_export.MAX_STEPS)
        step = Step(step_id, saved.head, command, events, saved.table, now)
        noted = {} if device is None else staleness.after_step(entry, device, step, table)
        rows.move_head(db, entry, step_id, rows.summary_text(table, saved.deck), **noted)
        if table.winners or saved.table.winners:
            self._renew_result(db, saved.id, table)
        return self._replay.remember(
            replace(saved, revision=saved.revision + 1, table=table, last=step, redo=None)
        )

    def _go_to(self, db: Connection, entry: Row, step_id: int, device: str | None = "") -> Saved:
        with decoding(entry["id"]):
            table = self._replay.table_at(db, entry, step_id)
            summary = rows.summary_text(table, self._replay.deck(db, entry))
        noted = {} if device is None else staleness.after_change(entry, device)
        rows.move_head(db, entry, step_id, summary, **noted)
        self._renew_result(db, entry["id"], table)
        return self._replay.saved(db, self._entry(db, entry["id"]))

    def _renew_result(self, db: Connection, table_id: str, table: Table) -> None:
        """Drop the stored result and, if the game is over and counts, store the new one."""
        results.drop(db, table_id)
        if not table.winners:
            return
        entry = self._entry(db, table_id)
        practice = entry["fork_of"] or rows.read_summary(entry).is_practice
        if practice or entry["head"] > _QUICK_TO_REPLAY:
            return
        # Damage to an early step must not cost this tap.
        with suppress(DamagedTableError), decoding(table_id):
            steps, deck = self._replay.path(db, entry, entry["head"]), self._replay.deck(db, entry)
            ended = results.first_ending(db, table_id)
            results.put(db, entry, results.work_out(steps, deck, ended))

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

    # Finding a table

    def _any_entry(self, db: Connection, table_id: str) -> Row:
        """A row of `tables`, even a damaged or a deleted one."""
        table_id = as_id(table_id)
        entry = rows.entry_of(db, table_id)
        if entry is None and (found := self.backups.damage()):
            raise damage.advice(found.what_happened)
        if entry is None:
            raise UnknownTableError("There is no game “{id}”.", id=table_id)
        return entry

    def _entry(self, db: Connection, table_id: str, *, or_closed: bool = False) -> Row:
        entry = self._any_entry(db, table_id)
        if entry["seal"] != checksums.of_entry(entry):
            raise DamagedTableError.of(table_id)
        if or_closed or not entry["closed"]:
            return entry
        if entry["fork_of"]:
            raise UnknownTableError("This “what if” is over: it was kept or thrown away.")
        raise UnknownTableError(
            "Game {id} was deleted. The Games page can bring it back.", id=table_id
        )


def _with_own_luck(saved: Saved) -> Table:
    """A "what if" draws from a seed of its own, so that it tells nothing of the real draws."""
    if saved.fork_of is None:
        return saved.table
    return saved.table.but(setup=replace(saved.table.setup, seed=zlib.crc32(saved.id.encode())))


def as_id(given: str) -> str:
    return given[:40].encode(errors="replace").decode()


def _known_step(steps: tree.Tree, step_id: int) -> int:
    if step_id not in steps:
        raise RefusedError("This game has no step {step}.", step=step_id)
    return step_id
