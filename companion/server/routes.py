"""The service's routes over HTTP, and the few that only a laptop has.

Commands run on the event loop itself. They take about a millisecond, less than a thread would cost.
"""

import inspect
import logging
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from starlette import routing as starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from companion.errors import StorageError, WordedError
from companion.locale import Translator
from companion.server import access, connect, invitations, moving, pictures, room, tv
from companion.server.assets import quoted_by_board
from companion.server.driver import Driver
from companion.server.feed import Feed, to_json
from companion.server.language import words_for
from companion.service import api, routing
from companion.service.play import board
from companion.service.request import ForbiddenError, NotFoundError, Request, Viewer
from companion.service.routing import SEAT, TABLE, Access, File, HttpError, Route

MAX_WATCHING_STREAMS = 100
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
_LOG = logging.getLogger(__name__)


def _words(viewer: Viewer, request: Request) -> Mapping[str, str]:
    words = board.words(viewer, request)
    if "board" in request.query:  # A watcher's first load has no room for the rest.
        return {text: word for text, word in words.items() if text in quoted_by_board()}
    return words


LAPTOP_ROUTES = (
    Route("GET", "/api/words", _words, "query", Access.ANY_KEY, compressed=True),
    Route("GET", f"{TABLE}/deck", pictures.deck, access=Access.WATCHER, thread=True),
    Route("GET", f"{TABLE}/card", pictures.card, "query", Access.WATCHER, thread=True),
    Route("GET", "/api/card", pictures.card, "query", thread=True),
    Route("GET", "/api/ruling.png", pictures.ruling, "query", thread=True),
    Route("GET", f"{TABLE}/report.pdf", pictures.report, "query", thread=True),
    *connect.ROUTES,
    Route("GET", "/api/tv", tv.snapshot, "query", Access.TV),
    Route("GET", f"{TABLE}/invitations", invitations.invitations),
    Route("GET", f"{TABLE}/qr", invitations.qr_svg, thread=True),
    Route("GET", f"{SEAT}/qr", invitations.qr_svg, thread=True),
    Route("POST", f"{SEAT}/link", invitations.replace_link),
    Route("POST", "/api/room/open", room.open_room, "json"),
    Route("POST", "/api/room/close", room.close_room, "json"),
    Route("GET", "/api/everything", moving.download, thread=True),
    Route("GET", "/api/everything/left-out", moving.left_out, thread=True),
    Route(
        "POST",
        "/api/everything/import",
        moving.import_,
        "file",
        thread=True,
        most_bytes=api.FILE_BYTES,
    ),
)


def _json(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, _HEADERS, "application/json")


def _failure(error: WordedError, tr: Translator) -> Response:
    return _json(*routing.failure(error, tr))


def _response(answer: object) -> Response:
    if not isinstance(answer, File):
        return answer if isinstance(answer, Response) else _json(answer)
    headers = dict(_HEADERS)
    if answer.name:
        headers["Content-Disposition"] = f'attachment; filename="{quote(answer.name)}"'
    if answer.cached_seconds:
        headers["Cache-Control"] = f"private, max-age={answer.cached_seconds}"
    return Response(answer.content, 200, headers, answer.media_type)


def _admitted(http: HttpRequest, methods: dict[str, Route], viewer: Viewer) -> Route:
    """The route for this request, if the request may go on to have its body read."""
    if http.method not in methods:
        raise routing.wrong_method(list(methods))
    if not access.is_same_origin(http):
        raise ForbiddenError("Requests from other sites are not accepted.")
    route = methods[http.method]
    route.admit(viewer, http.path_params.get("table", ""))
    wanted = moving.MEDIA_TYPE if route.takes == "file" else "application/json"
    media_type = http.headers.get("content-type", "").split(";")[0].strip().lower()
    if http.method == "POST" and media_type != wanted:
        raise HttpError("The request must be sent as {type}.", status=415, type=wanted)
    return route


async def _data(route: Route, http: HttpRequest, files: ExitStack) -> object:
    if route.takes == "file":
        return await moving.receive(route, http, files)
    unread = {"path": http.path_params.get("seat"), "query": http.query_params, "stream": http}
    if route.takes in unread:
        return unread[route.takes]
    body = bytearray()
    async for chunk in http.stream():
        body += chunk
        routing.check_size(route, len(body))
    return routing.read_json(bytes(body))


