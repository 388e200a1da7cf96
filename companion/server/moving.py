"""Files that can be larger than memory: imports, and the file that moves everything."""

import tempfile
from contextlib import ExitStack, suppress
from itertools import chain
from typing import IO

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse

from companion.errors import StorageError
from companion.home import data_dir
from companion.locale.causes import cause_of
from companion.service import routing
from companion.service.club import importing
from companion.service.club.library import left_out_words
from companion.service.request import Request, Upload, Viewer
from companion.store.tables import open_store
from companion.store.transfer import export_everything, import_everything

MEDIA_TYPE = "application/octet-stream"
_UNCACHED = {"Cache-Control": "no-store"}


def download(viewer: Viewer, request: Request) -> Response:
    pieces = export_everything.pack(open_store(), [])
    first = next(pieces, b"")  # A refusal must come before the stream.
    name = {"Content-Disposition": f'attachment; filename="{export_everything.usual_name()}"'}
    return StreamingResponse(chain([first], pieces), 200, _UNCACHED | name, MEDIA_TYPE)


def left_out(viewer: Viewer, request: Request) -> object:
    """What the download lacks. A page cannot read a download, so it asks for this beside it."""
    damaged = export_everything.damaged_tables(open_store())
    return {"told": left_out_words(damaged, request.tr), "whole": not damaged}


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk, closing tries the failed write again.
        file.close()


async def receive(route: routing.Route, http: HttpRequest, files: ExitStack) -> Upload:
    """Stream the request's body into a temporary file, which lasts until `files` is closed."""
    from companion.deck.importing.files import read_source  # It is slow to import.

    home, start = data_dir(), b""  # The system's folder for temporary files may be in memory.
    try:
        home.mkdir(parents=True, exist_ok=True)
        file = tempfile.TemporaryFile(dir=home)  # noqa: SIM115
        files.callback(_discard, file)
        async for chunk in http.stream():
            start = (start + chunk[:2])[:2]
            await run_in_threadpool(file.write, chunk)
            if start != b"PK":
                routing.check_size(route, file.tell())
            elif file.tell() > import_everything.MAX_GIGABYTES * 2**30:
                raise import_everything.too_large()
        file.flush()
    except OSError as error:
        raise StorageError(
            "The import stopped: {cause}. Nothing was lost, and importing again carries on.",
            cause=cause_of(error),
        ) from None
    return Upload(file, http.query_params.get("name", ""), read_source)


def import_(viewer: Viewer, request: Request) -> object:
    """The usual import, with the `status` and the `notice` that this route also answers."""
    answer = importing.import_(viewer, request)
    return {"status": "saved", "notice": "\n".join(answer["told"]), **answer}
