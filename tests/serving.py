"""A real server in a process of its own, on a free loopback port."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
FRONTLINE = [sys.executable, "-c", "from companion.cli.main import main; raise SystemExit(main())"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`frontline serve`, or another `command` with `{port}` in it. It restarts on the same port."""

    def __init__(self, home, command=None, cwd=ROOT):
        self.home = Path(home)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # The tests' Chromium resolves this to loopback; the server takes it for another device.
        self.room_url = f"http://room.test:{self.port}"
        command = command or [*FRONTLINE, "serve", "--no-browser", "--port", "{port}"]
        self._command = [str(part).replace("{port}", str(self.port)) for part in command]
        self._cwd = cwd
        self._log = self.home.parent / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        if self.running:
            return self
        environment = {**os.environ, "FRONTLINE_HOME": str(self.home), "LANG": "C.UTF-8"}
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self._cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 90
        with httpx.Client(trust_env=False) as client:
            while self.running and time.monotonic() < deadline:
                try:
                    if client.get(f"{self.url}/_stcore/health").is_success:
                        return self
                except httpx.TransportError:
                    pass
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()