async def _call(route: Route, viewer: Viewer, request: Request) -> object:
    if route.thread:
        return await run_in_threadpool(route.function, viewer, request)
    answer = route.function(viewer, request)
    return await answer if inspect.isawaitable(answer) else answer


async def _no_route(scope: Scope, receive: Receive, send: Send) -> None:
    error = NotFoundError("There is nothing at this address.")
    await _failure(error, words_for(HttpRequest(scope)))(scope, receive, send)


class Api:
    """Everything under /api/, as an ASGI app."""

    def __init__(self) -> None:
        self.feed = Feed()
        self.driver = Driver(self.feed.changed)
        events = Route("GET", f"{TABLE}/events", self._events, "stream", Access.WATCHER)
        tv_events = Route("GET", "/api/tv/events", self._tv_events, "stream", Access.TV)
        self.routes = (*LAPTOP_ROUTES, events, tv_events, *api.ROUTES)
        paths = [self._path(*each) for each in routing.by_path(self.routes).items()]
        self._router = starlette.Router(paths, redirect_slashes=False, default=_no_route)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._router(scope, receive, send)

    def _path(self, path: str, methods: dict[str, Route]) -> starlette.Route:
        compressed = any(route.compressed for route in methods.values())
        middleware = [Middleware(GZipMiddleware)] if compressed else []
        endpoint = partial(self._respond, methods)
        return starlette.Route(path, endpoint, methods=_METHODS, middleware=middleware)

    async def _respond(self, methods: dict[str, Route], http: HttpRequest) -> Response:
        """Every failure is answered with a notice."""
        viewer, tr = access.viewer_of(http), words_for(http)
        request = Request(
            http.path_params.get("table", ""),
            tr,
            now=time.monotonic(),
            origin=f"{http.url.scheme}://{http.url.netloc}",
            local=access.is_local(http),
        )
        try:
            route = _admitted(http, methods, viewer)
            with ExitStack() as files:
                request = replace(request, data=await _data(route, http, files))
                return _response(await self._answer(route, viewer, request))
        except WordedError as error:
            if isinstance(error, StorageError) and not viewer.referee:
                error = StorageError("The game cannot be read just now. Ask the referee.")
            return _failure(error, tr)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception:
            _LOG.exception("%s %s failed", http.method, http.scope["path"])
            notice = tr("The app ran into a fault. Its terminal has the details.")
            return _json({"status": "failed", "notice": notice}, 500)

    async def _answer(self, route: Route, viewer: Viewer, request: Request) -> object:
        """Bots finish before a look at the table, and after a change to it."""
        if route.bots_first and route.method == "GET":
            await self.driver.settle(request.table)
        answer = await _call(route, viewer, request)
        if route.bots_first and route.method == "POST":
            self.feed.changed(request.table)
            if await self.driver.settle(request.table):
                board.renew_view(answer, request)
        return answer

    def _events(self, viewer: Viewer, request: Request) -> Response:
        http = request.data
        assert isinstance(http, HttpRequest)
        shown = board.table(viewer, request)  # A refusal has to come before the stream begins.

        def is_unchanged() -> bool:
            """If the key now gives other rights, the screen has to connect again to learn them."""
            with suppress(WordedError):
                same_seat = viewer.seat_at(request.table) == shown["seat"]
                return same_seat and access.viewer_of(http) == viewer
            return False

        return self._stream(viewer, self.feed.follow(viewer, request, is_unchanged))

    def _tv_events(self, viewer: Viewer, request: Request) -> Response:
        http = request.data
        assert isinstance(http, HttpRequest)
        asked = replace(request, data=http.query_params)
        return self._stream(
            viewer, tv.events(self.feed, asked, lambda: access.viewer_of(http) == viewer)
        )

    def _stream(self, viewer: Viewer, stream: AsyncIterator[bytes]) -> Response:
        if not viewer.referee and self.feed.streams >= MAX_WATCHING_STREAMS:
            raise HttpError(
                "{most} screens are already watching.", status=429, most=MAX_WATCHING_STREAMS
            )
        headers = {**_HEADERS, "X-Accel-Buffering": "no"}
        return StreamingResponse(stream, headers=headers, media_type="text/event-stream")
