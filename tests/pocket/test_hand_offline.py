"""A game against bots, with the host gone."""

from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.browser.tablet import PHONE


def test_a_phone_plays_four_bots_to_the_end_offline(pocket, new_page):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.goto(pocket.url)
    play = page.get_by_role("button", name="Play against bots")
    expect(play).to_be_visible(timeout=180_000)
    expect(page.get_by_text("Works offline")).to_be_attached(timeout=60_000)
    pocket.stop()

    page.get_by_role("link", name="4 easy bots").tap()
    expect(page.get_by_role("button", name="Easy bots")).to_contain_text("Games 0")
    play.tap()
    me = Seat(page)
    me.play_until("lay")
    me.control("hint").tap()
    expect(page.locator(".advice")).to_be_visible()
    me.button("Put it back").tap()
    # The deal is random, so few HP bound the time that this takes.
    page.locator(".comrade.own .face").tap()
    me.button("Correction").tap()
    while page.locator(".count").first.inner_text() != "2":
        me.press(me.button("HP: one less"))
    me.button("Close").tap()
    me.play_until("over")
    expect(me.button("Play again")).to_be_visible()
    expect(page.locator(".record")).to_contain_text("of 5 Easy bots Games 1")
