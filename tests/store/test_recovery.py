"""Backing games up, noticing damage, and restoring."""

import gzip
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from companion.errors import InputError, StorageError
from companion.locale import translator
from companion.rules.commands import ChangeHp, Next, SetRound
from companion.store import wording
from companion.store.database import schema
from companion.store.database.schema import PAGE
from companion.store.games import rows
from companion.store.model import Undo
from companion.store.tables import Store, open_store
from tests.serving import ROOT
from tests.store.club import NOW, as_if_killed, backups_of, tables_in, tap
from tests.store.playing import backdate, new_table
from tests.store.test_format_1 import EXPECTED, FILES, summary


def back_up(store):
    store.backups.make_if_due(NOW)
    assert store.backups.trouble is None


def copy_database(store, target):
    """As the backups of earlier releases were made."""
    target.parent.mkdir(exist_ok=True)
    with closing(schema.connect(store.database.path)) as db:
        db.execute("VACUUM INTO ?", [str(target)])
    return target


def put_back(store, copy):
    store.database.close()
    shutil.copy(copy, store.database.path)


def told(store):
    return wording.restored(store.restore(), translator())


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
            store.backups.make_if_due(NOW, thorough=True)
            assert "was damaged" in str(store.backups.trouble)
    assert len(store.history(tonight)) == 151
    assert "was damaged" in str(store.backups.offer())

    done = store.restore()
    if backed_up:
        assert (len(store.history(old)), done.tables, done.is_whole) == (100, [old], True)
    else:
        assert [*done.shortened, *done.lost_tables] == [old]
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


def test_a_backup_is_an_export_and_the_latest_three_are_kept(store, reopen, home):
    table = new_table(store, deck=True)
    for _ in range(5):
        tap(reopen(), table, 1)
        back_up(store)
        back_up(store)
    exports = [gzip.decompress(path.read_bytes()) for path in backups_of(store, table)]
    assert len(list(store.backups.games.folder.iterdir())) == 3
    with closing((other := Store(home / "other" / "tables.db")).database):
        assert [len(other.history(other.import_(each))) for each in exports] == [5, 4, 3]


def test_a_game_that_rests_keeps_its_latest_sound_backup(store):
    table = new_table(store)
    tap(store, table, 1)
    back_up(store)
    backdate(store, table, datetime.now(UTC) - timedelta(days=8))
    back_up(store)
    latest, _ = backups_of(store, table)
    store.backups.make_if_due(thorough=True)
    assert backups_of(store, table) == [latest]


def test_games_come_back_with_their_ids_names_rematches_and_deleted_state(store):
    first = new_table(store)
    rematch = store.create(store.load(first).table.setup, None, first)
    store.submit(first, Next(), command_id="tap")
    store.delete(first)
    back_up(store)
    store.undelete(first)
    back_up(store)
    store.rename(rematch, "The final")
    store.change_club_facts(rematch, lambda facts: facts._replace(left_out=True))
    store.delete(first)
    whole = tables_in(store), store.list()
    back_up(store)
    lose_database(store)
    assert told(store) == [
        "2 games restored.",
        "Back again: "
        + ", ".join(
            f"“{'The final' if each == rematch else 'Ada, Lev, Niccolò, Noor'}” ({each})"
            for each in sorted([first, rematch])
        )
        + ".",
        f"Under “Deleted games”, as before: “Ada, Lev, Niccolò, Noor” ({first}).",
    ]
    assert (tables_in(store), store.list()) == whole
    assert store.rematches(first) == [rematch]
    assert store.has_applied(first, "tap")
    assert told(store) == ["0 games restored.", "The backups have nothing that is missing here."]


def test_a_damaged_game_with_a_current_backup_is_back_at_once_and_is_named(store):
    table = new_table(store)
    tap(store, table, 5)
    back_up(store)
    export = store.export(table)
    break_step(store.database.path, table, 2)
    store.backups.make_if_due(thorough=True)
    assert store.export(table) == export
    assert "was damaged" in str(store.backups.trouble)
    assert store.restore().tables == [table]


@pytest.mark.parametrize(("broken", "kept"), [(2, 5), (8, 7)])
def test_a_damaged_game_never_replaces_its_backup(store, broken, kept):
    table = new_table(store)
    tap(store, table, 5)
    back_up(store)
    good = backups_of(store, table)
    tap(store, table, 5)
    break_step(store.database.path, table, broken)
    store.backups.make_if_due()
    assert backups_of(store, table) == good
    assert f"({table}) goes as far as step {kept} of 10." in told(store)[-1]
    assert len(store.history(table)) == kept


