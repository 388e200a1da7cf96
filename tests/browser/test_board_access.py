"""The table by keyboard, by screen reader, in daylight and without motion."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from tests.browser.tablet import IN_STREAMLIT, Tablet, new_table


def press(page, name):
    """Tab to a control and press it."""
    for _ in range(80):
        label = page.evaluate(
            "document.activeElement.ariaLabel ?? document.activeElement.innerText"
        )
        if label.startswith(name) and page.evaluate("document.activeElement.tagName") == "BUTTON":
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_a_round_by_keyboard_is_announced(page):
    tablet = Tablet(page, new_table(3), IN_STREAMLIT)
    for name in ("Lay a target on position 2", "Gio, position 3", "Ada, position 1"):
        press(page, name)
        tablet.settle()
    status = tablet.board.get_by_role("status")
    expect(status).to_contain_text("Ada's card: Gio swaps past Lev and Ada. Lev reveals")
    expect(tablet.face("Ada")).to_be_focused()
    press(page, "Impact")
    expect(status).to_contain_text("Impact: Ada loses 3 HP, and Gio and Lev lose 1 HP each.")
    page.keyboard.press("Control+z")
    expect(status).to_contain_text("Taken back: Impact")
    press(page, "Menu")
    page.keyboard.press("Escape")
    expect(tablet.button("Menu")).to_be_focused()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_serious(page, theme):
    commands = [cmd.Announce("A07"), cmd.Reveal("Q03"), cmd.Reveal("M02")]
    page.goto(f"/?table={new_table(deck=builtin_deck(), commands=commands)}&theme={theme}")
    tablet = Tablet(page)
    screens = [
        [],
        [page.locator(".slot.aimed")],
        [tablet.face("Ada")],
        ["More…"],
        ["Close", "Menu"],
        ["Close", "Gio reveals"],
        [page.locator(".tile", has_text="M09")],
        ["What if?", page.get_by_text("The real game is untouched")],
    ]
    for taps in screens:
        tablet.tap(*taps)
        found = Axe().run(page, context="main.board").response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious
        ] == []


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_motion_follows_the_setting(server, new_page, motion, animated):
    page = new_page(base_url=server.url, reduced_motion=motion)
    tablet = Tablet(page, new_table())
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.moved = new Set();
      Element.prototype.animate = function (path, time) {
        if (this.dataset.seat) moved.add(this.dataset.seat);
        return animate.call(this, path, time);
      };
    }""")
    with page.expect_response("**/moves/*"):
        tablet.tap(tablet.face("Noor"))
    tablet.tap(tablet.face("Gio"))
    assert page.evaluate("[...moved].sort()") == (["2", "3", "4"] if animated else [])
