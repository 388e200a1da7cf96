"""Full disks, read-only folders, damage and data from the future."""

import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

from companion.errors import InputError, StorageError
from companion.rules.commands import ChangeHp, Next
from companion.store.database import schema
from companion.store.errors import DiskFullError, NewerDataError, StaleError
from companion.store.tables import Store
from tests.store.club import backups_of
from tests.store.playing import new_table, play

NOW = timedelta()


def test_a_full_disk_fails_every_save_until_there_is_room(store):
    table = new_table(store, hp=90)
    with store.database.writing() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(DiskFullError, match="is full"):
        for tap in range(80):
            last_saved = store.submit(table, ChangeHp(0, -1), command_id=str(tap))

    assert store.load(table) == last_saved
    export = store.export(table)
    assert store.database.failure is not None

    with store.database.writing() as db:
        db.execute("PRAGMA max_page_count = 100000")
    assert store.submit(table, ChangeHp(0, -1), command_id=str(tap)).table.hp[0] == 89 - tap
    assert store.database.failure is None
    assert store.load(store.import_(export.encode())).table == last_saved.table


def use_unprivileged(path, table):
    """Runs in a child process, since permissions mean nothing to root."""
    if os.geteuid() == 0:
        os.setuid(65534)
    store = Store(path)
    with pytest.raises(StorageError) as caught:
        store.submit(table, Next())
    return str(caught.value), store.export(table), store.database.failure is not None


@pytest.mark.skipif(os.name != "posix", reason="uses Unix permissions")
@pytest.mark.parametrize("files", [[""], ["", "-wal"], ["", "-wal", "-shm"]], ids=str)
def test_a_read_only_folder_still_exports(store, files):
    table = new_table(store)
    store.submit(table, ChangeHp(0, -1))
    export = store.export(table)
    if "-wal" not in files:
        store.database.close()
    with tempfile.TemporaryDirectory() as folder:
        for suffix in files:
            Path(shutil.copy(f"{store.database.path}{suffix}", folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            outcome = pool.submit(use_unprivileged, Path(folder, "tables.db"), table).result()
    assert "read-only" in outcome[0]
    assert outcome[1:] == (export, True)


def test_a_data_folder_that_cannot_exist_says_so(home):
    (home / "file").touch()
    store = Store(home / "file" / "data" / "tables.db")
    assert store.list() == []
    with pytest.raises(StorageError, match="Not saved"):
        new_table(store)


def test_nothing_is_saved_into_a_file_that_was_deleted_meanwhile(store, reopen, home):
    new_table(store)
    shutil.rmtree(home)
    table = new_table(store)
    assert [listed.id for listed in reopen().list()] == [table]


DAMAGE = {
    "garbage": lambda data: b"not a database" * 99,
    "emptied": lambda data: b"",
    "header": lambda data: bytes(100) + data[100:],
    "cut": lambda data: data[: len(data) // 2],
    "schema": lambda data: data.replace(b"CREATE TABLE steps", b"CRE\xff\xfe TABLE steps"),
    "pages": lambda data: data[:8192] + b"\xff" * 8192 + data[16384:],
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_backup_offered(store, reopen, how):
    table = new_table(store, deck=True)
    store.submit(table, ChangeHp(0, -1), command_id="tap")
    backed_up = play(store, table, Random(3), 30)
    store.backups.make_if_due(NOW)
    lost = store.submit(table, ChangeHp(1, 1), device="tablet")
    store.database.close()
    damaged = DAMAGE[how](store.database.path.read_bytes())
    store.database.path.write_bytes(damaged)

    store = reopen()
    store.list()
    aside = store.backups.damage().database
    since = new_table(store)
    for _ in range(7):  # Later backups must not push out the one that matters.
        store.submit(since, ChangeHp(0, -1))
        store.backups.make_if_due(NOW)

    done = store.restore()
    back = store.submit(table, ChangeHp(0, -1), command_id="tap")
    assert back.table == (backed_up.table if table in done.shortened else lost.table)
    assert store.load(since).table.hp[0] == 3
    assert store.backups.damage() is None
    assert (aside.read_bytes() if aside else b"") == damaged
    if back.table != lost.table:
        assert back.revision > lost.revision
        with pytest.raises(StaleError):
            store.submit(table, Next(), device="tablet", seen=lost.revision)


def test_damage_that_appears_while_open_is_set_aside_too(store, reopen):
    table = new_table(store)
    store.backups.make_if_due(NOW)
    store.database.close()
    store.list()
    with store.database.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 40_000)
    with pytest.raises(StorageError, match="damaged"):
        store.load(table)
    assert store.restore().tables == [table]


def test_a_damaged_backup_is_passed_over(store):
    table = new_table(store)
    store.backups.make_if_due(NOW)
    store.submit(table, Next())
    store.backups.make_if_due(NOW)
    latest = backups_of(store, table)[0]
    latest.write_bytes(b"garbage" * 999)
    store.database.close()
    store.database.path.unlink()
    with pytest.raises(InputError, match="not a backup"):
        store.restore(latest)
    done = store.restore()
    assert (done.tables, done.shortened) == ([table], {table: (0, 1)})


def test_one_damaged_table_spares_the_rest_and_is_restored(store, reopen):
    table, other = new_table(store), new_table(store)
    saved = store.submit(table, Next())
    store.backups.make_if_due(NOW)
    later = store.submit(other, ChangeHp(0, -1))
    with store.database.writing() as db:
        db.execute("UPDATE steps SET events = '[{' WHERE table_id = ?", [table])

    store = reopen()
    with pytest.raises(StorageError, match=f"game {table} is damaged"):
        store.load(table)
    assert store.restore().tables == [table]
    assert (store.load(table).table, store.load(other)) == (saved.table, later)


def test_a_newer_database_is_refused_untouched(store, home):
    table = new_table(store)
    store.database.close()
    with closing(sqlite3.connect(store.database.path)) as db:
        db.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    for action in (store.list, lambda: store.submit(table, Next()), lambda: new_table(store)):
        with pytest.raises(NewerDataError, match="newer version"):
            action()
    store.backups.make_if_due(NOW)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


def test_saving_goes_on_when_the_file_is_removed_under_another_reader(store):
    path, hold = store.database.path, "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
    hold += "db.execute('SELECT * FROM tables').fetchall(); print(flush=True); input()"
    new_table(store)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as reader:
        reader.stdout.readline()
        path.unlink()
        assert store.load(new_table(store)).table.round == 1
        reader.communicate(b"\n")
