"""A deck's own colours, font, symbols and credits, on its cards, its box and its leaflet."""

import io
import struct
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
import reportlab
from fontpkg_fira_sans_condensed import ROOT
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind, Style
from companion.locale import translator
from companion.printing.design import Designer
from companion.printing.leaflet import leaflet_pdf
from companion.printing.preview import card_png
from companion.printing.problems import style_warnings
from printables.cards.model import Stock
from printables.cards.sides import draw_side
from printables.drawing import fonts, palette, symbols
from printables.drawing.icon_files import has_icon
from printables.drawing.papers import PAPERS
from printables.drawing.raster import page_images
from printables.drawing.shapes import Text
from tests.printing.paper import MM, job, texts
from tests.printing.test_faces import check_lettering, one_a_page, squeezed

EN = translator()
CARD = Card(Kind.EVENT, "Soup", code="E101", text="Eat it.")
VERA = (Path(reportlab.__file__).parent / "fonts" / "Vera.ttf").read_bytes()
CREDITS = {"title": "Deep Winter", "author": "Zoë <Rossi>", "licence": "CC BY 4.0"}


def styled(*cards, font=None, **style):
    files = {"mine.ttf": font} if font is not None else {}
    return Deck("Frost", cards or (CARD,), files, Style(font=next(iter(files), ""), **style))


def picture(deck):
    return Image.open(io.BytesIO(card_png(deck.cards[0], deck, EN, 252)))


def differ(a, b):
    return ImageChops.difference(a, b).getbbox() is not None


def lettered(deck):
    drawn = draw_side(Designer(deck, EN).face(deck.cards[0]), Stock())
    assert drawn.problems == ()
    return [mark for mark in drawn.stamp.drawing.marks if isinstance(mark, Text)]


def fira(weight):
    return (ROOT / "files" / f"FiraSansCondensed-{weight}.ttf").read_bytes()


def test_credits_reach_the_cards_the_box_and_the_leaflet():
    deck = styled(**CREDITS)
    front, back = texts(job(deck).pdf("cards"))
    assert "Zoë <Rossi> · CC BY 4.0" in front
    assert "DEEP WINTER" in back
    for pdf in (job(deck, parts=("box",)).pdf("box"), leaflet_pdf(Draft(deck), EN, "a4")):
        assert all(squeezed(words) in squeezed(texts(pdf)[0]) for words in CREDITS.values())


def test_colours_reach_the_cards_the_box_and_the_leaflet():
    deck = styled(replace(CARD, kind=Kind.ASSAULT), colours={"assault": "#00ffff"})
    pdfs = job(deck).pdf("cards"), job(deck, parts=("box",)).pdf("box")
    pages = [p for pdf in (*pdfs, leaflet_pdf(Draft(deck), EN, "a4")) for p in page_images(pdf)]
    assert len(pages) == 4
    for page in pages:
        assert {colour: n for n, colour in page.getcolors(10**6)}[0, 255, 255] > 5000


def test_the_symbol_prints_and_the_code_can_be_left_off():
    assert differ(picture(styled()), picture(styled(symbol="paw")))
    assert "E101" in texts(job(styled(symbol="paw")).pdf("cards"))[0]
    assert "E101" not in texts(job(styled(hide_codes=True)).pdf("cards"))[0]


