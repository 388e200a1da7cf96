"""An outage never changes a result: a tap means what it would online, or is turned away."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules.table.setup import new_setup
from companion.server.access import watch_path
from companion.server.keys import keyring
from companion.store.tables import open_store
from tests.browser.network import cut_off, let_in, reconnect
from tests.browser.tablet import Tablet, new_table
from tests.games import blast, card

FOUR = ["Ada", "Lev", "Gio", "Mia"]
PLAYER = Path(__file__).with_name("outage.js")
_RETRY_AT_ONCE = "window.setInterval = ((real) => (f, ms) => real(f, ms / 10))(setInterval)"
WAITING = "[aria-label='Waiting taps'] li"


def open_board(page, table_id):
    with page.expect_response("**/lines*") as lines:
        page.goto(f"/board?table={table_id}")
    lines.value.finished()
    return Tablet(page)


def outcome(table_id):
    """Every step of the game as it was recorded, and the table that they leave."""
    store = open_store()
    return [step.command for step in store.history(table_id)], store.load(table_id).table


@pytest.mark.parametrize(("seed", "known_deck"), [(1, False), (2, True)])
def test_the_same_taps_give_the_same_game_on_any_network(page, seed, known_deck):
    page.emulate_media(reduced_motion="reduce")
    page.route("**/outage.js", lambda route: route.fulfill(path=PLAYER))
    page.goto("/join")
    page.evaluate("hurry(0)")

    def play(network, presses=None):
        table_id = new_table(6, builtin_deck() if known_deck else None, hp=[5] * 6, seed=seed)
        call = "async (given) => (await import('/outage.js')).play(...given)"
        told = page.evaluate(call, [table_id, seed * 7919, network, 60, presses])
        assert told["aside"] == ""
        return told, outcome(table_id)

    told, game = play("offline")
    assert told["unanswered"] > 20
    assert play("online", told["presses"])[1] == game
    assert play("slow", told["presses"])[1] == game


def test_waiting_moves_and_targets_are_drawn_so_the_same_comrade_is_hit(page):
    tablet = open_board(page, new_table(4, names=FOUR))
    cut_off(page)
    page.route("**/icons/**", lambda route: route.abort())
    tablet.tap("Lay a target on position 2", settle=False)
    expect(page.locator(".editor .icon").first).to_be_attached()
    expect(page.locator(".icon[style*='/icons/']:not(.art *)")).to_have_count(0)
    tablet.tap("Done", settle=False)
    expect(page.locator(".saved.bad")).to_have_text("1 waiting")
    tablet.tap(*map(tablet.face, ("Ada", "Lev", "Gio", "Lev")), "Impact", settle=False)
    drawn = tablet.line
    expect(page.locator(".slot.aimed")).to_have_text("3")
    waiting = ["Target on 2, damage 3", "Ada to position 2", "Gio to position 3", "Impact"]
    expect(page.locator(WAITING)).to_have_text(waiting)

    tablet.tap("Mia: lose 1 HP", settle=False)
    expect(page.get_by_role("alert")).to_contain_text("“Impact” must be saved first")
    page.route("**/commands*", lambda route: route.abort())
    page.unroute("**/api/**")
    page.reload()
    expect(page.locator(WAITING)).to_have_text(waiting)
    reconnect(tablet)
    assert (tablet.line, tablet.saved.hp) == (drawn, (9, 7, 9, 10))


def test_a_tap_that_needs_a_slow_answer_is_held_for_it(page):
    tablet = open_board(page, new_table(4, names=FOUR, hp=[1, 5, 5, 5], commands=[blast(1)]))
    page.evaluate("window.setTimeout = ((real) => (f, ms) => real(f, ms * 60))(setTimeout); 0")
    held = []
    page.route("**/commands*", lambda route: held.append(route), times=1)
    tablet.tap("Impact", "Impact", "Mia: lose 1 HP", "Ada: gain 1 HP", settle=False)
    expect(tablet.board).to_have_attribute("data-waiting", "1")
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("“Ada: gain 1 HP” was no longer there")
    tablet.settle()
    assert (tablet.saved.round, tablet.saved.hp) == (2, (0, 4, 5, 4))


def test_taps_that_are_turned_away_are_listed_until_dismissed(page):
    tablet = open_board(page, new_table(4, names=FOUR, commands=[blast(2)]))
    store, table_id = open_store(), tablet.table_id
    cut_off(page)
    tablet.tap("Next", "Next", settle=False)
    store.submit(table_id, card(cmd.ChangeHp(3, -1)), device="laptop")
    reconnect(tablet)
    assert tablet.saved.to_reveal == (2, 3)

    cut_off(page)
    tablet.tap("Next", "Ada: lose 1 HP", "Impact", settle=False)
    store.submit(table_id, cmd.Exchange(0, 1), device="laptop")
    reconnect(tablet)
    page.reload()
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_text(["Next", "Impact"])
    assert (tablet.saved.round, tablet.saved.hp[0]) == (1, 9)
    tablet.tap("Dismiss")
    page.reload()
    tablet.settle()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_taps_on_a_revoked_device_are_offered_and_not_applied(server, new_page):
    table_id, page = new_table(4, names=FOUR), new_page(base_url=server.room_url)
    page.add_init_script(_RETRY_AT_ONCE)
    let_in(page)
    tablet = open_board(page, table_id)
    cut_off(page)
    tablet.tap("Ada: lose 1 HP", settle=False)
    keyring().revoke_referee()
    tablet.tap("Lev: lose 1 HP", settle=False)
    expect(page.locator(".saved.bad")).to_have_text("2 waiting")

    page.goto("about:blank")
    let_in(page)
    page.unroute_all(behavior="ignoreErrors")
    tablet = open_board(page, table_id)
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_count(2)
    assert tablet.saved.hp == (10, 10, 10, 10)
    tablet.tap("Apply now: Lev −1 HP", "Dismiss")
    assert tablet.saved.hp == (10, 9, 10, 10)

    keyring().revoke_referee()
    expect(page.locator(".saved")).to_have_text("cut off")
    tablet.tap("Ada: lose 1 HP", settle=False)
    expect(page.locator(".saved.bad")).to_have_text("not saved")


def test_a_watcher_follows_the_rematch_once_their_dialog_is_closed(server, new_page):
    store, first = open_store(), new_table(4, names=FOUR)
    page = new_page(base_url=server.room_url)
    page.add_init_script(_RETRY_AT_ONCE)
    page.goto(link := watch_path(first))
    watcher = Tablet(page)
    second = store.create(new_setup(["Olga", "Pia"]), None, first)
    expect(watcher.comrade("Olga")).to_be_visible()
    store.submit(second, cmd.ChangeHp(0, -1))
    expect(watcher.hp("Olga")).to_have_text("9")

    watcher.tap("Menu")
    third = store.create(new_setup(["Rosa", "Sam"]), None, second)
    store.rename(second, "Friday")
    expect(page.locator(".table-name")).to_have_text("Friday")
    expect(watcher.comrade("Olga")).to_be_visible()
    watcher.tap("Close")
    expect(watcher.comrade("Rosa")).to_be_visible()
    for address in (link, "/"):
        page.goto(address)
        expect(watcher.comrade("Rosa")).to_be_visible()
    store.delete(third)
    expect(watcher.comrade("Olga")).to_be_visible()
