"""History and exports have the taps that were still waiting, or name those that cannot be saved."""

import json

from playwright.sync_api import expect

from tests.browser.tablet import Tablet, new_table

FULL = {"status": "failed", "notice": "The disk is full."}


def steps_in(download):
    return len(json.loads(download.value.path().read_bytes())["steps"])


def test_an_export_from_the_board_waits_for_the_taps(page):
    tablet = Tablet(page, new_table())
    page.route("**/commands*", lambda route: route.fulfill(status=507, json=FULL))
    tablet.tap("Ada: lose 1 HP", "Lev: lose 1 HP", settle=False)
    expect(page.get_by_role("alert")).to_contain_text("Not saved. The disk is full.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export what is saved").tap()
    assert steps_in(download) == 0

    tablet.tap("Menu", page.get_by_role("link", name="Export", exact=True), settle=False)
    dialog = page.get_by_role("dialog", name="Waiting taps")
    expect(dialog.get_by_role("listitem")).to_have_text(["Ada −1 HP", "Lev −1 HP"])
    with page.expect_download() as download:
        page.unroute_all()
    assert steps_in(download) == 2
    expect(dialog).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_history_names_the_taps_that_cannot_be_saved_and_shows_them_once_they_are(page):
    tablet = Tablet(page, new_table())
    tablet.tap("Gio: lose 1 HP")
    page.route("**/commands*", lambda route: route.fulfill(status=507, json=FULL))
    tablet.tap("Ada: lose 1 HP", "Menu", page.get_by_role("link", name="History"), settle=False)
    page.get_by_role("link", name="Go on without them").tap()
    expect(page.get_by_role("alert")).to_contain_text("exports leave them out: Ada −1 HP.")
    page.unroute_all()
    expect(page.locator(".fl-story [aria-current]")).to_contain_text("Ada loses 1 HP")
    expect(page.get_by_role("alert")).to_have_count(0)
