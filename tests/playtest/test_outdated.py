"""A report that outlives the deck as it was played."""

from dataclasses import replace

import pytest

from companion.deck.box import Draft
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.playtest.lab import Bots
from companion.playtest.report import playtest
from companion.playtest.run import Lab
from companion.ui.pages.playtest import page
from tests.pages import labelled, open_page, said

EN = translator()
TEA = Card(Kind.EVENT, "Tea", 2, "X1", "self draw 1")


def save(*cards):
    saved_decks.save_deck(Draft(Deck("Mine", cards), True))


def played(name):
    return playtest(saved_decks.open_deck(name), 2, 1, 1, Bots.RANDOM, jobs=1)


@pytest.mark.parametrize(
    "cards",
    [
        [replace(TEA, effect="self draw 2")],
        [replace(TEA, count=3)],
        [replace(TEA, title="Soup")],
        [TEA, Card(Kind.EVENT, "By Hand", 1, "X2")],
    ],
)
def test_a_report_is_outdated_until_the_change_is_undone(cards):
    save(TEA)
    report = played("Mine")
    save(*cards)
    assert "has changed since" in report.outdated(EN)
    save(TEA)
    assert report.outdated(EN) == ""
    saved_decks.rename_deck("Mine", "Ours")
    assert "renamed, deleted" in report.outdated(EN)


def test_our_own_decks_never_change():
    assert [played(name).outdated(EN) for name in shelf.our_names()] == ["", "", ""]


def test_the_page_reports_on_its_form_and_says_when_the_deck_has_changed(monkeypatch):
    lab = Lab()
    monkeypatch.setattr(page, "_lab", lambda: lab)
    save(TEA)
    app = open_page("playtest", deck="Mine")
    for key, value in (("pt_players", 3), ("pt_games", 2), ("pt_seed", 9)):
        app.number_input(key).set_value(value)
    labelled(app.button, "Run the playtest").click().run()
    lab.run.wait()
    expected = playtest(saved_decks.open_deck("Mine"), 3, 2, 9, jobs=1)
    assert lab.run.report.to_data(EN) == expected.to_data(EN)
    assert "has changed" not in said(app.run().warning)
    save(replace(TEA, count=9))
    assert "The deck has changed since this playtest." in said(app.run().warning)
    app = open_page("playtest", lang="it", deck="gone")
    assert "gone" in said(app.error)
    assert any("Vittorie per personaggio" in html.proto.body for html in app.get("html"))
