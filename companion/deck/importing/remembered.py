"""What imports leave behind: the choices for each file, and the columns that each deck left out.

Both are conveniences, so a file that cannot be read or written stops nothing.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from companion.deck.box import Draft
from companion.deck.importing import layout, terms
from companion.deck.importing.choices import IGNORE, Choices, folded
from companion.deck.importing.records import idle_names
from companion.deck.importing.sources import Source
from companion.deck.library.import_notes import DAMAGED, load, put, unused_in
from companion.deck.model import Deck, Kind

_EDITION = re.compile(r"v|ver|version|rev|final|finale|new|nuovo|old|copy|copia|of|di|draft")


def _family(source: Source) -> str:
    """What `Cards v2 (1).csv` and `cards-final.xlsx` share."""
    words = re.findall(r"[^\W\d_]+", PurePosixPath(source.name).stem.casefold())
    return " ".join(word for word in words if not _EDITION.fullmatch(word))


def _headers(source: Source) -> list[str]:
    tables = layout.tables_of(source.grids, Choices())
    return sorted({folded(header) for table in tables for header in table.headers})


def _earlier(source: Source, part: str = "files") -> list[dict[str, Any]]:
    """The entries for files of a like name, with like columns."""
    family, headers = _family(source), set(_headers(source))
    with suppress(*DAMAGED):
        return [
            entry
            for entry in load()[part]
            if entry.get("name") == family
            and len(headers & set(entry["headers"])) > len(headers) / 2
        ]
    return []


def last_saved(source: Source) -> tuple[str, bool]:
    """The name under which an earlier version was saved, and whether it extended our deck."""
    entry = next(iter(_earlier(source)), {})
    return str(entry.get("deck", "")), entry.get("extends") is True


def in_last_encoding(source: Source) -> Source:
    """A file that was refused as UTF-8, in the encoding that was named for an earlier version.

    A file that has since been saved as UTF-8 stays so, or the old choice would garble it.
    """
    if source.undecoded and not source.encoding:
        with suppress(*DAMAGED):
            for entry in load()["encodings"]:
                if entry["name"] == _family(source):
                    again = source.reopen(entry["encoding"])
                    if entry in _earlier(again, "encodings"):
                        return again
    return source


def remember_encoding(source: Source) -> None:
    if source.encoding and source.grids:
        entry = {"name": _family(source), "headers": _headers(source), "encoding": source.encoding}
        put("encodings", entry, "name", "headers")


def remember(source: Source, choices: Choices, saved: Draft | None = None) -> None:
    deck, extends = (saved.own.name, saved.extends) if saved else last_saved(source)
    entry = {
        "name": _family(source),
        "headers": _headers(source),
        "columns": dict(choices.columns),
        "kinds": dict(choices.kinds),
        "default_kind": choices.default_kind,
        "sheets": choices.sheets,
        "markup": choices.markup,
        "deck": deck,
        "extends": extends,
    }
    put("files", entry, "name", "headers")
    remember_encoding(source)


def _choices(entry: dict[str, Any], source: Source) -> Choices:
    """As far as they still apply."""
    fields = (*terms.FIELDS, *terms.SWITCHES, *terms.SETTINGS, IGNORE)
    sheets = {folded(grid.sheet) for grid in source.grids}
    kept = Choices(
        {theirs: ours for theirs, ours in entry["columns"].items() if ours in fields},
        {theirs: ours for theirs, ours in entry["kinds"].items() if ours in (*Kind, IGNORE)},
        entry["default_kind"] and Kind(entry["default_kind"]).value,
        tuple(sheet for sheet in entry["sheets"] if folded(sheet) in sheets),
        bool(entry["markup"]),
    )
    idle = idle_names(source, kept)
    return replace(
        kept,
        columns={theirs: ours for theirs, ours in kept.columns.items() if theirs not in idle},
        kinds={theirs: ours for theirs, ours in kept.kinds.items() if theirs not in idle},
    )


def recall(source: Source, *, renamed: bool = False) -> Choices | None:
    """The choices for an earlier version of this file: one of a like name, with like columns.

    Where a person will see and check them, a file that is `renamed` but for its columns counts too.
    """
    found, headers = _earlier(source), set(_headers(source))
    with suppress(*DAMAGED):
        entries = load()["files"]
        if renamed and not any(grid.pictured for grid in source.grids):
            found += [entry for entry in entries if set(entry.get("headers", ())) == headers]
        if found:
            return _choices(found[0], source)
    return None


def note_unused(deck: Deck, headers: Sequence[str]) -> None:
    """A deck is known by its titles, which outlast a new name and most edits."""
    titles = [card.title for card in deck.cards[:20]]
    if headers or unused_in(deck):
        put("decks", {"titles": titles, "unused": list(headers)}, "titles")
