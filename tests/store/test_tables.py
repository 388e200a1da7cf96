from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import RefusedError
from companion.rules.commands import ChangeHp, Next, Rename
from companion.rules.table.state import start
from companion.store.errors import StaleError, UnknownTableError
from companion.store.model import START, Redo, Undo
from companion.store.tables import Store
from tests.store.playing import NAMES, new_table, play


def hurt(store, table, *seats):
    for seat in seats:
        store.submit(table, ChangeHp(seat, -1))
    return store.load(table)


def seats(steps):
    return [step.command.seat for step in steps]


@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), deck=st.booleans())
def test_a_reloaded_table_is_the_live_one_and_undo_returns_to_the_start(store, reopen, seed, deck):
    table = new_table(store, deck=deck)
    live = play(store, table, Random(seed), 90)
    other = reopen()
    assert other.load(table) == live

    passed = []
    while (saved := other.load(table)).last:
        passed.append(saved.table)
        other.submit(table, Undo())
    assert saved.table == start(live.table.setup)
    assert [store.submit(table, Redo()).table for _ in passed] == passed[::-1]


def test_replay_uses_the_stored_events_and_not_the_rules(store, reopen, monkeypatch):
    table = new_table(store, deck=True)
    live = play(store, table, Random(1), 60)
    monkeypatch.setattr("companion.store.games.playing.decide", None)
    assert reopen().load(table) == live


def test_a_damaged_snapshot_is_replayed_instead(store, reopen):
    table = new_table(store, hp=50)
    live = hurt(store, table, *[0] * 20)
    with store.database.writing() as db:
        change = """UPDATE steps SET snapshot = replace(snapshot, '[34,', '[35,')
                    WHERE snapshot LIKE '%[34,%'"""
        assert db.execute(change).rowcount == 1
    assert reopen().load(table) == live


def test_the_work_of_loading_and_undoing_does_not_grow_with_the_game(store, reopen):
    def statements(steps):
        table = new_table(store)
        for number in range(steps):
            store.submit(table, ChangeHp(0, 1 if number % 2 else -1))
        cold, seen = reopen(), []
        with cold.database.reading() as db:
            db.set_trace_callback(seen.append)
        cold.submit(table, Undo())
        cold.submit(table, Next())
        return len(seen)

    assert statements(24) == statements(24 + 16 * 20)


def test_revision_rises_with_undo_and_redo_which_name_their_step(store):
    table = new_table(store)
    played = hurt(store, table, 0)
    undone = store.submit(table, Undo())
    redone = store.submit(table, Redo())
    assert [played.revision, undone.revision, redone.revision] == [1, 2, 3]
    assert (undone.last, undone.redo) == (None, played.last)
    assert (redone.last, redone.redo) == (played.last, None)


@pytest.mark.parametrize("command", [Undo(), Redo(), ChangeHp(9, 1)])
def test_a_refusal_changes_nothing(store, command):
    table = new_table(store)
    before = store.load(table)
    with pytest.raises(RefusedError):
        store.submit(table, command)
    assert store.load(table) == before


def test_an_id_applies_once_across_undo_and_restart(store, reopen):
    table = new_table(store)
    for _ in range(2):
        assert store.submit(table, ChangeHp(0, -1), command_id="tap").table.hp[0] == 9
    store.submit(table, Undo())
    assert reopen().submit(table, ChangeHp(0, -1), command_id="tap").table.hp[0] == 10


@pytest.mark.parametrize(
    ("earlier", "seen", "stale"),
    [
        ("aaa", 0, False),
        ("b", 0, True),
        ("b", 1, False),
        ("baa", 0, True),
        ("baa", 1, False),
        ("aba", 1, True),
        ("abca", 2, True),
        ("abca", 3, False),
    ],
)
def test_only_another_devices_change_makes_a_command_stale(store, earlier, seen, stale):
    table = new_table(store)
    for device in earlier:
        store.submit(table, Rename(0, device), device=device)
    with pytest.raises(StaleError) if stale else nullcontext():
        store.submit(table, Next(), device="a", seen=seen)
    assert store.load(table).table.announced is not stale