def test_a_game_that_could_not_be_imported_replaces_no_backup_and_holds_up_no_other(store):
    other, table = new_table(store), new_table(store)
    back_up(store)
    tap(store, other, 1)
    with store.database.writing() as db:
        rows.amend(db, rows.entry_of(db, table), head=7, updated=rows.stamp())
    store.backups.make_if_due()
    assert f"game {table} could not be restored" in str(store.backups.trouble)
    assert [len(backups_of(store, each)) for each in (table, other)] == [1, 2]


def test_a_shortened_game_that_is_played_on_keeps_its_backup_and_both_come_back_once(store, home):
    table = new_table(store)
    older = copy_database(store, home / "older.db")
    tap(store, table, 3)
    back_up(store)
    put_back(store, older)
    store.backups.make_if_due()
    assert "lacks games" in str(store.backups.trouble)
    store.backups.settle()
    for _ in range(6):
        store.submit(table, ChangeHp(0, -1))
        back_up(store)
    [other] = store.restore().doubled
    assert [len(store.history(each)) for each in (table, other)] == [6, 3]
    back_up(store)
    assert store.restore().tables == []


def test_an_undo_that_the_database_has_lost_is_restored(store, home):
    table = new_table(store)
    tap(store, table, 2)
    older = copy_database(store, home / "older.db")
    store.submit(table, Undo())
    back_up(store)
    put_back(store, older)
    store.backups.make_if_due()
    assert store.backups.offer()
    assert (store.restore().tables, store.load(table).head) == ([table], 1)


def test_steps_and_games_that_a_damaged_log_loses_before_any_backup_are_named(store, home):
    table = new_table(store)
    store.database.close()
    tap(store, table, 3)
    new = new_table(store)
    killed = as_if_killed(home, home.with_name(f"{home.name}-killed"))
    (killed / "tables.db-wal").write_bytes(b"garbage" * 999)
    with closing((store := Store(killed / "tables.db")).database):
        store.backups.make_if_due()
        assert "lacks games" in str(store.backups.trouble)
        for _ in range(2):
            done = store.restore()
            assert (done.shortened, done.lost_tables) == ({table: (0, 3)}, [new])
            back_up(store)


@pytest.mark.parametrize("change", ["undo", "rename"])
def test_an_undo_or_a_name_that_a_damaged_log_loses_before_its_backup_is_named(store, home, change):
    table = new_table(store)
    tap(store, table, 2)
    back_up(store)
    store.database.close()
    store.submit(table, Undo()) if change == "undo" else store.rename(table, "Final")
    killed = as_if_killed(home, home.with_name(f"{home.name}-killed"))
    (killed / "tables.db-wal").write_bytes(b"garbage" * 999)
    with closing((store := Store(killed / "tables.db")).database):
        store.backups.make_if_due()
        assert "lacks games" in str(store.backups.trouble)
        assert "its last undo, redo or new name could not be read" in told(store)[-1]
        assert store.backups.offer() is None


def test_a_game_whose_backups_are_all_damaged_is_named_at_every_restore(store):
    table = new_table(store)
    back_up(store)
    backups_of(store, table)[0].write_bytes(b"garbage")
    lose_database(store)
    for _ in range(2):
        assert told(store) == ["0 games restored.", f"Damaged, with no sound copy: game {table}."]
        store.backups.make_if_due(thorough=True)


def test_an_unreadable_database_with_no_backups_is_never_said_to_lack_nothing(store):
    new_table(store)
    store.database.close()
    shutil.rmtree(store.backups.folder)
    store.database.path.write_bytes(b"garbage" * 999)
    new_table(store)
    for _ in range(2):
        back_up(store)
        assert told(store)[1].endswith(
            "Any game that had no backup is missing, and cannot be named."
        )


def test_an_erased_game_loses_its_backups_and_is_not_missed(store, home):
    table, _ = new_table(store), new_table(store)
    copy_database(store, home / "backups" / "20250101-120000-000000.db")
    back_up(store)
    with store.database.writing() as db:
        long_ago = rows.stamp(datetime.now(UTC) - timedelta(days=31))
        rows.amend(db, rows.entry_of(db, table), closed=long_ago)
    copy_database(store, home / "backups" / "20250102-120000-000000.db")
    back_up(store)
    store.purge()
    assert store.restore().tables == []
    store.backups.make_if_due(thorough=True)
    assert (backups_of(store, table), store.backups.old_backups()) == ([], [])
    assert store.backups.offer() is None


