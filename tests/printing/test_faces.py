"""What each card says and shows, read back from PDFs and pictures."""

import io
import itertools
from dataclasses import replace

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.printing.design import Designer
from companion.printing.options import SIZES, PrintError
from companion.printing.preview import card_png
from companion.printing.proof import Proofreader
from printables.cards.model import Stock
from printables.cards.pictures import screen_images
from printables.cards.sides import draw_side
from printables.drawing.document import Document
from printables.drawing.raster import page_images
from printables.drawing.shapes import Drawing, Text
from tests.printing.paper import MM, job, overlap, texts

EN = translator()
CARD = Card(Kind.EVENT, "Soup", code="E1", text="Eat it.")


def alone(card, **images):
    return Deck("Test", (card,), images)


def one_a_page(stamps, size):
    document = Document("")
    for stamp in stamps:
        page = Drawing()
        page.marks.append(stamp)
        document.add_page(*size, page)
    return document.finish()


def check_lettering(page, size):
    """No run of text is within 3 mm of the cut, or on top of another."""
    letters = page.get_textpage()
    boxes = [[edge * MM for edge in letters.get_rect(i)] for i in range(letters.count_rects())]
    for left, bottom, right, top in boxes:
        assert min(left, bottom, size[0] - right, size[1] - top) >= 2.99, letters.get_text_range()
    # A letter such as j hangs a little into the space before it.
    for a, b in itertools.combinations([(x + 0.6, *rest) for x, *rest in boxes], 2):
        assert not overlap(a, b, slack=0.05), letters.get_text_range()


def squeezed(text):
    return "".join(text.split()).casefold()


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("size", SIZES)
def test_every_card_is_whole_and_legible(size, lang):
    deck, tr, stock = builtin_deck(), translator(lang), Stock(*SIZES[size])
    designer = Designer(deck, tr)
    drawn = [draw_side(designer.face(card), stock) for card in deck.cards]
    pdf = one_a_page([each.stamp for each in drawn], SIZES[size])
    pages = pypdfium2.PdfDocument(pdf)
    for card, each, page, text in zip(deck.cards, drawn, pages, texts(pdf), strict=True):
        assert each.problems == (), card.code
        rules = wording.rules_text(card, tr)
        flavour = "" if size == "mini" and each.flavour_left_out else wording.flavour(card, tr)
        for words in (wording.title(card, tr), rules, flavour, card.code):
            assert squeezed(words) in squeezed(text), card.code
        check_lettering(page, SIZES[size])
        assert size == "mini" or not each.small_print
        for mark in each.stamp.drawing.marks:
            if isinstance(mark, Text) and "Regular" in mark.font and not each.small_print:
                assert mark.size * stock.scale >= 8


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("size", SIZES)
def test_backs_blanks_and_player_aids_are_whole(size, lang):
    printed = job(lang=lang, size=SIZES[size], parts=("blanks", "reference"))
    items = [item for stack in printed.stacks.values() for item in stack]
    printed.stamps.draw(items)
    stamps = [printed.stamps[side] for item in items for side in (item.front, item.back)]
    for page in pypdfium2.PdfDocument(one_a_page(stamps, SIZES[size])):
        check_lettering(page, SIZES[size])


words = st.lists(st.text("aWgj.éЖ1", min_size=1, max_size=14), max_size=70).map(" ".join)


@given(st.sampled_from(Kind), words.map(lambda text: text[:50]), words, words.map(lambda t: t[:90]))
def test_any_text_is_printed_whole_or_named(kind, title, text, flavour):
    card = Card(kind, title, code="X1", text=text, flavour=flavour, durability=3)
    drawn = draw_side(Designer(alone(card), EN).face(card), Stock())
    pdf = one_a_page([drawn.stamp], SIZES["poker"])
    check_lettering(pypdfium2.PdfDocument(pdf)[0], SIZES["poker"])
    named = {problem.part for problem in drawn.problems}
    for part in {"title", "text", "flavour"} - named:
        if not (part == "flavour" and "text" in named):
            assert squeezed(getattr(card, part)) in squeezed(texts(pdf)[0])


@pytest.mark.parametrize("text", ["=1+1", "<b>", "*x*", "&amp;", "{n}", "a\\(b)", "**no**"])
def test_markup_stays_text(text):
    card = replace(CARD, title=text, text=f"rule {text}", flavour=f"joke {text}")
    assert texts(job(alone(card)).pdf("cards"))[0].count(text) == 3


