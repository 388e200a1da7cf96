"""What a list plainly means is kept, and what it may mean is said."""

from dataclasses import replace

import pytest

from companion.deck.importing import layout, remembered
from companion.deck.importing.choices import Choices
from companion.deck.library.export import FORMATS
from tests.deck.importing.test_bundles import ART, zipped
from tests.deck.importing.test_lists import source
from tests.deck.samples import draft, errors, read, read_file, sheet, warnings


@pytest.mark.parametrize(
    ("effect", "text", "printed"),
    [
        ("Draw 2 cards.", "A spoon.", "Draw 2 cards.\nA spoon."),
        ("Draw 2", "A spoon.", "Draw 2\nA spoon."),
        ("Draw 2 cards.", "Eat. Draw 2 cards.", "Eat. Draw 2 cards."),
        ("self draw 2", "Take two.", "Take two."),
    ],
)
def test_a_rule_in_words_prints_beside_the_text(effect, text, printed):
    deck = draft(sheet("Name,Type,Effect,Description", ["A", "Event", effect, text]))
    assert [(c.text, bool(c.effect)) for c in deck.own.cards] == [(printed, True)]
    own = replace(deck, own=replace(deck.own, cards=(replace(deck.own.cards[0], text="Mine."),)))
    for each in (deck, own):
        assert all(draft(write(each)) == each for write in FORMATS.values())


def test_the_italian_text_gets_the_rule_too():
    (card,) = draft("kind,title,effect,text,text_it\nevent,A,Draw 2 cards.,Tea.,Tè.").own.cards
    assert card.text_it == "Pesca 2 carte.\nTè."


@pytest.mark.parametrize(
    "text",
    [
        *("+2 HP", "+1 armour", "2 damage", "-1 damage", "heal 2 hp", "discard a card", "heal 20"),
        *("you heal 2 hp", "everyone draws 1", "when hit: draw a card", "armour +1", "move back"),
    ],
)
def test_short_prose_is_text(text):
    (card,) = draft(sheet("kind,title,effect", ["event", "A", text])).own.cards
    assert (card.effect, card.text) == ("", text)


@pytest.mark.parametrize(
    "slip", ["self foward 2", "slef draw 1", "when hitt: heal 1", "draw 1; other bakc 1"]
)
def test_a_slip_is_an_error_even_among_prose(slip):
    rows = [["equipment", "A", slip], ["event", "B", "+2 HP"]]
    assert len(errors(sheet("kind,title,effect", *rows))) == 1


def test_a_picture_gives_its_kind_only_beyond_doubt():
    kinds = dict.fromkeys(["Health Potion", "Line Breaker", "Assault Rifle x2"], "event")
    kinds |= dict.fromkeys(["assault_Hail", "Assault - Sleet", "Assault 3", "assault04"], "assault")
    data = zipped({f"{name}.png": ART for name in kinds})
    assert {card.image[:-4]: card.kind for card in draft(data).own.cards} == kinds
    assert "assault_Hail.png" in warnings(data)[0]


def test_our_wording_among_texts_is_pointed_out_and_guessed():
    rows = "Name,Type,Rules Text,# in deck\nA,Event,Move forward 2.,3\nB,Event,Draw 1 card.,=B1"
    options = [problem.option for problem in read(rows).warnings if problem.option]
    assert options == ['--as "# in deck=count"', '--as "Rules Text=effect"']
    guess = layout.guess(source(rows).grids, Choices(), columns=True)
    assert guess.columns == {"Rules Text": "effect", "# in deck": "count"}
    both = "kind,title,effect,text\nevent,A,,Move forward 2.\nevent,B,self draw 1,"
    assert "Move it to the effect's column" in warnings(both)[0]
    assert not layout.guess(source(both).grids, Choices(), columns=True).columns


def test_a_missing_font_is_called_a_font(tmp_path):
    (tmp_path / "a.csv").write_text("kind,title,deck_font\nevent,A,no.ttf")
    assert "no font no.ttf" in str(read_file(tmp_path / "a.csv").errors[0].error)


def test_the_deck_that_a_file_became_is_remembered():
    rows = "kind,title\nevent,A"
    remembered.remember(source(rows, "war v1.csv"), Choices(), draft(rows, extend=True).named("W"))
    remembered.remember(source(rows, "war v2.csv"), Choices(markup=True))
    assert remembered.last_saved(source(rows, "war v3.csv")) == ("W", True)
    assert remembered.last_saved(source(rows, "peace.csv")) == ("", False)
