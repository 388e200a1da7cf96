"""Set-up by touch, in Streamlit's page and on the plain one."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Deck
from companion.rules.table.setup import Options, new_setup
from companion.store.tables import open_store
from tests.browser.tablet import NAMES, USUAL, new_table

LONG_NAMES = [
    "Francesca Maria Bellini",
    "Francesco Maria Bellini",
    "Massimiliano Alessandro",
    "Wilhelmina Montgomery",
    "Bartholomew Wordsworth",
    "Giovanni Battista Rossi",
    "Maximiliana von Habsburg",
    "Alexandrina Woodhouse",
    "Pierfrancesco Mammarella",
    "Gwendolyn Marchmain",
]
# Home's pictures crop their portraits on purpose.
LAYOUT_FAULTS = """(root) => {
  const faults = [];
  for (const one of [root, ...root.querySelectorAll(":not(.picture > *)")]) {
    const { left, right, width, height } = one.getBoundingClientRect();
    const name = one.ariaLabel ?? (one.labels?.[0] ?? one).textContent;
    const isControl = one.matches("button, input");
    if (isControl && !name.trim()) faults.push(`no name: ${one.outerHTML}`);
    if (isControl && Math.min(width, height) < 43.9) faults.push(`small: ${name}`);
    if (left < 0 || right > innerWidth) faults.push(`off the screen: ${name}`);
    const spills = one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 3;
    if (spills && one.matches("button, input, p, h2")) faults.push(`clipped: ${name}`);
  }
  return faults;
}"""

both_pages = pytest.mark.parametrize("address", ["/", "/board"])
usual_page = pytest.mark.parametrize("address", [USUAL])


class Screen:
    """A finger on set-up. It counts its taps, and from Home the one on New game too."""

    def __init__(self, page, address):
        self.page, self.root, self.taps = page, page.locator(".setup"), 0
        self.settings = page.get_by_role("button", name="Language and theme")
        page.goto(address)
        if "?" not in address:
            self.follow("New game")

    def follow(self, *links):
        self.tap(*(self.page.get_by_role("link", name=name, exact=True) for name in links))

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=isinstance(name, str))

    def box(self, name):
        return self.root.get_by_role("textbox", name=name, exact=True)

    def name(self, seat):
        return self.box(f"Seat {seat}")

    def hp(self, seat):
        return self.box(f"Starting HP of seat {seat}")

    def character(self, seat):
        return self.button(re.compile(f"^Character of seat {seat}:"))

    def tap(self, *targets):
        for target in targets:
            (target if hasattr(target, "tap") else self.button(target)).tap()
            self.taps += 1

    def type_names(self, *names):
        for seat, name in enumerate(names, 1):
            self.name(seat).fill(name)

    def opened(self):
        expect(self.page.locator(".line")).to_be_visible()
        return open_store().load(re.search(r"table=(\w+)", self.page.url)[1])

    def start(self):
        self.tap("Start the game")
        return self.opened()


def line_of(table):
    return [table.names[seat] for seat in table.setup.order]


@both_pages
def test_five_regulars_start_in_seven_taps_on_a_device_that_never_saw_them(page, address):
    new_table(7)
    screen = Screen(page, address)
    regulars = ["Noor", "Ada", "Zoë", "Lev", "Gio"]
    screen.tap(*regulars)
    saved = screen.start()
    assert (line_of(saved.table), saved.deck, screen.taps) == (regulars, None, 7)
    assert page.url.endswith(f"{address}?table={saved.id}")

    page.go_back()
    expect(screen.name(1)).to_have_value("")
    screen.follow("Play", "Carry on")
    assert screen.opened().id == saved.id


def test_an_earlier_player_takes_a_free_seat_or_a_new_one(page):
    new_table()
    screen = Screen(page, "/board")
    screen.tap("2", "Ada", "Lev", "Gio", "Ada", "Noor")
    expect(screen.button("3")).to_have_attribute("aria-pressed", "true")
    assert screen.start().table.names == ("Noor", "Lev", "Gio")


def test_options_and_a_deck_are_taken_and_names_stay_text(page):
    screen = Screen(page, "/")
    screen.tap("7")
    expect(screen.hp(7)).to_have_value("8")
    screen.name(1).tap()
    page.keyboard.type("*x*\n<b>Lev</b>")
    screen.tap("The deck printed from this app", screen.character(3), re.compile("^The Farmhand"))
    expect(screen.hp(3)).to_have_value("10")
    screen.tap("Options", "Base HP: one more", "Show the forecast", "Close")
    saved = screen.start()
    assert line_of(saved.table)[:3] == ["*x*", "<b>Lev</b>", "The Farmhand"]
    assert saved.table.hp == (9, 9, 11, 9, 9, 9, 9)
    assert (saved.table.options, saved.deck) == (Options(11, forecast=False), builtin_deck())


@both_pages
def test_nothing_entered_is_lost(page, address):
    screen = Screen(page, address)
    screen.type_names("Ada", "Lve", "Gio", "Marta", "Noor")
    screen.hp(5).fill("14")
    screen.tap("Starting HP of seat 1: one less", screen.character(4), "Portrait 2", "Chosen")
    queue = page.get_by_role("dialog")
    screen.tap(*(queue.get_by_role("button", name=name) for name in ("Noor", "Lve")), "Done")
    screen.name(2).fill("Lev")
    screen.tap("2", "8", "5")
    screen.follow("Rules")
    expect(screen.root).to_have_count(0)
    screen.follow("Play", "New game")
    expect(screen.name(5)).to_have_value("Noor")
    page.reload()

    screen.tap(screen.settings, page.get_by_role("button", name="Daylight"))
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    screen.tap(screen.settings, page.get_by_text("Italiano"))
    expect(screen.box("Posto 5")).to_have_value("Noor")
    page.keyboard.press("Escape")
    screen.tap("Inizia la partita")
    table = screen.opened().table
    assert line_of(table) == ["Noor", "Lev", "Ada", "Gio", "Marta"]
    assert (table.hp, table.setup.seats[3].character) == ((9, 10, 10, 10, 14), 1)
    expect(page.locator("main.board")).to_have_attribute("lang", "it")


def test_a_language_from_the_address_reaches_the_table(page):
    screen = Screen(page, "/search?lang=it")
    screen.follow("Gioca", "Nuova partita")
    screen.tap("Inizia la partita")
    screen.opened()
    expect(page.locator("main.board")).to_have_attribute("lang", "it")


@usual_page
def test_an_error_names_its_seat_in_plain_sight(server, new_page, address):
    page = new_page(base_url=server.url, viewport={"width": 390, "height": 720})
    screen = Screen(page, address)
    alert = screen.root.get_by_role("alert")
    screen.tap("10")
    screen.type_names("*x*", "*X*")
    screen.hp(9).fill("0")
    expect(alert).to_have_text("Seat 9: Player 9 must start with 1 to 99 HP.")
    screen.tap("Start the game")
    expect(alert).to_contain_text("Seat 2: *X* is there twice")
    expect(alert).to_be_in_viewport(ratio=0.99)
    expect(screen.name(2)).to_be_in_viewport()
    screen.name(2).fill("Ulisse")
    screen.tap("Start the game")
    expect(screen.root.locator(".launch")).to_contain_text("Seat 9")
    expect(screen.hp(9)).to_be_in_viewport()
    expect(screen.hp(9)).to_have_value("0")
    screen.tap("Move or remove seat 9", "Back to the usual HP")
    assert screen.start().table.hp == (5,) * 10


@pytest.mark.parametrize(("query", "button"), [("new=1", "Start the game"), ("", "Sample game")])
def test_a_double_tap_makes_one_table(page, query, button):
    screen, held = Screen(page, f"/board?{query}"), []
    before = len(open_store().list())
    page.route(re.compile(r"/api/(tables|sample)\?"), lambda route: held.append(route))
    screen.tap(*[page.get_by_role("button", name=button)] * 3)
    if query:
        expect(screen.root).to_have_attribute("aria-busy", "true")
    for route in held:
        route.continue_()
    screen.opened()
    assert (len(held), len(open_store().list())) == (1, before + 1)


def test_a_start_that_gets_no_answer_says_so_and_can_be_tried_again(page):
    screen = Screen(page, "/board")
    screen.type_names("Ottavia")
    page.route(re.compile(r"/api/tables\?"), lambda route: route.abort(), times=1)
    screen.tap("Start the game")
    expect(screen.root.get_by_role("alert")).to_have_text("The server is out of reach.")
    assert screen.start().table.names[0] == "Ottavia"


def test_a_character_takes_any_name_and_is_offered_again(page):
    screen = Screen(page, "/board")
    screen.tap(screen.character(2))
    screen.box("The name on your card").fill("<i>Olga</i>")
    page.keyboard.press("Enter")
    expect(screen.character(2)).to_be_focused()
    assert screen.start().table.names[1] == "<i>Olga</i>"

    screen = Screen(page, "/board")
    screen.type_names("Ada")
    screen.tap(screen.character(1), "<i>Olga</i>")
    assert screen.start().table.setup.seats[0].title == "<i>Olga</i>"


@usual_page
def test_an_address_preselects_a_deck_until_another_is_chosen(page, address):
    saved_decks.save_deck(Draft(Deck("Thaw", ()), extends=True))
    screen = Screen(page, f"{address}?deck=Thaw")
    expect(screen.button("Thaw")).to_have_attribute("aria-pressed", "true")
    screen.tap("The deck printed from this app")
    screen.tap(screen.settings, page.get_by_text("Italiano"))
    chosen = screen.button("Il mazzo stampato da questa app")
    expect(chosen).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(chosen).to_have_attribute("aria-pressed", "true")
    screen.tap("Mazzi salvati", "Thaw", "Inizia la partita")
    assert screen.opened().deck.name == "Thaw"


def test_reinforcements_is_one_tap_away_and_has_an_address(page):
    screen = Screen(page, "/?deck=RINFORZI")
    expect(screen.button("With Reinforcements")).to_have_attribute("aria-pressed", "true")
    screen.tap("The deck printed from this app", "With Reinforcements")
    saved = screen.start()
    assert saved.deck.name == "Reinforcements"
    assert all(seat.ability.startswith("R") for seat in saved.table.setup.seats)


@usual_page
def test_a_rematch_starts_at_once(page, address):
    old = open_store().load(new_table(10, builtin_deck(), hp=range(1, 11)))
    new = Screen(page, f"{address}?rematch={old.id}").start()
    assert (new.table.setup.seats, new.deck) == (old.table.setup.seats, old.deck)
    assert new.table.line != old.table.line


def test_a_rematch_can_be_changed_and_outlasts_a_visit_elsewhere(page):
    screen = Screen(page, f"/?rematch={new_table(4)}")
    screen.tap("Move or remove seat 2", "Remove this seat", "4")
    screen.name(4).fill("Bo")
    screen.tap("Move or remove seat 4", "Move to seat 1", screen.character(2))
    screen.tap("Portrait 3", "As seated")
    screen.follow("Play", "New game", "Rematch · Bo, Ada, Gio…")
    expect(screen.name(1)).to_have_value("Bo")
    table = screen.start().table
    assert line_of(table) == ["Bo", "Ada", "Gio", "Marta"]
    assert [seat.character for seat in table.setup.seats[1:]] == [2, 0, 3]


def test_a_rematch_of_no_table_is_a_new_game_that_says_why(page):
    screen = Screen(page, "/board?rematch=<b>nothing")
    expect(screen.root.get_by_role("alert")).to_have_text("There is no game “<b>nothing”.")
    assert len(screen.start().table.names) == 5


@pytest.mark.parametrize(
    ("address", "language", "theme"), [("/", "en", "dark"), ("/board", "it", "light")]
)
def test_everything_fits_with_ten_long_names(page, address, language, theme):
    new_table(len(NAMES))
    saved_decks.save_deck(Draft(Deck("Thaw", ()), extends=True))
    for _ in range(3):
        open_store().create(new_setup(LONG_NAMES, titles=LONG_NAMES[::-1]))
    screen = Screen(page, f"{address}?new=1&lang={language}&theme={theme}")
    screen.tap("10")
    for place, name in enumerate(LONG_NAMES):
        screen.root.locator(".seat > input").nth(place).fill(name)
    screen.tap(screen.root.locator(".character").first, page.locator("dialog .row button").first)
    openers = [".character", ".place", ".options", ".my-box", ".my-box ~ [aria-haspopup]"]
    openers += [f"{group} button:last-child" for group in (".line-order", ".regulars")]
    for width, height in [(1180, 820), (820, 1180), (1024, 768), (390, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        screen.root.evaluate("(root) => (root.closest('section') ?? root).scrollTo(0, 0)")
        page.evaluate("document.fonts.ready")
        assert screen.root.evaluate(LAYOUT_FAULTS) == []
        whole = [".start", ".seats", ".line-order"] if width > 390 else [".start"]
        for part in whole:
            expect(screen.root.locator(part)).to_be_in_viewport(ratio=0.999)
        for opener in openers:
            screen.root.locator(opener).first.tap()
            assert page.get_by_role("dialog").evaluate(LAYOUT_FAULTS) == []
            page.locator(".dialog-top button").tap()
    found = Axe().run(page, context=".setup").response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
