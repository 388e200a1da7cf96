"""What was saved while our deck had emblems for faces, and other Italian titles."""

from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.deck import advice
from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.editing import changes
from companion.deck.editions import first_edition
from companion.deck.library import saved_decks, saved_file
from companion.deck.model import Card, Deck, Kind
from companion.explain.search.finder import find
from companion.locale import translator
from companion.printing import selection
from companion.rules.table.setup import new_setup
from companion.store.games import rows
from companion.store.tables import open_store

OLD = first_edition()
TEA = Card(Kind.EVENT, "Tea", code="E100", effect="self heal 1")


def test_it_is_the_very_deck_that_tables_were_saved_with():
    """Recovery knows a table's lost deck by this. A change to our cards must keep it true."""
    digest = "069259c97544a443c05d5896f07fddb56788b20b9bea6a1ccea52020941d7bf5"
    assert rows.digest_of(rows.deck_data(OLD)) == digest


def test_an_old_expansion_borrows_todays_cards():
    draft = saved_file.load(saved_file.dump(Draft(Deck("Mine", (TEA,)), extends=True)))
    assert tuple(draft.borrowed) == builtin_deck().cards


def test_old_copies_of_our_cards_are_still_known_for_ours():
    poet = replace(OLD.by_code["L02"], colour="#123456")
    draft = Draft(Deck("Mine", (TEA, poet)), extends=True)
    assert "The Poet" in advice.recast_note(draft, translator())
    renamed, _ = changes.change_card(draft, "L02", "title", "The Bard")
    assert renamed.own.by_code["L02"].title_it == ""


def test_a_card_is_printed_and_found_by_its_old_title_or_its_new_one():
    deck = builtin_deck()
    for title in ("Il Corriere", "La Staffetta"):
        assert selection.choose(deck, deck.cards, [title], []) == [(deck.by_code["L07"], 1)]
        assert find(title, deck, translator()).cards[0].card.code == "L07"


def test_a_file_may_name_a_character_by_its_old_title(tmp_path, capsys):
    file = tmp_path / "mine.csv"
    file.write_text("kind,title,effect,character\nability,Ode,self hp 1,Il Poeta\n")
    assert main(["deck", "import", str(file), "--name", "Mine"]) == 0
    assert saved_decks.open_draft("Mine").own.cards[0].character == "L02"


@pytest.mark.parametrize("deck", [OLD, builtin_deck()], ids=["old", "today's"])
def test_a_table_that_has_lost_its_copy_of_our_deck_gets_it_back(deck):
    store = open_store()
    table = store.create(new_setup(["Ada", "Lev"], rules=deck.rules, seed=1), deck)
    export = store.export(table)
    with store.database.writing() as db:
        db.execute("UPDATE decks SET data = ''")
    assert store.database.repair()
    assert store.export(table) == export
