"""The lessons and the puzzles, followed by a finger that taps what the coach points at."""

import pytest
from playwright.sync_api import expect

from companion.locale import translator
from companion.rules.effects.choices import DIRECTIONS
from companion.service.learn import first_game
from companion.service.learn.puzzles import make, play
from companion.store.tables import open_store
from tests.browser.seat import Seat
from tests.browser.tablet import PHONE, Tablet

IT = translator("it")
# Whether the coach asks for something. Meanwhile the bots' turns are skipped.
_ASKING = """() => {
  const screen = document.querySelector('.dealt[aria-busy="false"]');
  const coach = screen?.querySelector('.coach');
  if (coach?.matches('.idle, [data-state=astray]') && window.hurried !== screen.dataset.revision) {
    const skip = screen.querySelector('[data-control=skip]');
    if (skip) [window.hurried] = [screen.dataset.revision, skip.click()];
  }
  return coach?.matches(':not(.idle, [data-state=astray])') && coach.dataset.state;
}"""


@pytest.fixture
def phone(server, new_page):
    page = new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce", locale="it")
    page.goto("/board")
    return page


def asking(page):
    return page.wait_for_function(_ASKING, polling=20).json_value()


def obey(me):
    if me.control("read").count():
        return me.press(me.control("read"))
    me.page.locator("[data-code][data-pointed]").tap()
    return me.press(me.page.locator("[data-control][data-pointed]"))


def test_the_first_game_is_finished_on_a_phone_in_italian(phone):
    phone.get_by_role("button", name=IT("First game")).tap()
    me, coach = Seat(phone), phone.locator(".coach")
    expect(coach).to_contain_text(IT(first_game.CUES[0].text))
    obey(me)
    me.card("M02").tap()
    me.press(me.control("lay"))
    assert asking(phone) == "wrong"
    phone.reload()
    expect(coach).to_contain_text("Stringa slacciata")
    me.press(me.control("retry"))
    while asking(phone) == "lesson":
        expect(coach).to_be_in_viewport(ratio=1)
        expect(phone.locator(".kommissar")).to_be_in_viewport(ratio=1)
        obey(me)
    expect(coach).to_contain_text(IT(first_game.LAST_WORDS))
    me.play_until("over")
    expect(coach).to_contain_text(IT(first_game.OVER))


def test_a_new_referee_is_led_through_a_round(phone):
    phone.get_by_role("button", name=IT("Guided round")).tap()
    referee, pointed = Tablet(phone), phone.locator("[data-pointed]")
    referee.tap(IT("Next"))
    expect(phone.locator(".coach")).to_have_attribute("data-state", "wrong")
    referee.tap(IT("Try again"))
    for words, taps in (("Gio", 2), ("Ada", 2), ("Lev", 1), ("Noor", 3), ("Marta", 1)):
        expect(phone.locator(".coach[data-state=lesson]")).to_contain_text(words)
        for _ in range(taps):
            referee.tap(pointed)
    referee.tap(IT("Draw the Assault"))
    expect(phone.locator(".coach")).to_have_attribute("data-state", "done")
    assert (referee.saved.round, referee.saved.hp[0]) == (6, 0)


def test_a_puzzle_is_failed_solved_and_remembered(phone):
    tables, puzzle = len(open_store().list()), make("hard", 1)
    phone.get_by_role("link", name=IT("Puzzles")).tap()
    phone.get_by_role("button", name=IT("Hard")).tap()
    expect(phone.locator(".own-card")).to_have_count(5)
    phone.locator(f"[data-code={puzzle.answer}]").tap()
    phone.locator("[data-control=play]").tap()
    seats = range(len(puzzle.table.names))
    saves = {
        (s, w): play(puzzle, puzzle.answer, [str(s), str(w)]).hp_left > 0
        for s in seats
        for w in (0, 1)
    }
    for wanted, verdict in ((False, "worse"), (True, "better")):
        seat, way = next(choices for choices in saves if saves[choices] == wanted)
        phone.locator(f".legal[data-seat='{seat}'] .face").tap()
        phone.locator(f".ways .{DIRECTIONS[way].value}").tap()
        expect(phone.locator(".summary")).to_contain_class(verdict)
        for question in () if wanted else ("Which way?", "Which comrade?"):
            phone.get_by_role("button", name=IT("Change your choice")).tap()
            expect(phone.locator(".ask")).to_contain_text(IT(question))
    phone.reload()
    expect(phone.get_by_role("heading", name=IT("Puzzle {n}", n=2))).to_be_visible()
    phone.get_by_role("button", name=IT("Home")).tap()
    expect(phone.get_by_role("button", name=IT("Sample game"))).to_be_visible()
    assert len(open_store().list()) == tables


def test_the_tabs_take_one_row_of_a_phone(phone):
    phone.goto("/")
    links = phone.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_text([IT(name) for name in ("Play", "Games", "Club", "Rules", "Print")])
    expect(phone.get_by_role("button", name=IT("Sample game"))).to_be_visible()
    phone.evaluate("document.fonts.ready")
    boxes = [link.bounding_box() for link in links.all()]
    assert len({round(box["y"]) for box in boxes}) == 1
    assert max(box["x"] + box["width"] for box in boxes) <= PHONE["width"]
