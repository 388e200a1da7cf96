"""A hurried finger does no harm: taps bounce, slip and come one too many."""

import pytest
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.store.tables import open_store
from tests.browser.tablet import IN_STREAMLIT, PHONE, Tablet, centre, new_table
from tests.effort import THOROUGH
from tests.games import blast

BOUNCES = pytest.mark.parametrize("ms", [120, 300] if THOROUGH else [300])
CHOOSING = [cmd.Announce("A01"), cmd.Reveal("M08")]


def steps(tablet):
    return open_store().load(tablet.table_id).revision


@BOUNCES
def test_a_second_tap_on_impact_draws_no_assault(page, ms):
    commands = [cmd.Announce("A01"), *[cmd.Next()] * 5]
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=commands))
    box = tablet.button("Impact").bounding_box()
    tablet.drum((box["x"] + box["width"] - 10, box["y"] + 20), 2, ms)
    assert (tablet.saved.round, tablet.saved.assault) == (2, None)
    expect(page.locator("dialog")).to_have_count(0)


@BOUNCES
def test_a_second_tap_on_the_last_impact_starts_no_rematch(page, ms):
    tablet = Tablet(page, new_table(2, hp=[1, 9], commands=[blast(1), cmd.Next(), cmd.Next()]))
    address = page.url
    tablet.drum(centre(tablet.button("Impact")), 2, ms)
    tablet.tap("Menu")
    expect(page.get_by_role("heading", name="Menu")).to_be_visible()
    assert (page.url, tablet.saved.winners) == (address, (1,))


@pytest.mark.parametrize(("ms", "left"), [(120, 4), (300, 4), (450, 3)])
def test_next_passes_one_player_for_each_tap_that_was_meant(page, ms, left):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    tablet.drum(centre(tablet.button("Next")), 2, ms)
    assert len(tablet.saved.to_reveal) == left


def test_a_second_tap_before_the_answer_is_dropped_too(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    page.route("**/commands*", lambda route: route.abort())
    page.evaluate("hurry(200)")
    tablet.tap("Next", "Next", settle=False)
    page.unroute_all()
    tablet.settle()
    assert len(tablet.saved.to_reveal) == 4


@BOUNCES
def test_a_second_tap_does_not_answer_the_next_question(page, ms):
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=CHOOSING))
    tablet.drum(centre(tablet.button("Choose: Gio")), 2, ms)
    expect(page.locator(".ask")).to_have_text("Gio: Which way?")
    assert steps(tablet) == 3


@BOUNCES
@pytest.mark.parametrize("name", ["Ada", "Lev", "Gio"])
def test_taps_past_a_death_do_not_reach_the_neighbour(page, ms, name):
    hp = [2 if each == name else 7 for each in ("Ada", "Lev", "Gio", "Marta", "Noor")]
    page.emulate_media(reduced_motion="reduce")
    tablet = Tablet(page, new_table(hp=hp, commands=[cmd.MoveTo(0, 2)]))
    tablet.drum(centre(tablet.button(f"{name}: lose 1 HP")), 5, ms)
    assert sorted(tablet.saved.hp) == [0, 7, 7, 7, 7]
    assert steps(tablet) == 3


def test_a_tap_aimed_before_another_device_moved_the_line_is_dropped(page):
    page.emulate_media(reduced_motion="reduce")
    tablet = Tablet(page, new_table())
    spot = centre(tablet.button("Ada: lose 1 HP"))
    page.evaluate("hurry(200)")
    open_store().submit(tablet.table_id, cmd.Exchange(0, 1))
    expect(tablet.board).to_have_attribute("data-revision", "1")
    page.touchscreen.tap(*spot)
    tablet.tap("Gio: lose 1 HP")
    assert tablet.saved.hp == (10, 10, 9, 10, 10)


@BOUNCES
def test_a_dialog_outlives_a_bounce_and_lets_none_through(page, ms):
    tablet = Tablet(page, new_table(deck=builtin_deck()))
    tablet.drum(centre(tablet.button("Menu")), 2, ms)
    expect(page.get_by_role("heading", name="Menu")).to_be_visible()
    page.keyboard.press("Escape")
    tablet.drum(centre(tablet.button("Pick the Assault")), 2, ms)
    assert steps(tablet) == 0
    tablet.drum(centre(page.locator(".tile").nth(13)), 2, ms)
    expect(page.locator(".selected, dialog")).to_have_count(0)
    assert steps(tablet) == 1


@pytest.mark.parametrize("size", [(1180, 820), PHONE.values()])
def test_fast_taps_on_hp_and_on_undo_all_count(page, size):
    page.set_viewport_size(dict(zip(PHONE, size, strict=True)))
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    tablet.drum(centre(tablet.button("Lev: lose 1 HP")), 8, 90)
    assert tablet.saved.hp[1] == 2
    tablet.drum(centre(tablet.button("Undo")), 9, 90)
    assert (tablet.saved.hp[1], tablet.saved.targets) == (10, ())


@pytest.mark.parametrize("slip", [(17, 0), (0, 17), (-12, -12)])
def test_a_tap_that_slips_is_still_an_answer(page, slip):
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=CHOOSING))
    tablet.swipe(centre(tablet.face("Gio")), *slip)
    expect(page.locator(".ask")).to_have_text("Gio: Which way?")
    expect(page.locator(".selected")).to_have_count(0)


def test_on_a_phone_a_swipe_scrolls_and_a_held_comrade_moves(server, new_page):
    page = new_page(base_url=server.url, viewport=PHONE)
    tablet = Tablet(page, new_table(10), IN_STREAMLIT)
    before = tablet.line
    tablet.swipe(centre(tablet.face("Noor")), 0, -160)
    page.wait_for_function("document.querySelector('.field-of-play').scrollTop > 50")
    assert (tablet.line, steps(tablet)) == (before, 0)
    page.reload()
    tablet.settle()
    tablet.hold_over("Gio", 1, wait_for_lift=True)
    tablet.let_go()
    assert tablet.line.startswith("Gio Ada Lev")


def test_a_move_shows_before_the_server_answers(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    page.route("**/commands*", lambda route: route.abort())
    tablet.hold_over("Noor", 2)
    expect(page.locator(".verdict")).to_contain_text("Dropped here")
    tablet.let_go(settle=False)
    assert tablet.line == "Ada Noor Lev Gio Marta _"
    expect(page.locator(".verdict")).to_contain_text("Noor takes 3")
    assert steps(tablet) == 1
    page.unroute_all()
    tablet.settle()
    assert (tablet.line, tablet.saved.line) == ("Ada Noor Lev Gio Marta _", (0, 4, 1, 2, 3, None))
