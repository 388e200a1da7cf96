"""The printed rules, the booklet, the battle report and a ruling's picture, read back."""

import io
import random
import re
from types import SimpleNamespace
from typing import NamedTuple

import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.explain.manual import book, reasons
from companion.explain.manual.box import components, layout
from companion.explain.manual.reminders import reminders
from companion.explain.report.battle import Deed, Toll, battle_report
from companion.explain.rulings.dispute import typed
from companion.explain.story.words import OPTIONAL
from companion.locale import translator
from companion.printing.report import report_pdf
from companion.printing.rulebook import booklet_pdf, rules_pdf
from companion.printing.ruling import ruling_png
from companion.rules.table.setup import new_setup
from printables.drawing.raster import page_images
from printables.pages.booklet import sides
from tests.games import random_game

DECK = builtin_deck()
EN, IT = translator("en"), translator("it")
MM = 72 / 25.4
AWKWARD = Deck(
    "<b>Mine</b> & **co**",
    (
        Card(Kind.LINE, "W" * 80, code="L1", icon="no-such-icon"),
        Card(Kind.EVENT, "<i>Tag</i> **stars** 中", code="A-VERY-LONG-CODE", text="word " * 900),
        Card(Kind.ASSAULT, "(Paren) \\", code="A1", text="x" * 400 + "\n\x07"),
    ),
)


def squeezed(text):
    return re.sub(r"\s", "", text)


