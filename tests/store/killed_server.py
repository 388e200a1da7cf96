"""Reads a port, starts a server on it and prints its process id; reads a line, and reaps it.

Each server is a fork of this process, which has imported the app but never opened its data. That
makes a hundred starts take seconds rather than minutes.
"""

import importlib
import os
import signal
import sys

from streamlit.components.v2 import manifest_scanner

from companion.server.app import serve
from companion.ui.app import main, show_failure

SLOW_IMPORTS = [
    "anyio._backends._asyncio",
    "starlette.applications",
    "starlette.middleware.sessions",
    "streamlit.web.bootstrap",
    "streamlit.web.server.starlette.starlette_agent_routes",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
]

if __name__ == "__main__":
    for name in SLOW_IMPORTS:
        importlib.import_module(name)
    manifest_scanner.scan_component_manifests = list  # We install none, and the search is slow.
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            serve(main, show_failure, "127.0.0.1", int(line), opened=False, open_browser=False)
            os._exit(0)
        try:
            print(child, flush=True)
            sys.stdin.readline()
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        print("dead", flush=True)
