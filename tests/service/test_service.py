"""The service by itself, as a transport other than HTTP would call it."""

import inspect
import json
import subprocess
import sys

import pytest

from companion.service import play, setup, tables
from companion.service.box import cards, drafts
from companion.service.request import REFEREE, STRANGER, ForbiddenError, Request, Viewer
from tests.serving import ROOT

FUNCTIONS = [
    function
    for module in (cards, drafts, play, setup, tables)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
]
FOR_WATCHERS = [play.table, play.deck, play.words]
WITHOUT_LIBRARIES = """
import json, sys
sys.modules.update(dict.fromkeys(["starlette", "streamlit", "PIL", "reportlab"]))
from companion.service import play, setup, tables
from companion.service.box import cards, drafts
from companion.service.request import REFEREE, Request

table = setup.sample(REFEREE, Request())["id"]
again = Request(data=json.loads(json.dumps(setup.choices(REFEREE, Request(table))["seating"])))
setup.preview(REFEREE, again), setup.create(REFEREE, again)
tap = {"id": "1", "device": "a", "seen": 999, "command": {"type": "impact"}}
status = play.command(REFEREE, Request(table, data=tap))["status"]
cards = play.deck(REFEREE, Request(table))["cards"]
export = json.loads(tables.export(REFEREE, Request(table)))
print(json.dumps([status, bool(cards), export["format"]]))
"""


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_function_checks_its_viewer(function):
    request = Request(setup.sample(REFEREE, Request())["id"])
    with pytest.raises(ForbiddenError, match="no key"):
        function(STRANGER, request)
    if function in FOR_WATCHERS:
        assert function(Viewer(watching=request.table), request) is not None
    else:
        with pytest.raises(ForbiddenError, match="watch link"):
            function(Viewer(watching=request.table), request)


def test_a_table_is_played_without_the_servers_libraries():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_LIBRARIES], cwd=ROOT)
    assert json.loads(output) == ["saved", True, "frontline-table"]
