"""The sheet that teaches the game and the player aids, read back."""

from dataclasses import replace

import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

from companion.deck.builtin import builtin_deck
from companion.deck.model import Deck, Kind
from companion.explain.manual import book
from companion.locale import translator
from companion.printing.learn import learn_pdf, learn_sheet
from companion.printing.player_aids import player_aids
from companion.printing.sizes import SIZES
from printables.drawing.papers import USUAL_MARGINS, Margins
from printables.drawing.raster import page_images
from tests.printing.paper import job, read_pages, texts
from tests.printing.test_rulebook import AWKWARD

DECK = builtin_deck()
EN = translator("en")
SMALL = Deck(
    "Small",
    (
        *(card for each in DECK.characters[:6] for card in (each.line, each.ability)),
        replace(DECK.by_code["A01"], count=17),
        replace(DECK.by_code["M01"], count=30),
        replace(DECK.by_code["E01"], count=4),
    ),
)


def written(row):
    """A line in the notation of `frontline rule`, with each badge after its name."""
    return " ".join(
        (tile.name or "_") + tile.badge for tile in row if tile.role in ("comrade", "gap")
    )


def pictured(title):
    """The text and the lines of each panel of the section with this title."""
    (section,) = (s for band in learn_sheet(DECK, EN).bands for s in band if s.title == title)
    return [(panel.text, *map(written, panel.rows)) for panel in section.panels]


@pytest.mark.parametrize(
    ("lang", "paper", "margins", "pages"),
    [
        ("en", "a4", USUAL_MARGINS, 1),
        ("it", "a4", Margins(12, 15, 4, 4), 1),
        ("en", "letter", Margins(12, 15, 4, 4), 1),
        ("it", "letter", USUAL_MARGINS, 1),
        ("it", "letter", Margins(25, 20, 22, 25), 2),
    ],
)
def test_the_sheet_keeps_inside_the_margins_in_type_of_nine_points(lang, paper, margins, pages):
    pdf = job(lang=lang, paper=paper, margins=margins, parts=("learn",)).pdf("learn")
    with pypdfium2.PdfDocument(pdf) as document:
        assert len(document) == pages
        for letters in (page.get_textpage() for page in document):
            inked = (
                n for n in range(letters.count_chars()) if letters.get_text_range(n, 1).strip()
            )
            assert min(pypdfium2.raw.FPDFText_GetFontSize(letters, n) for n in inked) >= 9
    edges = margins.for_content
    for image in page_images(pdf, dpi=50.8):
        left, top, right, bottom = (px / 2 for px in ImageChops.invert(image).getbbox())
        clear = (top, image.height / 2 - bottom, left, image.width / 2 - right)
        assert all(room >= edge - 0.5 for room, edge in zip(clear, edges, strict=True))


def test_the_sheet_has_the_rulebooks_order_and_cites_no_reading():
    (text,) = texts(learn_pdf(DECK, EN))
    titles = [each.title for band in learn_sheet(DECK, EN).bands for each in band]
    shared = [each.title for each in book.teaching(EN) if each.title in titles]
    assert len(shared) == 6
    assert [title for title in titles if title in shared] == shared
    assert all(title.upper() in text for title in titles)
    assert "reading" not in text.lower()


def test_each_move_is_pictured_under_its_own_name():
    assert [(text.split("**")[1], *lines) for text, *lines in pictured("Movement")] == [
        ("Step.", "Ada Lev _ Gio", "Ada _ Lev Gio"),
        ("Push.", "Ada Lev _ Gio", "_ Ada Lev Gio"),
        ("Swap.", "Ada Lev _ Gio", "Lev Ada _ Gio"),
        ("Blocked.", "Ada Lev _ Gio", "Ada Lev _ Gio"),
    ]


def test_the_assaults_the_death_and_the_example_follow_the_rules():
    assert [line for _, line in pictured("Assaults")] == [
        "Ada _ Lev−2 Gio",
        "Ada−1 Lev−3 Gio−1 _",
        "Ada Lev−3 _ Gio",
    ]
    assert pictured("Death")[0][1:] == ("_ Ada Lev0 Gio", "_ Ada Gio")
    assert pictured("A round, played out")[2:] == [
        ("Lev moves back 2: **push, swap**.", "Ada3 _ Gio6 Lev1"),
        ("Gio moves back 1: **swap**.", "Ada3 _ Lev1 Gio6"),
        ("**Impact.** Ada loses 1 HP and Lev dies.", "Ada2 _ Gio6"),
    ]


def test_the_sheet_fits_the_deck():
    (ours,), (small,) = (texts(learn_pdf(deck, EN)) for deck in (DECK, SMALL))
    assert "Assaults (38) and action cards (89)" in ours
    assert "Players 2–5 6 7 8 9 10 Starting HP 10 9 8 7 6 5" in ours
    assert "Equipment." in ours
    assert "Assaults (17) and action cards (34)" in small
    assert "Players 2–5 6 Starting HP 10 9 " in small
    assert "Equipment." not in small


@pytest.mark.parametrize("deck", [AWKWARD, Deck("One", DECK.of_kind(Kind.ASSAULT)[:1])])
def test_a_deck_that_is_no_whole_game_still_has_a_sheet(deck):
    assert len(texts(learn_pdf(deck, EN))) == 1


def test_low_ink_is_black_and_white_and_lighter():
    low, full = (next(iter(page_images(learn_pdf(DECK, EN, low_ink=x), dpi=200))) for x in (1, 0))
    assert ImageStat.Stat(low.convert("HSV")).mean[1] < 1
    ink = [255 - ImageStat.Stat(image.convert("L")).mean[0] for image in (low, full)]
    assert ink[0] < ink[1] * 2 / 3  # Most of what remains is the words.


def test_each_seat_has_an_aid_with_the_round_and_the_moves():
    assert [item.copies for deck in (DECK, SMALL) for item in player_aids(deck, EN)] == [10, 6]
    fronts, backs = texts(job(SMALL, parts=("reference",)).pdf("reference"))
    assert fronts.count("Refill.") == backs.count("Push.") == 6
    ((_, back, _, _),) = player_aids(DECK, EN)
    assert [(rule.text.split("**")[1], written(rule.rows[1])) for rule in back.rules] == [
        ("Step.", "Ada _ Lev"),
        ("Push.", "_ Ada Lev"),
        ("Swap.", "Lev Ada _"),
    ]


def test_with_no_backs_both_sides_of_the_aids_are_printed():
    pdf = job(SMALL, parts=("reference",), layout="fronts").pdf("reference")
    text = " ".join(texts(pdf))
    assert text.count("Refill.") == text.count("Push.") == 6
    assert sum(len(page.cards) for page in read_pages(pdf)) == 12


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("size", [SIZES["poker"], SIZES["bridge"], (63, 82)])
def test_the_aids_have_no_small_print(size, lang):
    printed = job(lang=lang, size=size, parts=("reference",))
    printed.stamps.draw(printed.stacks["reference"])
    assert printed.stamps.small_print == []
