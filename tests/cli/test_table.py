import json
import subprocess
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.rules.commands import ChangeHp, Kill
from companion.store.tables import open_store
from tests.serving import FRONTLINE, ROOT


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


def test_new_seats_bots_of_a_level(frontline):
    for flags, level in (((), "hard"), (("--level", "expert"), "expert")):
        saved = open_store().load(frontline("new", "Ada", "Lev", "--bots", 1, *flags))
        assert saved.table.dealt.players == ("person", level)
    assert "needs --bots" in frontline("new", "Ada", "Lev", "--level", "easy", status=2)


def test_list_and_show(frontline):
    table = frontline("new", "Ada", "Lev")
    open_store().submit(table, Kill((0,)))
    assert frontline("list").endswith("Ada, Lev  (Lev won in round 1)")
    assert [listed["id"] for listed in json.loads(frontline("list", "--json"))] == [table]
    assert "_ Lev Kommissar" in frontline("show", table.upper())


def test_export_and_import(frontline, tmp_path, monkeypatch):
    table = frontline("new", "Ada", "Lev")
    open_store().submit(table, ChangeHp(1, -3))
    file = tmp_path / "table.json"
    file.write_text(frontline("export", table))
    assert frontline("import", file) == table
    everything = tmp_path / "all.frontline"
    assert main(["everything", "export", str(everything)]) == 0
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / "all"))
    assert frontline("import", everything).endswith(table)
    assert [each.id for each in open_store().list()] == [table]
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / "one"))
    copy = frontline("import", file)
    assert json.loads(frontline("show", copy, "--json"))["hp"] == {"Ada": 10, "Lev": 7}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["new", "Ada"], "2 to 10"),
        (["new", "Ada", "ada"], "twice"),
        (["show", "nope"], "no game “nope”"),
        (["export", "\udcff"], "no game"),
        (["import", "no-such-file.json"], "Cannot read no-such-file.json"),
        (["import", "."], "Cannot read ."),
        (["import", __file__], "holds no game"),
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


def test_a_name_tells_two_games_apart(frontline):
    first = frontline("new", "Ada", "Lev", "--name", "Semi-final")
    second = frontline("new", "Ada", "Lev")
    frontline("name", second.upper(), "The", "final")
    listed = {each["id"]: each["name"] for each in json.loads(frontline("list", "--json"))}
    assert listed == {first: "Semi-final", second: "The final"}
    assert "The final: Ada, Lev  (Round 1" in frontline("list")
    assert frontline("show", first).startswith(f"{first}  Semi-final  Round 1")


def test_a_failing_backup_is_a_warning(home, capsys):
    (home / "backups").touch()
    assert main(["table", "new", "Ada", "Lev"]) == 0
    assert "No backup could be made" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
@pytest.mark.parametrize("options", [[], ["--builtin-deck"]])
def test_exporting_to_a_full_disk_gives_a_message(frontline, options):
    command = [*FRONTLINE, "table", "export", frontline("new", "Ada", "Lev", *options)]
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    message = "frontline: The output is incomplete: No space left on device.\n"
    assert (ended.returncode, ended.stderr) == (2, message)
