"""XLSX and XLS workbooks as rows of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import Any

from companion.deck.importing.worksheets import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEETS,
    Grid,
    too_many_rows,
)
from companion.deck.problems import MAX_BYTES, MAX_TEXT, MEGABYTE, Problem, too_big
from companion.deck.text import Mangled, Struck, Unsaved
from companion.errors import InputError

_ESCAPED = re.compile("_x(000[9A-D]|005F)_")  # How a workbook spells a line break, or `_`.
_BASE64 = re.compile(rb"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200,}+")
_UNSAVED = re.compile(rb'<f(?<!t="str"><f)(?: [^>]*)?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>|</c>)')
_HIDDEN = re.compile(rb'<row (?=[^>]{0,300}hidden="(?:1|true)")[^>]{0,300}?\br="(\d{1,7})"')

Rows = dict[int, list[str]]
Run = tuple[str, bool]
"""A part of a cell's text, and whether it is struck through."""


def _number_text(value: float, pattern: str) -> str:
    if "%" in pattern:
        return f"{value * 100:g}%"
    return f"{value:.15g}".zfill(len(pattern) if re.fullmatch("0+", pattern) else 0)


def without_struck(runs: Sequence[Run]) -> str:
    """A cell's text without the parts that are struck through. If all are, it is `Struck`."""
    kept = [text for text, struck in runs if not struck]
    if "".join(kept).strip():
        return kept[0] if len(kept) == 1 else "".join(kept)  # One alone keeps its class.
    whole = "".join(text for text, _ in runs)
    return Struck(whole) if whole.strip() else ""


def add_row(rows: Rows, struck: set[int], number: int, cells: Sequence[str]) -> None:
    """Unless it is empty. A row that is all struck through is marked in place of its cells."""
    if filled := [cell for cell in cells if cell.strip()]:
        rows[number] = list(cells)
        if all(isinstance(cell, Struck) for cell in filled):
            rows[number] = list(map(str, cells))
            struck.add(number)


def _value_text(value: Any, cell: Any) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Mangled(str(value).removesuffix(" 00:00:00"))
    if cell.data_type == "e":
        return Mangled(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number_text(value, cell.number_format or "")
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(getattr(value, "text", value)))


def _cell_text(cell: Any) -> str:
    """Rich text is a list, whose parts have the cell's font unless they have their own."""
    parts = cell.value if isinstance(cell.value, list) else [cell.value]
    return without_struck(
        [(_value_text(part, cell), bool(getattr(part, "font", cell.font).strike)) for part in parts]
    )


def fill_merged(rows: Rows, merges: Iterable[tuple[int, int, int]]) -> None:
    """A cell that is merged downwards holds for each of its rows: column, first row, last row."""
    budget = 10 * MAX_ROWS
    for column, first, last in islice(merges, MAX_ROWS):
        top = rows.get(first, [])
        below = range(first + 1, last + 1)[:budget]
        budget -= len(below)
        for cells in (rows[number] for number in below if number in rows and column < len(top)):
            cells.extend([""] * (column + 1 - len(cells)))
            cells[column] = top[column]


def check_sheets(count: int) -> None:
    if count > MAX_SHEETS:
        raise InputError("A workbook can have {most} sheets at most.", most=MAX_SHEETS)


def pasted_pictures() -> Problem:
    error = InputError(
        "Pictures pasted into a sheet are not read. Name their files in the image column."
    )
    return Problem(error, warning=True)


