"""Adds a copy of a game to the database under its own id. No stored step is ever replaced."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Literal, NamedTuple

from companion.store.games import club_facts, rows
from companion.store.model import START, Summary
from companion.store.transfer import game_export


class Mark(NamedTuple):
    """A step's id and time. Times have microseconds, so a copy with this step has all before it."""

    step: int = START
    time: str = ""


@dataclass(frozen=True)
class GameCopy:
    """A game's export, with what the export leaves out: its place among the club's games."""

    id: str
    archive: game_export.Archive
    updated: str
    closed: str | None
    rematch_of: str | None
    receipts: Sequence[str] = ()
    """The ids of the commands that it has applied."""
    revision: int = 0
    """It is 0 in a copy from another computer, whose revisions say nothing about ours."""

    def mark_at(self, step: int) -> Mark:
        archive = self.archive
        return Mark(step, rows.stamp(archive.steps[step - 1].time if step else archive.created))

    @property
    def mark(self) -> Mark:
        return self.mark_at(len(self.archive.steps))

    def holds(self, mark: Mark) -> bool:
        return mark.step == START or (mark <= self.mark and self.mark_at(mark.step) == mark)


class Difference(NamedTuple):
    """A way in which a game here, which stays as it is, differs from the one in a file."""

    kind: Literal["deleted here", "deleted there", "name", "ending", "details"]
    here: Summary
    there: Summary


@dataclass
class MergeReport:
    """What a restore or an import did."""

    tables: list[str] = field(default_factory=list)
    """The ids of all games that were added or extended. The next four are among them."""
    extended: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    """They went another way than the copy that was here, so both are kept."""
    undeleted: list[str] = field(default_factory=list)
    shortened: dict[str, tuple[int, int]] = field(default_factory=dict)
    """How many steps each has, and had."""
    lost_changes: list[str] = field(default_factory=list)
    """The games that have all their steps, but lack their last undo, redo or new name."""
    lost_tables: list[str] = field(default_factory=list)
    named: dict[str, str] = field(default_factory=dict)
    """The games that had no name here, with the names that they took from the file."""
    corrected: list[str] = field(default_factory=list)
    """The games whose club facts were changed later in the file, and were taken from it."""
    unreadable: list[Path] = field(default_factory=list)
    """The damaged databases whose games could not be listed."""
    differences: list[Difference] = field(default_factory=list)
    summaries: dict[str, Summary] = field(default_factory=dict)
    """By id, for naming the games above."""
    files: list[str] = field(default_factory=list)
    lost_files: list[str] = field(default_factory=list)
    renamed_decks: dict[str, str] = field(default_factory=dict)
    spare_files: list[Path] = field(default_factory=list)
    """Where files are that differ from the ones here."""

    @property
    def is_whole(self) -> bool:
        return not (self.shortened or self.lost_changes or self.lost_tables or self.lost_files)

    def note_game(self, entry: Row) -> None:
        """Record that this row of `tables` was added or extended."""
        self.summaries[entry["id"]] = rows.read_summary(entry)
        if entry["id"] not in self.tables:
            self.tables.append(entry["id"])
            if entry["closed"]:
                self.deleted.append(entry["id"])


def mark_of(db: Connection, table_id: str, step: int) -> Mark:
    """The mark of a stored step. Its time is empty if there is no such step."""
    query = "SELECT time FROM steps WHERE table_id = ? AND id = ?"
    row = db.execute(query, [table_id, step]).fetchone()
    return Mark(step, row[0] if row else "")


def receipts_of(db: Connection, table_id: str) -> list[str]:
    found = db.execute("SELECT command_id FROM receipts WHERE table_id = ?", [table_id])
    return [receipt for (receipt,) in found if isinstance(receipt, str)]


def holders(db: Connection, mark: Mark) -> list[Row]:
    """The games that have this step, and so every step before it."""
    query = (
        "SELECT tables.* FROM tables CROSS JOIN steps ON table_id = tables.id "
        "WHERE steps.id = ? AND time = ? AND fork_of IS NULL"
    )
    return db.execute(query, mark).fetchall()


def holder(db: Connection, table_id: str, mark: Mark, revision: int = 0) -> Row | None:
    """The row of the stored game to which a copy that ends at this mark has nothing to add."""
    entry = rows.entry_of(db, table_id)
    if entry is None:
        return None
    if mark.step != START and mark_of(db, table_id, mark.step) != mark:
        return next(iter(holders(db, mark)), None)  # It may have been added under a new id.
    # With the same steps, a later revision has an undo, a redo or a name that is missing here.
    return None if entry["last_step"] == mark.step and entry["revision"] < revision else entry


def add(db: Connection, copy: GameCopy, report: MergeReport) -> Row:
    """Add a copy unless it is here already, and return the row of the game that has its steps.

    It keeps its id, so that its address works, if that is free or a shorter copy has it.
    """
    if found := holder(db, copy.id, copy.mark, copy.revision):
        return found
    here = rows.entry_of(db, copy.id)
    if here and copy.holds(mark_of(db, copy.id, here["last_step"])):
        if copy.revision <= here["revision"]:
            named = replace(copy.archive, name=here["name"] or copy.archive.name)
            copy = replace(copy, archive=named, closed=copy.closed and here["closed"])
        club = max(copy.archive.club, club_facts.from_text(here["club"]), key=attrgetter("changed"))
        receipts = [*copy.receipts, *receipts_of(db, copy.id)]
        copy = replace(copy, archive=replace(copy.archive, club=club), receipts=receipts)
        if copy.id not in report.tables:
            report.extended.append(copy.id)
        if here["closed"] and not copy.closed:
            report.undeleted.append(copy.id)
    elif here:
        copy = replace(copy, id=rows.free_id(db))
        report.doubled.append(copy.id)
    entry = store(db, copy)
    report.note_game(entry)
    return entry


def store(db: Connection, copy: GameCopy) -> Row:
    """Store a copy in place of any game that has its id, and return its row of `tables`."""
    db.execute("DELETE FROM tables WHERE id = ?", [copy.id])
    game_export.insert(db, copy.id, copy.archive)
    receipts = [(copy.id, receipt) for receipt in copy.receipts]
    db.executemany("INSERT OR IGNORE INTO receipts VALUES (?, ?)", receipts)
    # Open screens may have seen revisions that the copy has not: start above any of them.
    revision = max(time.time_ns() // 10**6, copy.revision + 1)
    place = {"updated": copy.updated, "closed": copy.closed, "rematch_of": copy.rematch_of}
    revisions = dict.fromkeys(("revision", "changed", "since"), revision)
    rows.amend(db, _entry(db, copy.id), **place, **revisions)
    return _entry(db, copy.id)


def _entry(db: Connection, table_id: str) -> Row:
    entry = rows.entry_of(db, table_id)
    assert entry
    return entry
