"""The service's routes over HTTP, and the few that only a laptop has.

Commands run on the event loop itself. They take about a millisecond, less than a thread would cost.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from companion.errors import StorageError, WordedError
from companion.locale import Translator
from companion.server import access, invitations, moving
from companion.server.assets import quoted_by_board
from companion.server.driver import Driver
from companion.server.feed import Feed, to_json
from companion.server.language import words_for
from companion.server.thumbnails import thumbnail
from companion.service import api, lookup, play, seats, tables
from companion.service.api import SEAT, TABLE, HttpError
from companion.service.request import ForbiddenError, NotFoundError, Request, Viewer

MAX_WATCHING_STREAMS = 100
_CARD_PIXELS = 480
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_COMPRESSED = {f"{TABLE}/rules", f"{TABLE}/lines", "/api/words"}
_LOG = logging.getLogger(__name__)

_Handler = Callable[[Viewer, Request, HttpRequest], Awaitable[Response]]


class _Method(NamedTuple):
    handler: _Handler
    takes: str = "application/json"
    for_seats: bool = False
    """A seat's key may post here."""


def _json(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, _HEADERS, "application/json")


def _failure(error: WordedError, tr: Translator) -> Response:
    return _json(*api.failure(error, tr))


def _check(http: HttpRequest, methods: dict[str, _Method], viewer: Viewer) -> None:
    if http.method not in methods:
        raise api.wrong_method(list(methods))
    if not access.is_same_origin(http):
        raise ForbiddenError("Requests from other sites are not accepted.")
    if http.method == "POST":
        if viewer.seat is None or not methods["POST"].for_seats:
            viewer.must_be_referee()  # Nobody else's body is worth reading.
        media_type = http.headers.get("content-type", "").split(";")[0].strip().lower()
        if media_type != (takes := methods["POST"].takes):
            raise HttpError("The request must be sent as {type}.", status=415, type=takes)


async def _with_data(route: api.Route, request: Request, http: HttpRequest) -> Request:
    if route.takes == "query":
        return replace(request, data=http.query_params)
    body = bytearray()
    async for chunk in http.stream():
        body += chunk
        api.check_size(route, len(body))
    return replace(request, data=api.read_body(route, bytes(body)))


def _route(path: str, methods: dict[str, _Method]) -> Route:
    """A route that answers every failure with a notice."""

    async def endpoint(http: HttpRequest) -> Response:
        viewer, tr, params = access.viewer_of(http), words_for(http), http.path_params
        request = Request(params.get("table", ""), tr, params.get("seat"), time.monotonic())
        try:
            _check(http, methods, viewer)
            return await methods[http.method].handler(viewer, request, http)
        except WordedError as error:
            if isinstance(error, StorageError) and not viewer.referee:
                error = StorageError("The table cannot be read just now. Ask the referee.")
            return _failure(error, tr)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception:
            _LOG.exception("%s %s failed", http.method, path)
            notice = tr("The app ran into a fault. Its terminal has the details.")
            return _json({"status": "failed", "notice": notice}, 500)

    every = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
    middleware = [Middleware(GZipMiddleware)] if path in _COMPRESSED else []
    return Route(path, endpoint, methods=every, middleware=middleware)


