"""Home, Games and History."""

import io

from pypdf import PdfReader

from companion.rules import commands as cmd
from companion.store.tables import open_store
from tests.browser.tablet import new_table
from tests.service.pages.visitor import Visitor

NAMES = "Ada, <i>Lev</i>, *Gio*"


def test_home_has_one_main_button_for_what_comes_next(game):
    page = Visitor("/")
    assert page.all(".gold") == ["Carry on"]
    assert page.all(".latest-game b") == [NAMES]
    assert page.tap("Carry on").address == f"/?table={game}"
    open_store().submit(game, cmd.Kill((1, 2)))
    assert Visitor("/").all(".gold") == ["New game"]


def test_each_way_in_opens_its_game():
    for way in ("Sample game", "Guided round", "First game", "Play against bots"):
        assert Visitor("/").tap(way).address == f"/?table={open_store().list()[0].id}"
    assert len(open_store().list()) == 4


def test_a_game_is_named_exported_deleted_and_brought_back(game):
    page = Visitor("/tables")
    assert page.download("Export", NAMES).decode() == open_store().export(game)
    page.tap("Rename").submit("Save", name="<The> final")
    assert page.all(".item h2") == ["<The> final"] and not page.html.select(".item form")
    assert page.tap("Delete").all(".item.deleted button") == ["Undo"]
    assert open_store().list() == []
    page.tap("Undo").tap("Delete").go("/tables").tap("Bring it back")
    assert [each.name for each in open_store().list()] == ["<The> final"]


def test_games_are_found_by_name_player_or_id_and_history_shows_the_name(game):
    for _ in range(13):
        new_table(2)
    open_store().rename(game, "Friday")
    page = Visitor("/history")
    assert len(page.all(".item")) == 12 and len(page.tap("Show more").all(".item")) == 14
    for question in ("FRIDAY", "gio, ada", game):
        assert page.change(q=question).all(".item h2") == ["Friday"]
    assert page.tap("History").all(".game-name") == ["Friday"]
    assert "No game matches." in Visitor("/tables?q=Saturday").text


def then(page):
    return page.all(".then [role=img]")[0]


def test_scrub_rewind_and_return_to_an_abandoned_branch(game):
    store, page = open_store(), Visitor(f"/history?table={game}")
    ending = store.load(game).table
    assert then(page.tap("Previous round")) == "empty, Ada 10, <i>Lev</i> 10, *Gio* 6, Kommissar"
    assert then(page.change(moment="0")) == "Ada 10, <i>Lev</i> 10, *Gio* 10, empty, Kommissar"
    page.tap("Ada moves back 1").tap("Rewind to here")
    assert "Nothing was lost" in page.told and "The game stands here" in page.text
    assert store.load(game).table.round == 1

    store.submit(game, cmd.ChangeHp(0, -1))
    assert "abandoned branch" in page.change().tap("3 steps from round 1").text
    assert "1 step from round 1" in page.tap("Bring the game to here").text
    assert store.load(game).table == ending


def test_a_moment_is_taken_to_a_dispute(game):
    page = Visitor(f"/history?table={game}&moment=2")
    line = then(page)
    assert page.tap("Settle a dispute").all(".fl-before [role=img]") == [line]


def test_a_long_story_is_shown_around_its_moment():
    long = new_table(2, commands=[cmd.ChangeHp(0, (-1) ** n) for n in range(200)])
    page = Visitor(f"/history?table={long}")
    assert len(page.all(".fl-story button")) == 121
    assert page.tap("Earlier steps…").html.select_one("[aria-current=step]")["value"] == "80"


def test_an_address_that_was_tampered_with_shows_the_present(game):
    page = Visitor(f"/history?table={game}&moment=x&branch=99&zone=99999")
    assert page.text == Visitor(f"/history?table={game}").text
    assert "There is no game" in Visitor("/history?table=nothing").text


def test_the_report_is_a_pdf_on_the_devices_usual_paper(game):
    open_store().submit(game, cmd.Kill((1, 2)))
    page = Visitor(f"/history?table={game}&report=1&locale=en-US")
    assert "Ada pushed *Gio* into a blast." in page.text
    (sheet,) = PdfReader(io.BytesIO(page.download("Download the battle report"))).pages
    assert "ADA WINS IN ROUND 2" in sheet.extract_text() and sheet.mediabox.width == 612


def test_the_club_lists_and_downloads_the_standings():
    new_table(2, commands=[cmd.Kill((1,))], names=["<b>Ada</b>", "Zoë"])
    page = Visitor("/standings")
    assert page.all("[aria-label='All time'] tbody th") == ["<b>Ada</b>", "Zoë"]
    rows = page.download("All time (CSV)").decode("utf-8-sig").splitlines()
    assert rows[2].startswith("Zoë,1,0,2.00,0")
