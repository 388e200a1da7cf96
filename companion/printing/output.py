"""Finished files onto the disk or into one download."""

import io
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from companion.errors import StorageError
from companion.home import written
from companion.locale.causes import cause_of
from companion.printing.options import PrintError

File = tuple[str, bytes]
"""A relative path, with forward slashes, and the file's content."""


def write_files(folder: Path, files: Iterable[File]) -> list[Path]:
    """Write the files, in order. None replaces an earlier one until all of them are complete."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            tempfile.TemporaryDirectory(prefix=".frontline-", dir=folder) as scratch,
            ExitStack() as unfinished,
        ):
            waiting = []
            for name, content in files:
                final, draft = folder / name, unfinished.enter_context(ExitStack())
                if final.is_dir():
                    raise PrintError("{path} is a folder, so it cannot be written.", path=final)
                with draft.enter_context(
                    written(final, drafts=Path(scratch), durable=False)
                ) as file:
                    file.write(content)
                waiting.append((final, draft))
            for final, _ in waiting:
                final.parent.mkdir(parents=True, exist_ok=True)
            for _, draft in waiting:
                draft.close()
            return [final for final, _ in waiting]
    except FileExistsError as error:
        raise PrintError("{path} is a file, but a folder is needed.", path=error.filename) from None
    except OSError as error:
        raise StorageError(
            "Cannot write to the folder {folder}: {reason}.",
            folder=folder,
            reason=cause_of(error),
        ) from None


def zipped(files: Iterable[File]) -> bytes:
    """One archive. PDF and PNG files are compressed already."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files:
            writer.writestr(name, content)
    return archive.getvalue()
