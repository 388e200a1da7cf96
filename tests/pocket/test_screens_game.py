"""From a first visit to a winner, with the host gone."""

import json

from playwright.sync_api import expect

from companion.store.tables import open_store
from tests.browser.tablet import NAMES, Tablet
from tests.pocket.device import ready

_NOTE_PROGRESS = """new MutationObserver(() => {
  window.sawProgress ||= Boolean(document.querySelector("#splash progress[value]"));
}).observe(document, { subtree: true, childList: true })"""


def test_five_play_to_the_end_offline_across_a_reload(pocket, new_page):
    page = new_page()
    page.add_init_script(_NOTE_PROGRESS)
    page.goto(pocket.url)
    ready(page)
    expect(page.get_by_text("Works offline")).to_be_visible()
    assert page.evaluate("sawProgress")
    pocket.stop()

    page.get_by_role("link", name="New game").tap()
    for seat, name in enumerate(NAMES[:5], 1):
        page.get_by_role("textbox", name=f"Seat {seat}", exact=True).fill(name)
    page.get_by_role("button", name="Start the game").tap()
    tablet = Tablet(page)
    tablet.tap("Lay a target on position 2", "Damage 5", "Sides 2")
    tablet.drag("Ada", 2)
    tablet.tap("Impact")
    before = tablet.line, page.locator(".hp b").all_inner_texts()

    page.reload()
    tablet.settle()
    assert (tablet.line, page.locator(".hp b").all_inner_texts()) == before
    ready(page)
    while not page.locator(".banner.won").count():
        first = next(n for n, name in enumerate(tablet.line.split(), 1) if name != "_")
        tablet.tap(f"Lay a target on position {first}", "Damage 5", "Impact")
    expect(page.get_by_role("heading", name="Noor wins")).to_be_visible()

    page.get_by_role("link", name="Battle report").tap()
    expect(page.get_by_role("figure", name="HP by round")).to_contain_text("Marta")
    again = page.context.new_page()
    page.close()
    again.goto(pocket.url)
    tablet = Tablet(again)
    expect(again.get_by_role("heading", name="Noor wins")).to_be_visible()
    ready(again)

    tablet.tap("Menu")
    with again.expect_download() as download:
        again.get_by_role("dialog").get_by_role("link", name="Export").tap()
    exported = download.value.path().read_bytes()
    on_the_laptop = open_store().import_(exported)
    assert open_store().load(on_the_laptop).table.winners == (4,)
    assert json.loads(open_store().export(on_the_laptop)) == json.loads(exported)

    again.get_by_role("link", name="Home").tap()
    again.reload()
    expect(again.get_by_role("link", name="Play", exact=True)).to_be_visible()
    assert again.url == pocket.url
    again.go_back()
    expect(again.get_by_role("heading", name="Noor wins")).to_be_visible()