def test_a_backup_from_elsewhere_is_restored_by_its_file(store, home):
    table = new_table(store)
    back_up(store)
    with closing((other := Store(home / "other" / "tables.db")).database):
        assert other.restore(backups_of(store, table)[0]).tables == [table]


def test_an_old_backup_stays_until_each_of_its_games_is_backed_up_anew(store, home):
    (home / "backups").mkdir()
    old = Path(shutil.copy(FILES / "tables.db", home / "backups" / "20250101-120000-000000.db"))
    new_table(store)
    store.backups.settle()
    store.backups.make_if_due(thorough=True)
    assert (old.exists(), store.backups.offer()) == (True, None)
    store.restore()
    store.backups.make_if_due(thorough=True, limit=1)
    assert old.exists()
    store.backups.make_if_due(thorough=True)
    assert not old.exists()
    lose_database(store)
    store.restore()
    assert {each: summary(store, each) for each in EXPECTED["tables"]} == EXPECTED["tables"]


def test_a_damaged_old_backup_is_moved_and_not_deleted(store, home):
    new_table(store)
    (home / "backups" / "20250101-120000-000000.db").write_bytes(b"garbage")
    store.backups.make_if_due(thorough=True)
    assert [path.read_bytes() for path in home.glob("damaged/*/*.db")] == [b"garbage"]
    assert (store.backups.old_backups(), store.backups.offer()) == ([], None)


def test_a_missing_database_is_offered_and_its_backups_stay():
    store = open_store()
    table = new_table(store)
    back_up(store)
    [first] = backups_of(store, table)
    lose_database(store)
    assert store.list() == []
    assert "was missing" in str(store.backups.offer())
    since = new_table(store)
    for _ in range(7):
        tap(store, since, 1)
        back_up(store)
    assert first.exists()
    assert store.restore().tables == [table]
    assert store.backups.offer() is None


def test_a_table_with_no_sound_copy_is_named(store):
    table, other = new_table(store), new_table(store)
    change(store.database.path, "UPDATE setups SET data = '' WHERE table_id = ?", table)
    assert told(store) == [
        "0 games restored.",
        f"Damaged, with no sound copy: “Ada, Lev, Niccolò, Noor” ({table}).",
    ]
    assert [each.id for each in store.list()] == [other]


def test_a_damaged_database_of_format_1_keeps_what_is_whole(store):
    data = (FILES / "tables.db").read_bytes()
    store.database.path.write_bytes(data[:36] + b"\0\0\0\7" + data[40:])  # Its count of free pages.
    assert {each.id: summary(store, each.id) for each in store.list()} == EXPECTED["tables"]
    assert store.backups.damage()
    assert store.keep(EXPECTED["what if"]) == EXPECTED["own box"]


def test_an_unreadable_database_of_format_1_is_restored_from_its_backup(store, home):
    (home / "backups").mkdir()
    shutil.copy(FILES / "tables.db", home / "backups" / "20250101-120000-000000.db")
    store.database.path.write_bytes(bytes(PAGE) + (FILES / "tables.db").read_bytes()[PAGE:])
    assert store.restore().is_whole
    assert {each.id: summary(store, each.id) for each in store.list()} == EXPECTED["tables"]


def test_a_failing_backup_is_trouble_until_one_succeeds(store, home):
    (home / "backups").touch()
    table = new_table(store)
    store.backups.make_if_due()
    assert "No backup could be made" in str(store.backups.trouble)
    (home / "backups").unlink()
    store.backups.make_if_due()
    assert (store.backups.trouble, len(backups_of(store, table))) == (None, 1)


@pytest.mark.parametrize("name", ["nowhere.db", __file__, "."])
def test_what_is_no_backup_is_refused(store, name):
    with pytest.raises(InputError, match="not a backup"):
        store.restore(Path(name))


HOLDER = """
import sys
from companion.rules.commands import Next
from companion.store.games import rows
from companion.store.model import Undo
from companion.store.tables import Store, open_store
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
            extra = new_table(store)
            store.backups.make_if_due()
            break_step(store.database.path, extra, 0)
            assert store.database.repair()
            assert extra in {each.id for each in store.list()}
    assert len(store.history(tonight)) == 3


def test_a_mac_is_asked_to_flush_the_drive(store):
    with store.database.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1
