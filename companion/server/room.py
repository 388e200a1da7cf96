"""Opens the running app to the devices on this computer's networks, and closes it again.

The main server listens on loopback for its whole life. Opening adds a listener on the same port at
each of the computer's other addresses. One wildcard listener would be simpler, but Linux refuses
to bind it beside the loopback one.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.errors import InputError
from companion.locale import N_
from companion.server import adapters, network, settings
from companion.server.access import is_loopback
from companion.server.streamlit_internals import listening
from companion.service.request import ForbiddenError, Request, Viewer

NO_NETWORK = N_("This computer is on no network. Join the same Wi-Fi as the other devices.")

_ADDRESS_CHECK_SECONDS = 2


class _Listener:
    """Serves the app on one socket, in the main server's event loop."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._stopped = False
        # The main server has started the app and set up the logging already.
        options = settings.uvicorn_options()
        config = uvicorn.Config(
            self._answer, interface="asgi3", lifespan="off", log_config=None, **options
        )
        self._server = uvicorn.Server(config)

    async def start(self, bound: socket.socket) -> None:
        """`Server.serve` would take over Ctrl-C, so this does only what it does to start."""
        config = self._server.config
        config.load()
        self._server.lifespan = config.lifespan_class(config)
        await self._server.startup([bound])

    def stop(self) -> None:
        """Stop listening and end every connection, without waiting for the other side."""
        self._stopped = True
        for server in self._server.servers:
            server.close()
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A connection that was still in its TLS handshake was not yet known to `stop`.
        refusal = Response(status_code=503, headers={"Connection": "close"})
        await (refusal if self._stopped else self._app)(scope, receive, send)


class _Room:
    """Changed only on the server's event loop. Any thread may read `open` and `hosts`."""

    def __init__(self, app: ASGIApp) -> None:
        self.open = False
        self.hosts: tuple[str, ...] = ()
        self._app = app
        self._listeners: dict[str, _Listener] = {}
        self._changing = asyncio.Lock()

    async def set_open(self, wanted: bool) -> None:
        """Raises `InputError`, and changes nothing, if the likeliest address cannot be used."""
        async with self._changing:
            hosts = await asyncio.to_thread(adapters.addresses) if wanted else []
            await self._listen_on(hosts, strict=not self.open)
            self.open = wanted

    async def follow_addresses(self) -> None:
        """While it is open, listen at addresses that the computer gains, and not at lost ones."""
        while True:
            await asyncio.sleep(_ADDRESS_CHECK_SECONDS)
            async with self._changing:
                if self.open:
                    with suppress(OSError):  # Listing the adapters can fail while they change.
                        hosts = await asyncio.to_thread(adapters.addresses)
                        await self._listen_on(hosts, strict=False)

    async def _listen_on(self, hosts: list[str], *, strict: bool) -> None:
        for host in self._listeners.keys() - hosts:
            self._listeners.pop(host).stop()
        port = listening()[1]
        for host in [host for host in hosts if host not in self._listeners]:
            try:
                bound = network.listen(host, port)
            except OSError as error:
                # Windows also lists the addresses of adapters that are unplugged.
                if strict and not self._listeners and error.errno != errno.EADDRNOTAVAIL:
                    raise _cannot_open(host, port, error) from None
            else:
                listener = _Listener(self._app)
                await listener.start(bound)
                self._listeners[host] = listener
        self.hosts = tuple(host for host in hosts if host in self._listeners)


def _cannot_open(host: str, port: int, error: OSError) -> InputError:
    if error.errno != errno.EADDRINUSE:
        return network.cannot_listen(host, port, error)
    return InputError(
        "Another program is using port {port} at {host}. Close that program and try again.",
        port=port,
        host=host,
    )


_room: _Room | None = None


@asynccontextmanager
async def serving(app: ASGIApp) -> AsyncIterator[_Room]:
    """For as long as this lasts, `app` can be opened to other devices. It starts closed."""
    global _room
    room = _room = _Room(app)
    following = asyncio.create_task(room.follow_addresses())
    try:
        yield room
    finally:
        await room.set_open(False)
        following.cancel()
        _room = None


def can_close() -> bool:
    """False if `--host` or `server.address` makes the main server listen on the network."""
    return is_loopback(listening()[0])


def is_open() -> bool:
    """Whether other devices are let in. The computer may still be on no network just now."""
    return not can_close() or bool(_room and _room.open)


def origins() -> list[str]:
    """Where other devices find this server, the likeliest first. Empty while it is closed."""
    address, port, scheme = listening()
    if can_close():
        hosts = list(_room.hosts) if _room else []
    else:
        hosts = adapters.addresses() if address in network.EVERY_ADDRESS else [address]
    return [network.origin(host, port, scheme) for host in hosts]


def _must_be_local(request: Request) -> None:
    if not request.local:
        raise ForbiddenError("This can be done only on the computer that runs the app.")


async def open_room(viewer: Viewer, request: Request) -> dict[str, list[str]]:
    """Let other devices connect."""
    _must_be_local(request)
    if _room and not is_open():
        await _room.set_open(True)
        if not _room.hosts:
            await _room.set_open(False)
    if not (found := origins()):
        raise InputError(NO_NETWORK)
    return {"told": [request.tr("Other devices can now connect, at {address}.", address=found[0])]}


async def close_room(viewer: Viewer, request: Request) -> dict[str, list[str]]:
    """Disconnect every other device, and let none connect."""
    _must_be_local(request)
    if not can_close():
        raise InputError(
            "The app was started with --host or server.address, so it stays open to the network "
            "until you stop it."
        )
    if _room:
        await _room.set_open(False)
    return {"told": [request.tr("Other devices are disconnected, and can no longer connect.")]}
