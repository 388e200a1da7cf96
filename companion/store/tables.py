"""The saved tables. Every change is one transaction, on the disk before its method returns."""

import builtins
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection, Row

from companion.errors import RefusedError
from companion.home import data_dir
from companion.store.backups.restore import restore
from companion.store.errors import StaleError
from companion.store.games import collection, rows, tree
from companion.store.games.club_games import ClubGames
from companion.store.games.playing import as_id
from companion.store.games.replay import decoding
from companion.store.model import KEEP_DELETED, START, Activity, Redo, Saved, Step, Summary, Undo
from companion.store.players import players_file
from companion.store.transfer import game_export
from companion.store.transfer.merging import Mark, MergeReport, holders

__all__ = ["KEEP_DELETED", "START", "Redo", "Saved", "Step", "Store", "Undo", "open_store"]


class Store(ClubGames):
    """The tables in one database file. Threads may share it, and processes the file."""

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
                    "A “what if” would show this game's hidden cards. Use “Settle a dispute” "
                    "instead, which works on a copy of the line."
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
                    "The real game has moved on since this “what if” began, so it cannot be kept. "
                    "Throw it away and try again."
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
            return collection.rematches(db, as_id(table_id))

    def lineage(self, first: str, last: str) -> builtins.list[Saved]:
        """A table and its consecutive rematches up to `last`, deleted ones included.

        It is empty if `last` does not follow from `first`.
        """
        with self.database.reading() as db:
            entries = collection.lineage(db, as_id(first), as_id(last))
            return [self._replay.saved(db, entry) for entry in entries]

    def dealt_games(self) -> dict[str, int]:
        """The revision of each unfinished table whose cards the app deals."""
        with self.database.reading() as db:
            return collection.dealt_games(db)

    def active_since(self, time: datetime) -> Sequence[Activity]:
        """The tables that were made or played on since then, oldest first, with no "what if"."""
        with self.database.reading() as db:
            return collection.active_since(db, time)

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
                data = game_export.gather(db, entry)
        summary = rows.read_summary(entry)
        data |= game_export.club_field(
            players_file.load()[0].named_now(summary.club, summary.names)
        )
        return game_export.to_text(data)

    def import_(self, content: bytes, done: MergeReport | None = None) -> str:
        """Add an exported table unless it is here with the same steps, and return its id.

        If that copy was deleted, it is brought back. `done` is told what happened.
        """
        table, done = game_export.from_file(content), done or MergeReport()
        marks = [(START, table.created), *((step.id, step.time) for step in table.steps[:1])]
        with self.database.writing() as db:
            related = {
                entry["id"]: entry
                for step, time in marks
                for entry in holders(db, Mark(step, rows.stamp(time)))
            }
            differs = False
            for entry in sorted(related.values(), key=lambda entry: bool(entry["closed"])):
                same = game_export.is_stored_as(db, entry, table)
                if same:
                    self._reuse(db, entry, table, done)
                    game_export.take_club_facts(db, entry["id"], table)
                    return str(entry["id"])
                differs |= same is False and not entry["closed"]
            table_id = rows.free_id(db)
            game_export.insert(db, table_id, table)
        done.tables.append(table_id)
        if differs:
            done.doubled.append(table_id)
        return table_id

    def _reuse(
        self, db: Connection, entry: Row, table: game_export.Archive, done: MergeReport
    ) -> None:
        """Bring a table back if it is deleted, and give it any name or picture that it lacks."""
        if table.deck:
            rows.deck_data(table.deck)  # This stores its pictures.
        if entry["closed"]:
            done.tables.append(entry["id"])
            done.undeleted.append(entry["id"])
        if entry["closed"] or (table.name and not entry["name"]):
            name = entry["name"] or table.name
            rows.amend(db, entry, closed=None, name=name, revision=entry["revision"] + 1)

    def restore(self, backup: Path | None = None) -> MergeReport:
        """Bring back what is missing or damaged, from the backups and from any `backup` besides."""
        return restore(self.database, backup)

    def _fork_entry(self, db: Connection, fork_id: str) -> Row:
        entry = self._entry(db, fork_id, or_closed=True)
        if entry["fork_of"] is None:
            raise RefusedError("This is a real game, not a “what if”.")
        return entry


@lru_cache(maxsize=4)
def _store_in(folder: Path) -> Store:
    return Store(folder / "tables.db")


def open_store() -> Store:
    """The store in the data folder, shared by the whole process."""
    return _store_in(data_dir())
