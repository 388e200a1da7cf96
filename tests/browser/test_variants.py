"""Ghosts on the referee's board and on a seat's screen."""

from playwright.sync_api import expect

from companion.rules import commands as cmd
from companion.rules.table.setup import Options
from companion.store.tables import open_store
from tests.browser.tablet import Tablet, new_table
from tests.service.sitting import Sitting, drafted

GHOSTS = Options(ghosts=True)


def test_one_tap_is_one_ghosts_pick_and_the_rest_can_be_skipped(page):
    table_id = new_table(
        5, commands=[cmd.Kill((2, 3, 4)), cmd.Impact(), cmd.Next()], options=GHOSTS
    )
    tablet = Tablet(page, table_id)
    tablet.tap("Haunt position 3", "Haunt position 2")
    assert tablet.saved.haunts == ((2, 3), (3, 2))
    prey = tablet.saved.line[1]
    tablet.tap("Impact")
    assert (tablet.saved.hp[prey], tablet.saved.round) == (8, 3)


def test_a_dead_person_haunts_from_their_seat(page):
    sitting = Sitting(drafted("peee", options=GHOSTS)).do(None, cmd.Kill((0,)))
    page.goto(f"/board?table={sitting.id}")
    page.get_by_role("button", name="Haunt position 2").tap()
    expect(page.locator(".haunted")).to_contain_text("Haunted: position")
    store = open_store()
    assert cmd.Haunt(0, 2) in [step.command for step in store.path(store.load(sitting.id))]
