"""A deck's warnings reach every page and command that reads it, once."""

import json
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from companion.cli.main import main
from companion.deck import advice
from companion.deck.box import Draft
from companion.deck.builtin import NAME, builtin_deck
from companion.deck.importing import remembered
from companion.deck.library import saved_decks, saved_file
from companion.deck.model import NOBODY, Card, Deck, Kind, Style
from companion.locale import translator
from companion.service.request import REFEREE, Request
from companion.service.setup import form

TEA = Card(Kind.EVENT, "Tea", 7, "X1", "self draw 1")
ORPHAN = Card(Kind.ABILITY, "Orphan", 1, "X2", "self hp 2", character=NOBODY)


def page(name, **link):
    script = f"from companion.ui.pages.{name}.page import show\nshow()"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params.update(deck="Mine", **link)
    assert not app.run().exception
    return app


def said(app):
    return " ".join(each.value for each in (*app.warning, *app.info)).replace("\\", "")


def test_print_and_look_say_that_an_expansions_backs_differ():
    saved_decks.save_deck(Draft(Deck("Mine", (TEA,), style=Style(title="Winter")), True))
    look = page("decks", look="1")
    assert "backs differ" in said(look)
    assert [toggle.proto.wrap for toggle in look.toggle] == [True, True]
    assert "backs differ" in said(page("print_shop"))
    assert "backs differ" not in said(page("print_shop", cards="box"))


def test_print_and_set_up_have_the_decks_warnings():
    def at_set_up(deck):
        request = Request(data={"seats": [{}, {}], "deck": deck})
        return " ".join(form.preview(REFEREE, request)["warnings"])

    saved_decks.save_deck(Draft(deck := Deck("Mine", (TEA,))))
    remembered.note_unused(deck, ["Cost"])
    for text in (said(page("print_shop")), said(page("decks")), at_set_up("Mine")):
        assert (text.count("has only 7"), text.count("“Cost”")) == (1, 1)
    assert at_set_up(NAME) == at_set_up(None) == ""


@pytest.mark.parametrize("saved", [False, True])
def test_a_playtest_names_an_ownerless_ability_once(saved, tmp_path, capsys):
    saved_decks.save_deck(mine := Draft(Deck("Mine", (ORPHAN,)), True))
    (file := tmp_path / "mine.json").write_text(json.dumps(mine.own.to_data() | {"extends": "yes"}))
    main(["playtest", "--games", "1", "--deck", "Mine" if saved else str(file)])
    assert "".join(capsys.readouterr()).count("Orphan") == 1


def test_built_in_cards_that_count_as_the_makers_are_explained():
    miner = replace(builtin_deck().by_code["L03"], count=0)
    old = Deck("Mine", (TEA, miner)).to_data() | {"extends": "builtin"}
    saved_decks.save_deck(saved_file.load(json.dumps(old).encode()))
    text = said(page("decks"))
    assert "built-in cards count as yours" in text
    assert "The Tailor" in text
    assert "earlier versions" in text
    assert advice.recast_note(Draft(Deck("New", (TEA, miner)), True), translator()) == ""
