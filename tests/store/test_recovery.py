"""Noticing damage, salvaging, and restoring."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from companion.errors import InputError, StorageError
from companion.locale import translator
from companion.rules.commands import ChangeHp, Next, SetRound
from companion.store import wording
from companion.store.database import schema
from companion.store.database.schema import PAGE
from companion.store.tables import open_store
from tests.service.pages.visitor import Visitor
from tests.serving import ROOT
from tests.store.club import NOW, tables_in, tap
from tests.store.playing import new_table
from tests.store.test_format_1 import EXPECTED, FILES, summary


def back_up(store):
    store.backups.make_if_due(NOW)
    assert store.backups.trouble is None
    return store.backups.all()[0].path


def lose_database(store):
    store.database.close()
    store.database.path.unlink()


def change(path, query, *values):
    with closing(schema.connect(path)) as db:
        assert db.execute(query, values).rowcount


def break_step(path, table, step):
    change(path, "UPDATE steps SET events = '[]' WHERE table_id = ? AND id = ?", table, step)


def zero_a_page_of(path, table, others):
    data = path.read_bytes()
    for start in range(0, len(data), PAGE):
        page = data[start : start + PAGE]
        if page.count(table.encode()) > 9 and not any(other.encode() in page for other in others):
            with path.open("r+b") as file:
                file.seek(start)
                file.write(bytes(PAGE))
            return
    raise AssertionError


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("backed_up", [False, True])
def test_a_zeroed_page_of_an_old_table_costs_tonights_nothing(store, reopen, backed_up, restart):
    old, tonight = new_table(store), new_table(store)
    tap(store, old, 100)
    if backed_up:
        back_up(store)
    store.database.close()
    store.load(tonight)
    zero_a_page_of(store.database.path, old, [tonight])
    for number in range(151):
        for _ in range(2):  # A tap that meets the damage fails, and the board sends it again.
            with suppress(StorageError):
                store.submit(tonight, SetRound(number + 2), command_id=str(number))
    if restart:
        store.database.close()
        store = reopen()
    else:
        for _ in range(2):  # The warning outlasts the backup that succeeds.
            store.backups.make_if_due(NOW)
            assert "was damaged" in str(store.backups.trouble)
    assert len(store.history(tonight)) == 151
    assert "was damaged" in str(store.backups.offer())

    done = store.restore()
    kept = len(store.history(old))
    assert (kept == 100, done.shortened) == (backed_up, {} if backed_up else {old: (kept, 100)})
    assert (store.backups.trouble, store.backups.offer()) == (None, None)


@pytest.mark.parametrize(
    "query",
    [
        "UPDATE steps SET events = replace(events, '\"hp\":9', '\"hp\":8') WHERE id = 1",
        "UPDATE steps SET events = CAST(x'5bff5d' AS TEXT) WHERE id = 1",
        "UPDATE steps SET redo = NULL WHERE id = 1",
        "DELETE FROM steps WHERE id = 2",
        "UPDATE tables SET head = 1",
        "UPDATE tables SET closed = 0",
        "UPDATE setups SET data = replace(data, 'Ada', 'Eve')",
        "UPDATE decks SET data = replace(data, 'Standard', 'Stundard')",
    ],
)
def test_a_row_that_has_changed_on_disk_is_noticed_and_restored(store, reopen, query):
    table = new_table(store, deck=True)
    store.submit(table, ChangeHp(0, -1))
    store.submit(table, Next())
    export = store.export(table)
    back_up(store)
    change(store.database.path, query)
    store = reopen()
    store.purge(NOW)
    for read in (store.load, store.export):
        with pytest.raises(StorageError, match=f"game {table} is damaged"):
            read(table)
    assert store.restore().tables == [table]
    assert store.export(table) == export


def test_an_old_step_is_mended_from_a_backup_and_the_newer_ones_stay(store):
    table = new_table(store)
    tap(store, table, 5)
    back_up(store)
    tap(store, table, 5)
    export = store.export(table)
    break_step(store.database.path, table, 2)
    store.backups.make_if_due(NOW)
    assert store.export(table) == export


def test_each_table_comes_from_the_backup_that_has_most_of_it(store):
    one, two, deleted = (new_table(store) for _ in range(3))
    tap(store, one, 3)
    back_up(store)
    tap(store, two, 4)
    store.delete(deleted)
    whole = tables_in(store)
    break_step(back_up(store), one, 3)
    lose_database(store)
    done = store.restore()
    assert (tables_in(store), done.deleted, done.is_whole) == (whole, [deleted], True)
    assert store.restore().tables == []


def test_an_older_restore_does_not_block_a_newer_one(store):
    table = new_table(store)
    tap(store, table, 2)
    older = back_up(store)
    tap(store, table, 3)
    newer = back_up(store)
    lose_database(store)
    assert (store.restore(older).tables, len(store.history(table))) == ([table], 2)
    assert store.backups.offer() is not None
    assert (store.restore(newer).tables, len(store.history(table))) == ([table], 5)
    assert (store.restore(older).tables, store.backups.offer()) == ([], None)


def test_two_different_copies_are_both_kept_and_only_once(store):
    table = new_table(store)
    older = back_up(store)
    tap(store, table, 3)
    back_up(store)
    lose_database(store)
    store.restore(older)
    store.submit(table, Next())
    [other] = store.restore().doubled
    assert [len(store.history(each)) for each in (table, other)] == [1, 3]
    assert store.restore().tables == []


def test_a_missing_database_is_offered_on_the_play_page_and_its_backups_stay():
    store = open_store()
    table = new_table(store)
    first = back_up(store)
    lose_database(store)
    assert "was missing" in Visitor("/").all("[role=alert]")[0]
    since = new_table(store)
    for _ in range(7):
        tap(store, since, 1)
        back_up(store)
    assert first.exists()
    assert store.restore().tables == [table]
    assert Visitor("/").all("[role=alert]") == []


def test_a_database_that_has_gone_back_in_time_is_noticed(store):
    table = new_table(store)
    older = back_up(store)
    tap(store, table, 2)
    back_up(store)
    store.database.close()
    shutil.copy(older, store.database.path)
    store.backups.make_if_due(thorough=True)
    assert "lacks games" in str(store.backups.trouble)
    store.backups.settle()
    back_up(store)
    assert store.restore().tables == [table]


def test_a_table_with_no_sound_copy_is_named(store):
    table, other = new_table(store), new_table(store)
    change(store.database.path, "UPDATE setups SET data = '' WHERE table_id = ?", table)
    assert wording.restored(store.restore(), translator()) == [
        "0 games restored.",
        f"Damaged, with no sound copy: game {table}.",
    ]
    assert [each.id for each in store.list()] == [other]


def test_a_damaged_database_of_format_1_is_salvaged(store):
    store.database.path.write_bytes(bytes(PAGE) + (FILES / "tables.db").read_bytes()[PAGE:])
    assert {each.id: summary(store, each.id) for each in store.list()} == EXPECTED["tables"]
    assert store.keep(EXPECTED["what if"]) == EXPECTED["own box"]


def test_a_failing_backup_is_trouble_until_one_succeeds(store, home):
    new_table(store)
    (home / "backups").touch()
    store.backups.make_if_due()
    assert "No backup could be made" in str(store.backups.trouble)
    (home / "backups").unlink()
    store.backups.make_if_due()
    assert (store.backups.trouble, len(store.backups.all())) == (None, 1)


@pytest.mark.parametrize("name", ["nowhere.db", __file__, "."])
def test_what_is_no_backup_is_refused(store, name):
    with pytest.raises(InputError, match="not a backup"):
        store.restore(Path(name))


HOLDER = """
import sys
from companion.rules.commands import Next
from companion.store.tables import open_store
for table in sys.stdin:
    print(open_store().submit(table.strip(), Next()).head, flush=True)
"""


def test_setting_aside_needs_no_rename_and_another_process_plays_on(store, monkeypatch):
    """Windows can neither rename nor delete a database that any program has open."""

    def as_on_windows(action):
        def refusing(path, *args, **options):
            if Path(path).parent == store.database.path.parent:
                raise PermissionError(13, "The process cannot access the file")
            return action(path, *args, **options)

        return refusing

    old, tonight = new_table(store), new_table(store)
    tap(store, old, 100)
    store.database.close()
    zero_a_page_of(store.database.path, old, [tonight])
    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(f"os.{name}", as_on_windows(getattr(os, name)))
    assert [each.id for each in store.list()] == [tonight]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", HOLDER], cwd=ROOT, **pipes) as other:
        for head in (1, 2, 3):
            print(tonight, file=other.stdin)
            assert other.stdout.readline() == f"{head}\n"
            break_step(store.database.path, extra := new_table(store), 0)
            store.database.repair()
            assert extra in {each.id for each in store.list()}
    assert len(store.history(tonight)) == 3


def test_a_mac_is_asked_to_flush_the_drive(store):
    with store.database.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1
