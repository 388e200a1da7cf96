"""Names, rematches and samples."""

import json
from contextlib import closing

import pytest

from companion.errors import RefusedError
from companion.rules.commands import Next
from companion.service.play import tables
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.service.setup.sample import create_sample
from companion.store.database import schema
from companion.store.tables import Store, open_store
from companion.store.transfer import game_export
from tests.store.playing import added_again, new_table


def test_a_name_is_kept_and_exported_and_makes_nobody_stale(store, reopen):
    table = new_table(store)
    fork, seen = store.fork(table), store.load(table).revision
    store.rename(table, "  Finale   d'inverno ")
    assert store.load(table).revision > seen
    assert store.submit(table, Next(), device="tablet", seen=seen).name == "Finale d'inverno"
    assert reopen().load(fork).name == "Finale d'inverno"
    added_again(store, store.export(table))
    copy, first = store.list()
    assert (copy.name, copy.created) == ("Finale d'inverno", first.created)
    with pytest.raises(RefusedError, match="too long"):
        store.rename(table, "x" * 61)
    store.rename(table, " ")
    assert store.load(table).name == ""


def test_rematches_follow_the_latest_and_pass_over_the_deleted(store):
    def again(table):
        return store.create(store.load(table).table.setup, None, table)

    first = new_table(store)
    earlier, second = again(first), again(first)
    third = again(store.fork(second))
    assert store.rematches(first) == [second, third]
    store.delete(second)
    assert store.rematches(first) == [third]
    store.delete(third)
    assert store.rematches(first) == [earlier]
    assert store.rematches(earlier) == store.rematches("\ud800") == []


def by_setup(table, names=None):
    seating = json.loads(json.dumps(form.choices(REFEREE, Request(table))["seating"]))
    for seat, name in zip(seating["seats"], names or (), strict=False):
        seat["name"] = name
    return form.create(REFEREE, Request(data=seating))["id"]


def test_a_samples_rematch_is_a_sample_until_other_people_sit_down():
    store, sample = open_store(), create_sample()
    second = tables.rematch(REFEREE, Request(sample))["id"]
    third = by_setup(second)
    real = by_setup(third, ["Pia", "Rui", "Ada", "Tea"])
    assert store.rematches(sample) == [second, third, real]
    copy = added_again(store, store.export(third))
    assert {each.id for each in store.list() if each.sample} == {sample, second, third, copy}


def test_samples_that_format_1_stored_are_recognised(home):
    store, sample = open_store(), create_sample()
    again, real = by_setup(sample), new_table(store, deck=True)
    with closing(schema.connect(home / "old.db")) as old:
        schema.lay_out(old, 0, 1)
        old.execute("ATTACH ? AS new", [str(store.database.path)])
        for name in ("decks", "tables", "setups", "steps"):
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({name})"))
            old.execute(f"INSERT INTO main.{name} SELECT {columns} FROM new.{name}")
        old.execute("UPDATE main.tables SET summary = json_remove(summary, '$[5]')")
    with closing((upgraded := Store(home / "old.db")).database):
        assert {t.id: t.sample for t in upgraded.list()} == {sample: True, again: True, real: False}

    data = json.loads(store.export(again))
    del data["sample"], data["name"], data["created"]
    added_again(store, game_export.to_text({k: v for k, v in data.items() if k != "checksum"}))
    assert store.list()[0].sample
