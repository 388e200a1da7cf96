"""The Decks page on a tablet: from a spreadsheet to a game.

`tests/deck/test_decks_page_choices.py` tests the rest of the page below the browser.
"""

import re

from PIL import Image
from playwright.sync_api import expect

from companion.deck.library import recycle_bin, saved_decks
from companion.store.tables import open_store
from tests.browser.stock import button, shows, upload
from tests.browser.tablet import Tablet
from tests.deck.samples import draft, saved

ROWS = (
    "Tipo;Titolo;Copie;Codice;Effetto;Immagine\n"
    "assalto;=1+1;1;X1;linear front 1 back 3;hail.png\n"
    "manovra;<b>;30;X2;self back 1;\nmanovra;*è*;30;X3;;\n"
)


def tap(page, *names):
    """Waiting for each button also waits for the step that brings it."""
    for name in names:
        shows(button(page, name).first)
        button(page, name).first.tap()


def open_section(page, name, field):
    page.get_by_role("radio", name=name).tap()
    shows(field)


def pick(page, label, option):
    """A touch on a box's exact centre is taken for a screen reader's, and closes the list again."""
    page.get_by_role("combobox", name=label).last.tap(position={"x": 20, "y": 10})
    page.get_by_role("option", name=option).tap()


def test_an_imported_deck_prints_and_plays_and_its_table_outlives_it(own_server, new_page):
    page = new_page(base_url=own_server.url)
    page.goto("/decks?import=1")
    shows(page.get_by_test_id("stFileUploader"))
    noise = saved(Image.effect_noise((400, 400), 90))  # Large enough to wait on disk.
    upload(page, {"Winter.csv": ROWS.encode("mac-roman"), "hail.png": noise})
    shows(page.get_by_role("cell", name="Line 4 is not UTF-8"))
    pick(page, "Choose the encoding", "è* · Western, Mac")
    tap(page, "Save the deck")
    for label in ("1× =1+1", "30× <b>", "30× *è*"):
        shows(button(page, label))
    tap(page, "Export")
    with page.expect_download() as started:
        tap(page, "Excel workbook")
    assert draft(started.value.path().read_bytes()) == saved_decks.open_draft("Winter")
    link = page.get_by_role("link", name="Print it").first
    expect(link).to_have_attribute("href", re.compile(r"print\?deck=Winter"))
    page.get_by_role("link", name="Play with it").tap()
    expect(page.get_by_role("button", name="Winter", pressed=True)).to_be_visible()
    tap(page, "Start the game")
    tablet = Tablet(page)
    before = open_store().load(tablet.table_id)
    recycle_bin.replace_deck(
        draft(ROWS.replace("back", "forward").replace("hail.png", ""), name="Winter")
    )
    recycle_bin.delete_deck("Winter")
    page.reload()
    assert open_store().load(tablet.table_id).deck == before.deck
    tablet.tap("Pick the Assault")
    expect(page.locator(".tile img")).to_have_js_property("naturalWidth", 128)
    tablet.tap(re.compile(r"^X1 =1\+1"), re.compile("reveals$"), re.compile("^X2 <b>"))
    assert tablet.saved.line == (None, 0, 1, 2, 3, 4)
    tablet.tap(re.compile("reveals$"), re.compile(r"^X3 \*è\*"))
    expect(page.locator(".panel")).to_contain_text("*è*")
    assert tablet.saved.line == (None, 0, 1, 2, 3, 4)
