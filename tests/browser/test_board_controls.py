"""Every control on every screen is found, pressed, and has to show a result.

Of controls that differ only in a number or a person, one is pressed, or all if thorough.
"""

import re
from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import Error, expect

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Card, Deck, Kind
from companion.rules import commands as cmd
from companion.store.tables import open_store
from tests.browser.tablet import NAMES, Tablet, new_table
from tests.effort import THOROUGH
from tests.games import blast

_FEW = ("A01", "M08", "Q02", "E06")
DECK = replace(
    builtin_deck(),
    cards=tuple(c for c in builtin_deck().cards if c.code in _FEW or c.code[0] in "LB"),
)
OWN = [cmd.Equip(0, 2, "Pan"), cmd.Kill((2,)), blast(2), cmd.Next()]
KNOWN = [cmd.Announce("A01"), cmd.Reveal("Q02")]
PARTS = ":is(.banner, .desk)"
ADA = ".comrade[data-seat='0'] .face"
# The deck, the game so far, the taps that lead to the screen, and the part of it to press.
SCREENS = {
    "new round": (None, [], [], ":is(.top, .banner, .desk)"),
    "reveals": (None, OWN, [], ":is(.banner, .line, .desk)"),
    "quick": (None, [cmd.SetOptions(turns=False), cmd.Kill((2,)), cmd.Impact()], [], PARTS),
    "undone": (None, OWN, ["Undo"], ".top"),
    "before Impact": (None, [*OWN, cmd.Next()], [], ".desk"),
    "game over": (None, [cmd.Kill((1, 2))], [], ".desk"),
    "what if": (None, OWN, ["What if?", ".bar.trial p"], ".alerts"),
    "in hand": (None, [cmd.Equip(0, 2), blast(2)], [ADA], ":is(.panel, .line)"),
    "target": (None, OWN, [".slot.aimed"], ".panel"),
    "special target": (None, [], ["Lay a target on position 2", "Special"], ".tools"),
    "sheet": (None, OWN, [ADA, "More…"], "dialog"),
    "Assault": (None, OWN, ["This round's Assault"], "dialog"),
    "menu": (None, [cmd.Kill((2,))], ["Menu"], "dialog" if THOROUGH else "dialog .field"),
    "known round": (DECK, [], [], ".desk"),
    "known sheet": (DECK, KNOWN, [ADA, "More…"], ":is(.source, [aria-label='New equipment'])"),
    "picker": (DECK, KNOWN, ["Lev reveals"], "dialog"),
    "question": (DECK, [*KNOWN, cmd.Reveal("M08")], [], ".desk"),
    "event": (DECK, KNOWN, ["Event", ".tile"], ".desk"),
    "offers": (DECK, [*KNOWN, cmd.Next(), cmd.Next()], [], ".panel"),
    "reader": (DECK, [*KNOWN, cmd.Next(), cmd.Next()], [".read"], "dialog"),
}
CONTROLS = ":is(button, a):visible:not(:disabled, [aria-disabled=true])"
# All that a person would notice. Focus alone is no result.
_SEEN = """() => JSON.stringify([
  location.href, Boolean(document.fullscreenElement), window.reloaded, document.body?.innerText,
  [...document.querySelectorAll("[aria-pressed]")].map((each) => each.ariaPressed),
  document.querySelectorAll(".selected").length,
  [...document.querySelectorAll("input")].map((each) => each.value),
])"""
# A choice that is already made stays made. A tick, which has a box, does not.
_DESCRIBE = """(controls) => controls.map((each) => ({
  name: each.ariaLabel || each.innerText,
  look: [each.className, each.parentElement.className, each.ariaPressed].join(),
  made: each.ariaPressed === "true" && !each.innerHTML.includes("checkbox"),
  download: each.hasAttribute("download"),
}))"""
_PEOPLE = [*NAMES, *(card.title for card in builtin_deck().cards if card.code[0] == "L")]
_WHICH = re.compile(rf"\b(\d+|{'|'.join(_PEOPLE)})\b")
_MOUNT = """async (table) => {
  if (window.unmount) unmount();
  else document.querySelector(".app").remove();
  if (document.fullscreenElement) await document.exitFullscreen();
  localStorage.clear();
  const load = (name) => import(new URL(name, document.querySelector("[src*='page.js']").src));
  const modules = await Promise.all(["main.js", "http.js", "laptop.js"].map(load));
  const [{ mount }, { httpTransport }, { laptop }] = modules;
  const settings = { ...JSON.parse(document.body.dataset.board), table, host: laptop };
  window.unmount = await mount(document.body, settings, httpTransport("en"));
}"""


