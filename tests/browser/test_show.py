"""The Impact as a show, and the podium. `holdShows` makes a show wait at its start."""

import pytest
from playwright.sync_api import expect

from companion.rules import commands as cmd
from companion.rules.table.setup import Options
from companion.server.access import watch_path
from companion.store.tables import open_store
from tests.browser.tablet import PHONE, Tablet, centre, new_table
from tests.games import blast, shot

QUICK = Options(turns=False)
_END = (
    "Math.max(...document.getAnimations().map((each) => each.effect.getComputedTiming().endTime))"
)
_FINISH = "document.getAnimations().forEach((each) => each.finish())"
_COUNT_SOUNDS = """window.sounds = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { sounds++; start.call(this, when) }"""


def before_impact(page, hp=(5, 2, 5, 5, 5), targets=None):
    table = new_table(len(hp), hp=hp, commands=targets or [blast(2)], options=QUICK)
    tablet = Tablet(page, table)
    page.evaluate("window.holdShows = true")
    return tablet


def impact(tablet):
    tablet.tap("Impact")
    expect(tablet.board).to_have_attribute("data-showing", "blow")


def face_of(page, seat):
    portrait = page.locator(f'.line:not(.copy) > [data-seat="{seat}"] .portrait')
    return portrait.evaluate("each => getComputedStyle(each).backgroundImage")


def test_only_those_in_the_forecast_look_afraid(page):
    before_impact(page, targets=[blast(2, 3, 0)])
    page.wait_for_function("[...document.styleSheets].some((each) => /sprites/.test(each.href))")
    assert face_of(page, 1).startswith('url("data:image/svg')
    assert "/icons/portrait-" in face_of(page, 0)


def test_the_game_is_saved_and_drawn_while_the_show_covers_it(page):
    tablet = before_impact(page, targets=[blast(2), shot(6, "forward")])
    impact(tablet)
    assert tablet.saved.hp == (4, 0, 4, 5, 3)
    expect(tablet.button("Noor, position 5, 3 HP")).to_have_count(1)
    for sprite in ("shot", "shell", "tombstone"):
        expect(page.locator(f'.show [data-sprite="{sprite}"]')).to_have_count(1)
    expect(page.locator(".show .caption")).to_have_text("Lev fell to a blast.")
    page.evaluate(_FINISH)
    expect(page.locator(".show > *")).to_have_count(0)
    expect(page.get_by_role("list", name="The fallen")).to_contain_text("Lev fell to a blast.")


def test_the_longest_impact_takes_less_than_two_seconds(page):
    knock = cmd.WriteAssault((), 0, 2, 0, 0)
    targets = [blast(2), blast(5), blast(8), shot(11, "forward"), knock]
    impact(before_impact(page, hp=[2] * 10, targets=targets))
    assert 1500 < page.evaluate(_END) < 2000


@pytest.mark.parametrize("viewport", [{"width": 1180, "height": 820}, PHONE])
def test_a_tap_ends_the_show_and_misses_whoever_has_moved_under_it(page, viewport):
    page.set_viewport_size(viewport)
    tablet = before_impact(page, hp=(2, 5, 5, 5, 5), targets=[cmd.MoveTo(0, 2), blast(2, 3, 0)])
    impact(tablet)
    revision = open_store().load(tablet.table_id).revision
    spot = centre(tablet.button("Marta: lose 1 HP"))
    page.evaluate("hurry(150)")
    page.touchscreen.tap(*spot)
    expect(page.locator(".show > *")).to_have_count(0)
    page.touchscreen.tap(*spot)
    page.evaluate("hurry(500)")
    tablet.tap("Marta: gain 1 HP")
    assert open_store().load(tablet.table_id).revision == revision + 1


def test_a_tap_on_somebody_who_stayed_put_ends_the_show_and_counts(page):
    tablet = before_impact(page, hp=(5, 5, 5, 5, 5))
    impact(tablet)
    page.touchscreen.tap(*centre(tablet.button("Noor: lose 1 HP")))
    expect(page.locator(".copy")).to_have_count(0)
    tablet.settle()
    assert tablet.saved.hp[4] == 4


def test_undo_works_during_the_show_and_plays_none_itself(page):
    tablet = before_impact(page)
    impact(tablet)
    page.touchscreen.tap(*centre(tablet.button("Undo")))
    expect(tablet.hp("Lev")).to_have_text("2")
    expect(page.locator(".copy, .the-fallen")).to_have_count(0)


def test_reduced_motion_gets_a_still_picture(page):
    page.emulate_media(reduced_motion="reduce")
    impact(before_impact(page))
    expect(page.locator(".show .caption")).to_have_css("opacity", "1")
    expect(page.locator('.copy [data-seat="1"]')).to_have_attribute("data-reacts", "dazed")
    expect(page.locator('.copy [data-seat="0"] .hp b')).to_have_text("4")
    assert page.evaluate("document.getAnimations().flatMap((a) => a.effect.getKeyframes())") == []


def test_sound_is_off_until_it_is_switched_on_and_is_remembered(page):
    page.add_init_script(_COUNT_SOUNDS)
    tablet = before_impact(page, hp=(9, 9, 9))
    impact(tablet)
    page.wait_for_selector('.copy [data-reacts="hurt"]', state="attached")
    assert page.evaluate("sounds") == 0
    tablet.tap("Menu", "Sound")
    page.reload()
    page.evaluate("window.holdShows = true")
    tablet.tap("Undo", "Impact")
    page.wait_for_function("sounds > 0")


def test_the_podium_replays_the_turning_point(page):
    commands = [blast(1, 2, 0), cmd.Impact(), blast(1, 9, 0), cmd.Impact()]
    tablet = Tablet(page, new_table(2, hp=[5, 4], commands=commands, options=QUICK))
    first, second = page.get_by_role("list", name="The first places").locator("li").all()
    expect(first).to_contain_text("1Lev4 HP left")
    expect(second).to_contain_text("2Adafell in round 2")
    page.evaluate("window.holdShows = true")
    page.get_by_role("button", name="Replay the turning point").tap()
    expect(page.locator('.replay .show [data-sprite="boom"]')).to_have_count(1)
    page.touchscreen.tap(*centre(page.locator(".turning-point")))
    expect(page.locator(".replay")).to_have_count(0)
    assert open_store().load(tablet.table_id).revision == 4


def test_the_tap_that_ends_the_last_show_starts_no_rematch(page):
    tablet = before_impact(page, hp=(5, 2))
    address = page.url
    impact(tablet)
    page.touchscreen.tap(*centre(tablet.button("Rematch")))
    tablet.tap("Menu")
    expect(page.get_by_role("heading", name="Menu")).to_be_visible()
    assert page.url == address


def test_a_watcher_sees_the_whole_show_before_what_follows_it(server, new_page):
    table_id = new_table(3, hp=(5, 2, 5), commands=[blast(2)], options=QUICK)
    page = new_page(base_url=server.room_url)
    page.goto(watch_path(table_id))
    watcher = Tablet(page)
    page.evaluate("window.holdShows = true")
    open_store().submit(table_id, cmd.Impact())
    expect(watcher.board).to_have_attribute("data-showing", "held")
    open_store().submit(table_id, cmd.ChangeHp(0, -1))
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    page.evaluate(_FINISH)
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(watcher.hp("Ada")).to_have_text("3")


def test_a_phone_scrolls_to_the_death(page):
    page.set_viewport_size(PHONE)
    impact(before_impact(page, hp=[2] * 10, targets=[blast(10, 3, 0)]))
    expect(page.locator('.copy [data-seat="9"]')).to_be_in_viewport(ratio=0.9)
