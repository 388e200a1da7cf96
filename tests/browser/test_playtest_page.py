"""The Playtest page on a tablet."""

import json
import re
import sys
from dataclasses import replace

from playwright.sync_api import expect

from companion.deck.box import Draft
from companion.deck.library.saved_decks import save_deck
from companion.deck.model import Card, Kind
from tests.browser.stock import button, shows
from tests.playtest.decks import with_cards
from tests.serving import Server

FITS = "(e => e.scrollWidth <= e.clientWidth)(document.querySelector('[data-testid=stMain]'))"
NAME = "*Mine* <b>"
BOTS_MS = 120_000  # The bots give way to everything else on the machine, other tests included.


def test_a_saved_deck_is_played_charted_and_downloaded(page):
    deck = with_cards(
        Card(Kind.EVENT, "<i>Own</i> *Goal*", 6, "X1", "self damage 2"),
        Card(Kind.EVENT, "By Hand", 1, "X2"),
    )
    save_deck(Draft(replace(deck, name=NAME)))
    page.goto(f"/playtest?deck={NAME}")
    shows(button(page, "Run the playtest"))
    page.get_by_label("Players (2 to 10)").fill("3")
    page.get_by_label("Games (up to 1,000,000)").fill("60")
    page.get_by_label("Seed", exact=True).fill("9")
    button(page, "Run the playtest").tap()

    heading = page.get_by_text(f"{NAME}: 60 simulated games, 3 players, seed 9")
    shows(heading, timeout=BOTS_MS)
    shows(page.get_by_text("X1 <i>Own</i> *Goal* is never worth playing."))
    shows(page.get_by_text("X2 By Hand"))
    shows(page.get_by_text("No rules will be printed on X2"))
    expect(page.get_by_role("rowheader").first).to_have_text("X1 <i>Own</i> *Goal*")
    expect(page.get_by_role("figure")).to_have_count(6)
    shows(page.get_by_role("rowheader", name="X1 <i>Own</i> *Goal*"))
    with page.expect_download() as started:
        button(page, "Download JSON").tap()
    data = json.loads(started.value.path().read_bytes())
    assert (data["games"], data["seed"], "outdated" in data) == (60, 9, False)

    chart = page.get_by_role("figure", name="Win rate by seat")
    rates = list(data["seat_win_rate"].values())
    expect(chart.locator(".pt-value")).to_have_text([f"{rate:.1%}" for rate in rates])
    scales = [chart.locator("u").nth(i).bounding_box()["width"] / rates[i] for i in range(3)]
    assert 100 < min(scales) <= max(scales) < 1.02 * min(scales)

    save_deck(Draft(replace(deck, name=NAME, cards=deck.cards[:-1])))  # As if in another tab.
    with page.expect_download() as started:
        button(page, "Download JSON").tap()
    assert "has changed" in json.loads(started.value.path().read_bytes())["outdated"]

    page.set_viewport_size({"width": 820, "height": 1180})
    page.wait_for_function(FITS)


def test_under_streamlit_run_a_long_playtest_outlives_a_reload_and_stops(home, new_page):
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
    command += ["--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with Server(home, command) as server:
        page = new_page(base_url=server.url)
        page.goto("/playtest")
        run = button(page, "Run the playtest")
        shows(run)
        page.get_by_label("Games (up to 1,000,000)").fill("1000000")
        page.get_by_label("Players (2 to 10)").fill("2")
        run.tap()
        progress = page.get_by_text(re.compile(r"\d0 of 1000000 games played"))
        # The page reruns for as long as the bots play, so there is no end of a run to wait for.
        expect(progress).to_be_visible(timeout=BOTS_MS)
        page.reload()
        expect(run).to_be_disabled()
        button(page.locator(".st-key-pt_progress"), "Stop").tap()
        shows(page.get_by_text("Stopped after"), timeout=BOTS_MS)
        shows(page.get_by_role("figure", name="Game length"))
        expect(run).to_be_enabled()
        run.tap()
        expect(page.get_by_text("of 1000000 games played")).to_be_visible()
        server.stop()  # Ctrl-C ends the server although a playtest is running.
        assert "Traceback" not in server.output
