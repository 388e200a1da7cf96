"""The built site, and a plain static host for it."""

import os
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from companion.pocket.preview import Handler, Server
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


class _Handler(Handler):
    cache_control = "max-age=600"  # As GitHub Pages has it.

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

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two versions may be made in the same second.
        return super().send_head()

    def copyfile(self, source, outputfile):
        if (name := Path(urlsplit(self.path).path).name) in self.host.cut_off:
            self.host.cut_off.remove(name)
            outputfile.write(source.read(1))
        else:
            super().copyfile(source, outputfile)


class Host:
    """Serves `folders` by their paths. It keeps its port for good, and notes what is `asked`.

    A file's download breaks off once for each time that its name is in `cut_off`.
    """

    def __init__(self, site: Path, path="/club/pocket/"):
        self.folders, self.path, self.asked = {path: site}, path, []
        self.port, self._server, self.cut_off = 0, None, []

    @property
    def origin(self):
        return f"http://localhost:{self.port}"

    @property
    def url(self):
        return self.origin + self.path

    def start(self):
        if self._server is None:
            self._server = Server(("127.0.0.1", self.port), partial(_Handler, self))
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
