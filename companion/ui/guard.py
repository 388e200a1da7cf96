"""The first stop of every request: it keeps Streamlit's own routes behind the keys."""

import re

from google.protobuf.message import DecodeError
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg

from companion.api import access
from companion.api.keys import GuessLimit
from companion.ui import door

# Tells a page's script that its socket is local. Only the guard can set it.
LOCAL_HEADER = "x-frontline-local"

_PAGE = re.compile(r"/[\w-]*")
_PUBLIC = re.compile(
    r"/(static|board|shell|fonts|icons|_stcore/bidi-components)/.*"
    r"|/(favicon\.(png|ico)|manifest\.webmanifest|_stcore/health)"
)
_WATCHERS_MESSAGES = ("rerun_script", "app_heartbeat")
_POLICY_VIOLATION = 1008
_HOST_CONFIG = {
    "allowedOrigins": [],
    "useExternalAuthToken": False,
    "enableCustomParentMessages": False,
    "enforceDownloadInNewTab": False,
    "metricsUrl": "off",
    # Streamlit's "connection error" dialog would freeze the board while the server is away.
    "blockErrorDialogs": True,
}


class Guard:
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
            return await door.join(request, self._guesses)
        if reading and path == "/_stcore/host-config":
            return JSONResponse(_HOST_CONFIG, headers={"Cache-Control": "no-cache"})
        if reading and _PAGE.fullmatch(path):
            return door.app_page(request)
        if (reading and _PUBLIC.fullmatch(path)) or access.viewer_of(request).referee:
            return self._app
        return PlainTextResponse("Forbidden", 403)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        viewer = access.viewer_of(connection)
        if viewer == access.STRANGER:
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            return

        async def checked_receive() -> Message:
            while True:
                message = await receive()
                if message["type"] != "websocket.receive":
                    return message
                if access.viewer_of(connection) != viewer:  # Its key has been revoked.
                    await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                    return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}
                if viewer.referee or _only_looks(message):
                    return message

        headers = _socket_headers(connection, viewer)
        await self._app({**scope, "headers": headers}, checked_receive, send)


def _socket_headers(connection: HTTPConnection, viewer: access.Viewer) -> list[tuple[bytes, bytes]]:
    headers: list[tuple[bytes, bytes]] = []
    for name, value in connection.scope["headers"]:
        if name == b"sec-websocket-protocol" and not viewer.referee:
            # The third entry resumes a session, whose widgets may be a former referee's.
            if any(earlier == name for earlier, _ in headers):
                continue
            value = b",".join(value.split(b",")[:2])
        if name != LOCAL_HEADER.encode():
            headers.append((name, value))
    if access.is_local(connection):
        headers.append((LOCAL_HEADER.encode(), b"yes"))
    return headers


def _only_looks(message: Message) -> bool:
    """Whether a socket message just asks for the page, rather than, say, to clear the caches."""
    try:
        kind = BackMsg.FromString(message.get("bytes") or b"").WhichOneof("type")
    except DecodeError:
        return False
    return kind in _WATCHERS_MESSAGES
