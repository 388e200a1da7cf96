"""Cards cut from the real PDF, whose backs missed their fronts by 2 mm."""

import itertools
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind, Style
from companion.locale import translator
from companion.printing.sizes import SIZES
from companion.rules.effects.vocabulary import ACTION_KINDS
from printables.drawing.papers import Margins
from printables.drawing.raster import page_images
from tests.deck.samples import saved
from tests.printing.paper import job, read_pages

DRIFT = 2
PER_MM = 5
RIM = 2.5  # The depth to which a drift can bring in anything from beyond the cut, and a little.

# Kinds alternate, and no pile fills a row or a sheet.
KINDS = (Kind.ASSAULT, Kind.EVENT, Kind.TARGET, Kind.MANOEUVRE, Kind.ASSAULT, Kind.EQUIPMENT)
COPIES = (7, 5, 1, 5, 4, 3)
SMALL = Deck(
    "Small",
    tuple(Card(k, "Card", n, f"X{i}") for i, (k, n) in enumerate(zip(KINDS, COPIES, strict=True))),
)


def pictured(deck):
    """Each edge of a back has its own colour, so a neighbour's would show."""

    def picture(colours):
        image = Image.new("RGB", (315, 440))
        corners = [(0, 0), (315, 0), (315, 440), (0, 440), (0, 0)]
        for edge, colour in zip(itertools.pairwise(corners), colours, strict=True):
            ImageDraw.Draw(image).polygon([*edge, (157, 220)], colour)
        return saved(image.resize((7, 10), Image.BOX).resize((315, 440), Image.BICUBIC))

    images = {
        "a.png": picture(["red", "yellow", "black", "white"]),
        "b.png": picture(["blue", "white", "green", "black"]),
    }
    return replace(deck, images=images, style=Style(backs={"assault": "a.png", "action": "b.png"}))


def cut_out(printed):
    """For each Assault and action card: its pile, and the paper behind it, 2 mm beyond the cut.

    Only the front says where to cut. Every drift of up to 2 mm each way shows a part of that paper.
    """
    pdf, options = printed.pdf("cards"), printed.options
    pages, folded = read_pages(pdf), options.layout == "fold"
    piles = {card.code: "assault" for card in printed.deck.of_kind(Kind.ASSAULT)}
    piles |= {card.code: "action" for card in printed.deck.of_kind(*ACTION_KINDS)}
    step = 1 if folded else 2
    backs = page_images(pdf, range(step - 1, len(pages), step), dpi=25.4 * PER_MM)
    for page, image in zip(pages[::step], backs, strict=True):
        width, height = page.size
        edge = printed.grid.mirror if folded else options.flip
        sideways = (edge == "long") == (width < height)
        right, up = options.offset
        if width > height:  # A cutter's page is the upright sheet turned on its side.
            right, up = up, -right
        for front in page.cards:
            if pile := next((pile for code, pile in piles.items() if front.says(code)), None):
                x, y = front.centre
                x, y = (width - x, height - y) if sideways else (x, y)  # Down from the top.
                x, y = x + right, y - up
                across, down = (s / 2 + DRIFT for s in options.size[:: -1 if front.up[0] else 1])
                scales = (image.width / width, image.height / height) * 2
                box = (x - across, y - down, x + across, y + down)
                box = [mm * scale for mm, scale in zip(box, scales, strict=True)]
                yield pile, image.resize((round(across * 8), round(down * 8)), Image.BOX, box)


def rims(paper):
    """The card's outer band after each diagonal drift. Those four show all that any can."""
    most, depth = 2 * DRIFT * 4, round(RIM * 4)  # Four pixels to the millimetre.
    for left, top in itertools.product((0, most), repeat=2):
        card = paper.crop((left, top, paper.width - most + left, paper.height - most + top))
        card.paste("black", (depth, depth, card.width - depth, card.height - depth))
        yield card


def assert_alike(printed, tolerance):
    first, count = {}, 0
    for pile, paper in cut_out(printed):
        mine, count = list(rims(paper)), count + 1
        for a, b in zip(first.setdefault(pile, mine), mine, strict=True):
            unlike = max(high for _, high in ImageChops.difference(a, b).getextrema())
            assert unlike <= tolerance, f"Card {count} differs from the first {pile} card."
    assert count == sum(card.count for card in printed.deck.of_kind(Kind.ASSAULT, *ACTION_KINDS))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_card_of_the_default_box_is_marked(paper):
    assert_alike(job(builtin_deck(), paper=paper), tolerance=2)


@pytest.mark.parametrize(
    "options",
    [
        {"flip": "short"},
        {"paper": "legal"},
        {"paper": "a3"},
        {"layout": "fold"},
        {"layout": "fold", "paper": "letter", "size": SIZES["mini"]},
        {"bleed": 1},
        {"bleed": 3},
        {"low_ink": True, "cut_lines": True},
        {"offset": (-2.5, 1.5)},
        {"paper": "letter", "margins": Margins(3, 3, 3, 3)},
        {"margin": 14.8},
        {"cutter": "silhouette"},
        {"cutter": "silhouette", "paper": "letter", "offset": (3, 0), "low_ink": True},
    ],
    ids=str,
)
def test_nor_with_other_choices(options):
    assert_alike(job(SMALL, **options), tolerance=2)


@pytest.mark.parametrize(
    ("options", "note"),
    [({}, "5 mm apart"), ({"layout": "fold"}, "5 mm apart"), ({"cutter": "silhouette"}, "rim")],
    ids=str,
)
def test_nor_with_pictures_for_backs(options, note):
    printed = job(pictured(SMALL), **options)
    assert note in printed.notes(translator())[0]
    # The picture's own edge falls on pixels differently from place to place, so it is blurred.
    first = {}
    for pile, paper in cut_out(printed):
        difference = ImageChops.difference(first.setdefault(pile, paper), paper).reduce(8)
        assert max(high for _, high in difference.getextrema()) < 50


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_unlike_backs_have_white_paper_between_them(paper):
    unfilled = job(paper=paper, kinds=tuple(Kind))
    for page in read_pages(unfilled.pdf("cards"))[1::2]:
        for a, b in itertools.combinations(page.cards, 2):
            gap = max(max(a.box[i] - b.box[i + 2], b.box[i] - a.box[i + 2]) for i in (0, 1))
            assert gap > 10 or a.content.split(b" rg ")[0] == b.content.split(b" rg ")[0]
