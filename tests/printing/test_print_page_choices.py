"""The Print page's links, presets and memory, below the browser."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from companion.deck.box import Draft
from companion.deck.library import saved_decks
from companion.deck.model import Card, Deck, Kind
from companion.printing.last_choices import load_choices
from companion.printing.sizes import TEMPLATES

CARDS = (Card(Kind.EVENT, "Tea", 2, "T99", text="Drink."), Card(Kind.EVENT, "Bare", 1, "T98"))


def visit(**link):
    script = "from companion.ui.pages.print_shop.page import show\nshow()"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params.update(link)
    assert not app.run().exception
    return app


def summary(app):
    assert not app.exception
    return app.subheader[0].value


def make_button(app):
    return next(button for button in app.button if button.label == "Make the files")


@pytest.mark.parametrize(
    ("extends", "link", "cards"),
    [(True, {}, 3), (True, {"cards": "box"}, 166), (False, {}, 77), (False, {"cards": "own"}, 3)],
)
def test_my_cards_or_the_whole_box(extends, link, cards):
    saved_decks.save_deck(Draft(Deck("Mine", CARDS), extends))
    app = visit(deck="mine", **link)
    assert summary(app).startswith(f"{cards} cards")
    assert "T98" in app.warning[0].value
    assert summary(visit()) == summary(app)


def test_a_deck_that_is_gone_is_named():
    saved_decks.save_deck(Draft(Deck("Mine", CARDS), True))
    visit(deck="Mine")
    saved_decks.rename_deck("Mine", "Ours")
    for app in (visit(deck="Mine"), visit()):
        assert "“Mine” is gone" in app.error[0].value
        assert not app.subheader
    assert summary(app.selectbox("print_deck").select("Ours").run()).startswith("3 cards")


def test_templates_and_tabletop_simulator():
    app = visit()
    app.selectbox("print_template").select("825x1125").run()
    app = visit()
    assert app.selectbox("print_template").value == "825x1125"
    assert "63.5 × 88.9 mm" in app.markdown[-1].value.replace("\\", "")
    app.selectbox("print_format").select("tts").run()
    assert make_button(app).disabled
    app.text_input("print_tts_url").input("tts").run()
    assert "not a whole address" in app.error[0].value
    app.text_input("print_tts_url").input('"C:\\Games\\tts"').run()
    assert not make_button(app).disabled


@pytest.mark.parametrize(
    "choices",
    [3, {"paper": "a9", "bleed": 99.0, "parts": [{}], "dpi": "x", "cards": [], "sides": None}],
)
def test_damaged_choices_give_way_to_the_usual_ones(home, choices):
    (home / "print.json").write_text(json.dumps({"version": 1, "choices": choices}))
    assert summary(visit()) == "163 cards on 19 sheets"


@pytest.mark.parametrize(
    ("leave", "bleed"),
    [
        (lambda app: app.selectbox("print_format").select("pdf"), 2.0),
        (lambda app: app.selectbox("print_template").select(""), 2.0),
        (lambda app: app.pills("print_presets").set_value(["home"]), 0.0),
    ],
)
def test_leaving_a_template_gives_back_what_it_changed(home, leave, bleed):
    before = {"size": "bridge", "bleed": 2.0, "dpi": 600, "parts": []}
    (home / "print.json").write_text(json.dumps({"version": 1, "choices": before}))
    app = visit()
    for name in next(iter(TEMPLATES)), "825x1125":
        app.selectbox("print_template").select(name).run()
    app = visit()
    assert not leave(app).run().exception
    now = load_choices()
    assert [now[n] for n in ("format", "size", "dpi", "bleed")] == ["pdf", "bridge", 600, bleed]


def test_a_size_chosen_after_a_template_stays():
    app = visit()
    app.selectbox("print_template").select("825x1125").run()
    app.selectbox("print_size").select("mini").run()
    app.selectbox("print_format").select("pdf").run()
    assert app.selectbox("print_size").value == "mini"


def test_reinforcements_starts_on_its_new_cards_and_a_leaflet_that_can_be_declined():
    app = visit(deck="rinforzi")
    assert summary(app) == "45 cards on 5 sheets"
    assert load_choices()["parts"] == ["cards", "rules", "leaflet"]
    app.pills("print_shown_parts").set_value(["cards"]).run()
    assert load_choices()["parts"] == ["cards"]
