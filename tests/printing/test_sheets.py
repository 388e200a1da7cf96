"""Geometry, read back from the PDF."""

import io
import itertools
import math

import pytest
from PIL import ImageChops
from pypdf import PdfReader

from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.printing.options import PrintError
from companion.printing.sizes import SIZES
from printables.drawing.papers import Margins
from printables.drawing.raster import page_images
from tests.effort import THOROUGH
from tests.printing.paper import job, overlap, read_pages, texts

PAPERS = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "a3": (297, 420),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
BACKS = {Kind.ASSAULT: "ASSAULT", Kind.EVENT: "ACTION", Kind.LINE: "FALLEN", Kind.TARGET: "TARGET"}
# Eleven is prime, so the last sheet is part-filled, and kinds change from card to card.
MIXED = Deck(
    "Mixed",
    tuple(Card(list(BACKS)[n % 4], f"Card {n}", code=f"X{n}") for n in range(11)),
)
# The papers take turns, so that each meets every size and every bleed.
SHAPES = [
    (paper, *shape)
    for number, shape in enumerate(itertools.product(SIZES, [0, 1.5, 3]))
    for paper in ("a4", "letter")
    if THOROUGH or (paper == "letter") == number % 2
]
LAYOUTS = [("duplex", "long"), ("duplex", "short"), ("fronts", "long"), ("fold", "long")]


def near(value):
    return pytest.approx(value, abs=0.02)


def mirrored(card, page, axis):
    """Where a card's centre and its top end up when the sheet is turned over about an axis."""
    (x, y), (right, up) = card.centre, card.up
    if axis == "long":
        return (page.size[0] - x, y), (-right, up)
    return (x, page.size[1] - y), (right, -up)


def check_page(page, paper, size, bleed, margin):
    assert page.size == near(PAPERS[paper])
    for box in [card.box for card in page.cards] + page.lines:
        assert min(box[0], box[1], page.size[0] - box[2], page.size[1] - box[3]) >= margin - 0.01
    for a, b in itertools.combinations(page.cards, 2):
        assert not overlap(a.box, b.box)
    for card in page.cards:
        left, bottom, right, top = card.box
        measures = sorted([right - left - 2 * bleed, top - bottom - 2 * bleed])
        assert measures == near(list(SIZES[size]))
        assert not any(overlap(line, card.box, slack=-0.1) for line in page.lines)


def check_marks(page, bleed):
    for card in page.cards:
        for axis in (0, 1):
            for cut in (card.box[axis] + bleed, card.box[axis + 2] - bleed):
                marks = [
                    m for m in page.lines if abs(m[axis] - cut) + abs(m[axis + 2] - cut) < 0.04
                ]
                assert len(marks) >= 2


@pytest.mark.parametrize(("layout", "flip"), LAYOUTS)
@pytest.mark.parametrize(
    ("paper", "size", "bleed"),
    [
        *SHAPES,
        ("letter", "poker", 0),
        ("a3", "poker", 0),
        ("legal", "mini", 1.5),
        ("tabloid", "large", 3),
    ],
)
def test_every_combination(paper, layout, flip, size, bleed):
    printed = job(MIXED, paper=paper, layout=layout, flip=flip, size=SIZES[size], bleed=bleed)
    pages = read_pages(printed.pdf("cards"))
    assert len(pages) == printed.sheet_count * (2 if layout == "duplex" else 1)
    for page in pages:
        check_page(page, paper, size, bleed, margin=5)
        assert all(
            13 - bleed <= c.box[1] < c.box[3] <= page.size[1] - 13 + bleed for c in page.cards
        )
    for page in pages[:: 2 if layout == "duplex" else 1]:
        check_marks(page, bleed)
    for card in MIXED.cards:
        ((number, front),) = [
            (n, placed) for n, p in enumerate(pages) for placed in p.cards if placed.says(card.code)
        ]
        if layout != "fronts":
            behind = pages[number + (layout == "duplex")]
            centre, up = mirrored(front, behind, printed.grid.mirror if layout == "fold" else flip)
            (back,) = [placed for placed in behind.cards if placed.centre == near(centre)]
            assert back.up == up
            assert back.says(BACKS[card.kind])
    places = printed.sheet_count * printed.grid.capacity
    assert sum(len(page.cards) for page in pages) == places * (1 if layout == "fronts" else 2)

    full = Deck("Full", (Card(Kind.EVENT, "Card", printed.grid.capacity, "X"),))
    page = read_pages(job(full, **vars(printed.options)).pdf("cards"))[0]
    for axis in (0, 1):
        low = min(card.box[axis] for card in page.cards)
        assert page.size[axis] - max(card.box[axis + 2] for card in page.cards) == near(low)


@pytest.mark.parametrize(("paper", "cards", "sheets"), [("a4", 9, 20), ("letter", 8, 22)])
def test_the_sheets_of_the_default_box(paper, cards, sheets):
    printed = job(paper=paper)
    assert (printed.card_count, printed.grid.capacity, printed.sheet_count) == (163, cards, sheets)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("offset", [(1.5, -0.75), (-6, 4)])
def test_offset_moves_only_backs_and_keeps_them_printable(paper, flip, offset):
    fronts, backs = read_pages(job(MIXED, paper=paper, flip=flip, offset=offset).pdf("cards", 1))
    for front, back in zip(fronts.cards, backs.cards, strict=True):
        (x, y), _ = mirrored(front, fronts, flip)
        assert back.centre == near((x + offset[0], y + offset[1]))
    check_page(backs, paper, "poker", 0, margin=5)


