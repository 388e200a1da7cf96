import json

import pytest

from companion.cli.main import main
from companion.rules.commands import ChangeHp, Kill
from companion.store.tables import open_store


@pytest.fixture
def frontline(capsys):
    def run(*args, status=0):
        assert main(["table", *map(str, args)]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out.strip()

    return run


@pytest.mark.parametrize(
    "typed", [["Ada", "Niccolò", "Lev"], ["Ada,", "Niccolò,", "Lev"], ["Ada, Niccolo\u0300, Lev"]]
)
def test_new_prints_the_id_alone_and_follows_the_names(frontline, typed):
    table = frontline("new", *typed)
    shown = json.loads(frontline("show", table, "--json"))
    assert (shown["round"], shown["line"]) == (1, ["Ada", "Niccolò", "Lev", None])
    assert shown["hp"] == {"Ada": 10, "Niccolò": 10, "Lev": 10}
    assert open_store().load(table).deck is None


def test_new_with_the_built_in_deck(frontline):
    saved = open_store().load(frontline("new", "Ada", "Lev", "--builtin-deck"))
    assert saved.table.setup.rules == saved.deck.rules != ()


def test_list_and_show(frontline):
    table = frontline("new", "Ada", "Lev")
    open_store().submit(table, Kill((0,)))
    assert frontline("list").endswith("Ada, Lev  (Lev won in round 1)")
    assert [listed["id"] for listed in json.loads(frontline("list", "--json"))] == [table]
    assert "_ Lev Kommissar" in frontline("show", table.upper())


def test_export_and_import(frontline, tmp_path):
    table = frontline("new", "Ada", "Lev")
    open_store().submit(table, ChangeHp(1, -3))
    file = tmp_path / "table.json"
    file.write_text(frontline("export", table))
    copy = frontline("import", file)
    assert copy != table
    assert json.loads(frontline("show", copy, "--json"))["hp"] == {"Ada": 10, "Lev": 7}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["new", "Ada"], "2 to 10"),
        (["new", "Ada", "ada"], "twice"),
        (["show", "nope"], "no table “nope”"),
        (["export", "\udcff"], "no table"),
        (["import", "no-such-file.json"], "Cannot read no-such-file.json"),
        (["import", "."], "Cannot read ."),
        (["import", __file__], "not a table"),
        (["restore"], "no usable backup"),
        (["restore", __file__], "not a backup"),
    ],
)
def test_bad_input_names_its_cause(frontline, args, cause):
    assert cause in frontline(*args, status=2)
    assert open_store().list() == []


def test_restore_after_damage(frontline, home):
    table = frontline("new", "Ada", "Lev")
    (home / "tables.db").write_bytes(b"garbage" * 999)
    assert "frontline table restore" in frontline("show", table, status=2)
    assert frontline("restore") == table
    assert table in frontline("list")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "Ada", "_"], "“_” stands for the empty position"),
        (["import", "nowhere.json", "--lang", "it"], "il file o la cartella non esiste"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause, capsys):
    assert main(["table", *arguments]) == 2
    assert cause in capsys.readouterr().err
