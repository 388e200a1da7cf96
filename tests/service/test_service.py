"""The service by itself, as a transport other than HTTP would call it."""

import json
import subprocess
import sys

from tests.serving import ROOT

WITHOUT_LIBRARIES = """
import json, sys
sys.modules.update(dict.fromkeys(["starlette", "streamlit", "PIL", "reportlab"]))
from companion.service.play import board
from companion.service.setup import form
from companion.service.play import tables
from companion.service.box import cards, drafts
from companion.service.request import REFEREE, Request

table = form.sample(REFEREE, Request())["id"]
again = Request(data=json.loads(json.dumps(form.choices(REFEREE, Request(table))["seating"])))
form.preview(REFEREE, again), form.create(REFEREE, again)
tap = {"id": "1", "device": "a", "seen": 999, "command": {"type": "impact"}}
status = board.command(REFEREE, Request(table, data=tap))["status"]
cards = board.deck(REFEREE, Request(table))["cards"]
export = json.loads(tables.export(REFEREE, Request(table)).content)
print(json.dumps([status, bool(cards), export["format"]]))
"""


def test_a_table_is_played_without_the_servers_libraries():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_LIBRARIES], cwd=ROOT)
    assert json.loads(output) == ["saved", True, "frontline-table"]
