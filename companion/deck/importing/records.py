"""A source's rows as records: the text of each field, and where it stands."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from companion.deck.importing import guesses, layout, misfits, terms
from companion.deck.importing.choices import IGNORE, Choices, folded, option
from companion.deck.importing.layout import Table
from companion.deck.importing.picture_lists import title_of
from companion.deck.importing.sources import Source
from companion.deck.model import Kind
from companion.deck.problems import MAX_CARDS, PlaceInFile, Problem, shortened, too_many
from companion.deck.text import Struck, Unsaved
from companion.errors import InputError

_COMMENT = re.compile(r"\s*(//|#(?!\d|[0-9A-Fa-f]{6}$|[A-Z/0]+[!?]$|N/A$|$))")
_WORDS = ("title", "text", "flavour", "title_it", "text_it", "flavour_it")


class CardRow(NamedTuple):
    place: PlaceInFile
    cells: dict[str, str]
    """By field."""
    headers: dict[str, str]
    """What the file calls each field."""

    def problem(self, name: str, error: InputError, *, warning: bool = False) -> Problem:
        """A problem of this field."""
        word, advice = self.cells.get("kind", "").strip(), ""
        if name == "kind" and word:
            advice = option("--as", f"{word}={guesses.kind_for(word)}")
        elif name == "kind":
            advice = option("--default-kind", Kind.EVENT)
        elif name in ("image", "back") and "://" in self.cells.get(name, ""):
            advice = option("--as", f"{self.headers[name]}={IGNORE}")
        return Problem(error, self.place, self.headers.get(name, name), warning, advice)


@dataclass
class Contents:
    records: list[CardRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    """The headers of columns that hold something and are not read."""

    def warn(self, error: InputError, place: PlaceInFile) -> None:
        self.problems.append(Problem(error, place, warning=True))


def benched(place: PlaceInFile) -> Problem:
    error = InputError("This row is benched or is not a card, and is left out.")
    return Problem(error, place, warning=True)


def _is_remark(cells: list[str], record: CardRow, choices: Choices) -> bool:
    """A comment, a footnote or a total, which people leave among their cards."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if _COMMENT.match(cells[0]) and not record.place.listed:
        return True
    if choices.kind(record.cells.get("kind", "")):
        return False
    if terms.key(filled[0]) in ("total", "totale", "totals", "sum", "somma"):
        return True
    alone = len(filled) == 1 and not record.cells.get("title", "").strip()
    return alone and (filled[0].startswith("#") or len(filled[0].split()) > 2)


def _record(table: Table, place: PlaceInFile, cells: list[str], contents: Contents) -> CardRow:
    record = CardRow(place, {}, {})
    for name, indexes in table.columns.items():
        if name == IGNORE:
            continue
        record.headers[name] = shortened(table.headers[indexes[0]])
        texts = [cells[index] for index in indexes if index < len(cells) and cells[index]]
        if any(isinstance(text, Struck) for text in texts):
            error = InputError("This cell is struck through, and is read as empty.")
            contents.problems.append(Problem(error, place, record.headers[name], warning=True))
            texts = [text for text in texts if not isinstance(text, Struck)]
        text = texts[0] if len(texts) == 1 else "\n".join(texts)
        if isinstance(text, Unsaved):
            error = InputError(
                "This formula has no saved value. Open the file in a spreadsheet and save it again."
            )
            contents.problems.append(Problem(error, place, record.headers[name], warning=True))
            text = text if name in _WORDS else ""  # Words may merely start with an equals sign.
        if name not in terms.SETTINGS:
            record.cells[name] = text
        elif text.strip():
            contents.settings.setdefault(name, text.strip())
    return record


