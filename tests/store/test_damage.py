"""Seeded damage. Each case ends with the data whole, or with a true message and the rest back."""

import os
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from companion.errors import StorageError
from companion.store.database.schema import PAGE
from companion.store.games import rows
from companion.store.tables import Store
from tests.store.club import NOW, as_if_killed, files_in, fill, tables_in, tap

CASES = settings().max_examples // 6


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Backed up, and then played on: as a clean stop leaves it, and as a kill does."""
    root = tmp_path_factory.mktemp("club")
    home = root / "stopped"
    ticks = (datetime(2100, 1, 1, tzinfo=UTC) + timedelta(seconds=n) for n in count())
    with pytest.MonkeyPatch.context() as patch:  # Fixed ids and times give the same pages always.
        patch.setenv("FRONTLINE_HOME", str(home))
        patch.setattr(rows, "secrets", Random(0))
        patch.setattr(rows, "stamp", lambda time=None, stamp=rows.stamp: stamp(next(ticks)))
        store = Store(home / "tables.db")
        ids = fill(store, home)
        store.backups.make_if_due(NOW)
        backed_up = tables_in(store)
        store.database.close()
        tap(store, ids[-1], 30)
    as_if_killed(home, root / "killed")
    tables = tables_in(store)
    store.database.close()
    return SimpleNamespace(root=root, backed_up=backed_up, tables=tables, files=files_in(home))


def flip(data, chance):
    for _ in range(chance.choice([1, 1, 8])):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)


def zero(data, chance):
    start = chance.randrange(0, len(data), PAGE)
    data[start : start + PAGE] = bytes(len(data[start : start + PAGE]))


def cut(data, chance):
    del data[chance.randrange(len(data)) :]


def harm(path, how, chance):
    data = bytearray(path.read_bytes())
    how(data, chance)
    path.write_bytes(data)


def copy_of(club, name, home):
    shutil.copytree(club.root / name, home, dirs_exist_ok=True)


def played(export):
    return [(step["parent"], step["command"], step["events"]) for step in export["steps"]]


def recover(store):
    """As the server starts, and as a referee who takes up any offer. Returns what that did."""
    with suppress(StorageError):
        store.list()
    store.backups.make_if_due(thorough=True)
    done = store.restore() if store.backups.offer() else None
    store.backups.make_if_due()
    assert (store.backups.offer(), store.backups.trouble) == (None, None)
    return done


def check_tables(club, store, done):
    """Every game is whole, but for steps that no backup had yet and that the restore has named."""
    found, shortened = tables_in(store), done.shortened if done else {}
    assert found.keys() == club.tables.keys()
    for table, (deleted, export) in club.tables.items():
        if table in shortened:
            kept = played(found[table][1])
            assert kept == played(export)[: len(kept)]
            assert len(kept) >= len(club.backed_up[table][1]["steps"])
            assert shortened[table] == (len(kept), len(export["steps"]))
        else:
            assert found[table] == (deleted, export)


@pytest.mark.parametrize("seed", range(CASES))
@pytest.mark.parametrize("how", [flip, zero, cut])
def test_a_damaged_database(club, home, store, how, seed):
    copy_of(club, "stopped", home)
    harm(home / "tables.db", how, Random(seed))
    check_tables(club, store, recover(store))


@pytest.mark.parametrize("seed", range(CASES // 2))
@pytest.mark.parametrize("how", [flip, zero, cut])
@pytest.mark.parametrize("name", ["tables.db", "tables.db-wal"])
def test_damage_after_a_kill(club, home, store, name, how, seed):
    copy_of(club, "killed", home)
    harm(home / name, how, Random(seed))
    check_tables(club, store, recover(store))


@pytest.mark.parametrize("seed", range(CASES // 2))
@pytest.mark.parametrize("how", [flip, zero, cut])
def test_a_damaged_backup_costs_nothing_and_is_made_again(club, home, store, how, seed):
    copy_of(club, "stopped", home)
    chance = Random(seed)
    harm(chance.choice(sorted(home.glob("backups/files/*"))), how, chance)
    harm(chance.choice(sorted(home.glob("backups/games/*.gz"))), how, chance)
    assert store.restore().tables == []
    assert not recover(store)
    store.backups.make_if_due(NOW)
    store.database.close()
    for name in ("tables.db", *club.files):
        (home / name).unlink()
    assert recover(store).is_whole
    check_tables(club, store, None)
    assert files_in(home) == club.files


@pytest.mark.parametrize("seed", range(CASES // 2))
@pytest.mark.parametrize("how", [flip, zero, cut])
def test_a_damaged_deck_picture_or_setting(club, home, store, how, seed):
    copy_of(club, "stopped", home)
    store.backups.make_if_due(thorough=True)
    name = sorted(club.files)[seed % len(club.files)]
    status = (home / name).stat()
    harm(home / name, how, Random(seed))
    os.utime(home / name, ns=(status.st_atime_ns, status.st_mtime_ns))  # Decay leaves it as it was.
    recover(store)
    assert {n: data.rstrip(b"\n") for n, data in files_in(home).items()} == {
        n: data.rstrip(b"\n") for n, data in club.files.items()
    }


def test_with_no_backup_every_game_that_a_zeroed_page_costs_is_named(club, home):
    """SQLite reads nothing without the pages of its schema, and the restore then says so."""
    data = (club.root / "stopped" / "tables.db").read_bytes()
    starts, spared = range(PAGE, len(data), PAGE), 0
    for start in [*starts[:3], *Random(1).sample(starts, min(CASES, len(starts)))]:
        path = home / f"{len(list(home.iterdir()))}" / "tables.db"
        path.parent.mkdir()
        path.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
        with closing((store := Store(path)).database):
            done = store.restore()
            found = tables_in(store)
        short = {
            t
            for t, (_, whole) in club.tables.items()
            if t not in found or played(found[t][1]) != played(whole)
        }
        assert short == {*done.shortened, *done.lost_tables} or (done.unreadable and not found)
        spared += len(short) <= 2
    assert spared > CASES // 2
