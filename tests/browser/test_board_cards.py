"""A table that knows its cards."""

import re

from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import Kind
from tests.browser.tablet import IN_STREAMLIT, Tablet, new_table


def card(code):
    return re.compile(f"^{code} ")


def reveal(tablet, code):
    tablet.tap(re.compile(r"^\w+ reveals$"), card(code))


def answer(tablet):
    while (choices := tablet.page.locator(".choice")).count():
        tablet.tap(choices.first)


def test_a_card_aware_game_to_the_end_at_twenty_taps_a_round(page):
    tablet = Tablet(page, new_table(deck=builtin_deck(), hp=[4] * 5, seed=3))
    hands = [["M01", "M05", "Q02", "M07", "M10"], ["M04", "M06", "M11", "M13", "M08"]]
    while not tablet.saved.winners:
        tablet.taps = 0
        tablet.tap("Draw the Assault")
        for code in hands[tablet.saved.round % 2][: len(tablet.saved.to_reveal)]:
            if tablet.saved.to_reveal and not tablet.saved.winners:
                reveal(tablet, code)
                answer(tablet)
        if not tablet.saved.winners:
            tablet.tap("Impact")
        assert tablet.taps <= 20
    expect(page.get_by_role("link", name="Battle report")).to_be_visible()


def test_choices_are_highlighted_and_survive_a_reload(page):
    tablet = Tablet(page, new_table(deck=builtin_deck()))
    tablet.tap("Pick the Assault", card("A07"))
    reveal(tablet, "M08")
    expect(page.locator(".comrade.legal .name")).to_have_text(["Lev", "Gio", "Marta", "Noor"])
    tablet.tap(tablet.face("Noor"))
    page.reload()
    tablet.tap("Choose: Back")
    assert tablet.line == "Ada Lev Gio Marta _ Noor"


def test_an_open_choice_names_its_comrade_and_shows_an_events_instruction(page):
    commands = [cmd.Announce("A01"), cmd.Reveal("M08"), cmd.Choose(2), cmd.Play(1, "E06")]
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=commands))
    expect(page.locator(".instruction")).to_contain_text("Lev: draw 1 card")
    expect(page.locator(".ask")).to_have_text("Gio: Which way?")
    expect(page.locator(".phases .now")).to_have_text("Reveal 1 of 5")
    tablet.tap("Undo")
    expect(tablet.button("Undo")).to_contain_text("Ada chooses Gio for Friendly Elbow.")
    tablet.drag("Gio", 2)
    expect(page.locator(".phases .now")).to_have_text("Reveal 2 of 5")
    assert (tablet.line, tablet.saved.tasks) == ("Ada Gio Lev Marta Noor _", ())


def test_an_event_and_an_offer_just_before_impact(page):
    commands = [cmd.Announce("A01"), cmd.Reveal("Q02"), *[cmd.Next()] * 4]
    tablet = Tablet(page, new_table(deck=builtin_deck(), commands=commands))
    tablet.tap("Ada: use Soup Pot")
    assert tablet.saved.gear[0].durability == builtin_deck().by_code["Q02"].durability - 1
    tablet.tap("Event", card("E09"), tablet.face("Ada"), "Impact")
    lost = [
        seat.hp - hp for seat, hp in zip(tablet.saved.setup.seats, tablet.saved.hp, strict=True)
    ]
    assert [amount > 0 for amount in lost] == [False, True, False, False, False]


def test_the_picker_narrows_by_phase_kind_code_and_title(page):
    deck = builtin_deck()
    tablet = Tablet(page, new_table(deck=deck, commands=[cmd.Announce("A01")]), IN_STREAMLIT)
    tablet.tap("Ada reveals")
    tiles = page.locator(".tile")
    expect(tiles).to_have_count(len(deck.of_kind(Kind.MANOEUVRE, Kind.EQUIPMENT)))
    tablet.tap("Equipment")
    expect(tiles).to_have_count(len(deck.of_kind(Kind.EQUIPMENT)))
    tablet.tap("Equipment")
    for typed, code in [("m5", "M05"), ("SOUP", "Q02"), ("dopo di", "M05"), ("giu la", "E01")]:
        page.get_by_role("searchbox").fill(typed)
        expect(tiles).to_have_count(1)
        expect(tiles).to_contain_text(code)
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).to_contain_text("Ada reveals Duck!, to no effect.")


def test_undo_then_redo_or_a_new_draw_gives_the_same_assault(page):
    tablet = Tablet(page, new_table(deck=builtin_deck(), seed=11))
    tablet.tap("Draw the Assault")
    title = page.locator(".banner h2").text_content()
    for again in ("Redo", "Draw the Assault"):
        tablet.tap("Undo")
        expect(page.locator(".banner h2")).to_have_text("All quiet")
        tablet.tap(again)
        expect(page.locator(".banner h2")).to_have_text(title)


def test_the_sample_game_opens_in_mid_round(page):
    page.goto("/")
    page.get_by_role("button", name="Sample game").tap()
    Tablet(page)
    expect(page.locator(".phases .now")).to_have_text("Reveal 3 of 5")
    expect(page.locator(".verdict")).to_contain_text("die")
