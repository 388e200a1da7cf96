"""Who has stopped a dealt game. It is kept in a file, so that it outlasts a restart."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError
from companion.home import data_dir, write_whole
from companion.rules.formats import codec

_VERSION = 1

Stops = Mapping[int | None, int | None]
"""For each seat that has stopped the game, or None for a pause, the screen that asked."""


class _Stop(NamedTuple):
    seat: int | None
    screen: int | None


class _File(NamedTuple):
    version: int
    stops: tuple[_Stop, ...]


def _path(table_id: str) -> Path:
    return data_dir() / "stops" / f"{table_id}.json"


def load(table_id: str) -> Stops:
    try:
        found = codec.load_record(_File, json.loads(_path(table_id).read_bytes()), "stops")
    except (OSError, ValueError, InputError):
        return {}
    return dict(found.stops) if found.version == _VERSION else {}


def save(table_id: str, stops: Stops) -> None:
    """If the disk refuses, the stops still hold until the app ends."""
    path = _path(table_id)
    with suppress(OSError):
        if not stops:
            path.unlink(missing_ok=True)
            return
        listed = [{"seat": seat, "screen": screen} for seat, screen in stops.items()]
        path.parent.mkdir(exist_ok=True)
        write_whole(path, json.dumps({"version": _VERSION, "stops": listed}).encode())
