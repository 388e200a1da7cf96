"""Boards come and go in one page, and leave nothing running."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.seat import EASY, PERSON, Seat, dealt_table
from tests.browser.tablet import Tablet, new_table

_MOUNT = "(table) => mountBoard(table)"
_UNMOUNT = "() => (unmount(), running())"


def test_an_unmounted_board_leaves_no_timer_stream_or_listener(page):
    page.goto("/board")
    expect(page.get_by_role("button", name="Sample game")).to_be_visible()
    page.evaluate(Path(__file__).with_name("unmounting.js").read_text("utf-8"))

    # A tap is unanswered, and a comrade is being dragged.
    page.evaluate(_MOUNT, new_table())
    tablet = Tablet(page)
    assert "stream in /board/http.js" in page.evaluate("running()")
    unanswered = []
    page.route("**/commands*", lambda route: unanswered.append(route))
    tablet.tap("Ada: lose 1 HP", settle=False)
    tablet.hold_over("Lev", 4)
    assert page.evaluate(_UNMOUNT) == []
    tablet.let_go(settle=False)
    with page.expect_event("requestfinished", lambda request: "/commands" in request.url):
        unanswered[0].fulfill(json={"status": "refused", "notice": "No."})
    page.wait_for_function("!Object.keys(localStorage).join().includes('frontline_tap')")
    assert page.evaluate("running()") == []

    # A dealt game's screen, at rest and then while it waits to ask for its hand again.
    page.evaluate(_MOUNT, dealt_table(PERSON, EASY))
    Seat(page)
    assert page.evaluate(_UNMOUNT) == []
    page.route("**/seats/0?*", lambda route: route.abort())
    page.evaluate(_MOUNT, dealt_table(PERSON, EASY))
    page.wait_for_function("running().includes('timeout in /board/hand/game.js')")
    assert page.evaluate(_UNMOUNT) == []
