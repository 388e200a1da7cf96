"""Looking things up on a watcher's phone, and on the referee's board."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.server.access import watch_path
from companion.store.tables import open_store
from tests.browser.tablet import IN_STREAMLIT, PHONE, Tablet, new_table


@pytest.fixture
def table(server):
    return new_table(deck=builtin_deck(), commands=[cmd.Announce("A07"), cmd.Reveal("Q03")])


@pytest.fixture
def watcher(server, new_page, table):
    page = new_page(base_url=server.room_url, viewport=PHONE)
    page.goto(watch_path(table))
    return Tablet(page)


def test_a_watcher_reads_cards_rules_a_trial_and_the_report(watcher, table):
    page, deck, before = watcher.page, builtin_deck(), open_store().export(table)
    dialog = page.get_by_role("dialog")
    watcher.tap("Read the Assault")
    expect(dialog.get_by_role("heading", name=deck.by_code["A07"].title)).to_be_visible()
    watcher.tap("Close", watcher.comrade("Ada").locator(".mark.gear"))
    expect(dialog.locator(".held h3")).to_have_text([deck.by_code[c].title for c in ("B01", "Q03")])
    page.wait_for_function("document.querySelector('.held img').naturalWidth")

    watcher.tap(dialog.get_by_role("button", name="Rules"))
    page.get_by_role("searchbox").fill("swapping")
    expect(dialog.locator(".fl-found").first).to_contain_text("trade places")
    page.get_by_role("searchbox").fill("zzzqqq")
    watcher.tap(dialog.locator(".found .row button").first)
    expect(dialog.locator(".fl-found").first).to_be_visible()
    expect(page.get_by_role("searchbox")).not_to_have_value("zzzqqq")

    watcher.tap(dialog.get_by_role("button", name="Settle a dispute"), "Gio")
    ruling = dialog.get_by_role("region", name="Ruling")
    expect(ruling).to_contain_text("Gio moves back 1.")
    watcher.tap("‹ forward")
    expect(ruling).to_contain_text("so Gio swaps with Lev.")
    expect(ruling.locator(".fl-banner")).to_be_in_viewport()
    faults = Axe().run(page, context="dialog").response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
    assert open_store().export(table) == before

    watcher.tap(dialog.get_by_role("button", name="Battle report"))
    expect(dialog).to_contain_text("0 corrections")
    open_store().submit(table, cmd.Kill((4,)))
    expect(dialog).to_contain_text("fell in round 1")


def test_a_rulings_link_opens_for_a_watcher(watcher):
    page = watcher.page
    page.goto("/rulings?line=Pia+Ugo+_&action=Pia+back+2")
    expect(page.get_by_role("region", name="Ruling")).to_contain_text("Pia swaps with Ugo.")
    watcher.tap("Take the live line again")
    expect(page.get_by_role("region", name="Ruling")).to_contain_text("Lev moves back 1.")
    page.goto("/rulings?r=1.abc")
    expect(page.get_by_role("dialog")).to_contain_text("damaged or was cut short")
    page.reload()
    watcher.settle()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_referee_looks_up_from_the_menu_and_is_told_of_an_outage(page, table):
    tablet = Tablet(page, table, IN_STREAMLIT)
    page.route("**/pages/report?*", lambda route: route.abort())
    tablet.tap("Menu", "Battle report")
    expect(page.get_by_role("dialog")).to_contain_text("out of reach")
    page.unroute("**/pages/report?*")
    tablet.tap("Try again")
    expect(page.get_by_role("figure", name="HP by round")).to_contain_text("Marta")
