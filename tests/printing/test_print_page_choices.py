"""The Print page's links, presets and memory, below the browser."""

import json
from dataclasses import replace

import pytest

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Card, Deck, Kind
from companion.printing import preview
from companion.printing.last_choices import load_choices
from companion.printing.printer import load_printer
from companion.printing.sizes import TEMPLATES
from tests.pages import labelled, open_page, said
from tests.printing.paper import read_pages

CARDS = (Card(Kind.EVENT, "Tea", 2, "T99", text="Drink."), Card(Kind.EVENT, "Bare", 1, "T98"))


@pytest.fixture(autouse=True)
def _small_previews(monkeypatch):
    monkeypatch.setattr(preview, "_PAGE_PIXELS", 60)


def visit(**link):
    return open_page("print_shop", **link)


def summary(app):
    assert not app.exception
    return app.subheader[0].value


def folds(app):
    found = [*app.expander, *app.status]  # AppTest takes an expander with an icon for a status.
    assert len(found) == 3
    return found


def make_button(app):
    return labelled(app.button, "Make the files")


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
    assert summary(visit()) == "163 cards on 20 sheets"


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
    assert summary(app) == "45 cards on 6 sheets"
    assert app.pills("print_shown_parts").value == ["cards", "learn", "rules", "leaflet"]
    app.pills("print_shown_parts").set_value(["cards"]).run()
    assert app.pills("print_shown_parts").value == ["cards"]


def test_the_first_answers_are_saved_at_once_and_nothing_else_is_asked():
    app = visit()
    assert not any(fold.proto.expanded for fold in folds(app))
    app.selectbox("print_paper").select("letter").run()
    app.pills("print_shown_parts").set_value(["cards"]).run()
    app.segmented_control("print_both_sides").set_value("fold").run()
    app = visit()
    assert app.selectbox("print_paper").value == "letter"
    assert app.pills("print_shown_parts").value == ["cards"]
    assert "Fold on the dashed line" in said(app.markdown)
    assert not any(fold.proto.expanded for fold in folds(app))
    app.segmented_control("print_both_sides").set_value("long").run()
    assert summary(app) == "163 cards on 22 sheets"


def test_a_further_choice_from_an_earlier_visit_is_not_folded_away():
    visit().toggle("print_low_ink").set_value(True).run()
    assert [fold.label for fold in folds(visit()) if fold.proto.expanded] == ["More choices"]


def test_presets_combine_and_a_second_tap_turns_one_off():
    app = visit()
    assert "flipping on the long edge" in said(app.markdown)
    app.pills("print_presets").select("no duplex").run()
    assert summary(app) == "163 cards on 42 sheets"
    app.pills("print_presets").select("shop").run()
    assert app.number_input("print_bleed").value == 3
    assert "Fold on the dashed line" in said(app.markdown)
    app.pills("print_presets").unselect("no duplex").run()
    assert "8 instead of 9" in said(app.info)


def test_codes_and_titles_choose_cards_until_the_next_visit():
    app = visit()
    app.text_input("print_only").input("*A99*").run()
    assert "No card has the code “*A99*”" in said(app.error)
    assert summary(app.text_input("print_only").input("a07:1").run()) == "1 card on 1 sheet"
    app.pills("print_presets").select("cutter").run()
    assert "page 297 mm wide" in said(app.markdown)
    app.selectbox("print_paper").select("legal").run()
    app = visit()
    assert summary(app) == "163 cards on 18 sheets"
    assert "page 355.6 mm wide" in said(app.markdown)


def test_only_the_margins_that_were_entered_count_as_measured():
    app = visit()
    app.selectbox("print_paper").select("letter").run()
    app.number_input("print_offset_x").set_value(1.5).run()
    assert "X +1.5 mm" in said(app.info)
    assert (load_printer().margins, load_printer().offset("long")) == ((None,) * 4, (1.5, 0))
    app.number_input("print_top").set_value(5.0).run()
    assert summary(app) == "163 cards on 22 sheets"
    assert summary(app.number_input("print_bottom").set_value(5.0).run()).endswith("20 sheets")
    app.number_input("print_top").set_value(20.0).run()
    assert "6 instead of 8" in said(app.info)
    assert load_printer().margins == (20, 5, None, None)


def test_a_released_file_of_choices_means_the_same(home):
    choices = {"paper": "letter", "sides": "fronts", "bleed": 0.0, "size": "mini"}
    (home / "print.json").write_text(json.dumps({"version": 1, "choices": choices}))
    assert summary(visit()) == "163 cards on 11 sheets"


def test_changed_cards_are_made_with_the_printers_offset_and_the_cutters_outlines():
    saved_decks.save_deck(Draft(Deck("Mine", CARDS[:1]), True))
    app = visit()
    assert summary(app.selectbox("print_deck").select("Mine").run()) == "2 cards on 1 sheet"
    app = visit(deck="Mine", cards="box")
    earlier = json.dumps(replace(builtin_deck(), name="Old").to_data()).encode()
    app.file_uploader("print_earlier_file").upload("old.json", earlier).run()
    app.number_input("print_offset_x").set_value(1.5).run()

    def made():
        return dict(make_button(app).click().run().session_state["print_made"].files)

    fronts, backs = read_pages(made()["cards.pdf"])
    assert [card.says("T99") for card in fronts.cards] == [True, True]
    assert fronts.cards[0].centre[0] + backs.cards[0].centre[0] == pytest.approx(211.5, abs=0.01)
    app.pills("print_presets").select("cutter").run()
    assert made()["cut.svg"].count(b"<rect") == 8


def test_starter_offers_the_cards_for_a_tablet_and_later_the_rest():
    app = visit(deck="starter")
    assert summary(app) == "58 cards on 8 sheets"
    assert summary(app.segmented_control("print_share").set_value("tablet").run()).startswith("44 ")
    assert summary(app.segmented_control("print_share").set_value("rest").run()).startswith("105 ")
