"""The one table of routes. The laptop serves it over HTTP, and the pocket edition in a worker."""

import json
from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from companion.errors import InputError, RefusedError, StorageError, WordedError
from companion.locale import Translator
from companion.service import decks, history, library, lookup, play, seats, setup, tables
from companion.service.box import cards, character_routes, drafts, sharing
from companion.service.learn import lessons, puzzle_view
from companion.service.request import ForbiddenError, NotFoundError, Request, Viewer
from companion.store.errors import DiskFullError, StaleError, UnknownTableError

TABLE = "/api/tables/{table}"
SEAT = f"{TABLE}/seats/{{seat:int}}"
_FILE_BYTES = 200 * 2**20
_PHOTO_BYTES = 2**20


class Route(NamedTuple):
    method: Literal["GET", "POST"]
    path: str
    function: Callable[[Viewer, Request], object]
    """Returns JSON data."""
    takes: Literal["path", "query", "json", "file"] = "path"
    """What `Request.data` is: the path's `seat` or None, the query, a JSON body, or a file's bytes.

    On the laptop all but the first get a thread, and so must not ask for a table's view.
    """
    most_bytes: int = 16 * 1024
    """Of the body."""


# The first path that fits is taken.
ROUTES = (
    Route("POST", f"{TABLE}/commands", play.command, "json"),
    Route("GET", TABLE, play.table),
    Route("GET", f"{TABLE}/deck", play.deck),
    Route("GET", f"{TABLE}/moves/{{seat:int}}", play.moves),
    Route("GET", SEAT, seats.seat),
    Route("GET", f"{SEAT}/previews", seats.previews),
    Route("GET", f"{SEAT}/hint", seats.hint),
    Route("POST", f"{TABLE}/pace", seats.set_pace, "json"),
    Route("GET", f"{TABLE}/rules", lookup.rules, "query"),
    Route("GET", f"{TABLE}/ruling", lookup.ruling, "query"),
    Route("GET", f"{TABLE}/why", lookup.why, "query"),
    Route("GET", f"{TABLE}/report", lookup.report, "query"),
    Route("GET", f"{TABLE}/lines", play.lines),
    Route("GET", f"{TABLE}/export", tables.export),
    Route("POST", f"{TABLE}/fork", tables.fork),
    Route("POST", f"{TABLE}/keep", tables.keep),
    Route("POST", f"{TABLE}/discard", tables.discard),
    Route("POST", f"{TABLE}/rematch", tables.rematch),
    Route("GET", f"{TABLE}/learnt", cards.learnt),
    Route("POST", f"{TABLE}/learn", cards.name_assault, "json"),
    Route("POST", f"{TABLE}/box/card", cards.save_card, "json"),
    Route("POST", f"{TABLE}/box/draft", drafts.draft, "json"),
    Route("GET", f"{TABLE}/setup", setup.choices, "query"),
    Route("GET", "/api/setup", setup.choices, "query"),
    Route("POST", "/api/setup/preview", setup.preview, "json"),
    Route("GET", f"{TABLE}/characters", character_routes.at_table, "query"),
    Route("GET", "/api/box/characters", character_routes.remembered, "query"),
    Route("POST", "/api/box/character", character_routes.save, "json", _PHOTO_BYTES),
    Route("POST", "/api/box/character/forget", character_routes.forget, "json"),
    Route("GET", "/api/box/export", sharing.export, "query"),
    Route("POST", "/api/box/import", sharing.import_, "file", sharing.MAX_FILE_BYTES),
    Route("POST", "/api/tables", setup.create, "json"),
    Route("POST", "/api/play", setup.against_bots, "json"),
    Route("POST", "/api/sample", setup.sample),
    Route("POST", "/api/lessons/game", lessons.start_game),
    Route("POST", "/api/lessons/referee", lessons.start_round),
    Route("POST", f"{TABLE}/coach", lessons.answer, "json"),
    Route("GET", "/api/puzzle", puzzle_view.puzzle, "query"),
    Route("GET", "/api/words", play.words),
    Route("GET", "/api/rules", lookup.rules, "query"),
    Route("GET", "/api/ruling", lookup.ruling, "query"),
    Route("GET", f"{TABLE}/story", history.story, "query"),
    Route("POST", f"{TABLE}/rewind", history.rewind, "json"),
    Route("POST", f"{TABLE}/rename", library.rename, "json"),
    Route("POST", f"{TABLE}/delete", library.delete),
    Route("POST", f"{TABLE}/undelete", library.undelete),
    Route("GET", "/api/library", library.listing, "query"),
    Route("GET", "/api/library/export", library.export, "query"),
    Route("POST", "/api/library/import", library.import_, "file", _FILE_BYTES),
    Route("GET", "/api/decks", decks.listing, "query"),
    Route("POST", "/api/decks/load", decks.load, "file", _FILE_BYTES),
    Route("POST", "/api/decks/export", decks.export, "json"),
    Route("POST", "/api/decks/delete", decks.delete, "json"),
    Route("POST", "/api/decks/undelete", decks.undelete, "json"),
)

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


def read_body(route: Route, body: bytes) -> object:
    """`Request.data`, for a route that takes a body."""
    if route.takes == "file":
        return body
    try:
        data = json.loads(body)
        json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair cannot be stored.
    except (ValueError, RecursionError):
        raise HttpError("The request is not valid JSON.") from None
    return data
