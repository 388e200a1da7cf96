"""The script that shows the pages, and the router around it."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.rules import commands as cmd
from companion.store.tables import open_store
from tests.browser.stock import shows
from tests.browser.tablet import PHONE, Tablet, centre, new_table
from tests.browser.test_setup import LAYOUT_FAULTS, LONG_NAMES
from tests.games import blast

TABS = ["Play", "Games", "Club", "Rules", "Print"]


@pytest.fixture
def phone(server, new_page):
    return new_page(base_url=server.url, viewport=PHONE)


def control(within, name):
    exact = {"name": name, "exact": True}
    return within.get_by_role("button", **exact).or_(within.get_by_role("link", **exact))


def tap(within, *names):
    for name in names:
        control(within, name).tap()


def drag(page, start, end):
    """By touch, from one element to another."""
    touch, (x0, y0), (x1, y1) = page.context.new_cdp_session(page), centre(start), centre(end)
    points = [[{"x": x0 + (x1 - x0) * part, "y": y0 + (y1 - y0) * part}] for part in (0, 0.5, 1)]
    for kind, at in zip(("Start", "Move", "Move", "End"), (*points, []), strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})


def test_five_tabs_in_one_row_lead_everywhere_inside_streamlit_with_no_page_load(phone):
    phone.goto("/")
    tabs = phone.get_by_role("navigation", name="Pages").get_by_role("link")
    expect(tabs).to_have_text(TABS)
    assert len({each.bounding_box()["y"] for each in tabs.all()}) == 1
    phone.evaluate("window.neverLoadedAgain = true")
    tap(phone, "Print")
    shows(phone.get_by_text("What to print"))
    tabs.get_by_text("Rules").tap()
    phone.get_by_role("searchbox").fill("sniper")
    expect(phone).to_have_url(re.compile(r"/search\?q=sniper"))
    expect(phone.get_by_text("What to print")).to_be_hidden()
    tap(phone, "Play", "Sample game")
    Tablet(phone).tap("Menu")
    tap(phone, "Club")
    expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
    phone.evaluate("history.go(-3)")
    expect(phone.get_by_role("searchbox")).to_have_value("sniper")
    phone.go_back()
    shows(phone.get_by_text("What to print"))
    tap(phone, "Decks")
    shows(phone.get_by_role("heading", name="Decks", exact=True))
    assert phone.evaluate("window.neverLoadedAgain")


def test_a_page_of_streamlits_that_comes_late_leaves_the_address_alone(page):
    page.goto("/standings")
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    page.evaluate("""() => {
      for (const path of ["/print", "/search"]) document.querySelector(`[href="${path}"]`).click();
    }""")
    expect(page.get_by_text("What to print")).to_be_attached()
    expect(page.get_by_role("searchbox")).to_be_visible()
    assert page.url.endswith("/search")


def test_a_reload_and_back_keep_the_moment_the_report_the_search_and_the_scroll(phone):
    game = new_table(3, commands=[cmd.ChangeHp(0, -1), cmd.ChangeHp(1, -2), cmd.ChangeHp(2, -3)])
    phone.goto(f"/board?page=history&table={game}")
    current = phone.locator(".fl-story [aria-current]")
    phone.get_by_role("slider").press("ArrowLeft")
    expect(current).to_contain_text("Lev loses 2 HP")
    tap(phone, "Previous step")
    expect(current).to_contain_text("Ada loses 1 HP")
    phone.reload()
    expect(phone.get_by_role("slider")).to_have_value("1")
    tap(phone, "Battle report")
    expect(phone.get_by_role("figure")).to_be_visible()
    tap(phone, "Rules")
    phone.get_by_role("searchbox").press_sequentially("who heals")
    expect(phone).to_have_url(re.compile(r"q=who\+heals"))
    expect(phone.get_by_role("searchbox")).to_be_focused()
    link = control(phone, "Try this card").last
    link.scroll_into_view_if_needed()
    link.tap()
    expect(phone.get_by_role("region", name="Ruling")).to_be_visible()
    phone.go_back()
    expect(link).to_be_in_viewport()
    expect(phone.get_by_role("searchbox")).to_have_value("who heals")
    phone.go_back()
    expect(phone.get_by_role("figure")).to_be_visible()


def test_a_drag_is_ruled_in_view_on_a_phone_and_a_house_ruling_is_added(own_server, new_page):
    phone = new_page(base_url=own_server.url, viewport=PHONE)
    phone.goto(f"/board?page=rulings&table={new_table(10, names=LONG_NAMES)}")
    pieces, ruling = phone.locator("[data-position]"), phone.get_by_role("region", name="Ruling")
    expect(pieces).to_have_count(12)
    drag(phone, pieces.nth(8), pieces.nth(5))
    expect(ruling.get_by_text("Mammarella moves forward 3.")).to_be_in_viewport(ratio=1)
    expect(ruling.get_by_role("img").first).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("textbox", name="Name")).to_have_count(0)
    tap(phone, "Add a house ruling")
    expect(phone.get_by_role("textbox", name="in your own words")).to_be_focused()
    phone.keyboard.type("No <elbows>.")
    drag(phone, pieces.nth(8), pieces.nth(6))
    expect(ruling.get_by_text("Mammarella moves forward 2.")).to_be_in_viewport(ratio=1)
    control(phone, "Save").dblclick()
    expect(phone.locator(".house")).to_have_text(["House ruling swap: No <elbows>."])


def test_games_sends_a_waiting_tap_and_takes_a_double_tap_and_any_file(phone):
    store, game = open_store(), new_table(3, names=["Uma", "*Bo* <i>", "Cy"])
    tablet = Tablet(phone, game)
    phone.route("**/commands*", lambda route: route.abort())
    tablet.tap("Uma: lose 1 HP", settle=False)
    phone.goto("about:blank")
    phone.unroute_all()
    phone.goto("/board?page=tables")
    row = phone.get_by_role("listitem").filter(has_text=game)
    with phone.expect_download() as download:
        tap(row, "Export")
    export = download.value.path().read_bytes()
    assert len(json.loads(export)["steps"]) == 1

    tap(row, "Rename")
    expect(row.get_by_role("textbox")).to_be_focused()
    phone.keyboard.type("*The* final\n")
    expect(row.get_by_role("heading")).to_have_text("*The* final")
    before = len(store.list())
    control(row, "Delete").dblclick()
    expect(control(row, "Undo")).to_be_visible()
    assert len(store.list()) == before - 1

    files = {"cut.json": export[:200], "Tea.csv": b"kind,title\nevent,Tea"}
    with phone.expect_file_chooser() as chooser:
        tap(phone, "Import")
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()])
    said = phone.get_by_role("alert")
    expect(said).to_contain_text(re.compile("cut.json: The file is cut short.*Tea is ready"))
    expect(said).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("choices", [(), ("Daylight", "Italiano")])
def test_every_page_fits_can_be_read_and_has_at_most_one_main_button(phone, choices):
    game = new_table(10, commands=[blast(2), cmd.Impact()], names=LONG_NAMES)
    new_table(2, commands=[cmd.Kill((1,))], names=LONG_NAMES)
    phone.goto("/board")
    for choice in choices:
        tap(phone, "Language and theme")
        with phone.expect_event("load"):
            tap(phone, choice)
    about = f"&table={game}"
    pages = ["home", "tables", f"history{about}", "standings", "search&q=heal", f"rulings{about}"]
    found = {}
    for page in (*pages, "room&players=1"):
        phone.goto(f"/board?page={page}")
        expect(phone.locator(".page[aria-busy=false] h1")).to_be_attached()
        phone.evaluate("document.fonts.ready")
        for width, height in [(390, 720), (820, 1180), (1180, 820)]:
            phone.set_viewport_size({"width": width, "height": height})
            faults = phone.locator(".app").evaluate(LAYOUT_FAULTS)
            # A typed line of ten long names scrolls in its box.
            found[page, width] = [
                f for f in faults if not f.startswith(("clipped: Line", "clipped: A"))
            ]
        violations = Axe().run(phone).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        found[page] = [(each["id"], each["nodes"][0]["html"]) for each in serious]
        assert phone.locator(".gold:visible").count() <= 1
    assert {where: what for where, what in found.items() if what} == {}
