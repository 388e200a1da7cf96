import re

import segno

from companion.locale import translator
from companion.server import network
from companion.server.access import referee_path
from companion.server.keys import keyring

HERE = "http://127.0.0.1:8501"


def test_the_terminal_shows_the_referees_qr_code_and_short_code():
    text = network.greeting(translator(), HERE, ["http://192.168.1.2:8501"], is_open=True)
    assert f"192.168.1.2:8501/join and type the code {keyring().current().spaced_code}" in text
    dark = []
    for row in re.findall(r"\x1b\[97;40m(.*)\x1b\[0m", text):
        dark += [[cell in " ▄" for cell in row], [cell in " ▀" for cell in row]]
    code = segno.make(f"http://192.168.1.2:8501{referee_path()}")
    wanted = [list(map(bool, row)) for row in code.matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted


def test_the_terminal_says_why_no_tablet_can_join():
    closed = network.greeting(translator(), HERE, [], is_open=False)
    assert "Connect a device" in closed
    assert "--room" not in closed
    assert "no network" in network.greeting(translator(), HERE, [], is_open=True)
