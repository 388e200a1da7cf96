"""The board over the pocket edition's transport. Its other behaviour is in `tests/browser`."""

import pytest
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.store.tables import open_store
from tests.browser.tablet import Tablet, new_table


@pytest.fixture
def table(device):
    return device.ask("", "library/import", open_store().export(new_table(3, builtin_deck())))["id"]


@pytest.fixture
def tablet(device, table):
    device.go(table=table)
    return Tablet(device.page)


def test_quick_taps_a_drag_and_undo_are_each_saved_once_and_in_order(device, table, tablet):
    full = device.ask(table, "")["view"]["hp"][0]
    tablet.tap(*["Ada: lose 1 HP"] * 3, settle=False)
    tablet.settle()
    tablet.drag("Ada", 2)
    assert tablet.line == "_ Ada Lev Gio"
    tablet.tap("Undo")
    view = device.ask(table, "")["view"]
    assert (view["hp"][0], view["line"], view["revision"]) == (full - 3, [0, 1, 2, None], 5)


def test_a_board_follows_changes_that_it_did_not_make(device, table, tablet):
    command = {"type": "rename", "seat": 1, "name": "Mia"}
    device.ask(table, "commands", {"id": "1", "device": "other", "seen": 0, "command": command})
    expect(tablet.comrade("Mia")).to_be_visible()


def test_a_refusal_is_shown_and_the_next_tap_is_saved(device, table, tablet):
    tablet.tap(tablet.face("Ada"), "More…")
    name = device.page.get_by_role("textbox", name="Name", exact=True)
    name.fill("Lev")
    name.press("Enter")
    expect(device.page.get_by_role("dialog").get_by_text("Lev is there twice")).to_be_visible()
    tablet.tap("Close", "Lev: lose 1 HP")
    assert device.ask(table, "")["view"]["revision"] == 1


def test_a_trial_is_played_and_thrown_away(device, table, tablet):
    tablet.tap("What if?")
    expect(tablet.button("Throw away")).to_be_visible()
    tablet.drag("Ada", 2)
    tablet.tap("Throw away")
    expect(tablet.button("What if?")).to_be_visible()
    assert (tablet.line, device.ask(table, "")["view"]["revision"]) == ("Ada Lev Gio _", 0)
