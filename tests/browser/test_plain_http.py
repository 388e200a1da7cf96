"""Copying, downloading and staying awake, on a tablet that has no https."""

import json

import pytest
from playwright.sync_api import expect

from companion.deck.library import saved_decks
from companion.server.keys import keyring
from tests.browser.network import let_in
from tests.browser.tablet import Tablet, new_table
from tests.deck.samples import MINE

SAFARI = "navigator.standalone = false; navigator.audioSession = { type: 'auto' };"
HOME_SCREEN = "navigator.standalone = true;"


@pytest.fixture
def referee(server, new_page):
    def make(path, features=""):
        page = new_page(base_url=server.room_url)
        page.add_init_script(features)
        let_in(page)
        page.goto(path)
        assert not page.evaluate("isSecureContext")
        return page

    return make


def pasted(page):
    other = page.context.new_page()
    other.set_content("<textarea></textarea>")
    other.get_by_role("textbox").press("ControlOrMeta+v")
    return other.get_by_role("textbox").input_value()


def export_from_games(referee, features):
    page = referee(f"/tables?q={new_table()}", features)
    return page, page.get_by_role("link", name="Export", exact=True)


def export_from_streamlit(referee, features):
    saved_decks.save_deck(MINE)
    page = referee(f"/decks?deck={MINE.own.name}", features)
    page.get_by_role("button", name="Export").tap()
    return page, page.get_by_role("button", name="(JSON)")


def export_from_the_board(referee, features):
    page = referee(f"/board?table={new_table()}", features)
    Tablet(page).tap("Menu")
    expect(page.locator("main.board[data-fresh]")).to_have_count(0)
    return page, page.get_by_role("link", name="Export")


def test_a_rulings_link_is_copied(referee):
    page = referee("/rulings")
    page.get_by_role("button", name="Copy the link").tap()
    expect(page.get_by_role("status")).to_have_text("The link is copied.")
    assert pasted(page) == page.url and "/rulings?" in page.url


@pytest.mark.parametrize(
    "export", [export_from_games, export_from_streamlit, export_from_the_board]
)
def test_a_home_screen_app_hands_a_download_to_safari(referee, new_page, export):
    page, control = export(referee, HOME_SCREEN)
    downloads, before = [], page.url
    page.on("download", lambda download: downloads.append(download))
    control.tap()
    dialog = page.get_by_role("dialog", name="Save the file")
    dialog.get_by_role("button", name="Copy the address").tap()
    expect(dialog.get_by_role("status")).to_have_text("Copied.")
    address = pasted(page)
    expect(dialog.get_by_role("link")).to_have_attribute("href", f"x-safari-{address}")

    safari = new_page()
    safari.goto(address)
    safari.get_by_label("Short code").fill(keyring().current().spaced_code)
    with safari.expect_download() as download:
        safari.get_by_role("button", name="Become the referee").tap()
    assert json.loads(download.value.path().read_text("utf-8"))["version"] == 1

    dialog.get_by_role("button", name="Close").tap()
    expect(page.locator(".fl-download")).to_have_count(0)
    assert (downloads, page.url) == ([], before)


def test_a_safari_tab_downloads_as_usual_and_plays_a_video_that_keeps_it_awake(referee):
    page, control = export_from_the_board(referee, SAFARI)
    with page.expect_download() as download:
        control.tap()
    assert download.value.suggested_filename.startswith("table-")
    page.wait_for_function("""() => {
      const { paused, muted, loop, srcObject } = document.querySelector("video");
      return !paused && !muted && !loop && srcObject.getAudioTracks().length;
    }""")
    assert page.evaluate("navigator.audioSession.type") == "ambient"
