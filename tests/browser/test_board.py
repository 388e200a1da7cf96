"""The own-box table, by touch."""

from playwright.sync_api import expect

from companion.rules.table.setup import Options
from tests.browser.tablet import IN_STREAMLIT, NAMES, Tablet, new_table
from tests.games import blast


def test_a_whole_game_from_set_up_to_rematch(page):
    page.goto("/")
    page.get_by_role("link", name="New game").tap()
    for seat, name in enumerate(NAMES[:5], 1):
        page.get_by_role("textbox", name=f"Seat {seat}", exact=True).fill(name)
    page.get_by_role("button", name="Start the game").tap()
    tablet = Tablet(page)
    assert tablet.line == "Ada Lev Gio Marta Noor _"

    tablet.tap("Lay a target on position 2", "Damage 5", "Sides 2")
    tablet.drag("Ada", 2)
    expect(page.locator(".panel")).to_contain_text("Ada pushes 4 comrades back.")
    tablet.drag("Lev", 2)
    tablet.tap(tablet.face("Gio"), tablet.face("Noor"))
    tablet.tap(tablet.face("Marta"), "Empty position 3")
    tablet.drag("Noor", 7)
    assert tablet.line == "Ada Lev Marta _ Gio Noor"
    tablet.tap("Impact")
    assert tablet.taps <= 15 and not tablet.saved.options.turns
    assert (tablet.saved.round, tablet.saved.hp) == (2, (8, 5, 10, 8, 10))

    while not tablet.saved.winners:
        position = tablet.line.split().index(tablet.line.replace("_ ", "").split()[0]) + 1
        tablet.tap(f"Lay a target on position {position}", "Impact")
    expect(page.get_by_role("heading", name="Noor wins")).to_be_visible()
    finished = tablet.table_id
    tablet.tap("Undo")
    expect(page.get_by_role("heading", name="Noor wins")).to_be_hidden()
    tablet.tap("Redo")
    tablet.button("Rematch").tap()
    tablet.button("Start the game").tap()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    assert tablet.table_id != finished
    assert sorted(tablet.line.split()) == sorted([*NAMES[:5], "_"])


def test_twenty_quick_taps_count_as_twenty(page):
    tablet = Tablet(page, new_table(hp=[30] * 5))
    page.evaluate("""async () => {
      for (let tap = 0; tap < 20; tap++) {
        document.querySelector(`[aria-label="Ada: ${tap % 4 ? "lose" : "gain"} 1 HP"]`).click();
        await new Promise((done) => setTimeout(done, 10));
      }
    }""")
    tablet.settle()
    expect(tablet.board).to_have_attribute("data-revision", "20")
    expect(tablet.hp("Ada")).to_have_text("20")
    assert tablet.saved.hp[0] == 20


def test_a_tap_straight_after_a_quick_drag_counts(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]), IN_STREAMLIT)
    tablet.flick_then_tap("Ada", 4, "Next")
    expect(tablet.board).to_have_attribute("data-revision", "3")
    assert tablet.saved.to_reveal == (2, 3, 4)


def test_the_forecast_follows_a_drag_and_can_be_hidden(page):
    tablet = Tablet(page, new_table(hp=[9, 3, 9, 9, 9], commands=[blast(2)]))
    verdict = page.locator(".verdict")
    expect(verdict).to_have_text("As things stand, Lev dies")
    tablet.hold_over("Lev", 3)
    expect(verdict).to_have_text("Dropped here, Ada takes 1 and Lev takes 1")
    assert tablet.saved.line[1] == 1
    tablet.let_go()
    expect(verdict).to_have_text("As things stand, Ada takes 1 and Lev takes 1")
    tablet.tap("Menu", "Show the forecast", "Close")
    expect(verdict).to_be_empty()
    expect(page.locator(".harm")).to_have_count(0)


def test_corrections(page):
    tablet = Tablet(page, new_table())
    tablet.tap(tablet.face("Noor"), "Correct the order", tablet.face("Lev"))
    assert tablet.line == "Ada Noor Lev Gio Marta _"
    expect(page.locator(".panel")).to_contain_text("Correction")
    expect(tablet.button("Undo")).to_contain_text("Noor is put on position 2")
    tablet.tap(tablet.face("Ada"), "Change places with Gio")
    tablet.tap(tablet.face("Lev"), "More…", "Add equipment with durability 2", "Lev: use Equipment")
    tablet.tap(tablet.face("Lev"), "More…", "Cannot be hit", "Holds the Initiative")
    tablet.tap(tablet.face("Gio"), "More…", "Dies now")
    tablet.tap("Menu", "Round: one more", "Marta", "Bring back Gio")
    table = tablet.saved
    assert tablet.line == "Gio Noor Lev Ada Marta _"
    assert (table.round, table.initiative, table.unhittable, table.to_reveal[:2]) == (
        2,
        1,
        (1,),
        (2, 3),
    )
    assert [gear.durability for gear in table.gear] == [1]


def test_an_event_uses_up_no_reveal(page):
    tablet = Tablet(page, new_table(commands=[blast(2)]))
    tablet.tap("Event")
    tablet.drag("Noor", 6)
    expect(page.locator(".lead")).to_contain_text("Ada reveals")
    tablet.drag("Noor", 5)
    expect(page.locator(".lead")).to_contain_text("Lev reveals")


def test_what_if_leaves_the_game_alone_until_it_is_kept(page):
    tablet = Tablet(page, new_table(), IN_STREAMLIT)
    real = tablet.table_id
    for ending, hp in [("Throw away", "10"), ("Keep it", "8")]:
        tablet.tap("What if?")
        expect(page.get_by_text("The real game is untouched")).to_be_visible()
        tablet.tap("Ada: lose 1 HP", "Ada: lose 1 HP")
        page.reload()
        expect(tablet.hp("Ada")).to_have_text("8")
        tablet.tap(ending)
        expect(tablet.button("What if?")).to_be_visible()
        expect(tablet.hp("Ada")).to_have_text(hp)
        assert tablet.table_id == real
    tablet.tap("Undo")
    expect(tablet.hp("Ada")).to_have_text("10")


def test_the_language_follows_the_browser_and_the_switch(server, new_page):
    page = new_page(base_url=server.url, locale="it-IT")
    tablet = Tablet(page, new_table(), IN_STREAMLIT)
    tablet.tap("Ada: perde 1 PS")
    expect(page.locator(".panel")).to_contain_text("Ada perde 1 PS e ne ha 9.")
    tablet.tap("Menu", "English")
    expect(page.locator(".panel")).to_contain_text("Ada loses 1 HP and has 9.")
    page.goto("/?new=1")
    page.get_by_role("button", name="Language and theme").tap()
    page.get_by_text("Italiano").tap()
    expect(page.get_by_role("button", name="Inizia la partita")).to_be_visible()
    page.wait_for_function("document.cookie.includes('frontline_lang=it')")


def test_an_unknown_table_says_so(page):
    page.goto("/?table=<b>nothing")
    expect(page.get_by_role("alert")).to_have_text("There is no game “<b>nothing”.")


def test_a_hidden_forecast_stays_hidden_in_a_drag(page):
    tablet = Tablet(page, new_table(commands=[blast(2)], options=Options(forecast=False)))
    tablet.hold_over("Lev", 3)
    expect(page.locator(".panel")).to_contain_text("Lev pushes Gio, Marta and Noor back.")
    expect(page.locator(".harm")).to_have_count(0)
