"""Older browsers, played by a Chromium that has had newer features taken away."""

import re

import pytest
from playwright.sync_api import expect

from companion.server.access import watch_path
from companion.service.html.rulings import icon_html
from tests.browser.tablet import IN_STREAMLIT, Tablet, new_table

_FORGET = """
for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name];
for (const name of ["union", "intersection", "difference", "symmetricDifference", "isSubsetOf",
  "isSupersetOf", "isDisjointFrom"]) delete Set.prototype[name];
for (const path of ["window.Iterator", "window.URLPattern", "window.Float16Array", "Object.groupBy",
  "Map.groupBy", "Promise.withResolvers", "Promise.try", "AbortSignal.any", "URL.canParse",
  "URL.parse", "RegExp.escape", "Intl.DurationFormat", "Element.prototype.checkVisibility",
  "Element.prototype.moveBefore"]) eval(`delete ${path}`);
"""
_NO_FROM_ASYNC = "delete Array.fromAsync;"
_NO_UNICODE_SETS = """
delete RegExp.prototype.unicodeSets;
const refusing = (Real, [source, flags]) => {
  if (flags?.includes("v")) throw new SyntaxError("Invalid flags");
  return new Real(source, flags);
};
RegExp = new Proxy(RegExp, { construct: refusing, apply: (Real, _, all) => refusing(Real, all) });
"""
SAFARI_17_OR_CHROME_112 = _FORGET + _NO_FROM_ASYNC
SAFARI_16_4 = _FORGET + _NO_UNICODE_SETS
OLDER = SAFARI_16_4 + _NO_FROM_ASYNC


@pytest.fixture
def device(server, new_page):
    def make(features, **options):
        page = new_page(base_url=server.url, **options)
        page.add_init_script(features)
        return page

    return make


def test_every_page_runs_without_iterator_helpers(device):
    page, table_id = device(SAFARI_17_OR_CHROME_112), new_table()
    Tablet(page, table_id, IN_STREAMLIT).tap("Ada: lose 1 HP")
    assert page.evaluate("[location.pathname, 'Iterator' in window]") == ["/", False]
    page.goto(f"/history?table={table_id}")
    expect(page.get_by_text("Ada loses 1 HP").first).to_be_visible()
    for title in ("Games", "Club", "Rules", "Settle a dispute"):
        page.get_by_role("link", name=title, exact=True).tap()
        expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
    for title, heading in (("Print", "Print the game"), ("Decks",) * 2, ("Playtest",) * 2):
        page.get_by_role("link", name=title, exact=True).tap()
        expect(page.get_by_role("heading", name=heading).first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(page.get_by_test_id("stException")).to_have_count(0)


def test_where_streamlit_cannot_run_the_plain_page_takes_over(device, server):
    page, table_id = device(SAFARI_16_4), new_table()
    page.goto(f"/?table={table_id}&lang=en", wait_until="commit")
    tablet = Tablet(page)
    assert page.url == f"{server.url}/board?table={table_id}&lang=en"
    tablet.tap("Ada: lose 1 HP")
    expect(tablet.hp("Ada")).to_have_text("9")
    tablet.tap("Menu")
    expect(page.get_by_role("link", name="Home")).to_have_attribute("href", "/board?lang=en")

    page.goto("/", wait_until="commit")
    expect(page).to_have_url(f"{server.url}/board")
    page.goto(f"/history?table={table_id}", wait_until="commit")
    expect(page.get_by_text("Ada loses 1 HP").first).to_be_visible()
    assert page.url.startswith(f"{server.url}/board?")


def test_streamlits_own_pages_then_lead_back_to_the_board(device):
    page, table_id = device(SAFARI_16_4), new_table()
    page.goto(f"/print?table={table_id}", wait_until="commit")
    expect(page.get_by_role("alert")).to_contain_text("needs a newer browser: Safari 17")
    page.get_by_role("link", name="Home").tap()
    assert Tablet(page).table_id == table_id


def test_a_watcher_stays_where_it_is(device, server):
    page, path = device(SAFARI_16_4), watch_path(new_table())
    page.goto(path)
    Tablet(page)
    assert page.url == server.url + path


@pytest.mark.parametrize("path", ["/", "/print", "/board", "/join"])
def test_anything_older_is_told_so(device, path):
    page = device(OLDER)
    page.goto(path, wait_until="commit")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("body")).to_have_text(re.compile("^This browser is too old.*Safari 16.4"))


@pytest.mark.parametrize("path", ["/", "/board"])
def test_a_browser_with_scripts_off_is_told_so(server, new_page, path):
    page = new_page(base_url=server.url, java_script_enabled=False)
    page.goto(path)
    expect(page.get_by_role("alert")).to_be_visible()
    assert "needs JavaScript" in page.get_by_role("alert").inner_text()


def test_the_message_is_in_the_viewers_language(device):
    page = device(OLDER, locale="it")
    page.goto("/", wait_until="commit")
    expect(page.get_by_role("alert")).to_contain_text("Questo browser è troppo vecchio")


def test_an_inline_icon_has_the_prefix_that_chrome_112_needs():
    """.ci/js/check reads only the style sheets."""
    assert 'style="-webkit-mask-image:' in str(icon_html("bullhorn"))
