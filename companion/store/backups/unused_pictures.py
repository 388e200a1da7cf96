"""Removes the pictures and fonts that nothing refers to any more."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from companion.store.backups import data_files, game_backups, readable_games
from companion.store.database.connection import Database

KEEP_NEW = timedelta(days=7)
"""A picture that was saved this recently stays, since its deck may not have been saved yet."""
_DIGEST = re.compile(data_files.DIGEST.pattern.encode())


def remove(database: Database) -> list[str]:
    """Remove them with their backups, and return their paths from the data folder.

    Call it only as the server starts: later, the editor's Undo may hold the only reference.
    """
    backups, home = database.backups, database.path.parent
    if backups.trouble or backups.offer():  # What is missing or damaged may refer to any picture.
        return []
    pictures = {path.name: path for path in (home / "pictures").glob("?" * 64)}
    unused = {digest for digest, path in pictures.items() if _is_old(path)}
    texts = _texts(database, set(pictures))
    while unused and (text := next(texts, None)) is not None:
        unused -= {digest.decode() for digest in _DIGEST.findall(text)}
    names = [f"pictures/{digest}" for digest in sorted(unused) if _is_old(pictures[digest])]
    backups.files.remove(names)
    return names


def _is_old(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return time.time() - path.stat().st_mtime > KEEP_NEW.total_seconds()
    return False


def _texts(database: Database, pictures: set[str]) -> Iterator[bytes]:
    """Everything that can name a picture: decks, even deleted ones, games, and backups of both."""
    backups, home = database.backups, database.path.parent
    files = [home / name for name in data_files.names_in(home)]
    files += [*backups.files.folder.glob("?" * 64), *home.glob("damaged/files/**/*.json")]
    yield from (path.read_bytes() for path in files if path.name not in pictures)
    with database.reading() as db:
        decks = db.execute("SELECT data FROM decks").fetchall()
    for path in backups.database_files():
        with closing(readable_games.readable_copy(path)) as db:
            decks += db.execute("SELECT data FROM decks").fetchall()
    yield from (str(data).encode() for (data,) in decks)
    for path in backups.games.folder.glob("*.json.gz"):
        if b'"pictures"' in (text := game_backups.unzipped(path)):
            yield text
