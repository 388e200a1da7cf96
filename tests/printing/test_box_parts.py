"""The tuck box, the mat, the calibration sheet, and cards as pictures."""

import csv
import io
import itertools
import json
import math
from collections import Counter
from functools import partial
from operator import itemgetter

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageStat

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.printing.preview import card_png
from companion.printing.sizes import SHOP_BLEED, SIZES, TEMPLATES, parse_size
from printables.drawing.papers import PAPERS, Margins
from printables.drawing.raster import page_images
from tests.printing.paper import MM, job, read_pages, texts


def walls(pdf):
    """The widths between the box's upright creases, and their height."""
    lines = read_pages(pdf)[0].lines
    height = Counter(round(y2 - y1, 1) for x1, y1, x2, y2 in lines if x1 == x2 and y2 - y1 > 60)
    tall = height.most_common(1)[0][0]
    xs = sorted({round(x1, 1) for x1, y1, x2, y2 in lines if round(y2 - y1, 1) == tall})
    return [round(b - a, 1) for a, b in itertools.pairwise(xs)], tall


@pytest.mark.parametrize(
    ("options", "depth"),
    [
        ({}, 56),  # 163 cards and 17 fillers.
        ({"format": "png"}, 50.9),
        ({"thickness": 0.2}, 38),
        ({"box_cards": 60}, 20),
        ({"thickness": 0.1, "layout": "fold"}, 35.6),
    ],
)
def test_the_box_is_sized_from_the_cards(options, depth):
    widths, height = walls(job(**options).pdf("box"))
    assert (widths[-3:], height) == (pytest.approx([depth, 65, depth], abs=0.11), 90)


def test_a_pile_too_thick_for_one_box_gets_two():
    printed = job(thickness=0.6, parts=("box",))
    assert len(texts(printed.pdf("box"))) == 2
    assert "share 2 boxes" in printed.notes(translator())[0]


@pytest.mark.parametrize("part", ["box", "mat"])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("paper", "lang"), [("a4", "it"), ("letter", "en")])
def test_extras_stay_inside_the_margin(paper, lang, size, part):
    pdf = job(lang=lang, paper=paper, size=SIZES[size], margin=6).pdf(part)
    for image in page_images(pdf, dpi=50.8):
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 6 * 2 - 1


@pytest.mark.parametrize("paper", ["a3", "legal", "tabloid"])
def test_every_part_fits_every_paper_and_a_duplex_inkjet(paper):
    printed = job(lang="it", paper=paper, margins=Margins(10, 15, 4, 3))
    for part in ("rules", "booklet", "leaflet", "box", "mat"):
        for image in page_images(printed.pdf(part), [0], dpi=50.8):
            assert sorted(image.size) == pytest.approx([2 * mm for mm in PAPERS[paper].size], abs=1)
            left, top, right, bottom = ImageChops.invert(image).getbbox()
            ends, sides = (top, image.height - bottom), (left, image.width - right)
            if image.width > image.height:
                ends, sides = sides, ends
            assert min(ends) >= 2 * 15 - 1, part
            assert min(sides) >= 2 * 4 - 1, part


@pytest.mark.parametrize("paper", ["letter", "a3"])
def test_the_calibration_sheet_measures_each_margin(paper):
    """What survives of a page, printed with these margins, names them and keeps its ruler."""
    margins = Margins(top=12, bottom=15, left=3, right=7)
    pdf = job(paper=paper).pdf("calibration")
    width, height = PAPERS[paper].size
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        for page, drawn in zip(document.pages, read_pages(pdf), strict=True):
            room = (margins.left, margins.top, width - margins.right, height - margins.bottom)
            slack = (-0.01, -0.01, 0.01, 0.01)
            printed = page.within_bbox([(a + b) / MM for a, b in zip(room, slack, strict=True)])
            bars = [*printed.rects, *printed.curves]
            for side, end, margin in zip(
                ("top", "bottom", "x0", "x1"), (min, max) * 2, margins, strict=True
            ):
                bar = end(bars, key=itemgetter(side))
                number = sorted(printed.chars, key=partial(distance, bar))[: len(str(margin))]
                assert "".join(c["text"] for c in sorted(number, key=itemgetter("x0"))) == str(
                    margin
                )
            (ruler,) = [line for line in drawn.lines if round(line[2] - line[0], 2) == 100]
            assert min(ruler[0], ruler[1], width - ruler[2]) > 25


def distance(a, b):
    return math.dist(*((m["x0"] + m["x1"], m["top"] + m["bottom"]) for m in (a, b)))


def test_the_mat_numbers_twelve_positions():
    words = " ".join(text.partition("Sheet")[0] for text in texts(job().pdf("mat"))).split()
    assert [int(word) for word in words if word.isdigit()] == list(range(1, 13))


