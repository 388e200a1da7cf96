"""The board without turns: one gesture for each change."""

import re

import pytest
from playwright.sync_api import expect

from companion.deck.library import saved_decks
from companion.rules import commands as cmd
from companion.rules.table.setup import Options
from companion.rules.table.targets import Shape
from tests.browser.tablet import PHONE, Tablet, centre, new_table
from tests.games import blast


def quick(page, commands=(), players=5, ghosts=False, **more):
    options = Options(turns=False, ghosts=ghosts)
    return Tablet(page, new_table(players, commands=commands, options=options, **more))


def test_changes_come_in_any_order_and_none_takes_more_than_two_gestures(page):
    tablet = quick(page)
    for name in ("Next", "Event", "Ability", "Same card", "Correction"):
        expect(tablet.button(name)).to_have_count(0)
    tablet.drag("Noor", 3)
    expect(page.locator(".story")).to_have_text("Noor swaps past Marta and Gio.")
    tablet.tap("Ada: gain 1 HP", "Ada: gain 1 HP", "Lay a target on position 2")
    tablet.tap(tablet.face("Lev"), "Armour +2", tablet.face("Gio"), "Take the Initiative")
    tablet.tap(tablet.face("Ada"), "Change places with Marta")
    tablet.tap(tablet.face("Noor"), "Jump to the empty position")
    assert (tablet.line, tablet.saved.initiative) == ("Marta Lev _ Gio Ada Noor", 2)
    tablet.tap("Impact")
    assert (tablet.saved.hp, tablet.taps) == ((12, 9, 10, 9, 10), 13)
    expect(page.locator(".story")).to_have_text("Impact: Marta and Lev lose 1 HP each.")
    expect(tablet.button("Impact")).to_be_disabled()
    tablet.tap("Why?")
    expect(page.get_by_role("dialog")).to_contain_text("Cards change the damage to Lev from 3 to 1")
    tablet.tap("Close", "Menu", "Follow turns", "Close", "Lay a target on position 1")
    expect(page.locator(".lead")).to_contain_text("Marta reveals")


def test_a_target_takes_three_gestures_at_most_and_one_when_it_repeats(page):
    tablet = quick(page, hp=[30] * 5)
    tablet.tap("Lay a target on position 1", "Piercing back", "Damage 6", "Impact")
    tablet.tap("Lay a target on position 2", "Sides 2", "Damage 4", "Impact")
    page.reload()
    tablet.settle()
    tablet.carry(tablet.button("Piercing back 6"), 3)
    tablet.carry(page.locator(".slot.aimed"), 4)
    (target,) = tablet.saved.targets
    assert target[:3] == (4, Shape.PIERCING, 6)
    tablet.tap("Impact")
    assert page.locator(".recent").count() == 4
    tablet.tap("Explosive 4/2", "Lay a target on position 5")
    assert tablet.saved.targets[0][:4] == (5, Shape.EXPLOSIVE, 4, 2)


def test_a_heal_after_a_fatal_impact_is_one_tap_and_the_dead_can_go_home(page):
    tablet = quick(page, [blast(2, 3, 3), cmd.Impact()], hp=[9, 2, 2, 9, 9])
    tablet.tap("Lev heals to 2 HP", "Menu", "Gio goes home")
    table = tablet.saved
    assert (tablet.line, table.hp[1], table.leavers) == ("Ada Lev _ Marta Noor", 2, (2,))
    assert (table.round, table.initiative) == (2, 1)


def test_a_card_is_named_as_it_is_played_and_is_then_one_gesture(own_server, new_page):
    page = new_page(base_url=own_server.url)
    tablet = quick(page)
    tablet.drag("Lev", 1)
    tablet.tap("Lev: gain 1 HP", "Lev: gain 1 HP", tablet.face("Lev"), "Name the card…")
    tablet.tap("The change before, too")
    expect(page.get_by_role("combobox", name="Part 2")).to_contain_text("Regain 2 HP")
    tablet.tap("Part 2: one less")
    expect(page.get_by_role("combobox", name="Part 2")).to_contain_text("Regain 1 HP")
    page.get_by_role("textbox", name="The card's name").fill("<b>Charge</b>")
    page.get_by_role("textbox", name="Note").fill("Shout.")
    tablet.tap("Remember it")
    expect(page.locator(".notes")).to_have_text("Lev, <b>Charge</b>: Shout.")
    assert tablet.saved.hp[1] == 12

    tablet = quick(page, [cmd.ChangeHp(3, -4)])
    tablet.carry(tablet.button("<b>Charge</b>"), 4)
    assert (tablet.line, tablet.saved.hp[3]) == ("Ada Lev Marta Gio Noor _", 7)
    tablet.tap("<b>Charge</b>", "Edit", "Remove part 1")
    expect(page.get_by_role("combobox", name="Part 2")).to_have_count(0)
    tablet.tap("Replace the old one")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [card.effect for card in saved_decks.open_draft("My box").own.cards] == ["self heal 1"]

    tablet.tap("Special…", "Everyone", "Each takes: one more")
    page.get_by_role("textbox", name="The Assault's name").fill("Gas")
    tablet.tap("Remember it")
    expect(page.locator(".banner h2")).to_have_text("Gas")
    tablet.tap("Impact", "Gas", "This round's Assault", "Each takes: one more")
    tablet.tap("Replace the old one")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert saved_decks.open_draft("My box").own.cards[-1].effect == "everyone damage 3"
    tablet.tap("Impact", "Gas", "This round's Assault", "Take it off the table")
    expect(tablet.button("Gas")).to_be_visible()
    assert tablet.saved.hp[0] == 5

    tablet.tap(tablet.face("Ada"), "More…", "Face and ability…")
    page.get_by_role("dialog").get_by_role("textbox").first.fill("Olga")
    page.locator("dialog textarea").fill("Heals once.")
    tablet.tap(page.locator("dialog .gold"))
    expect(tablet.comrade("Ada")).to_contain_text("Olga")
    tablet.tap(tablet.face("Ada"))
    expect(tablet.button("Ability used")).to_contain_text("Heals once.")
    tablet.tap("Ability used")
    expect(tablet.face("Ada")).to_have_attribute("aria-label", re.compile("has used their ability"))


