"""Saved tables, decks and the story, as a screen with no Streamlit behind it asks for them."""

from dataclasses import replace

import pytest

from companion.deck.library import export, saved_decks
from companion.errors import InputError
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.table.setup import new_setup
from companion.service.club import decks, library
from companion.service.play import history, lookup
from companion.service.request import REFEREE, Request
from companion.store.model import Undo
from companion.store.tables import open_store
from tests.deck.samples import MINE, draft, flag, saved


def ask(function, data=None, table=""):
    return function(REFEREE, Request(table, translator(), data))


@pytest.fixture
def table():
    made = open_store().create(new_setup(["<b>Ada", "Lev", "Gio"]))
    for seat in (0, 1):
        open_store().submit(made, cmd.ChangeHp(seat, -1))
    return made


def test_a_deleted_table_keeps_its_place_and_its_name(table):
    later = open_store().create(new_setup(["Pia", "Ugo"]))
    ask(library.rename, {"name": "Friday"}, table)
    ask(library.delete, table=later)
    rows = [(row["heading"], row["deleted"]) for row in ask(library.listing)["tables"]]
    assert rows == [("Pia, Ugo", True), ("Friday", False)]
    ask(library.undelete, table=later)
    assert [each.id for each in open_store().list()] == [later, table]


def test_the_story_shows_a_moment_and_a_branch_can_be_returned_to(table):
    open_store().submit(table, Undo())
    open_store().submit(table, cmd.ChangeHp(2, -3))
    now = ask(history.story, {}, table)
    assert (now["moment"], now["head"], now["last"]) == (2, 2, 2)
    assert "Gio loses 3 HP" in now["detail"]
    assert "<b>Ada" not in now["steps"].replace("<b>&lt;", "") + now["table"]
    assert ask(history.story, {"moment": "0"}, table)["step"] == 0
    assert ask(history.story, {"moment": "99"}, table)["moment"] == 2

    old = ask(history.story, {"branch": str(now["branches"][0]["tip"])}, table)
    assert old["head"] is None
    ask(history.rewind, {"step": old["step"]}, table)
    assert open_store().load(table).table.hp == (9, 9, 10)


@pytest.mark.parametrize("query", [{"moment": "-1"}, {"branch": "9"}, {"moment": "9" * 5000}])
def test_a_moment_that_is_none_is_refused(table, query):
    with pytest.raises(InputError):
        ask(history.story, query, table)


def test_rules_and_rulings_need_no_table():
    assert ask(lookup.rules, {"q": "A07"})["cards"][0]["code"] == "A07"
    assert "Ada moves back 2" in ask(lookup.ruling, {})["html"]
    typed = {"line": "Pia Ugo _", "action": "Pia back 2", "typed": "1"}
    assert "Pia swaps with Ugo" in ask(lookup.ruling, typed)["html"]


@pytest.mark.parametrize("write", export.FORMATS.values())
def test_every_export_of_a_deck_loads_once_and_without_its_pictures(write):
    text = "kind,title,code,effect,image\nmanoeuvre,Hop,X1,self back 1,hop.png"
    pictured = draft(text, name="Mine", pictures={"hop.png": saved(flag())})
    told = ask(decks.load, write(pictured))["told"]
    assert told[0] == "Mine is ready to play."
    assert any("pictures and its font are left out" in line for line in told)
    own = saved_decks.open_draft("Mine").own
    assert (own.cards, dict(own.images)) == ((replace(pictured.own.cards[0], image=""),), {})

    assert ask(decks.load, write(pictured))["told"] == ["Mine is here already."]
    assert ask(decks.load, write(MINE))["told"][0] == "Mine 2 is ready to play."


def test_a_deck_comes_back_from_the_bin_and_exports_as_it_came():
    ask(decks.load, export.to_json(MINE))
    ask(decks.delete, {"name": "Mine"})
    listed = ask(decks.listing)
    assert listed["decks"] == []
    ask(decks.undelete, {"key": listed["deleted"][0]["key"]})
    assert ask(decks.export, {"name": "Mine"})["json"].encode() == export.to_json(MINE)


def test_a_file_on_the_wrong_page_is_sent_to_the_right_one(table):
    for function, content, advice in [
        (decks.load, open_store().export(table).encode(), "Tables page"),
        (decks.load, open_store().export(table).encode("utf-16"), "Tables page"),
        (decks.load, saved(flag()), "only by the full app"),
        (decks.load, b"kind,title,effect\nspell,Hop,", "Row 2, column kind"),
        (decks.load, "kind,title\nevent,Tè".encode("cp1252"), "Line 2 .* Save .* UTF-8”.$"),
        (decks.load, b"", "not loaded"),
        (library.import_, export.to_json(MINE), "Decks page"),
    ]:
        with pytest.raises(InputError, match=advice):
            ask(function, content)
    assert (saved_decks.deck_names(), len(open_store().list())) == ([], 1)
