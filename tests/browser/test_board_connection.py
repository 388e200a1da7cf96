"""Nothing lost and nothing doubled, whatever the network and the other devices do."""

import pytest
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules.commands import Announce
from companion.server.access import watch_path
from tests.browser.network import let_in, reconnect
from tests.browser.tablet import IN_STREAMLIT, Tablet, new_table
from tests.games import blast

_SHORTEN_WAITS = """void (window.setTimeout = ((real) => (action, ms, ...more) =>
  real(action, ms / 50, ...more))(setTimeout))"""
# Each follows the table as a visible tab's board does, over the browser's shared connections.
_EIGHT_SCREENS = """async (table) => {
  const { Link } = await import("/board/link.js");
  const { httpTransport } = await import("/board/http.js");
  const follow = () => new Link(table, httpTransport("en"), { changed() {}, refused() {} });
  window.links = Array.from({ length: 8 }, follow);
}"""


def test_taps_wait_for_a_dead_server_and_undo_survives_its_restart(server, page):
    tablet = Tablet(page, new_table(7, hp=[10] * 7, commands=[blast(2)]), IN_STREAMLIT)
    page.evaluate("hurry(500)")
    tablet.tap("Lev: lose 1 HP")
    page.evaluate(_SHORTEN_WAITS)
    server.kill()
    tablet.tap("Ada: lose 1 HP", "Ada: lose 1 HP", "Next", "Next", settle=False)
    expect(page.locator(".saved")).to_have_text("4 waiting")
    expect(tablet.hp("Ada")).to_have_text("8")
    for _ in range(8):  # Streamlit wants its own dialog after six failed attempts to reconnect.
        page.wait_for_event("requestfailed", lambda request: "_stcore/health" in request.url)
    tablet.tap("Gio: lose 1 HP", settle=False)
    server.start()
    expect(page.locator(".saved")).to_have_text("saved")
    assert (tablet.saved.hp, tablet.saved.to_reveal) == ((8, 9, 9, 10, 10, 10, 10), (5, 6))
    tablet.tap(*["Undo"] * 6)
    assert tablet.saved.hp == (10,) * 7


def test_a_tap_whose_answer_was_lost_counts_once_even_after_a_reload(page):
    tablet = Tablet(page, new_table())

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/commands*", lose_the_answer)
    tablet.tap("Ada: lose 1 HP", "Ada: lose 1 HP", settle=False)
    expect(page.locator(".saved.bad")).to_have_text("2 waiting")
    expect(tablet.hp("Ada")).to_have_text("8")
    page.reload()
    expect(page.locator(".saved.bad")).to_have_text("2 waiting")
    reconnect(tablet)
    assert tablet.saved.hp[0] == 8


def test_two_referees_tap_next_together(server, new_page):
    table_id = new_table(commands=[blast(2)])
    first = Tablet(new_page(base_url=server.url), table_id)
    page = new_page(base_url=server.room_url)
    let_in(page)
    second = Tablet(page, table_id)
    page.route("**/commands*", lambda route: route.abort())
    second.tap("Next", "Ada: lose 1 HP", settle=False)
    first.tap("Next", "Ada: lose 1 HP")
    reconnect(second)
    expect(page.get_by_role("alert")).to_contain_text("Another device changed the game first")
    for tablet in (first, second):
        expect(tablet.hp("Ada")).to_have_text("8")
        expect(tablet.page.locator(".phases .now")).to_have_text("Reveal 3 of 5")


def test_more_tabs_than_a_browser_has_connections_all_load_save_and_follow(page):
    table_id = new_table()
    page.goto("/join")
    page.evaluate(_EIGHT_SCREENS, table_id)
    page.wait_for_function("links.every((link) => link.view)")
    Tablet(page.context.new_page(), table_id).tap("Ada: lose 1 HP")
    page.wait_for_function("links.every((link) => link.view.hp[0] === 9)", polling=50)


def test_a_watcher_follows_and_has_no_controls(server, new_page):
    table_id = new_table()
    referee = Tablet(new_page(base_url=server.url), table_id)
    page = new_page(base_url=server.room_url, viewport={"width": 390, "height": 844})
    page.goto(watch_path(table_id))
    watcher = Tablet(page)
    referee.tap("Ada: lose 1 HP")
    expect(watcher.hp("Ada")).to_have_text("9")
    not_for_looking_up = page.locator("button:not(.face, .lookups *):visible").all()
    assert [each.get_attribute("title") or each.inner_text() for each in not_for_looking_up] == [
        "Menu",
        "Why?",
    ]
    watcher.tap("Menu")  # The video that keeps it awake stays muted, or it would stop the music.
    awake = "(video) => !isSecureContext && !video.paused && video.muted"
    assert page.locator("video").evaluate(awake)


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_watchers_first_load_is_small_and_opens_no_socket(server, new_page, language):
    table_id = new_table(10, builtin_deck(), [Announce("A07")])
    page = new_page(base_url=server.room_url, locale=language)
    loaded, sockets = [], []
    page.on("requestfinished", lambda request: loaded.append(request))
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(watch_path(table_id))
    Tablet(page)
    page.evaluate("document.fonts.ready")
    sizes = {request.url: request.sizes() for request in loaded}
    assert sum(".ttf" in url for url in sizes) == 3
    assert sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes.values()) < 950_000
    assert sockets == []
