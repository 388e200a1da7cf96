"""The file that moves everything. It can be larger than memory, so it bypasses Streamlit."""

import tempfile
from itertools import chain

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response, StreamingResponse

from companion.errors import StorageError
from companion.locale.causes import cause_of
from companion.service.club.library import left_out_words
from companion.service.request import Request, Viewer
from companion.store import moving_in, moving_out, wording
from companion.store.tables import open_store

MEDIA_TYPE = "application/octet-stream"
_UNCACHED = {"Cache-Control": "no-store"}


def download(viewer: Viewer, request: Request) -> Response:
    pieces = moving_out.pack(open_store(), [])
    first = next(pieces, b"")  # A refusal must come before the stream.
    name = {"Content-Disposition": f'attachment; filename="{moving_out.usual_name()}"'}
    return StreamingResponse(chain([first], pieces), 200, _UNCACHED | name, MEDIA_TYPE)


def left_out(viewer: Viewer, request: Request) -> Response:
    """What the download lacks. A page cannot read a download, so it asks for this beside it."""
    damaged = moving_out.damaged_tables(open_store())
    notice = "\n".join(left_out_words(damaged, request.tr))
    return JSONResponse({"notice": notice, "whole": not damaged}, 200, _UNCACHED)


async def upload(viewer: Viewer, request: Request) -> Response:
    store, http = open_store(), request.data
    assert isinstance(http, HttpRequest)
    home = store.database.path.parent  # The system's folder for temporary files may be in memory.
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home) as file:
            async for chunk in http.stream():
                await run_in_threadpool(file.write, chunk)
                if file.tell() > moving_in.MAX_GIGABYTES * 2**30:
                    raise moving_in.too_large()
            done = await run_in_threadpool(moving_in.unpack, store, file)
    except OSError as error:
        raise StorageError(
            "The import stopped: {cause}. Nothing was lost, and importing again carries on.",
            cause=cause_of(error),
        ) from None
    notice = "\n".join(wording.moved_in(done, request.tr))
    return JSONResponse({"status": "saved", "notice": notice, "whole": done.is_whole})
