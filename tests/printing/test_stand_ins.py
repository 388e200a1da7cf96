"""Names that the font lacks, in the battle report's PDF and a ruling's picture."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import ImageDraw

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Kind
from companion.explain.report.battle import battle_report
from companion.explain.rulings.dispute import Dispute, trial, typed
from companion.locale import translator
from companion.printing.report import report_pdf
from companion.printing.ruling import ruling_png
from companion.rules.commands import Announce, Impact, Move
from companion.rules.decide import resolve
from companion.rules.table.line import Direction
from companion.rules.table.setup import new_setup
from companion.rules.table.state import start
from tests.games import blast
from tests.printing.paper import texts

DECK, EN = builtin_deck(), translator()


def seated(names, titles=()):
    """They play The Cook, The Poet, The Miner and so on."""
    setup = new_setup(names, characters=range(len(names)), hp=[5] * len(names), rules=DECK.rules)
    titled = [replace(seat, title=title) for seat, title in zip(setup.seats, titles, strict=False)]
    return replace(setup, seats=(*titled, *setup.seats[len(titled) :]))


def report_text(setup, deck=DECK):
    steps, table = [], start(setup)
    for command in (Announce("A01"), blast(2, 9, 0), Move(0, Direction.BACK, 1), Impact()):
        outcome = resolve(table, command)
        steps.append(SimpleNamespace(before=table, command=command, events=tuple(outcome.events)))
        table = outcome.table
    report = battle_report(steps[0].before, steps, deck, EN)
    (text,) = texts(report_pdf(report, "2030-01-02", EN))
    return text


@pytest.fixture
def lettering(monkeypatch):
    """Gives all the text that Pillow draws into a ruling's picture."""
    drawn, draw = [], ImageDraw.ImageDraw.text

    def spy(self, place, text, *rest):
        drawn.append(text)
        draw(self, place, text, *rest)

    def read(dispute):
        drawn.clear()
        ruling_png(dispute, EN)
        return " ".join(drawn)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return read


def test_the_report_reads_as_if_they_had_their_characters_names():
    text = report_text(seated(["李明", "李", "Zoë"]))
    note = text[text.index("The ", text.index("all deaths")) :].partition("print. ")
    assert note[0].endswith("stand for players whose names this font cannot ")
    assert {"Cook", "Poet"} < set(note[0].split())
    plain = report_text(seated(["The Cook", "The Poet", "Zoë"]))
    assert text.replace(note[0] + note[1], "") == plain


@pytest.mark.parametrize(
    ("names", "titles", "instead"),
    [
        (["李明", "Ada"], ["Boris"], "Boris"),
        (["李明", "Ada"], ["厨师"], "The Cook"),
        (["李明", "the cook"], [], "Player "),
    ],
)
def test_a_stand_in_is_printable_and_nobody_elses_name(names, titles, instead, lettering):
    setup = seated(names, titles)
    ruling = Dispute(start(setup), DECK, Move(0, Direction.BACK, 1))
    for text in (report_text(setup), lettering(ruling)):
        assert "?" not in text
        assert instead in text.partition(" stands for a player")[0][-len(instead) - 1 :]


def test_a_line_without_characters_numbers_its_players(lettering):
    text = lettering(typed("李明 Ada 王芳 Lev♥ _", "李明 back 2"))
    assert "Player 1 moves back 2." in text
    assert "Player 1, Player 3 and Player 4 stand for players" in text
    assert "?" not in text
    assert "font" not in lettering(typed("Zoë Лев _", "Zoë back 1"))


def test_cards_in_another_script_are_told_by_their_kind_and_effect(lettering):
    card = Card(Kind.MANOEUVRE, "前进", 1, "X1", "self forward 1", text="前进一格")
    text = lettering(trial(card, replace(DECK, cards=(*DECK.cards, card))))
    assert "Manoeuvre (X1) Move forward 1." in text
    renamed = (replace(c, title="炮击") if c.kind is Kind.ASSAULT else c for c in DECK.cards)
    report = report_text(seated(["Ada", "Lev", "Gio"]), replace(DECK, cards=tuple(renamed)))
    assert "an Assault" in report
    for each in (text, report):
        assert "?" not in each
        assert "this font cannot print are replaced" in each


def test_twenty_such_seats_still_fit_one_page():
    report = battle_report(typed("A B C D E F G H I J _").table, [], None, EN)
    fighters = [f._replace(name=chr(0x4E00 + n)) for n, f in enumerate(report.fighters * 2)]
    (text,) = texts(report_pdf(report._replace(fighters=fighters), "", EN, "letter"))
    assert "Player 20 stand for" in text
