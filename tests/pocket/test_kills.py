"""The whole browser, killed in the middle of play: once, or fifty times if thorough."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from random import Random

import pytest
from playwright.sync_api import Error

from companion.store.tables import open_store
from tests.chromium import QUICK_WASM
from tests.pocket.probe import Probe

KILLS = 50 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 1
# Tap `n` sets round `n`, so the history shows any that is missing, doubled or out of order.
_TAP = """([table, first]) => void (async () => {
  for (let n = first; ; n++) {
    const command = { type: "set_round", round: (n % 900) + 2 };
    const sent = { id: `${n}`, device: "a", seen: 0, command };
    const { status } = await pocket.pocketTransport("en").ask(table, "commands", sent);
    console.info(status, n);
  }
})()"""


@contextmanager
def doomed(browser, profile):
    """A Chromium of its own, all of whose processes get SIGKILL at the end."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), browser.browser_type.executable_path)
    options = ["--headless", "--no-sandbox", "--no-proxy-server", "--remote-debugging-port=0"]
    options += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
    options += [QUICK_WASM]
    ports = profile / "DevToolsActivePort"
    for left in [ports, *profile.glob("Singleton*")]:
        left.unlink(missing_ok=True)
    command = [program, *options, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        try:
            while not (ports.exists() and "\n" in ports.read_text()):
                assert process.poll() is None, "Chromium did not start"
                time.sleep(0.02)
            port, path = ports.read_text().split()
            remote = browser.browser_type.connect_over_cdp(f"ws://127.0.0.1:{port}{path}")
            yield remote.contexts[0].new_page()
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(Error):
        remote.close()  # Hears whatever the page had still said.


@pytest.mark.skipif(sys.platform == "win32", reason="kills a group of processes")
def test_no_confirmed_tap_is_lost_or_doubled(browser, bare, tmp_path):
    chance, said, table = Random(13), [], None
    for kill in range(KILLS + 1):
        if kill % 5 == 4:  # Some kills come while it starts.
            with doomed(browser, tmp_path) as page:
                Probe(page, bare.url)
                page.wait_for_timeout(chance.uniform(0, 2000))
        with doomed(browser, tmp_path) as page:
            page.on("console", lambda line: line.type == "info" and said.append(line.text))
            probe = Probe(page, bare.url)
            table = table or probe.new_table()
            exported = probe.exported(table)
            rounds = [step["command"]["round"] for step in json.loads(exported)["steps"]]
            assert said == [f"saved {number}" for number in range(len(said))]
            assert len(rounds) >= len(said)
            assert rounds == [number % 900 + 2 for number in range(len(rounds))]
            if kill < KILLS:
                with page.expect_console_message(lambda line: line.type == "info"):
                    page.evaluate(_TAP, [table, len(said)])  # From those that were left in doubt.
                page.wait_for_timeout(chance.uniform(0, 300))
    assert open_store().import_(exported.encode())
