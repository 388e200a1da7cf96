"""What to say of sheets and columns that are not read, with the options that would read them."""

from collections.abc import Iterator, Sequence

from companion.deck.importing import guesses, terms
from companion.deck.importing.choices import IGNORE, folded, option
from companion.deck.importing.layout import Table
from companion.deck.problems import PlaceInFile, Problem, quoted, shortened
from companion.errors import InputError

_IGNORED = 6


def left_out(tables: Sequence[Table], read: Sequence[Table]) -> Iterator[Problem]:
    """A note for each other sheet, unless the maker chose the sheets."""
    for table in tables:
        if any(table is each for each in read) or table.choices.sheets:
            continue
        name = table.grid.sheet
        if table.grid.hidden and not table.likeness:
            continue
        if table.grid.hidden:
            error = InputError("Sheet “{sheet}” is hidden, and is left out.", sheet=name)
        elif table.grid.listed:
            error = InputError("“{sheet}” has no cards of our kinds, and is left out.", sheet=name)
        else:
            error = InputError(
                "Sheet “{sheet}” has no cards of our kinds, and is left out.", sheet=name
            )
        sheets = " ".join(option("--sheet", each.grid.sheet) for each in (*read, table))
        if table.likeness > 1 and "kind" not in table.columns and not table.grid.hidden:
            sheets = option("--as", f"{name}={guesses.kind_for(name)}")
        yield Problem(error, warning=True, option=sheets if table.likeness else "")


def _rename(header: str, field: str) -> str:
    return option("--as", f"{header}={field}")


def guessed_option(table: Table, field: str) -> str:
    return " ".join(_rename(name, field) for name, ours in table.guessed.items() if ours == field)


def _unused(table: Table, headers: Sequence[str], place: PlaceInFile) -> Problem:
    if len(headers) == 1:
        error = InputError("The column {column} is not used.", column=quoted(headers))
    else:
        error = InputError("The columns {columns} are not used.", columns=quoted(headers, 30))
    renames = [_rename(name, table.guessed[name]) for name in headers if name in table.guessed]
    advice = renames or [_rename(name, IGNORE) for name in headers[:_IGNORED]]
    return Problem(error, place, warning=True, option=" ".join(advice))


def header_problems(table: Table, sheet: str) -> Iterator[Problem]:
    """What is missing, doubled, misspelt or spare among the columns."""
    place, choices = PlaceInFile(table.header_row[0], sheet), table.choices
    if not table.has_titles:
        error = InputError(
            "No column gives the cards' titles. The columns are {columns}.",
            columns=quoted(table.headers),
        )
        yield Problem(error, place, option=guessed_option(table, "title") or "--as COLUMN=title")
    # A column that an error asks for needs no warning too.
    asked = ["title"] * (not table.has_titles) + ["kind"] * (not choices.default_kind)
    used = {folded(table.headers[index]) for at in table.columns.values() for index in at}
    free = {
        name: field
        for name, (field, _) in terms.COLUMNS.items()
        if field in terms.CORE and field not in table.columns
    }
    spare = []
    for header in (table.headers[index] for index in table.spare):
        name = shortened(header)
        if table.guessed.get(header) in asked:
            continue
        if folded(header) in used:
            error = InputError("Two columns have this name. Remove or rename one.")
            yield Problem(error, place, name)
        elif not terms.column_named(header) and (guess := terms.closest(header, free, 0.89)):
            error = InputError("{word}: did you mean {guess}?", word=name, guess=guess)
            yield Problem(error, place, name, option=_rename(header, guess))
        else:
            spare.append(header)
    if spare:
        yield _unused(table, spare, place)
