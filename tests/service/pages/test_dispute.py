"""Settle a dispute."""

import io

import pytest
from PIL import Image

from companion.deck.library import saved_decks
from companion.rules import commands as cmd
from companion.store.tables import open_store
from tests.browser.tablet import new_table
from tests.deck.samples import draft
from tests.service.pages.visitor import Visitor


def diagrams(page):
    return page.all("[aria-label=Ruling] [role=img]")


@pytest.mark.parametrize(
    ("drag", "title", "after"),
    [
        ("1-3", "Ada moves back 2.", "empty, Lev, Ada, Gio, Mia"),
        ("5-3", "Mia moves forward 2.", "Ada, Lev, Mia, Gio, empty"),
        ("3-4", "Gio moves back 1.", "Ada, Lev, empty, Gio, Mia"),
    ],
)
def test_a_drag_is_a_move_and_its_result_comes_first(drag, title, after):
    page = Visitor("/rulings?line=Ada+Lev+Gio+_+Mia&action=Lev+dies").change(drag=drag)
    assert page.all(".fl-banner") == [title]
    assert diagrams(page)[1] == f"{after}, Kommissar"


@pytest.mark.parametrize(
    "change", [{"drag": "4-1"}, {"drag": "1-99"}, {"seat": "7"}, {"dies": "0"}]
)
def test_a_control_that_is_not_there_changes_nothing(change):
    assert Visitor("/rulings").change(**change).query == Visitor("/rulings").query


def test_a_line_is_built_by_taps_and_its_link_shows_the_same():
    page = Visitor("/rulings").tap("Add a comrade").tap("Lev, position 2").change(name="Zoë")
    page.tap("empty, position 4")
    assert diagrams(page)[0] == "Ada, empty, Gio, Zoë, Mia, Noor, Kommissar"
    page.tap("Zoë", "Who moves?").tap("‹ forward")
    assert "Zoë pushes Gio" in page.text and "Rulebook swap" in page.text
    assert Visitor(page.control("Copy the link")["data-copy"]).text == page.text
    assert Image.open(io.BytesIO(page.download("Download as PNG"))).width == 1080
    page.tap("Go on from here")
    assert diagrams(page)[0] == "Ada, Zoë, Gio, empty, Mia, Noor, Kommissar"


def test_a_comrades_figures_decide_an_assault():
    page = Visitor("/rulings?line=A+B+_+C&action=explosive+2+3+0").tap("B, position 2")
    page.change(hp="3")
    assert "B dies" in page.all(".ruling")[0]
    assert diagrams(page.tap("Armour: one more"))[1] == "A 10, B 1, empty, C 10, Kommissar"
    page.change(hp="500")
    assert page.all("[role=alert]") == ["HP must be a whole number from 1 to 99."]
    assert "takes 2" not in page.tap("Cannot be hit").text
    page.tap("Remove", "B")
    assert diagrams(page)[0].startswith("A 10, empty")


def test_deaths_and_targets():
    page = Visitor("/rulings").tap("A death").tap("Lev", "Who dies?").tap("Gio", "Who dies?")
    assert diagrams(page.tap("Lev", "Who dies?"))[-1] == "Ada, Lev, empty, Mia, Kommissar"
    page.tap("An Assault").tap("Add a target").tap("Add a target").tap("Add a target")
    assert "Add a target" not in page.text
    page.tap("Linear", "Target 1")
    assert "Linear 3 from position 2, towards the rear" in page.text


def test_a_card_asks_for_its_choices():
    page = Visitor("/rulings?line=A+B+C+_").tap("A card")
    code = next(o["value"] for o in page.html.select("option") if "Mistaken Identity" in o.text)
    assert "The card needs a choice: With whom?" in page.change(card=code).text
    assert "A and C change places." in page.tap("C", "With whom?").change().text


def test_what_is_typed_wrongly_stays_in_its_box():
    page = Visitor("/rulings").submit(
        "Give the ruling", typed_line="A B C", typed_action="a indietro 1"
    )
    assert "exactly one gap" in page.all("[role=alert]")[0]
    assert page.html.find(attrs={"name": "typed_line"})["value"] == "A B C"
    page.submit("Give the ruling", typed_line="A B C -")
    assert diagrams(page)[-1] == "empty, A, B, C, Kommissar"


def test_a_damaged_link_says_so_and_offers_a_new_start():
    page = Visitor("/rulings?r=1.abc")
    assert "damaged or was cut short" in page.text
    assert "Ada moves back 2." in page.tap("Start a new ruling").text


def test_a_game_lends_its_line_to_a_link_that_outlives_it(game):
    exported, page = open_store().export(game), Visitor(f"/rulings?table={game}")
    assert diagrams(page)[0] == "empty, Ada 10 (Target 3), <i>Lev</i> 8, *Gio* 6, Kommissar"
    page.tap("An Assault").tap("Ada", "Which single moves get this comrade out of the Assault?")
    assert open_store().export(game) == exported
    link = page.control("Copy the link")["data-copy"]
    open_store().submit(game, cmd.ChangeHp(0, -1))
    assert "Ada 9" in diagrams(page.tap("Take the live line again"))[0]
    open_store().delete(game)
    assert "Ada moves back 2." in Visitor(link).html.find(attrs={"aria-label": "Ways out"}).text


def test_what_does_not_show_in_a_ruling_is_kept_for_the_next_question():
    page = Visitor("/rulings").tap("Lev, position 2").tap("Armour: one more")
    page.tap("Give the Initiative").tap("Done").tap("An Assault")
    assert "Lev takes 2" in page.text
    assert page.control("Lev, position 2")["aria-label"].endswith("has the Initiative")


def test_every_card_of_the_games_own_deck_can_be_asked_about():
    rows = "kind,title,code,effect\nmanoeuvre,Waltz,X1,self back 2"
    saved_decks.add_deck(draft(rows, extend=True), "Ours")
    page = Visitor(f"/rulings?table={new_table(3, saved_decks.open_deck('Ours'))}")
    assert "Waltz" in page.tap("A card").change(card="X1").all(".fl-banner")[0]
