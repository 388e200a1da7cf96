"""One person against bots, on a phone."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Deck
from companion.explain.banter.lines import VOICES, Occasion
from companion.rules.commands import Kill
from companion.store.tables import open_store
from tests.browser.seat import EASY, PERSON, Seat, dealt_table, table_in
from tests.browser.tablet import PHONE, centre

SNIPER = "A01"  # From position 1, for 3.


@pytest.fixture
def phone(server, new_page):
    return new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce")


def under_fire(phone, *hand, lev="M17", **more):
    """Ada is in the Sniper's sights, and must lay a card."""
    hands = {"Ada": list(hand), "Lev": [lev], "Gio": ["M17"] if lev != "M17" else []}
    players = (PERSON, EASY, EASY)
    table = table_in("Ada Lev Gio _", hands, players=players, assaults=[SNIPER], **more)
    ada = Seat(phone, f"/board?table={table}")
    assert ada.wait() == "lay"
    return ada


def saved(page):
    return open_store().load(re.search(r"table=([^&]+)", page.url)[1]).table


def test_one_tap_begins_a_game_against_four_bots(phone):
    phone.goto("/board")
    phone.get_by_role("button", name="Play against bots").tap()
    me = Seat(phone)
    assert me.wait() == "keep"
    assert saved(phone).dealt.players == (PERSON, EASY, EASY, EASY, EASY)
    me.control("hint").tap()
    expect(me.stage).to_contain_text("adds the most to your hand")
    advised = phone.locator(".pack [aria-pressed=true]").get_attribute("data-code")
    me.press(me.control("keep"))
    assert me.codes == [advised]


def test_the_bots_are_chosen_and_remembered_and_each_game_counts_once(phone):
    phone.goto("/board")
    phone.get_by_role("link", name="4 easy bots").tap()
    experts = phone.get_by_role("button", name="Expert bots")
    experts.tap()
    phone.get_by_role("button", name="2", exact=True).tap()
    phone.get_by_role("button", name="Play against bots").tap()
    Seat(phone).wait()
    assert saved(phone).dealt.players == ("person", "expert", "expert")
    open_store().submit(re.search(r"table=([^&]+)", phone.url)[1], Kill((1, 2)))
    for _ in range(2):
        phone.reload()
        expect(phone.locator(".record")).to_contain_text(
            "You came 1st of 3 Expert bots Games 1 Wins 1"
        )
    phone.goto("/board")
    phone.get_by_role("link", name="2 expert bots").tap()
    expect(experts).to_contain_text("Games 1 Wins 1 Average place 1")
    phone.go_back()
    expect(phone.get_by_role("link", name="2 expert bots")).to_be_visible()
    phone.get_by_role("button", name="Play against bots").tap()
    Seat(phone).wait()
    assert saved(phone).dealt.players == ("person", "expert", "expert")


def test_a_bot_that_wins_says_so(phone):
    ada = under_fire(phone, "M01", hp={"Ada": 1})
    open_store().submit(re.search(r"table=([^&]+)", phone.url)[1], Kill((2,)))
    phone.reload()
    ada.play_until("over")
    expect(phone.locator(".bubble")).to_contain_text("Lev")
    assert phone.locator(".bubble").inner_text().endswith(VOICES["The Poet"][Occasion.WINNING])
    expect(phone.locator(".record")).to_contain_text("You came 2nd of 3")


def test_a_game_is_played_to_its_end_and_again(phone):
    me = Seat(phone, f"/board?table={dealt_table(PERSON, EASY, EASY, base_hp=3)}")
    me.play_until("over")
    winners = saved(phone).winners
    assert winners
    me.button("Battle report").tap()
    expect(phone.get_by_role("figure", name="HP by round")).to_be_visible()
    me.button("Close").tap()
    me.button("Play again").tap()
    expect(me.screen).to_have_attribute("data-duty", "keep")
    assert not saved(phone).winners


def test_a_touched_card_shows_what_it_would_do_and_can_be_put_back_or_undone(phone):
    ada = under_fire(phone, "M04", "M01")
    ada.card("M04").tap()
    expect(ada.line).to_have_text(["empty", "Lev", "Ada", "Gio"])
    expect(ada.stage).to_contain_text("You would take no damage, instead of 3.")
    expect(phone.get_by_role("status")).to_contain_text("Ada moves back 2")
    ada.button("Put it back").tap()
    expect(ada.line).to_have_text(["Ada", "Lev", "Gio", "empty"])

    ada.card("M04").tap()
    ada.press(ada.button("Lay Tactical Rethink"))
    ada.button("Undo").tap()
    expect(ada.screen).to_have_attribute("data-duty", "lay")
    assert saved(phone).dealt.hands[0] == ("M04", "M01")


def test_a_comrade_a_way_and_a_target_are_chosen_on_the_line(phone):
    hands = {"Ada": ["M08", "E05"], "Lev": ["M17"]}
    table = table_in("Ada Lev Gio _", hands, players=(PERSON, EASY, EASY), assaults=["A05"])
    ada = Seat(phone, f"/board?table={table}")
    assert ada.wait() == "lay"
    ada.card("E05").tap()
    ada.press(ada.button("Play Change of Wind now"))
    ada.press(phone.locator("button.slot").first)
    ada.press(phone.locator(".ways .back"))
    assert saved(phone).targets[0].position == 2

    ada.card("M08").tap()
    ada.press(ada.control("lay"))
    assert ada.wait() == "choose"
    ada.press(ada.button(re.compile("^Gio, position 3")))
    expect(phone.locator(".ways")).to_have_attribute("style", "--at: 3")
    ada.press(phone.locator(".ways .back"))
    assert saved(phone).line == (0, 1, None, 2)


