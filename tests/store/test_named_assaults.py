"""What version 1.0 stored of named Assaults opens as learnt cards."""

import gzip
import json
from pathlib import Path

from companion.deck.library import saved_decks
from companion.explain.rulings.links import from_address
from companion.explain.rulings.verdict import verdict
from companion.locale import translator
from companion.rules.commands import Impact
from companion.service.play import board
from companion.service.request import REFEREE, Request
from companion.store.tables import open_store
from tests.store.playing import added_again

FILES = Path(__file__).with_name("named-assaults")
EXPECTED = json.loads((FILES / "expected.json").read_bytes())


def test_a_table_and_its_export_go_on_in_the_middle_of_a_named_assault(home):
    (home / "tables.db").write_bytes(gzip.decompress((FILES / "tables.db.gz").read_bytes()))
    store, export = open_store(), gzip.decompress((FILES / "export.json.gz").read_bytes())
    assert store.export(EXPECTED["table"]).encode() == export
    for table in (EXPECTED["table"], added_again(store, export.decode())):
        shown = board.table(REFEREE, Request(table))["view"]
        assert (shown["banner"]["title"], shown["options"]["turns"]) == ("Mortar", True)
        assert store.submit(table, Impact()).table.hp == (7, 6, 7)


def test_a_rulings_link_keeps_its_assault():
    steps = verdict(from_address(EXPECTED["link"]), translator()).steps
    assert "Mortar: it hits Gio for 2." in [step.text for step in steps]


def test_the_damage_in_a_cards_flavour_becomes_its_effect():
    path = saved_decks.path_of("My box")
    path.parent.mkdir()
    path.write_bytes((FILES / "my-box.json").read_bytes())
    (spy,) = saved_decks.open_draft("My box").own.cards
    assert (spy.effect, spy.flavour, spy.flavour_it) == (
        "ticked damage 2; victims discard 1",
        "",
        "",
    )
