"""The room's TV in a browser that nobody touches."""

import pytest
from playwright.sync_api import expect

from companion.rules.commands import ChangeHp, Kill
from companion.server.access import tv_path
from companion.server.keys import keyring
from companion.store.tables import open_store
from tests.browser.tablet import new_table
from tests.service.sitting import drafted

FULL_HD = {"width": 1920, "height": 1080}
MISFITS = """() => {
  const box = (part) => part.getBoundingClientRect();
  const all = (parts) => [...document.querySelectorAll(`.tv-game :is(${parts})`)];
  const isCut = (part) => {
    const [own, tile] = [box(part), box(part.closest(".tv-tile"))];
    const beyond = [tile.left - own.left, own.right - tile.right, own.bottom - tile.bottom];
    return Math.max(...beyond) > 1;
  };
  const grid = document.querySelector(".tv-tiles");
  const { width, height } = box(grid);
  const isSmall = (part) =>
    parseFloat(getComputedStyle(part).fontSize) * (width / grid.offsetWidth) < innerHeight / 50;
  return [
    ...(Math.abs(width - innerWidth) + Math.abs(height - innerHeight) < 2 ? [] : [grid]),
    ...all(".comrade, .name, .hp, .slot, .tv-sentence, .honours li").filter(isCut),
    ...all(".name, .hp b, .tv-sentence, .honours b").filter(isSmall),
  ].map((part) => part.className);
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
    expect(page.get_by_role("button", name="Ada, position 1, 7 HP")).to_be_visible()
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


def test_a_death_is_played_where_the_line_is_and_the_podium_fits(server, new_page):
    game, page = new_table(10), new_page(viewport=FULL_HD, has_touch=False)
    page.goto(server.room_url + tv_path())
    before = page.locator(".line").bounding_box()
    page.evaluate(
        """new MutationObserver(() => {
          window.played ??= document.querySelector(".line.copy")?.getBoundingClientRect().toJSON();
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    open_store().submit(game, Kill(tuple(range(1, 10))))
    played = page.wait_for_function("window.played").json_value()
    assert {side: played[side] for side in before} == pytest.approx(before, abs=1)
    expect(page.get_by_role("region", name="Podium")).to_contain_text("Massimiliano")
    for _ in range(3):
        new_table(2)
    expect(page.locator(".tv-game")).to_have_count(4)
    assert page.evaluate(MISFITS) == []
