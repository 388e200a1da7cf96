"""Decks' pictures and fonts on disk: files in `pictures/`, each named after its content.

Decks, tables and backups share these files by name, so none is ever changed. One that nothing
refers to is removed by `store/backups/unused_pictures.py`.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from companion.errors import StorageError
from companion.home import data_dir, stamp, write_whole
from companion.locale.causes import cause_of


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _path_of(digest: str) -> Path:
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise ValueError(digest)
    return data_dir() / "pictures" / digest


def _read(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError:
        return b""
    return content if digest_of(content) == path.name else b""


@lru_cache(maxsize=20_000)
def _was_whole(path: Path, _stamp: tuple[int, ...]) -> bool:
    return bool(_read(path))


def _is_whole(path: Path) -> bool:
    try:
        return _was_whole(path, stamp(path))
    except OSError:
        return False


def keep(content: bytes) -> None:
    """Put a file in the folder. This also mends one that was lost."""
    path = _path_of(digest_of(content))
    try:
        if _is_whole(path):
            path.touch()  # A new picture is never taken for an unused one.
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
    except OSError as error:
        raise StorageError("A picture was not saved: {cause}.", cause=cause_of(error)) from None


class Pictures(Mapping[str, bytes]):
    """Files by the names that a deck gives them. Those on disk are read each time they are wanted.

    One that is missing or damaged reads as empty, so that it costs nothing else.
    """

    def __init__(self, sources: Mapping[str, bytes | Path]) -> None:
        self._sources: dict[str, bytes | Path] = dict(
            sources._sources if isinstance(sources, Pictures) else sources
        )

    @classmethod
    def on_disk(cls, digests: Mapping[str, str]) -> "Pictures":
        return cls({name: _path_of(digest) for name, digest in digests.items()})

    def __getitem__(self, name: str) -> bytes:
        source = self._sources[name]
        return _read(source) if isinstance(source, Path) else source

    def __contains__(self, name: object) -> bool:
        return name in self._sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and self.digests() == Pictures(other).digests()

    def digests(self) -> dict[str, str]:
        return {
            name: source.name if isinstance(source, Path) else digest_of(source)
            for name, source in self._sources.items()
        }

    def only(self, names: Iterable[str]) -> "Pictures":
        return Pictures({name: self._sources[name] for name in names if name in self})

    def adding(self, name: str, content: bytes) -> "Pictures":
        return Pictures({**self._sources, name: content})

    def adding_from(self, name: str, other: "Pictures", its_name: str) -> "Pictures":
        """With one of the other's files, which is not read."""
        return Pictures({**self._sources, name: other._sources[its_name]})

    def lost(self) -> dict[str, Path]:
        """The files that are missing or damaged."""
        return {
            name: source
            for name, source in self._sources.items()
            if isinstance(source, Path) and not _is_whole(source)
        }

    def store(self) -> dict[str, str]:
        """Put in the folder those that are not there yet. Returns what `on_disk` takes."""
        digests = self.digests()
        for name, source in self._sources.items():
            if source != _path_of(digests[name]) and (content := self[name]):
                keep(content)
        return digests
