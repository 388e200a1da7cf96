"""What a route declares, and what both hosts do with a request before and after its function."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, TypedDict

from companion.decoding import parse_json
from companion.errors import InputError, RefusedError, StorageError, WordedError
from companion.locale import Translator
from companion.service.request import ForbiddenError, NotFoundError, Request, Viewer
from companion.store.errors import DiskFullError, StaleError, UnknownTableError

TABLE = "/api/tables/{table}"
SEAT = f"{TABLE}/seats/{{seat:int}}"


class Access(Enum):
    """Who may call a route. Each kind but the last includes those above it."""

    REFEREE = auto()
    SEAT = auto()
    """The key of a seat at the path's table."""
    WATCHER = auto()
    """The watch link of the path's table."""
    ANY_KEY = auto()
    TV = auto()
    """Only the referee and the room's TV."""


class Route(NamedTuple):
    method: Literal["GET", "POST"]
    path: str
    function: Callable[[Viewer, Request], object]
    """Returns JSON data or a `File`."""
    takes: Literal["path", "query", "json", "file", "stream"] = "path"
    """What `Request.data` is: the path's `seat` or None, the query, a JSON body, an `Upload`,
    or the HTTP request itself, which only the laptop's own routes can take.
    """
    access: Access = Access.REFEREE
    bots_first: bool = False
    """The bots finish their turns before the answer is made, unless a screen follows them."""
    thread: bool = False
    """It may be slow, so the laptop gives it a thread. It must then not ask for a table's view."""
    most_bytes: int = 16 * 1024
    """Of the body. The laptop keeps a file on its disk, and takes a zip that is larger."""
    compressed: bool = False
    """Its answer is large enough for the laptop to compress it."""

    def admit(self, viewer: Viewer, table_id: str) -> None:
        """Raise `ForbiddenError` unless this viewer may call it."""
        match self.access:
            case Access.REFEREE:
                viewer.must_be_referee()
            case Access.SEAT:
                viewer.must_play(table_id)
            case Access.WATCHER:
                viewer.must_see(table_id)
            case Access.ANY_KEY:
                viewer.must_be_known()
            case Access.TV:
                if not viewer.tv:
                    viewer.must_be_referee()


class File(NamedTuple):
    """An answer that is not JSON."""

    content: bytes
    media_type: str
    name: str = ""
    """With a name it is a download. Without one it is shown in the page."""
    cached_seconds: int = 0


def by_path(routes: Sequence[Route]) -> dict[str, dict[str, Route]]:
    """The routes by path and method. The first one counts, so a host lists its own first."""
    paths: dict[str, dict[str, Route]] = {}
    for route in routes:
        paths.setdefault(route.path, {}).setdefault(route.method, route)
    return paths


_STATUS = {
    DiskFullError: 507,
    StorageError: 503,
    ForbiddenError: 403,
    NotFoundError: 404,
    UnknownTableError: 404,
    StaleError: 409,
    RefusedError: 409,
}


class HttpError(InputError):
    """A request that is turned away before its function sees it, with the status to answer."""

    def __init__(self, template: str, /, status: int = 400, **values: object) -> None:
        super().__init__(template, **values)
        self.status = status


class Failure(TypedDict):
    status: Literal["failed", "stale", "refused"]
    notice: str


def failure(error: WordedError, tr: Translator) -> tuple[Failure, int]:
    """What to answer, and with which HTTP status."""
    usual = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    code = error.status if isinstance(error, HttpError) else usual
    if code >= 500:
        return {"status": "failed", "notice": tr.say(error)}, code
    stale = isinstance(error, StaleError)
    return {"status": "stale" if stale else "refused", "notice": tr.say(error)}, code


def wrong_method(allowed: list[str]) -> HttpError:
    return HttpError("This address takes only {method}.", status=405, method=", ".join(allowed))


def check_size(route: Route, size: int) -> None:
    if size <= route.most_bytes:
        return
    if route.takes == "file":
        most = route.most_bytes // 2**20
        raise HttpError("This file is larger than {most} MB.", status=413, most=most)
    raise HttpError("A command has {most} bytes at most.", status=413, most=route.most_bytes)


def read_json(body: bytes) -> object:
    try:
        return parse_json(body)
    except (ValueError, RecursionError):
        raise HttpError("The request is not valid JSON.") from None