def test_with_turns_an_ability_is_its_owners_and_switches_show_when_they_apply(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    expect(tablet.button("Same card")).to_have_count(0)
    tablet.tap("Ability", tablet.face("Gio"), "Gio: gain 1 HP", "Gio: gain 1 HP")
    expect(page.locator(".story")).to_have_text("Gio's ability: Gio gains 1 HP.")
    assert (tablet.saved.hp[2], len(tablet.saved.to_reveal)) == (12, 5)
    tablet.tap(*["Next"] * 5)
    expect(tablet.button("Same card")).to_be_visible()
    expect(tablet.button("Correction")).to_have_count(0)


def test_laid_flat_it_reads_from_both_sides_and_takes_two_fingers(page):
    tablet = quick(page)
    tablet.tap("Menu", "Lay flat", "Close")
    page.reload()
    expect(tablet.comrade("Lev").locator(".far-side")).to_have_text("Lev 10")
    spots = [centre(tablet.button(name)) for name in ("Ada: lose 1 HP", "Noor: gain 1 HP")]
    tablet.touch_together(*spots)
    expect(tablet.board).to_have_attribute("data-revision", "2")
    tablet.touch_together(centre(tablet.button("Impact")), centre(tablet.face("Gio")))
    tablet.tap("Lev: lose 1 HP")
    table = tablet.saved
    assert (table.hp, table.round, tablet.line[:7]) == ((9, 9, 10, 10, 11), 1, "Ada Lev")


@pytest.mark.parametrize("turns", [False, True])
def test_a_phone_on_its_side_shows_the_whole_line_and_impact(server, new_page, turns):
    page = new_page(base_url=server.url, viewport={"width": 844, "height": 390})
    tablet = Tablet(page, new_table(commands=[blast(2)], options=Options(turns=turns)))
    for part in page.locator(".top, .banner, .comrade, .gap, .kommissar, .slot, .story").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(tablet.button("Impact")).to_be_in_viewport(ratio=0.99)
    sizes = "(all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    assert min(page.locator("main button:visible").evaluate_all(sizes)) >= 44
    tablet.drag("Ada", 3)
    assert tablet.line == "_ Lev Ada Gio Marta Noor"


def test_the_ghosts_row_has_a_label_and_whole_names_and_ignores_a_double_tap(server, new_page):
    page = new_page(base_url=server.url, viewport=PHONE)
    tablet = quick(page, [cmd.Kill((0, 1)), cmd.Impact(), blast(2)], players=7, ghosts=True)
    expect(page.get_by_text("Whose ghost")).to_be_visible()
    name = page.locator(".haunts").get_by_text("Massimiliano")
    assert name.evaluate("(name) => name.offsetWidth <= name.parentElement.clientWidth")
    tablet.drum(centre(tablet.button("Haunt position 2")), 2, 200)
    assert len(tablet.saved.haunts) == 1


def test_places_armour_and_the_initiative_change_in_one_drag_each(page):
    tablet = quick(page)
    tablet.hold_over("Ada", 3)
    tablet.move_over(tablet.button("Change places with Marta"))
    expect(page.locator(".swap.aimed")).to_have_attribute("title", "Change places with Marta")
    tablet.let_go()
    tablet.carry(tablet.button("Armour +2"), 2)
    tablet.carry(tablet.button("Take the Initiative"), 5)
    table = tablet.saved
    assert (tablet.line, table.armour[1], table.initiative) == ("Marta Lev Gio Ada Noor _", 2, 4)
