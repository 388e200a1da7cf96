"""A sheet as rows of text, and CSV files as such rows, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.deck.importing import terms
from companion.deck.problems import PlaceInFile, Problem
from companion.deck.text import NEEDS_GUARD
from companion.errors import InputError

MAX_ROWS = 20_000
"""Rows with something in them."""
MAX_COLUMNS = 200
MAX_SHEETS = 50
HEADER_WITHIN = 100
LAST_SHEET_ROW = 1_048_576


class Grid(NamedTuple):
    rows: list[tuple[int, list[str]]]
    """Each row that has something in it, with its number."""
    sheet: str = ""
    delimited: bool = False
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    struck_rows: frozenset[int] = frozenset()
    listed: bool = False
    """It is made from a JSON list. Row 0 holds the keys."""
    pictured: bool = False
    """It is made from the names of pictures."""


def _delimiter(text: str) -> str:
    """The one that splits some early line into the most names of columns, or most lines alike."""
    lines = list(islice(filter(str.strip, text[:200_000].splitlines()), HEADER_WITHIN))

    def columns_found(mark: str) -> int:
        split = (line.split(mark)[:MAX_COLUMNS] for line in lines)
        return max((sum(map(bool, map(terms.column_named, cells))) for cells in split), default=0)

    def evenness(mark: str) -> int:
        counts = Counter(re.sub('"[^"]*"', "", line).count(mark) for line in lines)
        return max((times for count, times in counts.items() if count), default=0)

    return max(",;\t|", key=lambda mark: (max(columns_found(mark), 1), evenness(mark)))


def _quotes_pair_up(record: str, mark: str) -> bool:
    tidy = re.sub(rf'" +(?=[{mark}\r\n]|$)', '"', record)
    try:
        list(csv.reader([tidy], delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _with_quoted_words(record: str, cells: list[str], mark: str) -> list[str] | None:
    """The cells of a row in which one starts with quoted words, as in `"Stop!" he said`.

    Such a cell is taken as typed. None if the quotation marks leave in doubt where a cell ends.
    """
    typed = [cell.strip() for cell in record.split(mark)]
    if len(typed) != len(cells) or len(record.splitlines()) > 1:
        return None
    found = []
    for as_typed, cell in zip(typed, cells, strict=True):
        if _quotes_pair_up(as_typed, mark):
            found.append(cell)
        # Many programs quote no cell between tabs. Elsewhere, quotes at both ends may enclose it.
        elif as_typed.count('"') % 2 == 0 and (mark == "\t" or not as_typed.endswith('"')):
            found.append(as_typed)
        else:
            return None
    return found


def too_many_rows() -> InputError:
    return InputError("The file has too many rows: a deck can hold 5,000 cards at most.")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and NEEDS_GUARD.match(cell) else cell


def read_csv(text: str, problems: list[Problem]) -> Grid:
    if declared := re.match(r'"?sep=([,;\t|])"?[^\r\n]*(\r\n|\r|\n)', text, re.IGNORECASE):
        mark, text = declared[1], text[declared.end() :]
    else:
        mark = _delimiter(text)
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text.rstrip(f"{mark} \r\n"), newline=""):
            record.append(line)
            yield line

    rows: list[tuple[int, list[str]]] = []
    number = 0
    try:
        for parsed in csv.reader(lines(), delimiter=mark, skipinitialspace=True):
            number += 1
            source = "".join(record)
            record.clear()
            sound = '"' not in source or _quotes_pair_up(source, mark)
            cells = parsed if sound else _with_quoted_words(source, parsed, mark)
            if cells is None:
                error = InputError(
                    "A quotation mark is out of place. Put the whole cell in quotes, and double "
                    "those inside it."
                )
                problems.append(Problem(error, PlaceInFile(number)))
            elif "".join(cells).strip():
                rows.append((number, [_unguarded(cell) for cell in cells[:MAX_COLUMNS]]))
            if len(rows) + len(problems) > MAX_ROWS or number > LAST_SHEET_ROW:
                raise too_many_rows()
    except csv.Error:
        raise InputError(
            "Row {row} has a cell that is far too long. Look for an unclosed quotation mark.",
            row=number + 1,
        ) from None
    return Grid(rows, delimited=True)
