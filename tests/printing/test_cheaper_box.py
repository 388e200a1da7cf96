"""Starter, the cards for a tablet, the fillers, and what the box and the credits say."""

from collections import Counter
from dataclasses import replace

import pytest
from PIL import ImageChops

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library.shelf import starter
from companion.deck.model import Card, Deck, Kind, Style
from companion.locale import translator
from companion.printing.learn import learn_pdf
from companion.printing.options import PrintError
from printables.cards.model import Aid, Tokens
from printables.drawing.papers import Margins
from printables.drawing.raster import page_images
from tests.printing.paper import job, texts

ONE = Deck("One", (Card(Kind.EVENT, "Tea", 1, "X1", text="Drink."),))
AUTHOR = "The Thursday Night Wargaming and Allotment Society of Upper Slaughter " * 2 + "Zed"
LICENCE = "Creative Commons Attribution NonCommercial ShareAlike 4.0 International " * 2 + "End"


def sides(printed):
    return Counter({(item.front, item.back): item.copies for item in printed.stacks["cards"]})


def fillers(printed):
    items = (item for cards in printed.sheets("cards") for item in cards.values())
    return Counter(type(item.front) for item in items if item.is_filler)


def test_starter_takes_eight_sheets_with_an_aid_for_each_seat():
    printed = job(starter())
    assert (printed.card_count, printed.sheet_count) == (58, 8)
    assert fillers(printed) == {Aid: 5, Tokens: 9}


@pytest.mark.parametrize("tablet", [False, True])
def test_starter_and_the_rest_look_like_the_whole_box(tablet):
    first, rest = job(starter(), tablet=tablet), job(starter(), rest=True, tablet=tablet)
    assert sides(first) + sides(rest) == sides(job(tablet=tablet))


def test_a_reprint_from_the_rest_has_only_its_copies():
    assert job(rest=True, only=("H01",)).card_count == 5
    with pytest.raises(PrintError, match="not among the cards"):
        job(rest=True, only=("L04",))


def test_a_tablet_leaves_the_cards_that_are_read():
    printed = job(tablet=True)
    assert printed.card_count == 137
    assert {item.front.code[0] for item in printed.stacks["cards"]} == set("BAMQE")


@pytest.mark.parametrize(
    "options",
    [{}, {"layout": "fold"}, {"layout": "fronts"}, {"cutter": "silhouette"}, {"low_ink": True}],
    ids=str,
)
def test_a_single_card_gets_tokens_and_aids_beside_it(options):
    printed = job(ONE, **options)
    assert [len(cards) for cards in printed.sheets("cards")] == [printed.grid.capacity]
    for page in texts(printed.pdf("cards")):
        assert all(word in page for word in ("Durability", "Less damage", "Ability spent"))
    assert fillers(printed)[Aid]


def test_reprints_and_pictures_have_no_fillers():
    assert not fillers(job(only=("A07:1",)))
    assert not fillers(job(builtin_deck(), earlier=ONE))
    order = dict(job(ONE, format="png").files())["png/order.csv"]
    assert len(order.splitlines()) == 2


def test_the_tokens_print_alone():
    ((name, pdf),) = job(parts=("tokens",)).files()
    assert name == "tokens.pdf"
    assert [page.count("Ability spent") for page in texts(pdf)] == [12, 12]


def test_the_box_names_its_deck_its_players_and_a_known_time():
    (ours,) = texts(job(starter()).pdf("box"))
    for words in ("STARTER", "2–5 players", "about 15–30 minutes", "2 minutes for each of 8–14"):
        assert words in ours
    assert "65 × 90 × 24 mm" in ours
    (theirs,) = texts(job(Draft(ONE, extends=True)).pdf("box"))
    assert "ONE" in theirs
    assert "2–10 players" in theirs
    assert "minutes" not in theirs


@pytest.mark.parametrize("part", ["cards", "box", "leaflet"])
def test_a_long_credit_is_printed_whole(part):
    deck = replace(ONE, style=Style("Tea Time", AUTHOR, LICENCE))
    page = texts(job(Draft(deck), only=("X1",)).pdf(part))[0]
    assert AUTHOR in page
    assert LICENCE in page
    assert "…" not in page


def test_the_leaflet_keeps_inside_the_margins():
    pdf = job(Draft(builtin_deck()), margins=Margins(25, 24, 20, 22)).pdf("leaflet")
    (image,) = page_images(pdf, dpi=101.6)  # Four pixels to the millimetre.
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    room = (top - 100, image.height - bottom - 96, left - 80, image.width - right - 88)
    assert min(room) >= 0


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("tablet", [False, True])
def test_the_box_of_the_rest_holds_all_that_both_prints_yield(paper, tablet):
    choices = {"paper": paper, "tablet": tablet}
    first, rest = job(starter(), **choices), job(rest=True, **choices)
    printed = sum(len(sheet) for each in (first, rest) for sheet in each.sheets("cards"))
    assert printed <= rest._pile


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_learn_sheet_of_a_tablets_print_teaches_no_card_that_it_lacks(language):
    (page,) = texts(learn_pdf(starter().box, translator(language), tablet=True))
    assert "tablet" in page and "line card" not in page and "carta linea" not in page
