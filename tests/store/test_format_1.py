"""What format 1 wrote must always open. Never change the files in format-1/.

Between them its tables hold every command and event of that format, a branch, a kept and an open
"what if", and a card that waits for a choice. expected.json has each table after every step.
"""

import json
import shutil
from pathlib import Path

import pytest

from companion.explain.rulings.links import from_address
from companion.explain.rulings.verdict import verdict
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.effects.choices import question
from companion.store.model import Redo, Undo

FILES = Path(__file__).parent / "format-1"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


def moment(table):
    targets = [[target.position, target.damage] for target in table.targets]
    gear = [[piece.seat, piece.durability] for piece in table.gear]
    return f"{table.round} {table.line} {table.hp} {table.initiative} {targets} {gear}"


def summary(store, table_id):
    saved = store.load(table_id)
    return {
        "names": list(saved.table.names),
        "cards": sum(card.count for card in saved.deck.cards) if saved.deck else 0,
        "now": moment(saved.table),
        "branches": len(store.branches(table_id)),
        "steps": [moment(step.after) for step in store.history(table_id)],
    }


@pytest.fixture
def old(home, reopen):
    shutil.copy(FILES / "tables.db", home)
    return reopen()


def test_the_database_opens_whole(old):
    assert {each.id: summary(old, each.id) for each in old.list()} == EXPECTED["tables"]
    assert [each.id for each in old.list(deleted=True)] == [EXPECTED["deleted"]]
    assert old.keep(EXPECTED["what if"]) == EXPECTED["own box"]


@pytest.mark.parametrize("name", ["own box", "deck"])
def test_an_export_opens_whole(store, name):
    table_id = store.import_((FILES / f"{name.replace(' ', '-')}.json").read_bytes())
    assert summary(store, table_id) == EXPECTED["tables"][EXPECTED[name]]


def test_play_goes_on(old):
    asked = question(old.load(EXPECTED["deck"]).table)
    assert question(old.submit(EXPECTED["deck"], cmd.Choose(asked.options[0])).table) != asked
    table_id = EXPECTED["own box"]
    assert moment(old.submit(table_id, Redo()).table) == EXPECTED["tables"][table_id]["steps"][-1]
    while old.submit(table_id, Undo()).head:
        pass
    assert old.load(table_id).table.line == (0, 1, 2, 3, None)


def test_a_rulings_link_opens():
    answer = verdict(from_address(EXPECTED["link"]), translator())
    assert [cell.name for cell in answer.after] == EXPECTED["ruling"]


def test_a_backup_restores_whole(store):
    store.restore(FILES / "tables.db")
    assert {each.id: summary(store, each.id) for each in store.list()} == EXPECTED["tables"]


def test_an_upgrade_that_fails_half_way_changes_nothing(old, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("companion.store.games.samples.looks_like_one", lambda setup: 1 / 0)
        old.list()
    assert old.database.path.read_bytes() == (FILES / "tables.db").read_bytes()
    assert {each.id: summary(old, each.id) for each in old.list()} == EXPECTED["tables"]
