"""Text that users give a card or a deck, made fit to store and print."""

import re
import unicodedata

from companion.errors import InputError

MAX_CELL = 2000
MAX_NAME = 60
NEEDS_GUARD = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run such a CSV cell as a formula, so it is written after an apostrophe."""

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")


class Mangled(str):
    """A cell that the spreadsheet turned into a date or an error value."""


class Unsaved(str):
    """A formula that no spreadsheet has worked out, as it was typed."""


class Struck(str):
    """A cell whose whole text is struck through."""


def clean_text(cell: str, *, paragraphs: bool = False) -> str:
    """A cell's text in one Unicode form, without stray spaces."""
    if isinstance(cell, Mangled):
        raise InputError(
            "The spreadsheet turned this cell into “{value}”. Format it as text and type it again.",
            value=cell,
        )
    if len(cell) > MAX_CELL:
        raise InputError("A cell can hold {most} characters at most.", most=MAX_CELL)
    lines = unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines).strip()
    if bad := _UNPRINTABLE.search(text):
        raise InputError(
            "The character {code} cannot be printed. Type the text again.",
            code=f"U+{ord(bad[0]):04X}",
        )
    return text if paragraphs else " ".join(text.split())


def deck_name(text: str) -> str:
    """A name fit for a deck, or a refusal."""
    name = clean_text(text)
    if not 0 < len(name) <= MAX_NAME:
        raise InputError("A deck's name has 1 to {most} characters.", most=MAX_NAME)
    return name


def guarded(cell: str) -> str:
    """For a CSV file."""
    return f"'{cell}" if NEEDS_GUARD.match(cell) else cell
