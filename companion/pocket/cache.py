"""What is slow to fetch or to make is kept between builds, in the user's cache folder."""

import hashlib
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress

from platformdirs import user_cache_path

from companion.home import write_whole
from companion.printing.output import zipped

_KEPT = 4
"""Of each kind."""


def digest_of(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def cached(
    kind: str, inputs: Iterable[bytes], make: Callable[[], dict[str, bytes]]
) -> dict[str, bytes]:
    """The files that `make` gives for these inputs. A cache that fails only costs time."""
    folder = user_cache_path("frontline-companion", appauthor=False)
    path = folder / f"{kind}-{digest_of(inputs)[:20]}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    files = make()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, zipped(files.items()))
        kept = sorted(folder.glob(f"{kind}-*.zip"), key=lambda each: each.stat().st_mtime)
        for old in kept[:-_KEPT]:
            old.unlink()
    return files
