"""A hand is centred if it fits, and otherwise scrolls from its first card."""

import pytest

from tests.browser.seat import EASY, PERSON, Seat, table_in
from tests.browser.tablet import PHONE

_MARGINS = """(hand) => {
  const [box, ...cards] = [hand, ...hand.children].map((each) => each.getBoundingClientRect());
  return [cards[0].left - box.left, box.right - cards.at(-1).right];
}"""


def test_the_first_card_is_always_within_reach(server, new_page):
    page = new_page(base_url=server.url, viewport=PHONE)
    cards = [f"M{number:02}" for number in range(1, 11)]
    table = table_in("Ada Lev _", {"Ada": cards}, players=(PERSON, EASY))
    Seat(page, f"/board?table={table}")
    left, right = page.locator(".hand").evaluate(_MARGINS)
    assert left >= 0 > right

    page.set_viewport_size({"width": 2400, "height": 820})
    left, right = page.locator(".hand").evaluate(_MARGINS)
    assert left == pytest.approx(right, abs=1) and left > 20
