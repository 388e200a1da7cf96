"""The Rules page, and house rulings on it and in a dispute."""

from companion.deck.library import saved_decks
from companion.rules import commands as cmd
from companion.rules.table.line import Direction
from companion.store.tables import open_store
from tests.deck.samples import draft
from tests.service.pages.visitor import Visitor

OURS = "<b>Whoever</b> is pushed says “ouch”."


def test_with_no_question_it_is_the_manual_a_part_at_a_time():
    page = Visitor("/search")
    assert len(page.html.select(".fl-found")) == 8
    assert len(page.tap("Show more").html.select(".fl-found")) == 16


def test_a_named_card_comes_first_with_its_picture_and_can_be_tried():
    page = Visitor("/search?q=what+does+the+sniper+card+do", lang="it")
    assert page.all(".columns > :first-child h3")[0] == "Cecchino"
    assert page.client.get(page.html.img["src"]).content.startswith(b"\x89PNG")
    assert "Cecchino" in page.go(page.html.select_one(".held a")["href"]).all(".fl-banner")[0]


def test_a_question_that_nothing_fits_offers_others():
    assert "trade places" in Visitor("/search?q=zzzqqq").tap("swap").all(".fl-found")[0]


def test_a_saved_deck_can_be_searched():
    saved_decks.add_deck(draft("kind,title,code\nevent,Samovar,X1", extend=True), "Ours")
    page = Visitor("/search?q=samovar&deck=Ours")
    assert "Samovar" in page.all(".held h3")
    assert page.client.get(page.html.img["src"]).status_code == 200
    assert "Gone" in page.change(deck="Gone").all("[role=alert]")[0]


def test_a_house_ruling_is_written_in_a_dispute_and_then_found_and_shown_under_why(game):
    page = Visitor("/rulings").tap("Add a house ruling").submit("Save", text=OURS)
    shown = f"House ruling push: {OURS}"
    assert page.all(".house") == [shown] and not page.html.select("textarea")
    assert Visitor("/search?q=ouch").all(".house-ruling p") == [shown]
    open_store().submit(game, cmd.Move(2, Direction.FORWARD, 1))
    assert Visitor(f"/why?table={game}").all(".house") == [shown]


def test_a_cards_house_ruling_is_reworded_deleted_and_brought_back():
    page = Visitor("/search?q=A01").tap("Add a house ruling").submit("Save", text=" ")
    assert page.told and page.html.select("textarea")
    page.submit("Save", text="Twice.").change(q="").tap("Edit").submit("Save", text="Once.")
    assert page.all("[data-key=house] p") == ["House ruling Sniper: Once."]
    assert page.tap("Delete").all("[data-key=house] p") == []
    back = page.html.select_one("details button")
    page.client.post(
        f"/api/{back['data-post']}",
        content=back["data-body"],
        headers={"Content-Type": "application/json"},
    )
    assert page.change(q="A01").all(".held .house") == ["House ruling Sniper: Once."]
