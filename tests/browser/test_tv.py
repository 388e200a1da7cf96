"""The room's TV in a browser that nobody touches."""

from playwright.sync_api import expect

from companion.rules.commands import ChangeHp
from companion.server.access import tv_path
from companion.server.keys import keyring
from companion.store.tables import open_store
from tests.browser.tablet import new_table
from tests.service.sitting import drafted

FULL_HD = {"width": 1920, "height": 1080}
MISFITS = """() => {
  const inside = (part, box) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left > box.left - 1 && top > box.top - 1 && right < box.right + 1 && bottom < box.bottom + 1;
  };
  const grid = document.querySelector(".tv-tiles").getBoundingClientRect();
  const fills = Math.abs(grid.width - innerWidth) + Math.abs(grid.height - innerHeight) < 2;
  const parts = [...document.querySelectorAll(".tv-game :is(.comrade, .name, .hp, .slot, .tv-sentence)")];
  const cut = parts.filter((part) => !inside(part, part.closest(".tv-tile").getBoundingClientRect()));
  const scale = grid.width / document.querySelector(".tv-tiles").offsetWidth;
  const height = (part) => (parseFloat(getComputedStyle(part).fontSize) * scale) / innerHeight;
  const small = parts.filter((part) => part.matches(".name, .tv-sentence") && height(part) < 0.02);
  return [...(fills ? [] : ["the screen"]), ...[...cut, ...small].map((part) => part.className)];
}"""


def test_it_joins_by_remote_control_outlasts_a_restart_and_says_when_it_is_revoked(
    own_server, new_page
):
    page = new_page(viewport=FULL_HD, has_touch=False)
    page.goto(f"{own_server.room_url}/tv")
    expect(page.get_by_label("Short code")).to_be_focused()
    page.keyboard.type(keyring().current().tv_code + "\n")
    expect(page.get_by_role("heading", name="All quiet on the front")).to_be_visible()
    expect(page.locator("video.stay-awake")).to_have_js_property("paused", False)

    game = new_table(3)
    open_store().rename(game, "<i>By the window</i>")
    expect(page.get_by_text("<i>By the window</i>")).to_be_visible()
    own_server.kill()
    expect(page.get_by_role("alert")).to_contain_text("out of reach")
    open_store().submit(game, ChangeHp(0, -3))
    own_server.start()
    expect(page.get_by_role("button", name="Ada, position 2, 7 HP")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

    keyring().revoke_watchers()
    expect(page.get_by_role("alert")).to_contain_text("This TV's link no longer works.")
    expect(page.locator(".line")).to_have_count(0)


def test_one_to_four_games_fill_every_screen_in_large_type_over_one_stream(server, new_page):
    page, streams = new_page(viewport=FULL_HD, has_touch=False, reduced_motion="reduce"), []
    page.on("request", lambda request: "/events" in request.url and streams.append(request.url))
    page.goto(server.room_url + tv_path())
    games = [lambda: new_table(10), lambda: drafted("p" * 10), lambda: new_table(2), new_table]
    for count, begin in enumerate(games, 1):
        begin()
        expect(page.locator(".tv-game .line")).to_have_count(count)
        for height in (720, 2160, 1080):
            page.set_viewport_size({"width": height * 16 // 9, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert page.evaluate(MISFITS) == [], (count, height)
    assert len(streams) == 1