@pytest.mark.parametrize("margin", [0, 6.35, 12, 25])
@pytest.mark.parametrize("paper", PAPERS)
def test_no_ink_in_the_margin(paper, margin):
    pdf = job(MIXED, paper=paper, margin=margin).pdf("cards", 1)
    for image in page_images(pdf, dpi=101.6):  # Four pixels to the millimetre.
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= margin * 4 - 1


def test_a_choice_that_costs_cards_says_so():
    notes = " ".join(job(bleed=3).notes(translator()))
    assert "8 instead of 9" in notes
    assert "sideways" in notes
    assert job().notes(translator()) == []


def test_a_card_too_big_for_the_paper_is_refused():
    with pytest.raises(PrintError, match="never scaled"):
        job(size=(200, 290)).pdf("cards")


def test_bleed_is_painted_on_both_sides():
    pdf = job(MIXED, bleed=2).pdf("cards", 1)
    for page, image in zip(read_pages(pdf), page_images(pdf, dpi=101.6), strict=True):
        for card in page.cards:
            corner = (int(card.box[0] * 4) + 3, image.height - int(card.box[3] * 4) + 3)
            assert image.getpixel(corner) != (255, 255, 255)


def test_sheets_carry_a_number_and_a_true_ruler():
    pdf = job(MIXED, low_ink=True).pdf("cards")
    for index, (text, page) in enumerate(zip(texts(pdf), read_pages(pdf), strict=True)):
        assert f"Sheet {index // 2 + 1} of 2" in text
        assert "100 mm" in text
        assert any(line[3] - line[1] == near(100) for line in page.lines)


@pytest.mark.parametrize("paper", PAPERS)
def test_an_unmeasured_inkjet_still_prints_the_ruler(paper):
    for page in read_pages(job(MIXED, paper=paper).pdf("cards", 1)):
        (ruler,) = [line for line in page.lines if math.dist(line[:2], line[2:]) == near(100)]
        assert 15 < ruler[1] <= ruler[3] < page.size[1] - 15


@pytest.mark.parametrize("layout", ["duplex", "fold"])
@pytest.mark.parametrize(
    "margins", [(15, 15, 3, 3), (3, 14, 3, 3), (3, 3, 12, 0), (0, 5, 9, 9), (25, 0, 0, 25)]
)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_margin_is_kept_clear(paper, margins, layout):
    printed = job(MIXED, paper=paper, margins=Margins(*margins), layout=layout, offset=(1, -1))
    for image in page_images(printed.pdf("cards", 1), dpi=101.6):
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        clear = (top, image.height - bottom, left, image.width - right)
        assert all(pixels >= 4 * mm - 1 for pixels, mm in zip(clear, margins, strict=True))


@pytest.mark.parametrize(
    ("paper", "margins", "cards"),
    [
        ("a4", (14, 14, 3.4, 3.4), 9),
        ("a4", (15, 15, 3.4, 3.4), 8),
        ("a4", (15, 15, 15, 15), 8),
        ("letter", (11, 11, 6.35, 6.35), 8),
        ("letter", (12, 12, 6.35, 6.35), 6),
        ("legal", (5, 5, 5, 5), 10),
        ("a3", (5, 5, 5, 5), 18),
        ("tabloid", (5, 5, 5, 5), 18),
    ],
)
def test_cards_a_sheet(paper, margins, cards):
    assert job(paper=paper, margins=Margins(*margins)).grid.capacity == cards


@pytest.mark.parametrize("layout", ["duplex", "fronts", "fold"])
@pytest.mark.parametrize("paper", PAPERS)
def test_cards_keep_13_mm_from_an_end_that_is_not_measured(paper, layout):
    for size, margins in itertools.product(SIZES.values(), [Margins(), Margins(3, None, 3, 3)]):
        grid = job(MIXED, paper=paper, layout=layout, size=size, margins=margins).grid
        assert 13 <= grid.block.bottom <= grid.block.top <= PAPERS[paper][1] - 13


def test_a_calibration_gives_letter_its_ninth_card():
    assert job(paper="letter", margins=Margins(5, 5)).grid.capacity == 9
    assert "inkjet" not in " ".join(job(paper="letter").notes(translator()))


def test_the_file_is_small_embeds_its_fonts_and_forbids_scaling():
    pdf = job(flip="short").pdf("cards")
    reader = PdfReader(io.BytesIO(pdf))
    preferences = reader.root_object["/ViewerPreferences"]
    assert preferences["/PrintScaling"] == "/None"
    assert preferences["/Duplex"] == "/DuplexFlipShortEdge"
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/FontDescriptor"]
    assert len(pdf) < 1_000_000


def test_lines_for_scissors_run_along_the_cuts_of_fronts():
    plain, lined = (job(cut_lines=lines).pdf("cards", 1) for lines in (False, True))
    pairs = zip(page_images(plain, dpi=101.6), page_images(lined, dpi=101.6), strict=True)
    front, back = (ImageChops.difference(*pair).getbbox() for pair in pairs)
    assert front == pytest.approx([4 * mm for mm in (10.5, 16.5, 199.5, 280.5)], abs=1)
    assert back is None
