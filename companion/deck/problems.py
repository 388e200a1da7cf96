"""What is wrong with a deck file, and where."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.errors import InputError

MAX_CARDS = 5000
"""Copies included."""
MEGABYTE = 1024 * 1024
MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * MEGABYTE
"""A deck file, with the pictures inside it."""
MAX_TEXT = 20 * MEGABYTE
"""The same without its pictures, once unpacked."""
MAX_PICTURE = 50 * MEGABYTE
MAX_ARCHIVE = 2000 * MEGABYTE
"""A zip of pictures, also once unpacked."""
MAX_LISTED = 500

_SLIPS = 5
_LABELLED = "{label}: {error}"
_TWO_LINES = "{first}\n{second}"


class PlaceInFile(NamedTuple):
    """A row as a spreadsheet numbers it or, in JSON, a card counted from 1. 0 is the whole file."""

    row: int = 0
    sheet: str = ""
    listed: bool = False
    """The cards are a JSON list."""
    file: str = ""
    """The card is this picture."""


class Problem(NamedTuple):
    error: InputError
    place: PlaceInFile = PlaceInFile()
    column: str = ""
    warning: bool = False
    """The deck works all the same."""
    option: str = ""
    """What to add to a command to settle it."""

    def located(self) -> InputError:
        """The message, led by its row and column."""
        (row, sheet, listed, file), error, column = self.place, self.error, self.column
        if file:
            return InputError(_LABELLED, label=file, error=error)
        if not row:
            return error
        if listed and column:
            error = InputError("Card {row}, {column}: {error}", row=row, column=column, error=error)
        elif listed:
            error = InputError("Card {row}: {error}", row=row, error=error)
        elif column:
            error = InputError(
                "Row {row}, column {column}: {error}", row=row, column=column, error=error
            )
        else:
            error = InputError("Row {row}: {error}", row=row, error=error)
        if sheet and not listed:
            return InputError("Sheet “{sheet}”. {error}", sheet=sheet, error=error)
        return InputError(_LABELLED, label=sheet, error=error) if sheet else error

    def advised(self) -> InputError:
        """The located message, with the option that settles it."""
        if not self.option:
            return self.located()
        if self.warning:
            return InputError(
                "{problem} To change that, add {option}", problem=self.located(), option=self.option
            )
        return InputError("{problem} Add {option}", problem=self.located(), option=self.option)


def spans(numbers: Iterable[int]) -> str:
    """`2–5, 9`."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    found = [[number for _, number in run] for _, run in runs]
    return few([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in found], 20)


def few(names: Sequence[str], most: int = 12) -> str:
    """The first names, and how many follow."""
    more = f" … (+{len(names) - most})" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def quoted(names: Iterable[str], most: int = 12) -> str:
    return few([f"“{shortened(name)}”" for name in names], most)


def _as_one(alike: list[Problem]) -> Problem:
    first, *rest = alike
    if not rest or not first.place.row:
        return first
    if first.place.file:
        others = few([problem.place.file for problem in rest])
    else:
        sheets: dict[str, list[int]] = {}
        for problem in rest:
            sheets.setdefault(problem.place.sheet, []).append(problem.place.row)
        others = "; ".join(f"{sheet} {spans(rows)}".strip() for sheet, rows in sheets.items())
    if first.place.file or first.place.listed:
        error = InputError("{error} (Also: {others}.)", error=first.error, others=others)
    elif len(rest) == 1:
        error = InputError("{error} (Also in row {others}.)", error=first.error, others=others)
    else:
        error = InputError("{error} (Also in rows {others}.)", error=first.error, others=others)
    return first._replace(error=error)


def in_order(problem: Problem) -> tuple[str, int]:
    return problem.place.sheet, problem.place.row


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """Each problem once, with its other rows, in the order of the file.

    A few slips of one sort are worth a line each. Many are one habit, and get one line.
    """
    sorts: dict[object, dict[str, list[Problem]]] = {}
    for problem in problems:
        sort = (problem.error.template, problem.column, problem.warning, problem.option)
        sorts.setdefault(sort, {}).setdefault(str(problem.error), []).append(problem)
    found: list[Problem] = []
    for slips in sorts.values():
        groups = list(slips.values())
        if len(groups) > _SLIPS and groups[0][0].place.row:
            groups = [[problem for group in groups for problem in group]]
        found += map(_as_one, groups)
    return sorted(found, key=in_order)


def _lines(errors: Sequence[InputError]) -> InputError:
    """Several messages as one. Halving keeps the nesting shallow."""
    if len(errors) == 1:
        return errors[0]
    half = len(errors) // 2
    return InputError(_TWO_LINES, first=_lines(errors[:half]), second=_lines(errors[half:]))


def listed(errors: list[InputError]) -> list[InputError]:
    """As many as anyone would read, and then how many are left."""
    if len(errors) <= MAX_LISTED:
        return errors
    return [*errors[:MAX_LISTED], InputError("…and {n} more.", n=len(errors) - MAX_LISTED)]


def refusal(name: str, problems: Sequence[Problem]) -> InputError:
    """One error that lists every problem, a line each."""
    errors = listed([problem.advised() for problem in problems])
    return InputError("{name} cannot be used yet:\n{problems}", name=name, problems=_lines(errors))


def too_big() -> InputError:
    return InputError(
        "A deck file can be {most} MB at most, and {text} MB without its pictures, also once "
        "unpacked.",
        most=MAX_MEGABYTES,
        text=MAX_TEXT // MEGABYTE,
    )


def too_many() -> InputError:
    return InputError("A deck can hold 5,000 cards at most, copies included.")


def shortened(text: str, most: int = 40) -> str:
    """A user's text, short enough to quote in a message."""
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most else f"{line[:most]}…"


def name_of(code: str, title: str) -> str:
    """How a message calls a card."""
    title = " ".join(title.split())
    return f"{code} “{title if len(title) <= 40 else title[:39] + '…'}”".strip()
