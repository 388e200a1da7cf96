"""The review of a person's decisions, after a game against bots."""

from playwright.sync_api import expect

from companion.rules import commands as cmd
from tests.browser.seat import Seat
from tests.browser.tablet import PHONE
from tests.service.test_advice import STRONGER, last_chance


def test_a_missed_win_is_shown_after_the_game_and_a_good_game_is_called_so(server, new_page):
    phone = new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce")
    section = phone.get_by_role("region", name="Your decisions")
    table = last_chance("Lev Ada _", STRONGER, "A08", Lev=3, Ada=3).do(0, cmd.Pass(0))
    while not table.table.winners:
        table.do(0, table.seat(0)["legal"][0])
    Seat(phone, f"/board?table={table.id}")
    section.get_by_role("button", name="Round 1: a better move").tap()
    dialog = phone.get_by_role("dialog")
    expect(dialog).to_contain_text("You chose: Pass.")
    expect(dialog).to_contain_text("Better: Play Quota Exceeded now. It should win you the game")
    expect(dialog.get_by_role("listitem")).to_have_text(["Lev3 HP −2", "You3 HP −1", "empty"])

    table = last_chance("Lev Ada _", STRONGER, "A08", Lev=3).do(0, cmd.Play(0, STRONGER))
    Seat(phone, f"/board?table={table.id}")
    expect(section).to_have_text("The expert found no decision that cost you much.")
