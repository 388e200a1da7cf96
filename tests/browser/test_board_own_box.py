"""Whatever a card of the published box does can be entered, and belongs to its card."""

import re

from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.deck.library import recycle_bin, saved_decks
from companion.rules import commands as cmd
from tests.browser.tablet import Tablet, new_table
from tests.games import blast


def reveals(tablet, name):
    expect(tablet.page.locator(".lead")).to_contain_text(f"{name} reveals")


def test_a_special_assault_hits_everyone_in_one_impact(page):
    tablet = Tablet(page, new_table(6))
    tablet.tap("Special…", "Everyone", "Close", "Impact")
    assert (tablet.saved.hp, tablet.saved.round) == ((8,) * 6, 2)

    tablet = Tablet(page, new_table(2, hp=[1, 1]))
    tablet.tap("Special…", "Everyone", "Close", "Impact")
    expect(page.get_by_role("heading", name="A draw")).to_be_visible()


def test_a_special_target_leads_to_the_ticks(page):
    tablet = Tablet(page, new_table())
    tablet.tap("Lay a target on position 2", "Special", "Tick comrades…")
    tablet.tap("Noor", "Each takes: one less", "Close")
    expect(page.locator(".verdict")).to_have_text("As things stand, Lev takes 2 and Noor takes 2")
    assert (tablet.saved.targets, len(tablet.saved.to_reveal)) == ((), 5)


def test_further_effects_fall_in_the_assaults_own_impact(page):
    tablet = Tablet(page, new_table(3, commands=[cmd.Equip(2, 1), blast(3, side=0)]))
    tablet.tap("This round's Assault", "Moves back: one more", "Discards: one more")
    tablet.tap("Loses durability: one more", "Close", "Impact")
    assert (tablet.line, tablet.saved.gear, tablet.saved.round) == ("Ada Lev _ Gio", (), 2)
    expect(page.locator(".instruction")).to_contain_text("Gio: discard 1 card")
    tablet.tap("Undo")
    assert (tablet.line, len(tablet.saved.gear), tablet.saved.round) == ("Ada Lev Gio _", 1, 1)


def test_each_kind_of_card_uses_up_one_reveal(page):
    tablet = Tablet(page, new_table(6, commands=[blast(2)]))
    page.evaluate("hurry(500)")
    tablet.tap(tablet.board.locator(".slot.aimed"), "Move the target back", "Move the target back")
    tablet.tap("Done")
    reveals(tablet, "Lev")
    tablet.tap(*["Ada: lose 1 HP"] * 3)
    reveals(tablet, "Gio")
    expect(page.locator(".story")).to_contain_text("Lev")
    expect(page.locator(".story")).not_to_contain_text("Correction")
    page.evaluate("hurry(500)")  # Some seconds pass.
    tablet.tap("Ada: gain 1 HP")
    reveals(tablet, "Marta")
    tablet.tap(tablet.face("Marta"), "Add equipment with durability 2")
    reveals(tablet, "Noor")
    tablet.tap(tablet.face("Noor"), "Change places with Ada")
    reveals(tablet, "Massimiliano")
    table = tablet.saved
    assert (table.targets[0].position, table.hp[0], table.gear[0].seat) == (4, 7, 3)


