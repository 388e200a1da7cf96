"""The real server, killed in the middle of play: thirty times, or a thousand if thorough."""

import http.client
import json
import os
import signal
import subprocess
import sys
import threading
import time
from random import Random

import pytest

from tests.effort import THOROUGH
from tests.serving import ROOT, free_port
from tests.store.playing import new_table

KILLS = 1000 if THOROUGH else 30


def connect(port):
    deadline = time.monotonic() + 60
    while True:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            connection.connect()
            return connection
        except ConnectionRefusedError:
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.005)


def tap(connection, table, number):
    """Tap `n` sets round `n`, so the history shows any that is missing, doubled or out of order."""
    command = {"type": "set_round", "round": number % 900 + 2}
    body = json.dumps({"id": f"tap-{number}", "device": "tablet", "seen": 0, "command": command})
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/tables/{table}/commands", body, headers)
    answer = json.load(connection.getresponse())
    assert answer["status"] == "saved", answer


@pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has imported the app")
def test_no_confirmed_tap_is_lost_or_doubled(store):
    table, port, chance = new_table(store), free_port(), Random(6)
    store.database.close()
    confirmed = 0
    with subprocess.Popen(
        [sys.executable, "-m", "tests.store.killed_server"],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    ) as servers:
        for _ in range(KILLS):
            print(port, file=servers.stdin)
            process = int(servers.stdout.readline())
            connection = connect(port)
            tap(connection, table, confirmed)  # The one that the last kill left in doubt.
            confirmed += 1
            killer = threading.Timer(chance.uniform(0, 0.04), os.kill, [process, signal.SIGKILL])
            killer.start()
            try:
                while True:
                    tap(connection, table, confirmed)
                    confirmed += 1
            except (ConnectionError, http.client.HTTPException):
                connection.close()
            finally:
                killer.join()
            print(file=servers.stdin)
            assert servers.stdout.readline() == "dead\n"

    rounds = [step.command.round for step in store.history(table)]
    assert len(rounds) in (confirmed, confirmed + 1)
    assert rounds == [number % 900 + 2 for number in range(len(rounds))]
    store.backups.make_if_due(thorough=True)
    assert (store.backups.offer(), store.backups.trouble) == (None, None)
    store.database.close()
    store.database.path.unlink()
    assert store.restore().is_whole
    assert [step.command.round for step in store.history(table)] == rounds