def show_afresh(page, table_id):
    """Put up a new board. The page is loaded only if the last control has left it."""
    if not page.evaluate("Boolean(window.unmount)"):
        page.context.clear_cookies()
        page.goto("/board?table=none&theme=dark")
        expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate(_MOUNT, table_id)


def kinds_of(controls):
    """One control of each kind, with its description. Set-up gains controls as games are made."""
    kinds, seen = {}, Counter()
    for index, found in enumerate(controls.evaluate_all(_DESCRIBE)):
        name = found["name"] if THOROUGH else _WHICH.sub("#", found["name"])
        seen[found["name"]] += 1
        if not found["made"]:
            kinds[name, found["look"], seen[found["name"]]] = controls.nth(index), found
    return kinds


def press_all(page, arrive, part):
    """The names of the controls that did nothing. `arrive` shows the screen afresh."""
    arrive()
    controls = page.locator(f"{part} {CONTROLS}")
    kinds, dead = kinds_of(controls), []
    assert kinds
    for turn, kind in enumerate(kinds):
        if turn:
            arrive()
        control, found = kinds_of(controls)[kind]
        for field in page.locator("form input").all():
            field.fill("Pia")
        page.evaluate("window.reloaded = false")
        before = page.evaluate(_SEEN)
        try:
            if found["download"]:
                with page.expect_download():
                    control.tap()
            else:
                control.tap()
                page.wait_for_function(f"before => ({_SEEN})() !== before", arg=before)
        except Error:
            dead.append(found["name"])
    return dead


@pytest.mark.parametrize("screen", SCREENS)
def test_every_control_shows_a_result(module_server, new_page, screen):
    deck, commands, taps, part = SCREENS[screen]
    page = new_page(base_url=module_server.url, reduced_motion="reduce")
    learnt = Card(Kind.ASSAULT, "Mortar", code="A900", effect="explosive front 2 3 1")
    saved_decks.save_deck(Draft(Deck("My box", (learnt,))))

    def arrive():
        table_id = new_table(3, deck, commands)
        with page.expect_response(lambda answer: "/deck" in answer.url or "/learnt" in answer.url):
            show_afresh(page, table_id)
        tablet = Tablet(page)
        if not deck and not open_store().load(table_id).table.announced and screen != "game over":
            expect(tablet.button("Mortar")).to_be_visible()
        tablet.tap(*(page.locator(tap) if tap[0] == "." else tap for tap in taps))

    assert press_all(page, arrive, part) == []


@pytest.mark.parametrize(
    ("opener", "part"),
    [
        (None, ".setup"),
        ("Options", "dialog"),
        ("Character of seat 2", "dialog"),
        ("Move or remove seat 2", "dialog"),
        ("Language and theme", "dialog"),
    ],
)
def test_every_control_of_set_up_shows_a_result(own_server, new_page, opener, part):
    page = new_page(base_url=own_server.url)
    page.add_init_script("localStorage.clear(), sessionStorage.clear()")
    new_table(2)

    def arrive():
        page.context.clear_cookies()
        page.goto("/board?new=1")
        expect(page.get_by_role("button", name="Start the game")).to_be_visible()
        if opener:
            page.get_by_role("button", name=opener).tap()

    assert press_all(page, arrive, part) == []


def test_the_cross_clears_the_pickers_search(page):
    tablet = Tablet(page, new_table(deck=DECK, commands=KNOWN))
    tablet.tap("Lev reveals")
    search = page.get_by_role("searchbox")
    search.fill("soup")
    expect(page.locator(".tile")).to_have_count(1)
    search.click(position={"x": search.bounding_box()["width"] - 19, "y": 22})
    expect(page.locator(".tile")).to_have_count(2)
