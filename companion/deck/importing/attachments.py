"""The pictures and the font that a deck names, found and made ready."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from companion.deck.importing.bundles import Bundle, File
from companion.deck.pictures import Pictures, digest_of
from companion.deck.problems import MAX_BYTES, MAX_PICTURE, MAX_TEXT, MEGABYTE
from companion.errors import InputError
from companion.home import write_whole

Use = Literal["art", "whole", "original"]
"""A picture is a card's art, a whole side of a card, or what one of those was cropped from."""

_TRUE_TYPE = (b"\x00\x01\x00\x00", b"true")
# Four characters of a file hold three bytes of a picture, and the deck must export.
_ROOM = (MAX_BYTES - MAX_TEXT) * 3 // 4


@dataclass
class Darkroom:
    """Prepares pictures, each once however often the cards are read."""

    shelf: TemporaryDirectory[str] | None = None
    """Where they wait, if not in memory. The deck has them only as long as this lives."""
    progress: Callable[[int, int], object] = lambda done, total: None
    _done: dict[tuple[object, Use], bytes | Path | InputError] = field(default_factory=dict)

    def _shelved(self, picture: bytes) -> bytes | Path:
        if self.shelf:
            path = Path(self.shelf.name, digest_of(picture))
            with suppress(OSError):  # With a full disk, memory will do.
                write_whole(path, picture)
                return path
        return picture

    def prepared(self, file: File, use: Use) -> bytes | Path:
        from companion.deck.importing import images

        key = (file.identity or file, use)
        if key not in self._done:
            try:
                data = file.read(MAX_PICTURE)
                if use == "original":
                    picture = images.original(data)
                else:
                    picture = images.prepared(data, whole=use == "whole")
                self._done[key] = self._shelved(picture)
            except InputError as error:
                self._done[key] = _bare(error)
        if isinstance(result := self._done[key], InputError):
            raise _bare(result)
        return result


def _bare(error: InputError) -> InputError:
    """Without its traceback, which holds on to the picture."""
    return type(error)(error.template, **error.values)


def _font(file: File) -> bytes:
    data = file.read(MAX_TEXT)
    if len(data) > MAX_TEXT or not data.startswith(_TRUE_TYPE):
        raise InputError(
            "A font must be a TrueType file of {most} MB at most.", most=MAX_TEXT // MEGABYTE
        )
    return data


def gather(
    wanted: dict[str, Use], font: str, bundle: Bundle, darkroom: Darkroom
) -> tuple[Pictures, dict[str, InputError]]:
    """The files, and why others failed."""
    ready: dict[str, bytes | Path] = {}
    failed: dict[str, InputError] = {}
    names = list(dict.fromkeys(filter(None, (*wanted, font))))
    room = _ROOM
    for done, name in enumerate(names):
        darkroom.progress(done, len(names))
        try:
            if room < 0:
                raise InputError(
                    "A deck's pictures can take {most} MB at most, once reduced for print.",
                    most=_ROOM // MEGABYTE,
                )
            file = bundle.find(name, font=name == font)
            found = _font(file) if name == font else darkroom.prepared(file, wanted[name])
            room -= found.stat().st_size if isinstance(found, Path) else len(found)
            ready[name] = found
        except InputError as error:
            failed[name] = _bare(error)
    return Pictures(ready), failed
