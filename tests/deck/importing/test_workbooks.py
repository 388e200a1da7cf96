"""Formatting in a workbook: what is struck through is gone, and a colour is no content."""

import io
import re
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from tests.deck.importing.test_bundles import zipped
from tests.deck.importing.test_lists import SAVED
from tests.deck.samples import draft, warnings, workbook

ROWS = [["kind", "title", "text", "flavour"], ["event", "Sore Foot", "", "Old joke."]]


def inline_xlsx():
    def correct(book):
        book.active["C2"] = CellRichText("Lose ", TextBlock(InlineFont(strike=True), "1"), "2 HP.")
        book.active["D2"].font = Font(strike=True)

    return workbook(ROWS, correct)


def shared_xlsx():
    """Excel keeps the texts in a table of their own."""
    with zipfile.ZipFile(io.BytesIO(inline_xlsx())) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    texts = []

    def share(found):
        texts.append(f"<si>{found[1]}</si>")
        return f't="s"><v>{len(texts) - 1}</v>'

    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub('t="inlineStr"><is>(.*?)</is>', share, parts[sheet])
    assert len(texts) == 8
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{space}">{"".join(texts)}</sst>'
    sort = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{sort}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", entry)
    return zipped(parts)


def ods():
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(words, style="plain"):
        attributes = f'office:value-type="string" table:style-name="{style}"'
        return f"<table:table-cell {attributes}><text:p>{words}</text:p></table:table-cell>"

    with zipfile.ZipFile(SAVED / "cards.ods") as book:
        head = book.read("content.xml").decode().partition("<table:table-row>")[0]
    text = cell('Lose <text:span text:style-name="ce1">1</text:span>2<text:s/>HP.')
    card = row(cell("event"), cell("Sore Foot"), text, cell("Old joke.", "ce1"))
    end = "</table:table></office:spreadsheet></office:body></office:document-content>"
    return zipped({"content.xml": head + row(*map(cell, ROWS[0])) + card + end})


def xls():
    return (SAVED / "corrected.xls").read_bytes()


@pytest.mark.parametrize("make", [inline_xlsx, shared_xlsx, ods, xls])
def test_struck_words_are_left_out_and_a_struck_cell_is_named(make):
    (card,) = draft(make()).own.cards
    assert (card.title, card.text, card.flavour) == ("Sore Foot", "Lose 2 HP.", "")
    assert "Row 2, column flavour: This cell is struck through, and is read as empty." in warnings(
        make()
    )


@pytest.mark.parametrize(("column", "rows"), [(16_384, 1000), (201, 21_000)])
def test_coloured_empty_cells_count_for_nothing(column, rows):
    def colour(book):
        fill = PatternFill("solid", fgColor="FFFF00")
        for row in range(1, rows):
            book.active.cell(row, column).fill = fill

    data = workbook([["kind", "title"], ["event", "One"], ["event", "Two"]], colour)
    assert [card.title for card in draft(data).own.cards] == ["One", "Two"]
