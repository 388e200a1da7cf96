"""The built site, and a plain static host for it."""

import os
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.serving import ROOT


def built_site(tmp_path_factory):
    """Built once in a run, by whichever of xdist's workers comes first."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The pocket edition needs npm.")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    site, outcome = shared / "pocket-site", shared / "pocket-built"
    try:
        (shared / "pocket-building").mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 900
        while not outcome.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
    else:
        launch = "import sys; from companion.cli.main import main; sys.exit(main())"
        command = [sys.executable, "-c", launch, "pocket", "--out", site]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        outcome.with_suffix(".part").write_text(done.stderr)
        outcome.with_suffix(".part").replace(outcome)
    assert (site / "sw.js").exists(), outcome.read_text()
    return site


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def translate_path(self, path):
        path = urlsplit(path).path
        self.host.asked.append(path)
        for prefix in sorted(self.host.folders, key=len, reverse=True):
            if path.startswith(prefix):
                self.directory = str(self.host.folders[prefix])
                return super().translate_path(path[len(prefix) - 1 :])
        return ""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # As GitHub Pages does.
        super().end_headers()

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two versions may be made in the same second.
        return super().send_head()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A browser that is closed or killed hangs up."""


class Host:
    """Serves `folders` by their paths. It keeps its port for good, and notes what is `asked`."""

    def __init__(self, site: Path, path="/club/pocket/"):
        self.folders, self.path, self.asked = {path: site}, path, []
        self.port, self._server = 0, None

    @property
    def origin(self):
        return f"http://localhost:{self.port}"

    @property
    def url(self):
        return self.origin + self.path

    def start(self):
        if self._server is None:
            self._server = _Server(("127.0.0.1", self.port), partial(_Handler, self))
            self.port = self._server.server_port
            threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        if self._server is not None:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