def page_texts(pdf):
    return [squeezed(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(pdf)]


class Word(NamedTuple):
    text: str
    left: float
    bottom: float
    right: float
    top: float


def words(page):
    """Each run of letters that follow one another on a line, with the edges of its ink."""
    sheet, runs, end = page.get_textpage(), [], None
    for index in range(sheet.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(sheet, index))
        if letter.isspace():
            end = None
            continue
        box = sheet.get_charbox(index)
        if end is None or abs(box[0] - end) > 3:
            runs.append([])
        runs[-1].append((letter, *box))
        end = box[2]
    for run in runs:
        letters, lefts, bottoms, rights, tops = zip(*run, strict=True)
        yield Word("".join(letters), min(lefts), min(bottoms), max(rights), max(tops))


def assert_tidy(pdf):
    """Every font is embedded, and no word leaves the margins or lies over another."""
    for page in PdfReader(io.BytesIO(pdf)).pages:
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        (width, height), above = page.get_size(), []
        for word in sorted(words(page), key=lambda word: -word.top):
            assert 10 * MM <= word.left <= word.right <= width - 10 * MM, (number, word)
            assert 9 * MM <= word.bottom <= word.top <= height - 5 * MM, (number, word)
            above = [other for other in above if other.bottom < word.top]
            for other in above:
                apart = other.right <= word.left + 0.2 or word.right <= other.left + 0.2
                assert apart, (number, word, other)
            above.append(word)


@pytest.mark.parametrize("make", [rules_pdf, booklet_pdf])
@pytest.mark.parametrize(("tr", "paper"), [(EN, "a4"), (IT, "letter")], ids=["en", "it"])
def test_the_rules_are_complete_and_tidy(make, tr, paper):
    pdf = make(DECK, tr, paper)
    assert_tidy(pdf)
    text = "".join(page_texts(pdf))
    for reason in reasons.REASONS:
        if reason not in (reasons.REVEAL, reasons.PASS):  # These two are steps of the round.
            heading = tr(reason.name) + reasons.source_name(reason.source, tr)
            assert (squeezed(heading.upper() + tr(reason.text)) in text) == (reason not in OPTIONAL)
    for card in DECK.cards:
        assert squeezed(card.code + wording.title(card, tr)) in text
    assert squeezed(f"{tr('Players')} 2–5 6 7 8 9 10 {tr('Starting HP')} 10 9 8 7 6 5") in text
    assert "Anvil8Games" in text
    for line in (*components(DECK, tr), *layout(tr).items):
        assert squeezed(line.replace("**", "")) in text


def test_the_components_are_the_decks_own():
    def counts(deck):
        return [int(re.search(r"\d+", line)[0]) for line in components(deck, EN)]

    assert counts(DECK) == [11, 10, 10, 1, 4, 38, 52, 11, 26]
    assert counts(AWKWARD) == [1, 1, 1]


def test_bookmarks_lead_to_their_headings_and_the_reference_is_one_page():
    pdf = rules_pdf(DECK, EN, "a4")
    reader, texts = PdfReader(io.BytesIO(pdf)), page_texts(pdf)
    marks = [m for each in reader.outline for m in (each if isinstance(each, list) else [each])]
    pages = {mark.title: reader.get_destination_page_number(mark) for mark in marks}
    assert {"Movement", "Card index", "Assault (38)", "Credits"} <= set(pages)
    assert all(squeezed(title.upper()) in texts[page] for title, page in pages.items())
    assert pages["Referee's reference"] == len(texts) - 1
    for each in reminders(EN):
        lines = (*each.rulebook, *each.readings)
        assert all(squeezed(line.replace("**", "")) in texts[-1] for line in lines)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("tr", [EN, IT], ids=["en", "it"])
def test_the_teaching_takes_at_most_four_pages_and_the_readings_follow_it(tr, paper):
    texts = page_texts(rules_pdf(DECK, tr, paper))
    start = next(n for n, text in enumerate(texts) if tr("Appendix").upper() in text)
    taught, appendix = "".join(texts[:start]), "".join(texts[start:-1])
    assert start <= 4
    places = [taught.index(squeezed(each.title.upper())) for each in book.teaching(tr)]
    assert places == sorted(places)
    for reason in reasons.REASONS:
        if reason.source is not reasons.Authority.RULEBOOK and reason not in OPTIONAL:
            assert squeezed(tr(reason.text)) not in taught
            assert squeezed(tr(reason.text)) in appendix
    for card in DECK.cards:
        assert appendix.count(squeezed(card.code + wording.title(card, tr))) == 1
    for card in DECK.of_kind(Kind.ABILITY):
        assert appendix.count(squeezed(wording.title(card, tr))) == 1


@pytest.mark.parametrize("make", [rules_pdf, booklet_pdf])
def test_a_users_text_stays_text_and_stays_on_the_page(make):
    pdf = make(AWKWARD, EN, "a4")
    assert_tidy(pdf)
    text = "".join(page_texts(pdf))
    assert "<b>Mine</b>&**co**" in text
    assert "A-VERY-LONG-CODE·<i>Tag</i>**stars**?" in text
    assert text.count("word") >= 900
    assert "ourowndesign" not in text


def test_the_index_holds_five_thousand_cards():
    cards = tuple(Card(Kind.EVENT, f"Card {n}", 1, f"E{n}", "self heal 1") for n in range(5000))
    text = "".join(page_texts(rules_pdf(Deck("Big", cards), EN, "a4")))
    assert re.findall(r"E(\d+)Card\1–", text) == [str(n) for n in range(5000)]


@pytest.mark.parametrize("pages", [4, 12, 40, 88])
def test_folding_puts_the_pages_in_order(pages):
    printed = list(sides(pages))
    sheets, read = list(zip(printed[::2], printed[1::2], strict=True)), []
    for bundle in (sheets[start : start + 10] for start in range(0, len(sheets), 10)):
        read += [page for front, back in bundle for page in (front[1], back[0])]
        read += [page for front, back in bundle[::-1] for page in (back[1], front[0])]
    assert read == list(range(pages))


def test_the_booklet_is_landscape_with_its_cover_and_reference_outside():
    pdf = booklet_pdf(DECK, EN, "a4")
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        first = document.pages[0]
        assert (round(first.width / MM), round(first.height / MM)) == (297, 210)
        assert len(document.pages) % 2 == 0
        assert "REFEREE'S" in first.crop((0, 0, first.width / 2, first.height)).extract_text()
        cover = first.crop((first.width / 2, 0, first.width, first.height)).extract_text()
    assert "short edge" in cover


def test_low_ink_is_black_and_white_and_much_lighter():
    def ink(low):
        images = list(page_images(rules_pdf(DECK, EN, "a4", low), dpi=100))
        colour = max(ImageStat.Stat(each.convert("HSV")).mean[1] for each in images)
        return sum(255 - ImageStat.Stat(each.convert("L")).mean[0] for each in images), colour

    (low, colour), (full, _) = ink(True), ink(False)
    assert low < full * 2 / 3  # Most of what remains is the words.
    assert colour < 1


@pytest.mark.parametrize(
    ("players", "hp", "tr", "paper"), [(2, 5, EN, "a4"), (10, 5, EN, "a4"), (10, 40, IT, "letter")]
)
def test_the_battle_report_is_one_tidy_page(players, hp, tr, paper):
    names = ["W" * 24, "<b>Zoë</b>", *"CDEFGHIJ"][:players]
    setup = new_setup(names, hp=[hp] * players, rules=DECK.rules)
    steps = [
        SimpleNamespace(before=table, command=command, events=tuple(outcome.events))
        for table, command, outcome in random_game(setup, random.Random(1))
    ]
    report = battle_report(steps[0].before, steps, DECK, tr)
    pdf = report_pdf(report, "2030-01-02", tr, paper)
    assert_tidy(pdf)
    (text,) = page_texts(pdf)
    assert "<b>Zoë</b>" in text
    assert all(squeezed(deed.text) in text for deed in report.deeds if deed.fatal)
    assert all(
        squeezed(toll.name + "".join(map(str, toll.figures))) in text
        for toll in (*report.tolls, report.total)
    )


def test_the_battle_report_holds_twenty_seats_and_every_kind_of_toll():
    report = battle_report(typed("A B C D E F G H I J _").table, [], None, IT)
    tolls = (Toll(IT("Cards with no player named"), (100, 10)),) * 8
    deeds = (Deed(1, "A pushed B into a blast.", 1, True, "fatal"),) * 19
    crowded = report._replace(
        fighters=report.fighters * 2, tolls=tolls, deeds=deeds, credit_note="Nota lunga. " * 20
    )
    assert_tidy(report_pdf(crowded, "2030-01-02", IT, "letter"))


def test_a_rulings_picture_grows_with_its_steps():
    def size(action):
        with Image.open(io.BytesIO(ruling_png(typed(f"{'W' * 24} 中 C _", action), IT))) as image:
            assert image.format == "PNG"
            assert len(image.getcolors(100_000)) > 100
            return image.size

    short, long = size("C forward 1"), size("C forward 3")
    assert short[0] == long[0] == 1080
    assert long[1] > short[1] + 200
