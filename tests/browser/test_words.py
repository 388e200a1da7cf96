"""Answers, a victim's choice and the start of a round, on the referee's board and in a hand."""

import re

from playwright.sync_api import expect

from companion.rules import commands as cmd
from companion.rules.dealt.position import in_position
from companion.store.tables import open_store
from tests.browser.seat import EASY, PERSON, Seat
from tests.browser.tablet import PHONE, Tablet, new_table
from tests.words import WORDY


def test_the_referee_enters_an_answer_and_a_victims_choice(page):
    commands = [cmd.Announce("WAS1"), cmd.Play(0, "WEV6")]
    tablet = Tablet(page, new_table(deck=WORDY, commands=commands))
    expect(page.locator(".ask")).to_have_text("Does anybody answer?")
    tablet.tap("Answer with a card…")
    expect(page.locator(".tile")).to_have_count(3)
    tablet.tap(re.compile("^WEV2 "), tablet.face("Gio"))
    expect(page.locator(".lead")).to_contain_text("Ada chooses")
    tablet.tap("Choose: Lose 2 HP", tablet.face("Lev"))
    assert tablet.saved.hp[:2] == (10, 9)  # Her event heals her, and hurts Lev.
    tablet.tap("Event", re.compile("^WEV6 "), tablet.face("Ada"), "No answer")
    tablet.tap(tablet.face("Lev"))
    expect(tablet.hp("Lev")).to_have_text("8")


def test_a_player_starts_a_round_chooses_as_the_victim_and_answers(server, new_page):
    hands = {"Ada": ["WEV1", "WMA4"], "Lev": ["WEV5", "WEV6"]}
    setup = in_position(
        "Ada Lev _", WORDY.rules, hands, gear={"Ada": ["WEQ1"]}, players=(PERSON, EASY)
    )
    store = open_store()
    table = store.create(setup, WORDY)
    store.submit(table, cmd.Play(1, "WEV5"))
    phone = new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce")
    ada = Seat(phone, f"/board?table={table}")
    assert ada.wait() == "answer"
    ada.press(ada.control("pass"))
    assert ada.wait() == "choose"
    ada.press(ada.button(re.compile("Lose 1 HP")))
    assert ada.wait() == "opening"
    store.submit(table, cmd.Play(1, "WEV6"))
    expect(ada.screen).to_have_attribute("data-duty", "answer")
    ada.card("WEV1").tap()
    expect(ada.stage).to_contain_text("Lev's event does nothing.")
    ada.press(ada.control("play"))
    assert ada.wait() == "opening"
    phone.locator(".usable [data-code=WEQ1]").tap()
    ada.press(ada.control("use"))
    ada.press(ada.button(re.compile("Take 1 less damage")))
    assert store.load(table).table.armour[0] == 1
