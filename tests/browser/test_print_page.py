"""The Print page on a tablet. Its logic is tested in `printing/test_print_page_choices.py`."""

import io
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.printing.printer import Printer, load_printer
from tests.browser.stock import button, shows
from tests.printing.paper import texts

_AT_REST = """() => document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-stale=true], [role=listbox]")
  && document.getAnimations().every((each) => each.playState !== "running")"""


def too_faint(page):
    """Streamlit fades menus and stale elements, so the page must come to rest first."""
    page.wait_for_function(_AT_REST)
    found = Axe().run(page, options={"runOnly": ["color-contrast"]}).response["violations"]
    return [node["html"] for violation in found for node in violation["nodes"]]


@pytest.fixture
def shop(own_server, new_page):
    page = new_page(base_url=own_server.url)
    page.goto("/print")
    shows(page.get_by_text("163 cards on 20 sheets"))
    return page


def download(page, name):
    shows(button(page, name))
    with page.expect_download() as started:
        button(page, name).tap()
    return started.value.path().read_bytes()


def combobox(page, label):
    """Brought into view first, because a list that has just opened closes when the page scrolls."""
    box = page.get_by_role("combobox", name=label).first
    box.evaluate(
        """element => new Promise(done => {
            element.scrollIntoView({block: "center", behavior: "instant"});
            requestAnimationFrame(() => requestAnimationFrame(done));
        })"""
    )
    return box


def pick(page, label, option):
    combobox(page, label).click()
    page.get_by_role("option", name=option).click()


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_downloads_an_emptied_margin_and_lost_cards_found_by_picture_and_title(shop):
    sheets = shop.locator(".st-key-print_preview img")
    expect(sheets).to_have_count(2)
    expect(shop.get_by_text("Your printer", exact=True)).to_be_in_viewport()
    expect(button(shop, "Make the files")).to_have_css("background-color", "rgb(224, 165, 38)")
    assert too_faint(shop) == []
    button(shop, "Make the files").tap()
    assert len(texts(download(shop, "cards.pdf"))) == 40
    assert download(shop, "rules.pdf").startswith(b"%PDF")
    expect(shop.locator("button[kind=primary]")).to_have_count(1)
    shop.get_by_role("radio", name="No", exact=True).tap()
    shows(shop.get_by_text("163 cards on 42 sheets"))
    expect(sheets).to_have_count(1)
    expect(button(shop, "cards.pdf")).to_have_count(0)

    shop.get_by_text("Your printer", exact=True).tap()
    assert "Calibration" in texts(download(shop, "Calibration sheet"))[0]
    type_in(shop, "Top margin (mm)", "25")
    shows(shop.get_by_text("3 instead of 4"))
    type_in(shop, "Top margin (mm)", "")
    shows(shop.get_by_text("163 cards on 42 sheets"))
    assert load_printer() == Printer()

    shop.get_by_text("Only some cards").tap()
    button(shop, "Choose from pictures").tap()
    shows(button(shop, "Done: 0 cards"))
    shop.locator(".st-key-print_tile_2").tap()
    shows(button(shop, "Done: 1 card"))
    button(shop, "Done: 1 card").tap()
    shows(shop.get_by_text("1 card on 1 sheet"))
    combobox(shop, "Titles").fill("Il Sarto")
    shop.get_by_role("option", name="The Tailor").click()
    shows(shop.get_by_text("2 cards on 1 sheet"))
    shop.keyboard.press("Escape")
    assert too_faint(shop) == []
    shop.get_by_text("More choices").tap()
    pick(shop, "Format", "Print on demand")
    shows(shop.get_by_text("order.csv lists"))
    button(shop, "Make the files").tap()
    names = zipfile.ZipFile(io.BytesIO(download(shop, "frontline-png.zip"))).namelist()
    assert [name[10:13] for name in names if name.startswith("png/faces/")] == ["L03", "L04"]