def test_threads_and_other_connections_lose_no_tap(store, reopen):
    table = new_table(store, hp=90)
    stores = [store, store, reopen(), reopen()]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda one: hurt(one, table, *[0] * 15), stores))
    assert store.load(table).table.hp[0] == 30


def test_connections_that_find_no_database_can_all_create_it_at_once(home):
    def create(path):
        with closing((store := Store(path)).database):
            return new_table(store)

    with ThreadPoolExecutor(6) as pool:
        for attempt in range(10):
            path = home / str(attempt) / "tables.db"
            made = set(pool.map(create, [path] * 6))
            with closing((store := Store(path)).database):
                assert {table.id for table in store.list()} == made


def test_an_abandoned_branch_stays_reachable(store):
    table = new_table(store)
    abandoned = hurt(store, table, 0, 1, 2)
    store.rewind(table, store.history(table)[0].id)
    assert seats(store.history(table)) == [0, 1, 2]
    hurt(store, table, 3)
    assert seats(store.history(table)) == [0, 3]

    [branch] = store.branches(table)
    assert (branch.leaves_at, branch.length) == (1, 2)
    assert seats(store.history(table, through=branch.tip)) == [0, 1, 2]
    assert store.rewind(table, branch.tip).table == abandoned.table
    store.rewind(table, START)
    assert seats(store.history(table)) == [0, 1, 2]
    assert [branch.length for branch in store.branches(table)] == [1]
    with pytest.raises(RefusedError, match="no step 99"):
        store.rewind(table, 99)


def test_a_what_if_is_hidden_and_leaves_the_real_table_alone(store, reopen):
    table = new_table(store, deck=True)
    real = hurt(store, table, 0)
    fork = store.fork(table)
    assert (store.load(fork).table, store.load(fork).last) == (real.table, None)
    tried = hurt(store, fork, 1, 2)
    assert reopen().load(fork) == tried
    assert tried.fork_of == table
    assert [listed.id for listed in store.list()] == [table]
    with pytest.raises(RefusedError, match="already"):
        store.fork(fork)

    assert store.discard(fork) == store.discard(fork) == table
    assert store.load(table) == real
    with pytest.raises(UnknownTableError, match="is over"):
        store.keep(fork)
    with pytest.raises(RefusedError, match="real game"):
        store.discard(table)


def test_a_kept_what_if_is_one_undo_step(store, reopen):
    table = new_table(store)
    before = hurt(store, table, 0)
    fork = store.fork(table)
    hurt(store, fork, 1, 2, 3, 3)
    tried = store.submit(fork, Undo())
    assert store.keep(fork) == store.keep(fork) == table
    assert seats(store.history(table)) == [0, 1, 2, 3]

    hurt(store, table, 0)
    assert store.submit(table, Undo()).table == tried.table
    assert store.submit(table, Undo()).table == before.table
    assert reopen().submit(table, Redo()).table == tried.table


def test_a_what_if_cannot_be_kept_once_the_real_table_has_moved_on(store):
    table = new_table(store)
    fork = store.fork(table)
    tried = hurt(store, fork, 1)
    real = hurt(store, table, 0)
    with pytest.raises(StaleError, match="moved on"):
        store.keep(fork)
    assert (store.load(table), store.load(fork)) == (real, tried)


def test_the_list_follows_play_and_keeps_names_as_text(store):
    first, second = new_table(store), new_table(store, deck=True)
    store.submit(first, Rename(0, "'); DROP TABLE steps;--"))
    listed = store.list()
    assert [table.id for table in listed] == [first, second]
    assert listed[0].names == ("'); DROP TABLE steps;--", *NAMES[1:])
    assert [table.deck for table in listed] == [None, store.load(second).deck.name]


def test_a_deleted_table_comes_back_until_it_is_purged(store):
    table, other = new_table(store, deck=True), new_table(store, deck=True)
    saved = hurt(store, table, 0)
    store.fork(table)
    store.delete(table)
    store.purge()
    assert [listed.id for listed in store.list(deleted=True)] == [table]
    with pytest.raises(UnknownTableError, match="was deleted"):
        store.load(table)
    store.undelete(table)
    assert store.load(table) == saved

    store.delete(table)
    store.purge(timedelta())
    assert store.list(deleted=True) == []
    store.database.close()
    assert store.load(other).deck == saved.deck
