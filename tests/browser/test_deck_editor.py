"""The editor loses nothing that was typed, and does once what was tapped twice.

What needs no browser is tested in `tests/deck/test_editor_page.py`.
"""

import time

from playwright.sync_api import expect

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Kind
from tests.browser.stock import button, shows, upload
from tests.browser.test_decks_page import open_section, tap
from tests.deck.samples import MINE, flag, saved

ASSAULT = builtin_deck().of_kind(Kind.ASSAULT)[0]


def eventually(name, check):
    """Some changes show nowhere but in the saved deck."""
    deadline = time.monotonic() + 30
    while not check(mine := saved_decks.open_draft(name).own):
        assert time.monotonic() < deadline, mine.cards[-2:]
        time.sleep(0.05)


def opened(page, draft, name, view=""):
    name = saved_decks.add_deck(draft, name)
    page.goto(f"/decks?deck={name}{view}")
    shows(button(page, "Undo"))
    return name


def test_typing_is_saved_without_leaving_the_field_and_outlives_a_new_code(page):
    name = opened(page, MINE, "Typing", "&card=X1")
    rules = page.get_by_label("Rules text")
    page.get_by_label("Code").fill("Z9")
    rules.focus()
    page.keyboard.type("Keep your ")
    page.wait_for_url("**card=Z9")
    page.keyboard.type("head")
    eventually(name, lambda deck: deck.cards[0].text == "Keep your head")
    page.keyboard.type(" down.")
    eventually(name, lambda deck: deck.cards[0].text == "Keep your head down.")
    page.get_by_label("Copies").fill("7")
    eventually(name, lambda deck: deck.cards[0].count == 7)
    open_section(page, "In Italian", page.get_by_label("Italian title"))
    page.get_by_label("Italian rules text").fill("Giù la testa.")
    page.reload()
    eventually(name, lambda deck: deck.cards[0].text_it == "Giù la testa.")
    shows(button(page, "Undo"))
    open_section(page, "Words", page.get_by_label("Title", exact=True))
    expect(rules).to_have_value("Keep your head down.")

    open_section(page, "Own picture", page.get_by_test_id("stFileUploader"))
    upload(page, {"wide.png": saved(flag((80, 60)))})
    shows(button(page, "Rotate"))


def pick_colour(page, colour):
    """The picker stays open."""
    shows(button(page, "Colour color picker"))
    button(page, "Colour color picker").tap()
    page.get_by_test_id("stColorPickerPopover").get_by_role("textbox").fill(colour)


def test_a_picked_colour_is_kept_whatever_is_tapped_next(page):
    name = opened(page, Draft(MINE.own, extends=True), "Colours", "&card=L03")
    pick_colour(page, "#112233")
    page.get_by_role("radio", name="In Italian").tap()
    eventually(name, lambda deck: [card.colour for card in deck.of_kind(Kind.LINE)] == ["#112233"])
    shows(page.get_by_label("Italian title"))
    tap(page, "Done", "Look")
    shows(page.get_by_label("Author"))
    page.get_by_label("Author").fill("<b>Ada</b>")
    page.get_by_role("radio", name="Colours").tap()
    pick_colour(page, "#223344")
    page.get_by_role("radio", name="Assault").click()
    shows(page.get_by_role("img", name=f"The back of {ASSAULT.title}"))
    pick_colour(page, "#334455")
    page.get_by_role("radio", name="Backs").tap()
    colours = {Kind.EVENT: "#223344", Kind.ASSAULT: "#334455"}
    eventually(name, lambda deck: dict(deck.style.colours) == colours)
    assert saved_decks.open_draft(name).own.style.author == "<b>Ada</b>"


def test_what_an_import_removed_and_its_undo_come_into_view(page):
    name = saved_decks.add_deck(Draft(MINE.own, extends=True), "Scrolled")
    page.goto("/decks?import=1")
    shows(page.get_by_test_id("stFileUploader"))
    upload(page, {"list.csv": b"kind,title,effect,extends\nevent,Jam,self heal 1,builtin"})
    shows(button(page, "Save the deck"))
    page.get_by_label("Name of the deck").fill(name)
    tap(page, "Replace the saved deck")
    shows(button(page, "Undo"))
    expect(button(page, "Undo")).to_be_in_viewport()
    expect(page.get_by_text("Undo brings back the deck as it was.")).to_be_in_viewport()


def test_a_double_click_makes_one_deck_and_one_card(page):
    def twice(name):
        page.evaluate("hurry(200)")
        button(page, name).first.dblclick(delay=100)

    page.goto("/decks")
    shows(button(page, "See the cards").last)
    tap(page, "New deck")
    shows(button(page, "Create"))
    page.get_by_label("Name of the deck").fill("Twice")
    page.get_by_label("Name of the deck").blur()
    page.wait_for_function("document.getAnimations().every((a) => a.playState !== 'running')")
    before = len(saved_decks.deck_names())
    twice("Create")
    shows(page.get_by_role("heading", name="Twice"))
    twice("New card")
    shows(button(page, "Duplicate"))
    twice("Duplicate")
    shows(page.locator(".st-key-decks_preview").get_by_role("img", name="(copy)"))
    assert len(saved_decks.deck_names()) == before + 1
    titles = [card.title for card in saved_decks.open_draft("Twice").own.cards]
    assert titles == ["New card", "New card (copy)"]
