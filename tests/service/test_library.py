"""Saved tables, decks and the story, as a screen with no Streamlit behind it asks for them."""

import pytest

from companion.deck.library import export, saved_decks
from companion.errors import InputError
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.table.setup import new_setup
from companion.service.club import decks, library
from companion.service.disputes.ruling import ruling
from companion.service.play import history, lookup
from companion.service.request import REFEREE, Request
from companion.store.model import Undo
from companion.store.tables import open_store
from tests.deck.samples import MINE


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
    assert "Ada moves back 2" in ask(ruling, {})["html"]
    typed = {"line": "Pia Ugo _", "action": "Pia back 2", "typed": "1"}
    assert "Pia swaps with Ugo" in ask(ruling, typed)["html"]


def test_a_deck_comes_back_from_the_bin_and_exports_as_it_came():
    saved_decks.save_deck(MINE)
    ask(decks.delete, {"name": "Mine"})
    listed = ask(decks.listing)
    assert listed["decks"] == []
    ask(decks.undelete, {"key": listed["deleted"][0]["key"]})
    assert ask(decks.export, {"name": "Mine"})["json"].encode() == export.to_json(MINE)