@given(st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
def test_words_can_be_read_on_any_colour(colour):
    deck = styled(colours={"event": colour, "manoeuvre": colour})
    (label,) = [mark for mark in lettered(deck) if mark.text == "EVENT"]
    assert palette.contrast(label.colour, palette.PAPER) >= 4.5
    back = Designer(deck, EN).back(Kind.EVENT)
    for stock, ground in ((Stock(), colour), (Stock(low_ink=True), palette.WHITE)):
        marks = [m for m in draw_side(back, stock).stamp.drawing.marks if isinstance(m, Text)]
        assert min(palette.contrast(mark.colour, ground) for mark in marks) >= 4.5


@pytest.mark.parametrize("lang", ["en", "it"])
def test_our_cards_fit_in_a_wide_font_with_long_credits(lang):
    style = styled(font=VERA, symbol="paw", author="Somebody " * 9, licence="x" * 200)
    deck = replace(style, cards=builtin_deck().cards)
    designer = Designer(deck, translator(lang))
    drawn = [draw_side(designer.face(card), Stock()) for card in deck.cards]
    assert not any(each.problems for each in drawn)
    for page in pypdfium2.PdfDocument(one_a_page([each.stamp for each in drawn[::4]], (63, 88))):
        check_lettering(page, (63, 88))


def test_two_fonts_of_one_inner_name_do_not_mix():
    twin = fira("Black").replace(b"Black", b"Light")
    twin = twin.replace("Black".encode("utf-16-be"), "Light".encode("utf-16-be"))
    ours = job(styled()).pdf("cards")
    light, black = (picture(styled(font=font)).convert("L") for font in (fira("Light"), twin))
    words = (0, 260, 252, 335)
    assert ImageStat.Stat(black.crop(words)).mean[0] < ImageStat.Stat(light.crop(words)).mean[0] - 1
    assert "Eat it." in texts(job(styled(font=fira("Regular"))).pdf("cards"))[0]
    assert not differ(*(next(page_images(pdf)) for pdf in (ours, job(styled()).pdf("cards"))))


def test_letters_that_a_font_lacks_come_from_ours():
    deck = styled(replace(CARD, text="Eat Жук ♥."), font=VERA)
    pdf = job(deck).pdf("cards")
    assert "Eat Жук ♥." in texts(pdf)[0]
    (warning,) = style_warnings(deck)
    assert str(warning) == "mine.ttf lacks these letters, which print in our font: Ж к у"


def test_a_card_that_fits_only_in_our_font_takes_it_and_is_named():
    deck = styled(replace(CARD, text="Many words. " * 50), font=VERA)
    assert {mark.font for mark in lettered(deck)} <= set(fonts.OURS)
    (warning,) = style_warnings(deck)
    assert "E101 “Soup”" in str(warning)


def endless(font):
    """With a map of characters that runs to four billion."""
    place = font.index(b"cmap") + 8
    start = int.from_bytes(font[place : place + 4])
    table = struct.pack(">4HI2H6I", 0, 1, 3, 10, 12, 12, 0, 28, 0, 1, 32, 2**32 - 1, 1)
    return font[:start] + table + font[start + len(table) :]


@pytest.mark.parametrize(
    ("font", "says"),
    [
        (b"", "cannot be read"),
        (b"not a font", "cannot be read"),
        (VERA[:20_000], "cannot be read"),
        (b"OTTO" + VERA[4:], "PostScript outlines"),
        (b"wOF2" + VERA[4:], "web font"),
        (endless(VERA), "cannot be read"),
    ],
    ids=range(6),
)
def test_an_unusable_font_gives_way_to_ours_and_says_why(font, says):
    deck = styled(font=font)
    (warning,) = style_warnings(deck)
    assert says in EN.say(warning) and "mine.ttf" in EN.say(warning)
    assert not differ(picture(deck), picture(styled()))


@given(st.integers(0, 2000), st.binary(min_size=1, max_size=4))
def test_a_damaged_font_never_stops_the_print(place, junk):
    deck = styled(font=VERA[:place] + junk + VERA[place + len(junk) :], **CREDITS)
    assert job(deck).pdf("cards").startswith(b"%PDF")


def test_an_unknown_symbol_and_an_unprintable_author_are_named_once():
    deck = styled(CARD, replace(CARD, code="E102"), symbol="no-such", author="汤")
    symbol, author = map(str, style_warnings(deck))
    assert "no-such" in symbol and "U+6C64" in author
    assert job(deck).pdf("cards")


def test_markup_is_drawn_only_when_it_is_on():
    card = replace(CARD, text=r"**Duck.**\nThen <i>run</i> {heart}", flavour="So *very* low")
    marks = {mark.text.strip(): mark for mark in lettered(styled(card, markup=True))}
    assert [marks[word].font for word in ("Duck.", "Then", "run", "♥", "very")] == [
        fonts.BOLD,
        fonts.REGULAR,
        fonts.ITALIC,
        fonts.REGULAR,
        fonts.REGULAR,
    ]
    assert marks["Duck."].y > marks["Then"].y
    assert squeezed(card.text) in squeezed(texts(job(styled(card)).pdf("cards"))[0])


def test_a_blank_line_leaves_a_gap():
    def drop(text):
        heights = {mark.text: mark.y for mark in lettered(styled(replace(CARD, text=text)))}
        return heights["a"] - heights["b"]

    assert drop("a\n\nb") > drop("a\nb") + 1


def test_game_symbols_print_each_in_its_own_way():
    some = "♥♠♦♣★☆✓✗●○■□▲◆↔↻⚀⚅⚔🛡①❷Ⓐ💣💀🎲🔥🚀🔴🔵"
    faces = {
        picture(styled(replace(CARD, text=f"Pay {symbol}"))).tobytes() for symbol in some + " "
    }
    assert len(faces) == len(some) + 1
    card = replace(CARD, title="★ Soup", text="Regain 2 ❤️ or 👍🏽 or 1️⃣ ✓.")
    assert "Regain 2 ❤ or" in texts(job(styled(card)).pdf("cards"))[0]


def test_every_symbol_has_an_icon():
    named = filter(
        None, map(symbols.icon_for, map(chr, [*range(0x3000), *range(0x1F000, 0x1FB00)]))
    )
    assert all(map(has_icon, named))


def test_an_expansions_leaflet_says_what_it_replaces_and_removes():
    ours = builtin_deck().by_code
    cards = CARD, replace(ours["A01"], title="Icicle"), replace(ours["M03"], count=0)
    (text,) = texts(leaflet_pdf(Draft(styled(*cards), extends=True), EN, "a4"))
    assert "take them out: A01 Sniper ×2." in text
    assert "Remove these cards from the box: M03 Medal Fever ×3." in text
    assert "holds 161 cards" in text and "E101 Soup Eat it." in text and "A01 Icicle ×2" in text
    assert "sleeves" not in text
    (text,) = texts(leaflet_pdf(Draft(styled(title="Winter"), extends=True), EN, "a4"))
    assert "No card is replaced or removed." in text and "sleeves" in text


def test_a_small_decks_leaflet_says_what_it_borrows():
    (text,) = texts(leaflet_pdf(Draft(styled()), EN, "a4"))
    assert "Assault: all 38" in text and "Manoeuvre" not in text


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("paper", PAPERS)
def test_a_leaflet_lists_a_whole_box_on_one_page(paper, lang):
    cards = [replace(CARD, code=f"E{n}", title=f"A fairly long title {n}") for n in range(100, 263)]
    pdf = leaflet_pdf(Draft(styled(*cards, **CREDITS)), translator(lang), paper)
    (text,) = texts(pdf)
    assert all(squeezed(card.code + card.title) in squeezed(text) for card in cards)
    (page,) = page_images(pdf, dpi=72)
    assert [side * MM for side in page.size] == pytest.approx(PAPERS[paper].size, abs=0.5)
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    assert min(left, top, page.width - right, page.height - bottom) * MM > 15


def test_a_leaflet_counts_the_cards_that_it_has_no_room_for():
    cards = [replace(CARD, code=f"E{n}") for n in range(1000, 1900)]
    (text,) = texts(leaflet_pdf(Draft(styled(*cards)), EN, "a4"))
    assert f"…and {900 - text.count('Soup')} more." in text