def _usual_kind(table: Table, source: Source, sheet: str, contents: Contents) -> str | None:
    """The kind of the rows that name none. None, with a problem, if no row can have a kind."""
    choices, grid = table.choices, table.grid
    if kind := choices.kind(grid.sheet) or choices.default_kind:
        return kind
    name = grid.sheet if sheet else PurePosixPath(source.name).stem
    guess = guesses.kind_for(name)
    advice = option("--as", f"{name}={guess}") if sheet else option("--default-kind", guess)
    if grid.pictured:
        if not all(cells[2] for _, cells in table.body):
            error = InputError(
                "Pictures that name no kind are taken as events. Sort them into folders named "
                "after our kinds, name them as in assault_Hail.png, or give their kind."
            )
            advice = option("--default-kind", "KIND")
            contents.problems.append(Problem(error, warning=True, option=advice))
        return Kind.EVENT
    if "kind" in table.columns:
        return ""
    advice = misfits.guessed_option(table, "kind") or advice
    error = InputError("No column gives the cards' kind.")
    contents.problems.append(Problem(error, PlaceInFile(table.header_row[0], sheet), option=advice))
    return None


def _read_table(table: Table, source: Source, sheet: str, contents: Contents) -> None:
    grid, choices = table.grid, table.choices
    contents.problems += misfits.header_problems(table, sheet)
    contents.unused += [table.headers[index] for index in table.spare]
    usual = _usual_kind(table, source, sheet, contents)
    for number, cells in table.body if table.has_titles and usual is not None else ():
        place = PlaceInFile(number, sheet, grid.listed, cells[0] if grid.pictured else "")
        record = _record(table, place, cells, contents)
        switches = [layout.is_benched(name, record.cells.pop(name, "")) for name in terms.SWITCHES]
        if not "".join(record.cells.values()).strip():
            continue
        remark = not grid.pictured and _is_remark(cells, record, choices)
        if remark or any(switches) or number in grid.struck_rows:
            contents.problems.append(benched(place))
            continue
        if grid.delimited and "".join(cells[len(table.headers) :]).strip():
            error = InputError(
                "This row has more cells than the header. Put quotes round any text that holds "
                "a comma or a semicolon."
            )
            contents.problems.append(Problem(error, place))
            continue
        word = record.cells.get("kind", "")
        kind = choices.kind(word) if word.strip() else usual
        if kind == IGNORE:
            continue
        # Our own word stays as typed, since it may say that this is the Kommissar.
        record.cells["kind"] = word if not kind or kind == terms.kind_named(word) else kind
        if "title" not in table.columns:
            record.cells["title"] = title_of(record.cells["image"])
        if number in grid.hidden_rows:
            contents.warn(InputError("This row is hidden, but its card is in the deck."), place)
        contents.records.append(record)
        if len(contents.records) > MAX_CARDS:
            raise too_many()


def idle_names(source: Source, choices: Choices) -> list[str]:
    """What the choices rename, though the file does not have it."""
    tables = layout.tables_of(source.grids, choices)
    known = {folded(name) for t in tables for name in (t.grid.sheet, *t.headers, *t.kind_words)}
    return [name for name in {**choices.columns, **choices.kinds} if folded(name) not in known]


def narrowed(source: Source, choices: Choices) -> Choices:
    """`Health=ignore` means the column, if there is one, and not also the cards of that kind."""
    tables = layout.tables_of(source.grids, choices)
    headers = {folded(header) for table in tables for header in table.headers}
    kinds = {k: v for k, v in choices.kinds.items() if v != IGNORE or folded(k) not in headers}
    return replace(choices, kinds=kinds)


def read_contents(source: Source, choices: Choices) -> Contents:
    """Raises `InputError` if no card can be read at all."""
    contents = Contents(problems=list(source.problems), settings=dict(source.settings))
    tables = layout.tables_of(source.grids, choices)
    read = layout.with_cards(tables, choices)
    if not read and not (source.problems or source.settings):
        raise InputError("The file is empty.")
    contents.problems += misfits.left_out(tables, read)
    several = sum(not table.grid.hidden for table in tables) > 1
    for table in read:
        _read_table(table, source, table.grid.sheet if several else "", contents)
    return contents
