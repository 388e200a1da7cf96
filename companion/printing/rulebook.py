"""The printed rules: on plain pages, or as a folded booklet."""

from collections.abc import Sequence

from companion.deck.model import Deck
from companion.explain.manual.house import HouseRuling
from companion.locale import Translator
from companion.printing.rulebook_matter import appendix, poster, reference, teaching
from printables.drawing import fonts, palette
from printables.drawing.papers import DEFAULT_PAPER, PAPERS, USUAL_MARGINS, Margins
from printables.drawing.shapes import Box, segment, text_width
from printables.drawing.tiles import Inks
from printables.drawing.typeset import marked, set_text
from printables.pages import booklet
from printables.pages.rulebook_column import Column
from printables.pages.rulebook_pages import (
    Format,
    Page,
    draw_banner,
    draw_foot,
    draw_poster,
    flow,
    plain_pdf,
)

_POSTER_HEIGHT = 84.0
_BANNER_HEIGHT = 20.0
_TEACHING_SIZES = (10.0, 9.2)
"""The teaching takes the smaller type if it has more than `_TEACHING_PAGES` in the larger."""
_TEACHING_PAGES = 3
_APPENDIX_SIZE = 9.2
_BOOKLET_SIZES = (8.8, 9.5, 10.3)
"""A booklet takes the largest type that needs no more sheets than the smallest."""


def _format(width: float, height: float, margin: float, printer: Margins) -> Format:
    """A wider page has more columns, so that a line stays short enough to read."""
    columns = 1 if width < 200 else 2 if width < 250 else 3
    return Format(width, height, max(margin, max(printer.for_content) + 1), columns)


def _reference_page(form: Format, deck: Deck, tr: Translator, inks: Inks) -> Page:
    """The referee's page, in the largest type at which it is one page."""
    form = form._replace(columns=2)
    banner = form.body._replace(bottom=form.body.top - _BANNER_HEIGHT)
    size = form.column_width / 8
    while True:
        column = Column(form.column_width, size, inks)
        reference(column, deck, tr)
        page, *overflow = flow(column.pieces, form, banner.height + 4)
        if not overflow:
            break
        size *= 0.95
    title = tr("Referee's reference")
    draw_banner(page.drawing, banner, title, tr("Keep this page on the table."), inks)
    page.bookmarks = [(title, 0)]
    return page


def _number(pages: list[Page], form: Format, tr: Translator, inks: Inks, first: int = 1) -> None:
    text = tr("Unofficial rules for Front Line No Komrades, a game by Anvil 8 Games")
    for number, page in enumerate(pages, first):
        draw_foot(page, form, text, number, inks)


def _teaching(
    form: Format, size: float, deck: Deck, tr: Translator, inks: Inks, head: float = 0
) -> list[Page]:
    column = Column(form.column_width, size, inks)
    teaching(column, deck, tr)
    return flow(column.pieces, form, head)


def _appendix(
    form: Format, size: float, deck: Deck, house: Sequence[HouseRuling], tr: Translator, inks: Inks
) -> list[Page]:
    """It starts on a page of its own, under a banner."""
    column = Column(form.column_width, size, inks)
    appendix(column, deck, house, tr)
    banner = form.body._replace(bottom=form.body.top - _BANNER_HEIGHT)
    pages, title = flow(column.pieces, form, banner.height + 4), tr("Appendix")
    note = tr("Our readings, variants and the card index")
    draw_banner(pages[0].drawing, banner, title, note, inks)
    pages[0].bookmarks.insert(0, (title, 0))
    return pages


def rules_pdf(
    deck: Deck,
    tr: Translator,
    paper: str = DEFAULT_PAPER,
    low_ink: bool = False,
    margins: Margins = USUAL_MARGINS,
    house: Sequence[HouseRuling] = (),
) -> bytes:
    """The rules on whole pages, with the referee's reference as the last."""
    form, inks = _format(*PAPERS[paper].size, 14, margins), Inks(low_ink)
    for size in _TEACHING_SIZES:
        pages = _teaching(form, size, deck, tr, inks, head=_POSTER_HEIGHT + 6)
        if len(pages) <= _TEACHING_PAGES:
            break
    top = form.body._replace(bottom=form.body.top - _POSTER_HEIGHT)
    draw_poster(pages[0].drawing, top, poster(deck, tr), inks)
    pages += _appendix(form, _APPENDIX_SIZE, deck, house, tr, inks)
    pages.append(_reference_page(form, deck, tr, inks))
    _number(pages, form, tr, inks)
    return plain_pdf(pages, form, tr("Front Line: the rules"), tr.language)