def test_undos_and_corrections_that_come_while_one_is_on_its_way_all_count(phone):
    ada = under_fire(phone, "M04", "M01")
    thrice = "(button) => [1, 2, 3].forEach(() => button.click())"
    phone.locator(".comrade.own .face").tap()
    ada.button("Correction").tap()
    ada.button("HP: one less").evaluate(thrice)
    expect(phone.locator(".count").first).to_have_text("7")
    ada.button("Close").tap()
    ada.button("Undo").evaluate(thrice)
    expect(ada.button(re.compile("^Ada, position 1, 10 HP"))).to_be_visible()


def test_a_long_text_takes_the_room_that_it_needs_in_the_hand(phone):
    under_fire(phone, "M21", "Q09", "E11", "M15", "M01")
    phone.evaluate("document.fonts.ready")
    cut = "(all) => all.filter((t) => t.scrollHeight > t.clientHeight + 2).map((t) => t.innerText)"
    assert phone.locator(".hand .card-text > span").evaluate_all(cut) == []


def test_a_bounce_keeps_no_card_of_the_next_pack(phone):
    me = Seat(phone, f"/board?table={dealt_table(PERSON, EASY)}")
    assert me.wait() == "keep"
    phone.locator(".pack .own-card").first.tap()
    spot = centre(me.control("keep"))
    phone.evaluate("hurry(120)")
    phone.touchscreen.tap(*spot)
    expect(phone.locator(".pack .own-card")).to_have_count(4)
    for late in (spot, centre(phone.locator(".pack .own-card").first)):
        phone.touchscreen.tap(*late)
    expect(me.screen).to_have_attribute("aria-busy", "false")
    assert len(saved(phone).dealt.hands[0]) == 1


def test_the_game_stops_for_an_event_and_the_face_down_card_stays_known(phone):
    ada = under_fire(phone, "M01", "E01", "E07", initiative="Lev")
    # As if Stop came in the moment after laying, however busy the machine is.
    phone.evaluate(
        """new MutationObserver((_, watching) => {
          const stop = document.querySelector('[data-control=stop]');
          if (stop) stop.click(), watching.disconnect();
        }).observe(document.body, {subtree: true, childList: true})"""
    )
    ada.button("Menu").tap()
    ada.button("Slow").tap()
    expect(ada.button("Slow")).to_have_attribute("aria-pressed", "true")
    ada.button("Close").tap()
    ada.card("M01").tap()
    ada.press(ada.control("lay"))
    expect(ada.button("Go on")).to_be_visible()
    expect(ada.button(re.compile("^Face down: Sudden Zeal"))).to_be_visible()
    ada.card("E01").tap()
    ada.press(ada.button("Play Duck! now"))
    assert ada.wait() == "last_chance"
    assert saved(phone).armour[0] == 1


def test_stop_and_skip_stay_while_only_a_bot_is_waited_for(phone):
    ada = under_fire(phone, "M01", "E01")

    def waiting_for_a_bot(route):
        seat = route.fetch().json()
        seat["view"]["deal"]["waiting"] = [1]
        route.fulfill(json={**seat, "duty": None, "plays": []})

    phone.route("**/seats/0*", waiting_for_a_bot)
    phone.reload()
    expect(ada.control("stop")).to_be_visible()
    expect(ada.control("skip")).to_be_visible()
    phone.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("size", [(360, 720), (1180, 820)])
def test_ten_comrades_the_turn_and_the_hand_are_in_view_together(server, new_page, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = new_page(base_url=server.url, viewport=viewport, locale="it", reduced_motion="reduce")
    line = "Ada Lev Gio Marta Noor Massimiliano Zoë Ivy Bo Kim _"
    hands = {"Ada": ["M21", "Q09", "E11", "M15", "M01"]}
    table = table_in(line, hands, players=(PERSON, *[EASY] * 9), assaults=[SNIPER])
    me = Seat(page, f"/board?table={table}")
    assert me.wait() == "lay"
    me.card("E11").tap()
    for part in page.locator(".comrade, .kommissar, .own-card, .turn button, .large-card").all():
        expect(part).to_be_in_viewport(ratio=0.98)


def test_set_up_seats_people_and_bots(page):
    page.goto("/board?new=1")
    page.get_by_role("button", name="3", exact=True).tap()
    page.get_by_role("textbox", name="Seat 1", exact=True).fill("Ada")
    page.get_by_role("button", name="The app deals").tap()
    page.get_by_label("Who plays seat 3").select_option("Hard bot")
    page.reload()
    expect(page.get_by_label("Who plays seat 3")).to_have_value("hard")
    page.get_by_role("button", name="Start the game").tap()
    assert Seat(page).wait() == "keep"
    assert [player.value for player in saved(page).dealt.players] == ["person", "easy", "hard"]


def test_set_up_says_why_a_deck_with_no_effects_cannot_be_dealt(own_server, new_page):
    cards = tuple(replace(card, effect="") for card in builtin_deck().cards if card.code != "L11")
    saved_decks.save_deck(Draft(Deck("Mute", cards)))
    page = new_page(base_url=own_server.url)
    page.goto("/board?deck=Mute")
    page.get_by_role("button", name="The app deals").tap()
    expect(page.locator(".cards").get_by_role("alert")).to_contain_text("effect")
