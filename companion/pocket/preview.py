"""Serves a built site to this computer alone, so that it can be tried before it is published."""

import mimetypes
import socket
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from companion.errors import InputError
from companion.locale.causes import cause_of


class Handler(SimpleHTTPRequestHandler):
    # Python's own list. The system's may call a script plain text, which no browser will run.
    extensions_map = mimetypes.MimeTypes().types_map[True]
    cache_control = "no-cache"

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def log_message(self, *_: object, **__: object) -> None:
        """A first visit makes hundreds of requests."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let the server share a port with another program.
    allow_reuse_address = sys.platform != "win32"

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], at: str) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab that closes hangs up.
            super().handle_error(request, at)


def listen(site: Path, port: int) -> Server:
    """A server of this folder, which need not exist until it is asked for a file."""
    try:
        return Server(("127.0.0.1", port), partial(Handler, directory=site))
    except OSError as error:
        raise InputError(
            "Port {port} cannot be used: {cause}. Choose another with --port.",
            port=port,
            cause=cause_of(error),
        ) from None
