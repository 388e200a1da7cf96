"""Restore: imports whatever the backups and the set-aside databases have and this one lacks."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from companion.errors import InputError, StorageError
from companion.locale.causes import cause_of
from companion.store.backups import damage, game_backups, readable_games
from companion.store.backups.game_backups import GameBackups
from companion.store.backups.readable_games import FoundGame
from companion.store.database import schema
from companion.store.database.connection import Database
from companion.store.errors import DamagedTableError, ExportError
from companion.store.games import rows
from companion.store.transfer import merging
from companion.store.transfer.merging import MergeReport


def restore(database: Database, file: Path | None = None) -> MergeReport:
    """Bring back games, decks and settings. `file` is one more backup to take games from."""
    backups, report = database.backups, MergeReport()
    chosen = _games_of(file) if file else ()
    database.repair()
    backups.make_if_due(games_only=True, limit=0)  # This removes the backups of erased games.
    try:
        report.files, report.lost_files = backups.files.restore()
        others = readable_games.games_in(databases := backups.database_files())
        known = _restore_games(database, chain(_backed_up(backups.games), others, chosen), report)
    except OSError as error:
        raise StorageError("Restoring stopped: {cause}.", cause=cause_of(error)) from None
    report.unreadable = [path for path in databases if not readable_games.can_list_games(path)]
    backups.settle()
    if not (known or file or backups.files.exist() or report.lost_files or report.unreadable):
        raise InputError("There is no usable backup in {folder}.", folder=backups.folder)
    return report


def _games_of(file: Path) -> Iterator[FoundGame]:
    """The games of a backup in either form. Any other file is refused at once."""
    with suppress(ExportError):
        copy = game_backups.read(file)
        length = copy.mark.step
        return iter([FoundGame(copy.id, file, length, copy.mark, 0, None, lambda: copy)])
    games = readable_games.games_in([file])
    first = next(games, None)
    if first is None and not (file.is_file() and schema.is_sound_file(file)):
        raise InputError("{path} is not a backup that this version can read.", path=file)
    return chain([first] if first else [], games)


def _backed_up(backups: GameBackups) -> Iterator[FoundGame]:
    for table_id, names in backups.names().items():
        for each in backups.versions(names):
            path = backups.folder / each.name
            read = partial(game_backups.read, path)
            yield FoundGame(table_id, path, each.mark.step, each.mark, each.revision, None, read)


def _restore_games(database: Database, games: Iterator[FoundGame], report: MergeReport) -> bool:
    """Each game is a transaction of its own, so play goes on. Returns whether any game is known."""
    backups = database.backups.games
    noted = {i: progress for i in backups.names() if (progress := backups.noted_progress(i))}
    had = {table_id: progress.steps for table_id, progress in noted.items()}
    has: dict[str, int] = {}
    for game in games:
        had[game.id] = max(had.get(game.id, 0), game.length)
        with database.reading() as db:
            entry = merging.holder(db, game.id, game.mark, game.revision)
        if entry is None:
            try:
                copy = game.read()
            except (ExportError, DamagedTableError):
                if game.summary:
                    report.summaries.setdefault(game.id, game.summary)
                continue
            with database.writing() as db:
                entry = merging.add(db, copy, report)
        has[game.id] = max(has.get(game.id, 0), entry["last_step"])
    imported = {i for each in damage.all_damage(database.path) for i in each.imported}
    for table_id, count in had.items():
        with database.reading() as db:
            entry = rows.entry_of(db, table_id)
        if entry is None:
            report.lost_tables.append(table_id)
            continue
        if table_id in imported:
            report.note_game(entry)
        if (steps := max(has.get(table_id, 0), entry["last_step"])) < count:
            report.shortened[table_id] = steps, count
            report.summaries[table_id] = rows.read_summary(entry)
        elif (entry["last_step"], entry["revision"]) < noted.get(table_id, ()):
            report.lost_changes.append(table_id)
            report.summaries[table_id] = rows.read_summary(entry)
    return bool(had)
