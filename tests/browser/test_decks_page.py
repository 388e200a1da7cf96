"""The Decks page on a tablet: from a spreadsheet to a game, and from nothing to a card."""

import re

from PIL import Image
from playwright.sync_api import expect

from companion.deck.library import recycle_bin, saved_decks
from companion.deck.model import Kind
from companion.store.tables import open_store
from tests.browser.stock import button, says, shows, upload
from tests.browser.tablet import Tablet
from tests.deck.samples import draft, flag, saved

ROWS = (
    "Tipo;Titolo;Copie;Codice;Effetto;Immagine\n"
    "assalto;=1+1;1;X1;linear front 1 back 3;hail.png\n"
    "manovra;<b>;30;X2;self back 1;\nmanovra;*x*;30;X3;;\n"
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
    page.get_by_role("combobox", name=label).last.tap()
    page.get_by_role("option", name=option).tap()


def test_an_imported_deck_prints_and_plays_and_its_table_outlives_it(own_server, new_page):
    page = new_page(base_url=own_server.url)
    page.goto("/decks")
    tap(page, "Import a deck")
    shows(page.get_by_test_id("stFileUploader"))
    upload(page, {"Winter.csv": ROWS.replace("self back", "self <i>back").encode()})
    shows(page.get_by_role("row", name="3 Effetto <i>back: did you mean back?"))
    shows(page.get_by_role("row", name="2 Immagine Upload hail.png"))
    assert saved_decks.deck_names() == []
    upload(page, {"Winter.csv": ROWS.encode("utf-16"), "hail.png": saved(flag())})
    tap(page, "Save the deck")
    for label in ("1× =1+1", "30× <b>", "30× *x*"):
        shows(button(page, label))
    tap(page, "Export")
    with page.expect_download() as started:
        tap(page, "Excel workbook")
    assert draft(started.value.path().read_bytes()) == saved_decks.open_draft("Winter")
    page.get_by_role("link", name="Print it").tap()
    shows(page.get_by_text("97 cards on 13 sheets"))

    page.goto("/decks?deck=Winter")
    shows(button(page, "Manage"))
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
    tablet.tap(re.compile("reveals$"), re.compile(r"^X3 \*x\*"))
    expect(page.locator(".panel")).to_contain_text("*x*")
    assert tablet.saved.line == (None, 0, 1, 2, 3, 4)


def test_a_foreign_list_is_guessed_corrected_and_remembered(own_server, new_page):
    page = new_page(base_url=own_server.url)
    rows = "Name,Type,Blurb,Cost\nImp,Spell,Bites <b>hard</b> at dawn.,2\n"

    def brings(name, text, **pictures):
        page.goto("/decks?import=1")
        shows(page.get_by_test_id("stFileUploader"))
        upload(page, {name: text.encode(), **pictures})

    brings("Imps v1.csv", rows)
    shows(page.get_by_role("cell", name="Bites <b>hard</b> at dawn.", exact=True))
    shows(page.get_by_role("img", name="Imp. Bites <b>hard</b> at dawn."))
    pick(page, "Kind “Spell”", "Equipment")
    says(page.locator(".st-key-import_preview"), "Equipment")
    page.get_by_text("Read markup").tap()
    shows(page.get_by_role("img", name="Imp. Bites hard at dawn."))
    tap(page, "Save the deck")
    shows(button(page, "1× Imp"))

    noise = saved(Image.effect_noise((400, 400), 90))  # Large enough to wait on disk.
    brings("Imps v2.csv", rows + "Elf,Spell,Sings.,1\n", **{"elf.png": noise})
    shows(page.get_by_text("your choices for an earlier version"))
    tap(page, "Replace the saved deck")
    shows(button(page, "1× Elf"))
    deck = saved_decks.open_draft("Imps v1").own
    assert [(c.kind, c.image) for c in deck.cards] == [("equipment", ""), ("equipment", "elf.png")]
    assert deck.style.markup


def test_a_card_is_made_without_syntax_and_nothing_is_lost(own_server, new_page):
    page = new_page(base_url=own_server.url)
    preview = page.locator(".st-key-decks_preview")

    def previews(words):
        shows(preview.get_by_role("img", name=words))

    page.goto("/decks")
    tap(page, "New deck", "Create", "New card")
    previews("New card.")
    page.get_by_label("Title", exact=True).fill("Boots 爆")
    says(preview, "爆 (U+7206)")
    page.get_by_label("Title", exact=True).fill("Boots")
    previews("Boots.")
    open_section(page, "Effect", page.get_by_text("With no effect"))
    tap(page, "Add an effect")
    shows(button(page, "Remove part 1"))
    pick(page, "Who or what", "Another comrade")
    previews("Move another comrade forward 1.")
    pick(page, "How much", re.compile("^2$"))
    previews("Move another comrade forward 2.")
    tap(page, "Remove part 1")
    shows(page.get_by_text("With no effect"))
    tap(page, "Undo")
    previews("Move another comrade forward 2.")

    page.reload()
    previews("Move another comrade forward 2.")
    open_section(page, "Icon", page.get_by_label("Search the icons"))
    page.get_by_label("Search the icons").fill("formal shoe")
    tap(page, "shoe-formal")
    shows(button(page, "Use the usual icon"))
    open_section(page, "Own picture", page.get_by_test_id("stFileUploader"))
    upload(page, {"boots.png": saved(flag((120, 90)))})
    says(preview, "under 150 dpi")
    open_section(page, "In Italian", page.get_by_label("Italian title"))
    page.get_by_label("Italian title").fill("Stivali")
    previews("Stivali.")
    tap(page, "Done", "Manage", "Delete the deck", "Restore the deck")
    shows(page.get_by_text("My deck is back."))
    (card,) = saved_decks.open_draft("My deck").own.cards
    assert (card.kind, card.title, card.title_it) == (Kind.MANOEUVRE, "Boots", "Stivali")
    assert (card.effect, card.icon, card.image) == ("other forward 2", "shoe-formal", "boots.jpg")
