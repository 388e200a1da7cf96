"""The deck editor's fields and messages, below the browser."""

from dataclasses import replace

import pytest

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.importing.files import read_deck
from companion.deck.importing.images import upright
from companion.deck.library import saved_decks
from companion.deck.library.export import FORMATS
from companion.deck.model import Kind
from companion.store.backups.file_backups import FileBackups
from tests.deck.samples import MINE, flag, saved
from tests.pages import labelled, open_page, said


def opened(draft=MINE, **view):
    return open_page("decks", deck=saved_decks.add_deck(draft, "Mine"), **view)


def mine():
    return saved_decks.open_draft("Mine").own


def test_an_effect_outlasts_kinds_that_cannot_play_it():
    app = opened(card="X1")
    labelled(app.selectbox, "Kind").select(Kind.ASSAULT).run()
    assert "cannot do all of" in said(app.warning)
    labelled(app.selectbox, "Kind").select(Kind.HEALTH).run()
    assert "plays no effect" in said(app.info)
    labelled(app.selectbox, "Kind").select(Kind.EQUIPMENT).run()
    assert labelled(app.number_input, "Durability")
    assert mine().cards[0].effect == MINE.own.cards[0].effect


def test_a_picture_that_was_a_whole_card_for_a_while_is_as_before():
    app = opened(card="X1")
    app.segmented_control("decks_section").set_value("picture").run()
    app.file_uploader[0].upload("wide.png", saved(flag())).run()
    before = mine()
    assert before.cards[0].image
    app.radio[0].set_value(True).run()
    labelled(app.number_input, "Bleed in the photo").set_value(3.0).run()
    assert (mine().cards[0].whole_card, mine().cards[0].bleed) == (True, 3)
    app.radio[0].set_value(False).run()
    assert mine() == before


def test_an_ability_that_lost_its_character_gets_another():
    app = opened(Draft(MINE.own, extends=True), card="L03")
    labelled(app.button, "Remove the card").click().run()
    assert "No character has B03" in said(app.warning)
    links = {link.proto.label: link.proto.query_string for link in app.get("page_link")}
    assert links["Print it: my cards (2)"] == "deck=Mine&cards=own"
    assert links["The whole box (164)"] == "deck=Mine&cards=box"
    app = open_page("decks", deck="Mine", card="B03")
    assert "No character has this ability" in said(app.warning)
    labelled(app.selectbox, "Character").select("L01").run()
    assert saved_decks.open_deck("Mine").characters[0].ability.code == "B03"


def test_the_look_refuses_a_bad_font_and_takes_a_back():
    app = opened(look="1")
    app.segmented_control("decks_look_section").set_value("font").run()
    app.file_uploader[0].upload("bad.ttf", b"no font").run()
    assert "This font cannot be read" in said(app.error)
    app.segmented_control("decks_look_section").set_value("backs").run()
    app.file_uploader[0].upload("back.png", saved(flag((630, 880)))).run()
    assert labelled(app.button, "Use the usual back")
    assert (dict(mine().style.backs), list(mine().images)) == ({"action": "back.jpg"}, ["back.jpg"])


def test_a_tap_that_still_names_the_old_deck_finds_it_renamed():
    app = opened()
    labelled(app.text_input, "Name of the deck").input("Ours").run()
    app.query_params["deck"] = "Mine"
    assert (said(app.run().error), said(app.header)) == ("", "Ours")


def test_a_damaged_deck_is_listed_and_comes_back(home):
    name = saved_decks.add_deck(Draft(builtin_deck()), "Frail")
    FileBackups(home).make()
    path = saved_decks.path_of(name)
    path.write_bytes(path.read_bytes().replace(b"The Cook", b"The Book"))
    app = open_page("decks")
    assert "Its file has changed since the app saved it" in said([*app.error, *app.warning])
    labelled(app.button, "Restore the backup").click().run()
    assert said(app.success) == "Frail is back."
    assert saved_decks.open_draft(name).own.cards == builtin_deck().cards


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_crop_is_widened_on_a_later_visit_to_an_exported_deck(suffix):
    def picture_section(app):
        return app.segmented_control("decks_section").set_value("picture").run()

    def shape(deck):
        width, height = upright(deck.images[deck.cards[0].image]).size
        return pytest.approx(width / height, abs=0.02)

    app = picture_section(opened(card="X1"))
    app.file_uploader[0].upload("wide.png", saved(flag().resize((1500, 1000)))).run()
    app.slider[0].set_range(10, 60).run()
    assert shape(mine()) == 0.75
    exported = FORMATS[suffix](saved_decks.open_draft("Mine"))
    copy = read_deck(exported, f"deck.{suffix}").draft
    assert copy.own.pictures == mine().pictures

    app = picture_section(open_page("decks", deck=saved_decks.add_deck(copy, "Copy"), card="X1"))
    assert app.slider[0].value == (10, 60)
    app.slider[0].set_range(0, 100).run()
    assert shape(saved_decks.open_draft("Copy").own) == 1.5
    labelled(app.button, "Remove the picture").click().run()
    assert not saved_decks.open_draft("Copy").own.images


def test_new_cards_of_two_decks_get_different_codes():
    codes = set()
    for name in ("Ours", "Theirs"):
        app = open_page("decks", deck=saved_decks.add_deck(MINE, name))
        labelled(app.button, "New card").click().run()
        codes.add(saved_decks.open_draft(name).own.cards[-1].code)
    assert len(codes) == 2


def test_a_problem_names_the_card_and_the_field():
    card = replace(MINE.own.cards[0], title="Saga", flavour="On and on. " * 60)
    assert "X1 “Saga”: Flavour text" in said(opened(MINE.with_cards([card])).warning)
