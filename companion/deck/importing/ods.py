"""LibreOffice's ODS workbooks as rows of text.

No library gives what the manual promises. python-calamine and pyexcel-ods3 give values alone, with
no merged cells, hidden rows or struck text. odfpy and odfdo leave those to be read from the XML's
attributes, as here, and odfdo needs lxml, which the pocket edition lacks.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from companion.deck.importing import workbooks
from companion.deck.importing.worksheets import MAX_COLUMNS, MAX_ROWS, Grid, too_many_rows
from companion.deck.problems import MAX_TEXT, Problem, too_big
from companion.deck.text import MAX_CELL, Mangled, Struck, Unsaved
from companion.errors import InputError

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "office", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


_Styles = Mapping[str | None, bool]


def _runs(element: Element, striking: _Styles, struck: bool) -> Iterator[workbooks.Run]:
    struck = striking.get(element.get(f"{_TEXT}style-name"), struck)
    yield _SPACES.get(element.tag, "") + (element.text or ""), struck
    for inner in element:
        yield from _runs(inner, striking, struck)
        yield inner.tail or "", struck


def _cell_text(cell: Element, striking: _Styles) -> str:
    struck = striking.get(cell.get(f"{_TABLE}style-name"), False)
    runs: list[workbooks.Run] = []
    for paragraph in cell.findall(f"{_TEXT}p"):
        runs += [("\n", False), *_runs(paragraph, striking, struck)]
    text = workbooks.without_struck(runs[1:])
    return text if isinstance(text, Struck) else _value_text(cell, text)


def _value_text(cell: Element, text: str) -> str:
    sort, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    if sort in ("date", "time") or cell.get(f"{_CALC}value-type") == "error":
        return Mangled(text)
    if sort == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "").upper()
    if sort == "float" and not text.isdecimal():  # Digits alone may have their zeros, as in 007.
        return f"{float(cell.get(f'{_OFFICE}value', '')):.15g}"
    if formula and not sort and cell.find(f"{_TEXT}p") is None:
        return Unsaved(formula.removeprefix("of:")[:MAX_CELL])
    return text or cell.get(f"{_OFFICE}string-value", "")


def _cells(row: Element) -> Iterator[Element]:
    room = MAX_COLUMNS
    for cell in row:
        times = min(room, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        yield from [cell] * times
        room -= max(times, 0)


def _styles(root: Element, part: str, name: str, usual: str) -> _Styles:
    """For each style that sets this property, whether it is to another value than the usual one."""
    return {
        style.get(f"{_STYLE}name"): each.get(name) != usual
        for style in root.iter(f"{_STYLE}style")
        for each in style.iter(f"{_STYLE}{part}")
        if name in each.attrib
    }


def _grid(table: Element, striking: _Styles, budget: int) -> Grid:
    rows: workbooks.Rows = {}
    hidden: set[int] = set()
    struck: set[int] = set()
    merges = []
    last = 0
    for row in table.iter(f"{_TABLE}table-row"):
        numbers = range(last + 1, last + 1 + int(row.get(f"{_TABLE}number-rows-repeated", 1)))
        last += len(numbers)
        if not any(
            len(cell) or cell.get(f"{_TABLE}formula") or cell.get(f"{_OFFICE}value-type")
            for cell in row
        ):
            continue
        cells = list(_cells(row))
        texts = [_cell_text(cell, striking) for cell in cells]
        while texts and not texts[-1].strip():
            texts.pop()
        if not texts:
            continue
        if len(rows) + len(numbers) > budget:
            raise too_many_rows()
        for number in numbers:
            workbooks.add_row(rows, struck, number, texts)
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            hidden.update(numbers)
        for column, cell in enumerate(cells):
            if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merges.append((column, last, last + span - 1))
    workbooks.fill_merged(rows, merges)
    grid = Grid(sorted(rows.items()), table.get(f"{_TABLE}name", ""))
    return grid._replace(hidden_rows=frozenset(hidden), struck_rows=frozenset(struck))


def read_ods(data: bytes, problems: list[Problem]) -> list[Grid]:
    grids: list[Grid] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if archive.getinfo("content.xml").file_size > MAX_TEXT:
                raise too_big()
            if any(name.startswith("Pictures/") for name in archive.namelist()):
                problems.append(workbooks.pasted_pictures())
            root = fromstring(archive.read("content.xml"))
        striking = _styles(root, "text-properties", f"{_STYLE}text-line-through-style", "none")
        hiding = _styles(root, "table-properties", f"{_TABLE}display", "true")
        tables = list(root.iter(f"{_TABLE}table"))
        workbooks.check_sheets(len(tables))
        for table in tables:
            grid = _grid(table, striking, MAX_ROWS - sum(len(grid.rows) for grid in grids))
            hidden = hiding.get(table.get(f"{_TABLE}style-name"), False)
            grids.append(grid._replace(hidden=hidden))
    except InputError:
        raise
    except Exception:  # Whatever the zip and XML readers raise.
        raise InputError(
            "This workbook is damaged or has a password. Save it again as plain XLSX."
        ) from None
    return grids
