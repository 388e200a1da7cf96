"""The service's routes inside the browser. site/worker.js calls these, and stores what changed."""

import base64
import io
import json
import re
import time
import traceback
from urllib.parse import parse_qsl, unquote

from companion.deck.library import shelf
from companion.deck.model import Style
from companion.errors import StorageError, WordedError
from companion.locale import Translator, translator
from companion.service import api, routing
from companion.service.dealt import automatic, pace
from companion.service.play import board
from companion.service.request import REFEREE, NotFoundError, Request, Upload, Viewer
from companion.service.routing import TABLE, File, Route
from companion.store.errors import DamagedDatabaseError, DamagedTableError
from companion.store.tables import open_store


def _advance(viewer: Viewer, request: Request) -> object:
    """A dealt table's next steps, as far as one that shows, and the seconds until it wants more.

    A worker has no thread to do this in, so site/transport.js asks while it follows the table.
    It also stops after each move of an expert, so that no other request waits for two searches.
    """
    while (wait := pace.advance(request.table, time.monotonic())) == 0:
        last = open_store().load(request.table).last
        if last and (automatic.is_visible(last) or automatic.is_experts(last)):
            break
    return {**board.table(viewer, request), "wait": wait}


def _table(viewer: Viewer, request: Request) -> object:
    """The table, and whether the site has pictures of its cards. It has those of our own only."""
    deck = open_store().load(request.table).deck
    pictured = not deck or (shelf.is_our_box(deck) and deck.style == Style())
    return {**board.table(viewer, request), "pictures": pictured}


def _settle(table_id: str) -> bool:
    """With no screen following, the bots play on at once. Returns whether any step was taken.

    After one move of an expert, the rest is left to `_advance`.
    """
    stepped = False
    while not pace.is_followed(table_id, now := time.monotonic()):
        if pace.advance(table_id, now) != 0:
            break
        stepped = True
        if (last := open_store().load(table_id).last) and automatic.is_experts(last):
            break
    return stepped


def _pattern(path: str) -> re.Pattern[str]:
    table, seat = "(?P<table>[^/]+)", "(?P<seat>[0-9]+)"
    return re.compile(path.replace("{table}", table).replace("{seat:int}", seat))


_POCKET_ROUTES = (
    Route("GET", TABLE, _table, bots_first=True),
    Route("POST", f"{TABLE}/advance", _advance),
)
_PATHS = {
    _pattern(path): methods
    for path, methods in routing.by_path((*_POCKET_ROUTES, *api.ROUTES)).items()
}


def reopen() -> None:
    """Forget what was read, because the files are about to be replaced."""
    database = open_store().database
    database.mirrored = True
    database.close()


def _find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    for pattern, methods in _PATHS.items():
        if found := pattern.fullmatch(path):
            if method not in methods:
                raise routing.wrong_method(list(methods))
            return methods[method], found.groupdict()
    raise NotFoundError("There is nothing at this address.")


def most_bytes(address: str) -> int:
    """How much of a file is worth reading for this address."""
    try:
        return _find("POST", address.partition("?")[0])[0].most_bytes
    except WordedError:
        return 0


def _answer(address: str, tr: Translator, body: bytes | None) -> object:
    path, _, query = address.partition("?")
    route, params = _find("GET" if body is None else "POST", path)
    data: object = int(params["seat"]) if "seat" in params else None
    asked = dict(parse_qsl(query, keep_blank_values=True))
    if route.takes == "query":
        data = asked
    elif route.takes != "path" and body is not None:
        routing.check_size(route, len(body))
        is_file = route.takes == "file"
        data = (
            Upload(io.BytesIO(body), asked.get("name", "")) if is_file else routing.read_json(body)
        )
    request = Request(unquote(params.get("table", "")), tr, data, time.monotonic())
    if route.bots_first and route.method == "GET":
        _settle(request.table)
    found = route.function(REFEREE, request)
    if route.bots_first and route.method == "POST" and _settle(request.table):
        board.renew_view(found, request)
    if isinstance(found, File):
        content = base64.b64encode(found.content).decode()
        return {"name": found.name, "type": found.media_type, "base64": content}
    return found


def _without_backups(error: WordedError) -> WordedError:
    """The laptop's remedy for damage is its backups. Here it is an export."""
    if isinstance(error, DamagedTableError):
        return StorageError(
            "The record of game {id} is damaged. If you have an export of it, import that on "
            "the Games page.",
            **error.values,
        )
    if isinstance(error, DamagedDatabaseError):
        return StorageError(
            "This browser's copy of your games was damaged. Every game that was whole has been "
            "kept. If you have an export of the others, import it on the Games page."
        )
    return error


def answer(address: str, language: str, body: memoryview | None = None) -> str:
    """The three digits of an HTTP status, and then JSON. With a body it is a POST."""
    tr = translator(language)
    try:
        found, code = _answer(address, tr, None if body is None else body.tobytes()), 200
    except WordedError as error:
        found, code = routing.failure(_without_backups(error), tr)
    except Exception:
        traceback.print_exc()
        notice = tr("The app ran into a fault. Reload it: what was saved is safe.")
        found, code = {"status": "failed", "notice": notice}, 500
    return f"{code}{json.dumps(found, separators=(',', ':'))}"


def purge() -> None:
    """The laptop's one chore that a browser needs too."""
    try:
        open_store().purge()
    except WordedError:  # Whoever next opens a table is told.
        return
