"""The first stop of every request: it keeps Streamlit's own routes behind the referee's key."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.server import access, join, pages, tv
from companion.server import streamlit_internals as internals
from companion.server.keys import GuessLimit, keyring
from companion.server.shell.lockout import KEY_PATH

LOCAL_HEADER = "x-frontline-local"
"""Tells a page's script that its socket is local. Only the key check can set it."""

_PAGE = re.compile(r"/[\w-]*")
_ASSETS = re.compile(r"/(board|shell|fonts|icons)/.*|/(favicon\.(png|ico)|manifest\.webmanifest)")
_POLICY_VIOLATION = 1008


def _own_key(request: Request) -> Response:
    """A device that revokes the key gets the new one in the same answer, and so stays in."""
    if not access.viewer_of(request).referee:
        return PlainTextResponse("Forbidden", 403)
    response = Response(status_code=204)
    if request.method == "DELETE":
        keyring().revoke_referee()
        join.remember(response, request.url, access.REFEREE_COOKIE, keyring().current().referee)
    return response


class KeyCheck:
    """ASGI middleware. The board's routes are called from here, ahead of Streamlit's layers."""

    def __init__(self, app: ASGIApp, api: ASGIApp) -> None:
        self._app = app
        self._api = api
        self._guesses = GuessLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["type"] == "http":
            handler = await self._handler(Request(scope, receive))
            await handler(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _handler(self, request: Request) -> ASGIApp:
        path = request.scope["path"]
        reading = request.method in ("GET", "HEAD")
        if path.startswith("/api/"):
            return self._api
        if not access.is_same_origin(request):
            return PlainTextResponse("Forbidden", 403)
        if path == "/join":
            return await join.join(request, self._guesses)
        if path.lower().rstrip("/") == access.TV_PAGE:  # It is typed with a remote control.
            return await tv.page(request, self._guesses)
        if reading and path == internals.HOST_CONFIG_PATH:
            return JSONResponse(internals.HOST_CONFIG, headers={"Cache-Control": "no-cache"})
        if path == KEY_PATH:
            return _own_key(request)
        if reading and _PAGE.fullmatch(path):
            return pages.page(request)
        public = _ASSETS.fullmatch(path) or internals.PUBLIC_PATHS.fullmatch(path)
        if (reading and public) or access.viewer_of(request).referee:
            return self._app
        return PlainTextResponse("Forbidden", 403)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Streamlit's socket is the referee's alone, so its pages need no check of their own."""
        connection = HTTPConnection(scope)
        refusal = {"type": "websocket.close", "code": _POLICY_VIOLATION}
        if not access.viewer_of(connection).referee:
            await send(refusal)
            return

        async def receive_until_revoked() -> Message:
            message = await receive()
            if message["type"] != "websocket.receive" or access.viewer_of(connection).referee:
                return message
            await send(refusal)
            return {**refusal, "type": "websocket.disconnect"}

        headers = [header for header in scope["headers"] if header[0] != LOCAL_HEADER.encode()]
        if access.is_local(connection):
            headers.append((LOCAL_HEADER.encode(), b"yes"))
        await self._app({**scope, "headers": headers}, receive_until_revoked, send)