@pytest.mark.parametrize("lang", ["en", "it"])
def test_calibration_ticks_lie_where_their_numbers_say(lang):
    """The tick under the front's line, with backs 2 mm left and 1.5 mm high, reads +2 and −1.5."""
    pdf = job(lang=lang, offset=(3, 3)).pdf("calibration")
    front, back = read_pages(pdf)
    (x,) = [x1 for x1, y1, x2, y2 in front.lines if x1 == x2 and y2 - y1 > 100]
    (y,) = [y1 for x1, y1, x2, y2 in front.lines if y1 == y2 and x2 - x1 > 110]
    assert (x, y) == pytest.approx((105, 148.5), abs=0.01)
    ticks = [t for t in back.lines if round(t[2] - t[0] + t[3] - t[1], 2) == 3]
    (across,) = [t for t in ticks if t[0] == t[2] and abs(t[0] - 2 - x) < 0.01 and t[1] < y - 10]
    (up,) = [t for t in ticks if t[1] == t[3] and abs(t[1] + 1.5 - y) < 0.01 and t[0] > x + 6]
    with pdfplumber.open(io.BytesIO(pdf)) as document:

        def read(left, bottom, right, top):
            area = (left / MM, (297 - top) / MM, right / MM, (297 - bottom) / MM)
            return "".join(char["text"] for char in document.pages[1].within_bbox(area).chars)

        assert read(x - 16, across[1] - 1, x, across[3] + 1) == "+2"
        assert read(up[0] - 1, y, up[2] + 1, y + 17) == "−1.5"
        for page, numbers in zip(document.pages, ("1234", "123"), strict=True):
            steps = page.crop((85, 135, 510, 250)).extract_text().splitlines()
            assert [line[0] for line in steps if line[0].isdigit()] == list(numbers)


def test_pngs_have_shop_size_bleed_and_dpi():
    files = dict(job(format="png", bleed=SHOP_BLEED, only=("A01", "M01", "E01")).files())
    rows = list(csv.DictReader(files.pop("png/order.csv").decode().splitlines()))
    deck = builtin_deck()
    assert [int(row["copies"]) for row in rows] == [
        deck.by_code[code].count for code in ("A01", "M01", "E01")
    ]
    assert {f"png/{row[side]}" for row in rows for side in ("face", "back")} == set(files)
    assert len(files) == 5
    for content in files.values():
        image = Image.open(io.BytesIO(content))
        assert image.size == (816, 1111)
        assert 300 <= image.info["dpi"][0] < 300.1
        assert image.getpixel((0, 0)) == image.getpixel((815, 1110)) == image.getpixel((40, 40))


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_shops_template_has_its_pixels(name):
    _, size, bleed = TEMPLATES[name]
    options = {"size": parse_size(size), "bleed": bleed, "template": name}
    _, content = next(job(format="png", only=("A01",), **options).files())
    image = Image.open(io.BytesIO(content))
    assert f"{image.width}x{image.height}" == name
    inches = [(side + 2 * bleed) / 25.4 for side in parse_size(size)]
    assert image.size == pytest.approx([300 * side for side in inches], abs=1.5)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("C:\\My Games\\tts\\", "file:///C:/My%20Games/tts/"),
        ("/home/ada/tts", "file:///home/ada/tts/"),
        ("https://example.org/a", "https://example.org/a/"),
    ],
)
def test_tabletop_finds_the_pictures_and_keeps_own_backs_in_their_pile(typed, address):
    picture = io.BytesIO()
    Image.new("RGB", (630, 880), "teal").save(picture, "PNG")
    cards = (Card(Kind.EVENT, "One", code="E1"), Card(Kind.EVENT, "Two", code="E2", back="b.png"))
    deck = Deck("Backs", cards, {"b.png": picture.getvalue()})
    files = dict(job(deck, format="tts", tts_url=typed).files())
    (pile,) = json.loads(files["tts/frontline.json"])["ObjectStates"]
    urls = [sheet[key] for sheet in pile["CustomDeck"].values() for key in ("FaceURL", "BackURL")]
    assert len(set(urls)) == 4
    assert all(url.replace(address, "tts/") in files for url in urls)


def test_png_names_are_safe_and_distinct():
    codes = ["../a", "A", "=1", "Ж", "Я"]
    deck = Deck("Odd", tuple(Card(Kind.EVENT, "/", code=code) for code in codes))
    names = [name for name, _ in job(deck, format="png", size=SIZES["mini"]).files()]
    stems = [name.removeprefix("png/faces/") for name in names if "/faces/" in name]
    assert stems == ["a.png", "A-2.png", "1.png", "card.png", "card-2.png"]


def test_tabletop_ids_point_at_the_right_pictures():
    cards = [Card(Kind.EVENT, f"Event {n}", 1 + n % 2, f"E{n}") for n in range(70)]
    cards[12] = Card(Kind.MANOEUVRE, "Odd one", 1, "M1", icon="duck")
    deck = Deck("Big", (*cards, Card(Kind.INITIATIVE, "Initiative", code="I1")))
    files = dict(job(deck, format="tts", tts_url="https://example.org/cards/").files())
    pile, single = json.loads(files["tts/frontline.json"])["ObjectStates"]
    assert single["Name"] == "Card"
    assert len(pile["DeckIDs"]) == 105
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]

    def picture(url):
        return Image.open(io.BytesIO(files[url.replace("https://example.org/cards", "tts")]))

    for sheet in [*pile["CustomDeck"].values(), *single["CustomDeck"].values()]:
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
        assert max(picture(sheet["FaceURL"]).size) <= 4096
        assert picture(sheet["BackURL"]).mode == "RGB"
    (odd,) = [card for card in pile["ContainedObjects"] if card["Nickname"] == "Odd one"]
    sheet = pile["CustomDeck"][str(odd["CardID"] // 100)]
    image = picture(sheet["FaceURL"])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    row, column = divmod(odd["CardID"] % 100, sheet["NumWidth"])
    cut = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    face = Image.open(io.BytesIO(card_png(cards[12], deck, translator(), width)))
    assert max(ImageStat.Stat(ImageChops.difference(cut, face)).mean) < 0.5
