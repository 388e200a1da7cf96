"""The pocket edition has no backups and no terminal, so damage must not send anybody to them."""

import json

import pytest

from companion.pocket import worker
from companion.store.backups import damage
from companion.store.tables import open_store
from tests.browser.tablet import new_table


def asked(address):
    return json.loads(worker.answer(address, "en")[3:])


@pytest.fixture
def database(monkeypatch):
    database = open_store().database
    monkeypatch.setattr(database, "mirrored", True)
    return database


def test_a_damaged_table_points_to_its_export(database):
    table = new_table()
    with database.writing() as db:
        db.execute("UPDATE tables SET head = 9 WHERE id = ?", [table])
    assert asked(f"/api/tables/{table}")["notice"].endswith("import that on the Games page.")
    listed = {each["id"]: each["progress"] for each in asked("/api/library")["tables"]}
    assert listed[table] == "Damaged: import its export"


def test_an_export_of_everything_names_the_damaged_tables_that_it_lacks(database):
    table = new_table(2)
    assert asked("/api/library/export")["told"] == []
    with database.writing() as db:
        db.execute("UPDATE tables SET head = 9 WHERE id = ?", [table])
    told = f"These games are damaged, and were left out: {table}."
    assert asked("/api/library/export")["told"] == [told]


def test_a_table_lost_with_the_database_points_to_an_export(database):
    new_table()
    damage.note(database.path, set_aside=True)
    assert asked("/api/tables/lost")["notice"].endswith("import it on the Games page.")