def test_accents_cyrillic_and_greek_print():
    card = replace(CARD, text="Perche\u0301 Жук Ωμέγα")
    assert "Perché Жук Ωμέγα" in texts(job(alone(card)).pdf("cards"))[0]


@pytest.mark.parametrize(
    ("change", "field", "says"),
    [
        ({"text": "word " * 300}, "text", "rules text is too long"),
        ({"text": "W" * 60}, "text", "rules text is too long"),
        ({"title": "Very long " * 12}, "title", "title is too long"),
        ({"flavour": "joke " * 90}, "flavour", "flavour text is too long"),
        ({"code": "X" * 80}, "code", "code is too long"),
        ({"title": "Soup 汤"}, "title", "汤 (U+6C64)"),
        ({"text": "Boom 🦑"}, "text", "U+1F991"),
        ({"text": "Bell \x07"}, "text", "U+0007"),
        ({"icon": "no-such-thing"}, "icon", "no-such-thing"),
        ({"image": "broken"}, "image", "picture cannot be read"),
    ],
)
def test_problems_are_named_and_stop_the_print(change, field, says):
    card = replace(CARD, **change)
    deck = alone(card, broken=b"\x89PNG and then nothing")
    ((at_fault, problem, _),) = [f for f in Proofreader(deck, EN).faults(card) if not f.warning]
    assert at_fault == field
    assert says in str(problem)
    with pytest.raises(PrintError) as refusal:
        job(deck).pdf("cards")
    assert str(problem) in str(refusal.value)
    assert Image.open(io.BytesIO(card_png(card, deck, EN, width=126))).size == (126, 176)


@pytest.mark.parametrize(("mode", "format"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")])
def test_own_art_fills_the_panel(mode, format):
    file = io.BytesIO()
    Image.new("RGB", (900, 200), "#00ff00").convert(mode).save(file, format)
    card = replace(CARD, image="art")
    face = Image.open(io.BytesIO(card_png(card, alone(card, art=file.getvalue()), EN, width=252)))
    for x in (16, 126, 236):
        assert face.getpixel((x, 100)) == pytest.approx((0, 255, 0), abs=5)


def ink(pdf):
    pages = page_images(pdf, dpi=100)
    return sum(255 - ImageStat.Stat(page.convert("L")).mean[0] for page in pages)


@pytest.mark.parametrize("layout", ["duplex", "fronts"])
def test_low_ink_takes_under_a_quarter(layout):
    full, low = (job(layout=layout, low_ink=low).pdf("cards") for low in (False, True))
    assert ink(low) < ink(full) / 4


def test_low_ink_is_grey_and_kinds_differ_in_shape():
    stock, designer = Stock(low_ink=True), Designer(builtin_deck(), EN)
    unlabelled = [designer.blank(kind)._replace(label="") for kind in Kind]
    images = list(screen_images([draw_side(f, stock).stamp for f in unlabelled], stock, 200))
    for a, b in itertools.combinations(images, 2):
        assert ImageStat.Stat(ImageChops.difference(a, b)).mean[0] > 1.5
    for page in page_images(job(low_ink=True).pdf("cards"), range(0, 38, 5), dpi=30):
        red, green, blue = (band.tobytes() for band in page.split())
        assert red == green == blue


def test_a_wordy_card_still_prints_at_mini_size_and_says_what_it_gave_up():
    card = replace(CARD, text="Many words. " * 30, flavour="A joke.")
    assert Proofreader(alone(card), EN).faults(card) == []
    printed = job(alone(card), size=SIZES["mini"])
    assert texts(printed.pdf("cards"))[0].count("Many") == 30
    notes = " ".join(printed.notes(EN))
    assert "no flavour text: E1" in notes
    assert "under 8 pt: E1" in notes


def test_action_cards_share_one_back():
    designer = Designer(builtin_deck(), EN)
    backs = {designer.back(kind) for kind in (Kind.MANOEUVRE, Kind.EQUIPMENT, Kind.EVENT)}
    assert len(backs) == 1
    assert designer.back(Kind.ASSAULT) not in backs


def test_health_scale_reaches_twelve():
    text = texts(job(kinds=(Kind.HEALTH,)).pdf("cards"))[0]
    assert "".join(str(hp) for hp in range(1, 13)) in text.replace(" ", "")