def _filled_cells(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """Each row's number, and its cells that hold a value.

    `sheet.iter_rows` would lay out every empty cell up to the last formatted one, and would drop
    the fonts of a rich text that is stored in its cell.
    """
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            # For a plain text, the rich reader would undo the escapes that `_ESCAPED` undoes.
            self.rich_text = bool(len(element)) and element.find("{*}is/{*}r") is not None
            return super().parse_cell(element)

    book = sheet.parent
    dates = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as xml:
        for number, cells in Parser(xml, sheet._shared_strings, book.data_only, *dates).parse():
            filled = (c for c in cells if c["value"] is not None and c["column"] <= MAX_COLUMNS)
            yield number, [ReadOnlyCell(sheet, **cell) for cell in filled]


def _sheet_rows(sheet: Any, budget: int) -> tuple[Rows, frozenset[int]]:
    """The rows, and which are struck through."""
    rows: Rows = {}
    struck: set[int] = set()
    for number, cells in _filled_cells(sheet):
        texts = {cell.column: _cell_text(cell) for cell in cells}
        columns = range(1, max(texts, default=0) + 1)
        add_row(rows, struck, number, [texts.get(column, "") for column in columns])
        if len(rows) > budget:
            raise too_many_rows()
    return rows, frozenset(struck)


def _xlsx_grids(data: bytes, outlines: dict[str, bytes]) -> list[Grid]:
    import openpyxl
    from openpyxl.utils import column_index_from_string

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, rich_text=True)
    check_sheets(len(book.worksheets))
    formulas = None
    grids: list[Grid] = []
    sheet: Any
    for sheet in book.worksheets:
        budget = MAX_ROWS - sum(len(grid.rows) for grid in grids)
        rows, struck = _sheet_rows(sheet, budget)
        xml = outlines[sheet._worksheet_path]
        if _UNSAVED.search(xml):
            formulas = formulas or openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            for number, typed in _sheet_rows(formulas[sheet.title], budget)[0].items():
                both = zip_longest(rows.get(number, []), typed, fillvalue="")
                rows[number] = [value or (text and Unsaved(text)) for value, text in both]
        merges = re.finditer(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):\1(\d{1,7})"', xml)
        fill_merged(
            rows,
            ((column_index_from_string(m[1].decode()) - 1, int(m[2]), int(m[3])) for m in merges),
        )
        grid = Grid(sorted(rows.items()), sheet.title, hidden=sheet.sheet_state != "visible")
        hidden = frozenset(int(found[1]) for found in _HIDDEN.finditer(xml))
        grids.append(grid._replace(hidden_rows=hidden, struck_rows=struck))
    return grids


def _outlines(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """Each part without the Base64 of our pictures, which alone may make a workbook large."""
    parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
    if sum(part.file_size for part in parts) > MAX_BYTES:
        raise too_big()
    room, outlines = MAX_TEXT, {}
    for part in parts:
        pieces = []
        with archive.open(part) as file:
            while piece := file.read(MEGABYTE):
                pieces.append(_BASE64.sub(b"", piece))
                room -= len(pieces[-1])
                if room < 0:
                    raise too_big()
        outlines[part.filename] = b"".join(pieces)
    return outlines


def read_xlsx(data: bytes, problems: list[Problem]) -> list[Grid]:
    """Every sheet of a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which do not matter.
            if any(name.startswith("xl/media/") for name in archive.namelist()):
                problems.append(pasted_pictures())
            return _xlsx_grids(data, _outlines(archive))
    except InputError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise.
        raise InputError(
            "This is not a readable XLSX workbook. Save it again as XLSX or CSV."
        ) from None


def _xls_cell(sheet: Any, row: int, column: int) -> str:
    import xlrd

    book, cell = sheet.book, sheet.cell(row, column)
    style, text = book.xf_list[cell.xf_index], str(cell.value)
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        text = _number_text(cell.value, book.format_map[style.format_key].format_str or "")
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        text = str(bool(cell.value)).upper()
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        text = Mangled(xlrd.error_text_from_code[cell.value])
    elif cell.ctype == xlrd.XL_CELL_DATE:
        date = xlrd.xldate_as_datetime(cell.value, book.datemode)
        text = Mangled(str(date).removesuffix(" 00:00:00"))
    changes = sheet.rich_text_runlist_map.get((row, column), [])
    fonts = [(0, style.font_index), *changes, (len(text), 0)]
    return without_struck(
        [
            (text[start:end] if changes else text, bool(book.font_list[font].struck_out))
            for (start, font), (end, _) in pairwise(fonts)
        ]
    )


def _xls_grid(sheet: Any, budget: int) -> Grid:
    rows: Rows = {}
    struck: set[int] = set()
    for row in range(sheet.nrows):
        columns = range(min(sheet.row_len(row), MAX_COLUMNS))
        add_row(rows, struck, row + 1, [_xls_cell(sheet, row, column) for column in columns])
        if len(rows) > budget:
            raise too_many_rows()
    merges = sheet.merged_cells
    fill_merged(
        rows, ((left, top + 1, end) for top, end, left, right in merges if right == left + 1)
    )
    return Grid(
        sorted(rows.items()),
        sheet.name,
        hidden=bool(sheet.visibility),
        hidden_rows=frozenset(row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden),
        struck_rows=frozenset(struck),
    )


def read_xls(data: bytes) -> list[Grid]:
    """Every sheet of a workbook of Excel 97 to 2003."""
    import xlrd

    if len(data) > MAX_TEXT:
        raise too_big()
    grids: list[Grid] = []
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        check_sheets(book.nsheets)
        for sheet in book.sheets():
            grids.append(_xls_grid(sheet, MAX_ROWS - sum(len(grid.rows) for grid in grids)))
    except InputError:
        raise
    except Exception:  # xlrd lets out whatever unpacking a broken file raises.
        raise InputError(
            "This workbook is damaged or has a password. Save it again as plain XLSX."
        ) from None
    return grids