def _cover(deck: Deck, form: Format, inside: list[Page], tr: Translator, inks: Inks) -> Page:
    """The poster, the contents and how to make the booklet."""
    page, box = Page(), form.body
    note = tr(
        "**To make this booklet:** print at 100% on both sides, flipping on the short edge. Keep "
        "the sheets in order, fold the stack in half with this cover outside, and staple the fold."
    )
    if len(inside) > booklet.MOST_SHEETS * 4 - 1:
        note += " " + tr("Fold every {n} sheets as a bundle of their own.", n=booklet.MOST_SHEETS)
    block = set_text(marked(note), box.width, 8)
    block.draw(page.drawing, box.left, form.margin + block.height, inks(palette.INK), 0)
    contents = [
        (title, number)
        for number, each in enumerate(inside, 2)
        for title, level in each.bookmarks
        if not level
    ]
    rows = (len(contents) + 1) // 2
    top = form.margin + block.height + 3 + rows * 4.4
    for index, (title, number) in enumerate(contents):
        left = box.left + index // rows * (box.width / 2 + 3)
        right, y = left + box.width / 2 - 3, top - index % rows * 4.4 - 3
        page.drawing.text(left, y, title, fonts.BOLD, 9, inks(palette.INK))
        leader = segment(left + text_width(title, fonts.BOLD, 9) + 1, y, right - 6, y)
        page.drawing.stroke(leader, inks(palette.GREY), 0.2, dash=0.4)
        page.drawing.text(right, y, str(number), fonts.HEAVY, 9, inks(palette.RED), 1)
    draw_poster(page.drawing, Box(box.left, top + 4, box.right, box.top), poster(deck, tr), inks)
    return page


def _notes(form: Format, tr: Translator, inks: Inks) -> Page:
    form = form._replace(columns=1)
    column = Column(form.column_width, 9.3, inks)
    column.heading(tr("House rules"), "pencil", bookmark=False)
    (page,) = flow(column.pieces, form)
    box = form.body
    for y in range(int(box.top - 18), int(box.bottom), -9):
        page.drawing.stroke(segment(box.left, y, box.right, y), palette.GREY, 0.1)
    return page


def _inside(
    form: Format, size: float, deck: Deck, house: Sequence[HouseRuling], tr: Translator, inks: Inks
) -> list[Page]:
    taught = _teaching(form, size, deck, tr, inks)
    return taught + _appendix(form, size, deck, house, tr, inks)


def booklet_pdf(
    deck: Deck,
    tr: Translator,
    paper: str = DEFAULT_PAPER,
    low_ink: bool = False,
    margins: Margins = USUAL_MARGINS,
    house: Sequence[HouseRuling] = (),
) -> bytes:
    """The rules set on half pages and imposed for folding, with the reference as the back cover."""
    width, height = PAPERS[paper].size
    form, inks = _format(height / 2, width, 11, margins), Inks(low_ink)
    inside = _inside(form, _BOOKLET_SIZES[0], deck, house, tr, inks)
    room = len(inside) + -(len(inside) + 2) % 4
    for size in _BOOKLET_SIZES[1:] if room < booklet.MOST_SHEETS * 4 else ():
        if len(larger := _inside(form, size, deck, house, tr, inks)) > room:
            break
        inside = larger
    inside += [_notes(form, tr, inks) for _ in range(room - len(inside))]
    inside.append(_reference_page(form, deck, tr, inks))
    _number(inside, form, tr, inks, first=2)
    pages = [_cover(deck, form, inside, tr, inks), *inside]
    return booklet.folded_pdf(pages, form, tr("Front Line: the rules"), tr.language)
