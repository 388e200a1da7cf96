"""Pictures lie outside decks and tables, travel in exports, and cost nothing else when lost."""

import json
import shutil
from dataclasses import replace

import pytest

from companion.deck import advice
from companion.deck.box import Draft
from companion.deck.editing import changes, look
from companion.deck.library import damage, recycle_bin, saved_decks
from companion.deck.library.export import FORMATS
from companion.deck.model import Deck, Style
from companion.errors import InputError
from companion.locale import translator
from companion.rules.table.setup import new_setup
from companion.store.backups.file_backups import FileBackups, copies
from companion.store.tables import Store
from printables.drawing.fonts import REGULAR, ROOT
from tests.deck.samples import MINE, draft, flag, saved
from tests.store.playing import added_again

FIRST, SECOND = saved(flag((90, 90))), saved(flag((80, 80)))
PICTURED = changes.set_picture(changes.set_picture(MINE, "X1", "a", FIRST), "X2", "b", SECOND)


@pytest.fixture
def store(home):
    store = Store(home / "tables.db")
    yield store
    store.database.close()


def table_of(store, deck):
    return store.create(new_setup("AB", rules=deck.rules), deck)


def test_decks_and_tables_share_one_copy_that_outlives_the_deck(home, store):
    saved_decks.save_deck(PICTURED)
    saved_decks.add_deck(saved_decks.open_draft("Mine"), "Other")
    table = table_of(store, saved_decks.open_deck("Mine"))
    assert {path.read_bytes() for path in (home / "pictures").iterdir()} == {FIRST, SECOND}
    with store.database.reading() as db:
        (in_table,) = db.execute("SELECT data FROM decks").fetchone()
    for data in map(json.loads, (in_table, saved_decks.path_of("Mine").read_bytes())):
        assert (data["version"], "images" in data) == (2, False)
    recycle_bin.delete_deck("Other")
    saved_decks.save_deck(MINE)
    assert store.load(table).deck.images == PICTURED.own.images
    recycle_bin.restore_deck(recycle_bin.deleted_decks()[0])
    assert saved_decks.open_draft("Other").own.images["a.jpg"] == FIRST


def test_exports_hold_their_pictures(home, store):
    saved_decks.save_deck(PICTURED)
    table = store.export(table_of(store, saved_decks.open_deck("Mine")))
    deck = json.loads(FORMATS["json"](saved_decks.open_draft("Mine")))
    shutil.rmtree(home / "pictures")
    assert (deck["version"], json.loads(table)["deck"]["version"]) == (1, 1)
    assert Deck.from_data(deck) == PICTURED.own
    assert store.load(store.import_(table.encode())).deck.images["b.jpg"] == SECOND
    assert len(list((home / "pictures").iterdir())) == 2


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x")])
def test_a_lost_picture_is_named_costs_nothing_else_and_comes_back(home, store, harm):
    saved_decks.save_deck(PICTURED)
    table = table_of(store, saved_decks.open_deck("Mine"))
    FileBackups(home).make()
    harm(home / "pictures" / PICTURED.own.pictures.digests()["a.jpg"])
    saved_decks.save_deck(changes.change_card(saved_decks.open_draft("Mine"), "X1", "count", 2)[0])
    mine = saved_decks.open_draft("Mine").own
    assert "a.jpg (X1 “Hat”)" in str(*advice.picture_warnings(mine, translator()))
    assert dict(store.load(table).deck.images) == {"a.jpg": b"", "b.jpg": SECOND}
    assert dict(store.load(added_again(store, store.export(table))).deck.images) == {
        "b.jpg": SECOND
    }
    for suffix, export in FORMATS.items():
        assert draft(export(Draft(mine)), name=f"deck.{suffix}").own.images == {"b.jpg": SECOND}
    assert damage.restore("mine", copies) == "Mine"
    assert (mine.images["a.jpg"], advice.picture_warnings(mine, translator())) == (FIRST, [])


def test_the_look_is_saved_with_its_files_and_outlives_changes_to_cards():
    font = (ROOT / "files" / f"{REGULAR}.ttf").read_bytes()
    mine = look.set_back(look.set_font(MINE, "My Font.ttf", font), "action", "back.png", FIRST)
    mine = look.set_entry(
        changes.set_back(mine, "X1", "back.png", SECOND), "colours", "event", "#102030"
    )
    saved_decks.save_deck(changes.remove_card(mine, "X2"))
    own = saved_decks.open_draft("Mine").own
    assert own.style == Style(
        font="My-Font.ttf", colours={"event": "#102030"}, backs={"action": "back.jpg"}
    )
    assert dict(own.images) == {"My-Font.ttf": font, "back.jpg": FIRST, "back-2.jpg": SECOND}


@pytest.mark.parametrize(
    "wrong",
    [
        *({"style": style} for style in ([], {"title": 1}, {"markup": "no"}, {"shade": ""})),
        *({"style": {"colours": c}} for c in ({"event": "red"}, {"spell": "#102030"}, ["event"])),
        *({"style": {"backs": backs}} for backs in ({"action": 1}, {"spell": "a.jpg"})),
        *({"pictures": pictures} for pictures in ({"a": "../tables.db"}, {"a": 1}, ["a"])),
        *({"card": {"bleed": bleed}} for bleed in (-1, 99, float("nan"), True, "3")),
        *({"card": card} for card in ({"colour": "red;"}, {"back": None}, {"character": 3})),
    ],
)
def test_stored_data_is_checked(wrong):
    data = MINE.own.to_data() | wrong
    data["cards"][0] |= data.pop("card", {})
    with pytest.raises(InputError, match="damaged"):
        Deck.from_data(data)


def test_a_whole_number_is_a_bleed():
    deck = replace(MINE.own, cards=(replace(MINE.own.cards[0], bleed=3),))
    assert Deck.from_data(deck.to_data()) == deck