def test_a_card_of_several_parts_uses_up_one_reveal(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    page.evaluate("hurry(500)")
    tablet.drag("Noor", 6)
    tablet.tap("Same card")
    expect(page.locator(".lead")).to_contain_text("Ada's card")
    tablet.drag("Gio", 2)
    tablet.tap("Same card", "Lev: lose 1 HP", "Marta: lose 1 HP")
    reveals(tablet, "Lev")
    tablet.tap("Correction", "Noor: lose 1 HP")
    expect(page.locator(".story")).to_contain_text("Correction")
    assert (tablet.saved.to_reveal, tablet.saved.hp) == ((1, 2, 3, 4), (10, 9, 10, 9, 9))


def test_an_event_has_a_player_and_ends_with_its_damage(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    page.evaluate("hurry(500)")
    tablet.tap("Event", tablet.face("Noor"))
    expect(page.locator(".lead")).to_contain_text("Noor's event")
    tablet.tap("Gio: lose 1 HP")
    expect(page.locator(".story")).to_contain_text(re.compile("Noor.*Gio loses 1 HP"))
    tablet.tap("Gio: lose 1 HP")
    reveals(tablet, "Ada")
    tablet.drag("Lev", 1)
    reveals(tablet, "Lev")
    assert tablet.saved.hp[2] == 8


def test_what_used_equipment_does_belongs_to_its_owner(page):
    tablet = Tablet(page, new_table(commands=[cmd.Equip(3, 2, "Ladle"), blast(2)]))
    tablet.tap(tablet.face("Marta"), "Marta: use Ladle")
    expect(page.locator(".lead")).to_contain_text("Marta's card")
    tablet.drag("Marta", 1)
    reveals(tablet, "Ada")


def test_a_named_assault_is_one_tap_in_a_later_game_of_another_size(own_server, new_page):
    page = new_page(base_url=own_server.url)
    tablet = Tablet(page, new_table())
    tablet.tap("Lay a target on position 5", "Damage 4", "This round's Assault")
    tablet.tap("Discards: one more")
    page.get_by_label("The Assault's name").last.fill("<i>Mortaio</i>")
    tablet.tap("Remember it")
    expect(page.locator(".panel")).to_contain_text("“<i>Mortaio</i>” is one tap")
    assert [card.title for card in saved_decks.open_draft("My box").own.cards] == ["<i>Mortaio</i>"]

    tablet = Tablet(page, new_table(3))
    tablet.tap("<i>Mortaio</i>")
    expect(page.locator(".banner h2")).to_have_text("<i>Mortaio</i>")
    tablet.tap("Impact")
    assert tablet.saved.hp == (10, 9, 6)
    expect(page.locator(".instruction")).to_contain_text("discard 1 card")


def test_somebody_leaves_and_somebody_arrives(page):
    tablet = Tablet(page, new_table(4, hp=[9, 4, 9, 9]))
    tablet.tap(tablet.face("Gio"), "More…", "Leaves the game", "Menu")
    page.get_by_label("The latecomer's name").fill("Pia")
    page.get_by_label("Seat, clockwise").select_option(label="sits after Ada")
    tablet.tap("Join")
    assert [name for name in tablet.line.split() if name != "_"] == ["Ada", "Lev", "Marta", "Pia"]
    expect(tablet.hp("Pia")).to_have_text("4")
    tablet.tap("Lay a target on position 1", "Next")
    reveals(tablet, "Pia")


def test_a_character_takes_the_name_on_its_card(page):
    tablet = Tablet(page, new_table())
    tablet.tap(tablet.face("Gio"), "More…")
    page.get_by_role("textbox", name="Character").fill("Il Fabbro")
    page.keyboard.press("Enter")
    tablet.tap("Close")
    expect(tablet.comrade("Gio")).to_contain_text("Il Fabbro")


def test_bringing_back_the_last_to_die_does_not_offer_the_impact_again(page):
    tablet = Tablet(page, new_table(2, hp=[3, 2], commands=[blast(1), cmd.Impact()]))
    tablet.tap("Menu", "Bring back Ada")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(tablet.button("Impact")).to_be_disabled()


def test_a_trigger_is_not_offered_before_it_fires(page):
    commands = [cmd.Announce("A01"), cmd.Reveal("Q02")]
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=commands))
    tablet.tap(tablet.face("Ada"))
    expect(tablet.button("Ada: use Soup Pot")).to_have_count(0)
    tablet.tap("More…")
    expect(tablet.button("Ada: use Soup Pot")).to_have_text("Use anyway")


def test_a_learnt_special_keeps_its_damage_and_a_reused_name_loses_nothing(own_server, new_page):
    page = new_page(base_url=own_server.url)
    tablet = Tablet(page, new_table())
    tablet.tap("Special…", "Lev", "Each takes: one more")
    page.get_by_role("textbox", name="The Assault's name").fill("Spy")
    tablet.tap("Remember it")
    expect(page.locator(".panel")).to_contain_text("“Spy” is one tap")
    tablet.tap("Impact", "Spy", "Close", "Next", "This round's Assault", "Gio", "Close", "Impact")
    assert tablet.saved.hp == (10, 8, 8, 10, 10)

    tablet.tap("Lay a target on position 2", "This round's Assault")
    page.get_by_role("textbox", name="The Assault's name").fill("spy")
    tablet.tap("position 5 from the rear", "Replace the old one")
    expect(page.locator("dialog")).to_have_count(0)
    assert saved_decks.open_draft("My box").own.cards[0].effect == "explosive rear 5 3 1"
    assert [deck.name for deck in recycle_bin.deleted_decks()] == ["My box"]


def test_the_first_card_can_strengthen_a_named_assault(page):
    tablet = Tablet(page, new_table(commands=[cmd.LayAssault("Mortar", "explosive front 2 3 1")]))
    tablet.tap(page.locator(".slot.aimed"), "Damage 4", "Damage 5", "Done")
    reveals(tablet, "Lev")


def test_a_card_or_an_event_can_change_whom_a_special_hits(page):
    tablet = Tablet(page, new_table(commands=[cmd.WriteAssault((0,), 2), cmd.Next()]))
    tablet.tap("This round's Assault", "Ada", "Gio", "Close")
    reveals(tablet, "Gio")
    tablet.tap("Event", tablet.face("Noor"), "This round's Assault", "Lev", "Close")
    expect(page.locator(".story")).to_contain_text("Noor's event")
    reveals(tablet, "Gio")


def test_one_card_can_kill_everyone_together(page):
    tablet = Tablet(page, new_table(3, hp=[1, 1, 1], commands=[blast(2)]))
    tablet.tap(tablet.face("Ada"), "More…", "Everyone loses 1 HP at once")
    expect(page.get_by_role("heading", name="A draw")).to_be_visible()


def test_corrected_equipment_is_marked_and_uses_up_no_reveal(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    tablet.tap("Correction", tablet.face("Ada"), "Add equipment with durability 2")
    expect(page.locator(".story .tag")).to_have_text("Correction")
    reveals(tablet, "Ada")


def test_offline_a_card_after_a_waiting_assault_is_still_a_card(page):
    tablet = Tablet(page, new_table())
    page.route("**/commands*", lambda route: route.abort())
    tablet.tap("Lay a target on position 2", "Gio: lose 1 HP", settle=False)
    page.unroute_all()
    reveals(tablet, "Lev")