def _usual(route: api.Route) -> _Handler:
    """What reads a query or a body may have a large deck to open, so it gets a thread."""

    async def handler(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
        if route.takes == "path":
            return _json(route.function(viewer, request))
        asked = await _with_data(route, request, http)
        return _json(await run_in_threadpool(route.function, viewer, asked))

    return handler


async def _card(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    def draw() -> bytes:
        from companion.printing.preview import card_png  # The fonts are slow to load.

        card, deck = lookup.card(viewer, replace(request, data=http.query_params))
        return card_png(card, deck, request.tr, _CARD_PIXELS)

    kept = {"Cache-Control": "private, max-age=3600"}
    return Response(await run_in_threadpool(draw), 200, _HEADERS | kept, "image/png")


async def _deck(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    return _json(await run_in_threadpool(play.deck, viewer, request, thumbnail))


async def _words(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    words = play.words(viewer, request)
    if "board" in http.query_params:  # A watcher's first load has no room for the rest.
        words = {text: word for text, word in words.items() if text in quoted_by_board()}
    return _json(words)


async def _advice(
    function: Callable[[Viewer, Request], object],
    viewer: Viewer,
    request: Request,
    http: HttpRequest,
) -> Response:
    return _json(await run_in_threadpool(function, viewer, request))


async def _invitations(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    return _json(invitations.invitations(viewer, request, http))


async def _replace_link(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    return _json(invitations.replace_link(viewer, request, http))


async def _qr(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    svg = await run_in_threadpool(invitations.qr_svg, viewer, request, http)
    return Response(svg, 200, _HEADERS, "image/svg+xml")


async def _export(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
    text = await run_in_threadpool(tables.export, viewer, request)
    name = {"Content-Disposition": f'attachment; filename="table-{request.table}.json"'}
    return Response(text, 200, _HEADERS | name, "application/json")


async def _no_route(scope: Scope, receive: Receive, send: Send) -> None:
    error = NotFoundError("There is nothing at this address.")
    await _failure(error, words_for(HttpRequest(scope)))(scope, receive, send)


class Api:
    """Everything under /api/, as an ASGI app."""

    def __init__(self) -> None:
        self.feed = Feed()
        self.driver = Driver(self.feed.changed)
        own: dict[object, _Handler] = {
            play.deck: _deck,
            play.words: _words,
            tables.export: _export,
            seats.previews: partial(_advice, seats.previews),
            seats.hint: partial(_advice, seats.hint),
        }
        paths: dict[str, dict[str, _Method]] = {}
        for route in api.ROUTES:
            handler = own.get(route.function, _usual(route))
            plays = route.function in (play.command, seats.set_pace)
            if plays:
                handler = self._playing(route)
            elif route.function in (play.table, seats.seat, seats.previews, seats.hint):
                handler = self._settled(handler)
            takes = moving.MEDIA_TYPE if route.takes == "file" else "application/json"
            method = _Method(handler, takes, plays)
            paths.setdefault(route.path, {})[route.method] = method
        paths |= {
            f"{TABLE}/events": {"GET": _Method(self._events)},
            f"{TABLE}/card": {"GET": _Method(_card)},
            f"{TABLE}/invitations": {"GET": _Method(_invitations)},
            f"{TABLE}/qr": {"GET": _Method(_qr)},
            f"{SEAT}/qr": {"GET": _Method(_qr)},
            f"{SEAT}/link": {"POST": _Method(_replace_link)},
            "/api/everything": {"GET": _Method(moving.download)},
            "/api/everything/left-out": {"GET": _Method(moving.left_out)},
            "/api/everything/import": {"POST": _Method(moving.upload, moving.MEDIA_TYPE)},
        }
        routes = [_route(path, methods) for path, methods in paths.items()]
        self._router = Router(routes, redirect_slashes=False, default=_no_route)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._router(scope, receive, send)

    def _playing(self, route: api.Route) -> _Handler:
        """A command's answer shows what the bots made of it, unless a screen follows them."""

        async def handler(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
            answer = route.function(viewer, await _with_data(route, request, http))
            self.feed.changed(request.table)
            if (
                await self.driver.settle(request.table)
                and isinstance(answer, dict)
                and "view" in answer
            ):
                answer["view"] = play.table(viewer, request)["view"]
            return _json(answer)

        return handler

    def _settled(self, answer: _Handler) -> _Handler:
        """So that what is legal in an answer is still legal when it is sent back."""

        async def handler(viewer: Viewer, request: Request, http: HttpRequest) -> Response:
            viewer.must_see(request.table)
            await self.driver.settle(request.table)
            return await answer(viewer, request, http)

        return handler

    async def _events(self, viewer: Viewer, request: Request, http: HttpRequest) -> Response:
        shown = play.table(viewer, request)  # A refusal has to come before the stream begins.
        if not viewer.referee and self.feed.streams >= MAX_WATCHING_STREAMS:
            raise HttpError(
                "{most} screens are already watching.", status=429, most=MAX_WATCHING_STREAMS
            )

        def is_unchanged() -> bool:
            """If the key now gives other rights, the screen has to connect again to learn them."""
            with suppress(WordedError):
                same_seat = viewer.seat_at(request.table) == shown["seat"]
                return same_seat and access.viewer_of(http) == viewer
            return False

        stream = self.feed.follow(viewer, request, is_unchanged)
        headers = {**_HEADERS, "X-Accel-Buffering": "no"}
        return StreamingResponse(stream, headers=headers, media_type="text/event-stream")
