"""What the club keeps about its games: their players, and their results."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Row

from companion.errors import StorageError, WordedError
from companion.rules.commands import Command
from companion.rules.decide import decide
from companion.rules.table.setup import Setup
from companion.rules.table.state import start
from companion.store.games import club_facts, results, rows, tree
from companion.store.games.club_facts import ClubFacts
from companion.store.games.playing import Games
from companion.store.games.replay import decoding
from companion.store.games.results import Result
from companion.store.model import START, Step
from companion.store.transfer import game_export

_SAVED_TOGETHER = 25


class ClubGames(Games):
    """The part of the `Store` that the players and the standings use."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._unsaved_results: dict[tuple[str, int], Result] = {}
        """By game and revision: those that the disk has not taken."""

    def club_facts(self, table_id: str) -> ClubFacts:
        with self.database.reading() as db:
            return club_facts.from_text(self._entry(db, table_id, or_closed=True)["club"])

    def change_club_facts(self, table_id: str, change: Callable[[ClubFacts], ClubFacts]) -> None:
        """It is no step of the game. A "what if" changes the real game's."""
        with self.database.writing() as db:
            entry = self._entry(db, self._entry(db, table_id)["fork_of"] or table_id)
            old = club_facts.from_text(entry["club"])
            if (new := change(old)) != old:
                rows.amend(db, entry, club=new._replace(changed=rows.stamp()).to_text())

    def record(
        self, setup: Setup, commands: Sequence[Command], club: ClubFacts, replaces: str | None
    ) -> str:
        """Save a whole game in one transaction, and delete the one that it replaces."""
        table, steps, now = start(setup), list[Step](), datetime.now(UTC)
        for number, command in enumerate(commands, 1):
            steps.append(Step(number, number - 1, command, decide(table, command), table, now))
            table = steps[-1].after
        redo = {step.parent: step.id for step in steps}
        with self.database.writing() as db:
            name = ""
            if replaces:
                old = self._entry(db, replaces)
                name = old["name"]
                rows.amend(db, old, closed=rows.stamp())
            table_id = rows.free_id(db)
            whole = game_export.Archive(
                setup, None, steps, redo, len(steps), name, now, False, club
            )
            game_export.insert(db, table_id, whole)
        return table_id

    def results(
        self, finished: Iterable[str], most_replays: int | None = None
    ) -> tuple[dict[str, Result], list[str]]:
        """The results of these games, and the ids of those that cannot be read.

        Results that are not stored are worked out and stored, up to `most_replays` of them.
        Games are replayed outside the database's lock, so this holds up no tap.
        """
        with self.database.reading() as db:
            found = results.stored(db)
        unreadable: list[str] = []
        fresh: list[tuple[Row, Result]] = []
        replays = 0
        for table_id in [each for each in finished if each not in found]:
            if replays == most_replays:
                break
            try:
                with self.database.reading() as db:
                    entry = self._entry(db, table_id)
                result = self._unsaved_results.get((table_id, entry["revision"]))
                if result is None:
                    result = self._replayed_result(entry)
                    replays += 1
            except WordedError:
                unreadable.append(table_id)
                continue
            if result:
                found[table_id] = self._unsaved_results[table_id, entry["revision"]] = result
                fresh.append((entry, result))
            if len(fresh) == _SAVED_TOGETHER:
                self._save_results(fresh)
                fresh = []
        if fresh:
            self._save_results(fresh)
        return found, unreadable

    def _replayed_result(self, entry: Row) -> Result | None:
        """None if the game is not over."""
        with self.database.reading() as db, decoding(entry["id"]):
            first, deck = self._replay.table_at(db, entry, START), self._replay.deck(db, entry)
            steps = tree.read_tree(db, self._entry(db, entry["id"]))
            ended = results.first_ending(db, entry["id"])
        with decoding(entry["id"]):
            path = tree.replay(steps, tree.path_to(steps, entry["head"]), first)
        return results.work_out(path, deck, ended) if path and path[-1].after.winners else None

    def _save_results(self, fresh: Sequence[tuple[Row, Result]]) -> None:
        with suppress(StorageError):  # The standings can still be read from a full disk.
            with self.database.writing() as db:
                for entry, result in fresh:
                    results.put(db, entry, result)
            for entry, _ in fresh:
                self._unsaved_results.pop((entry["id"], entry["revision"]), None)
