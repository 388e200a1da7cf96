"""The options that say how to read a deck file, for every command that takes one."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from companion.deck.box import Draft
from companion.deck.importing import remembered
from companion.deck.importing.choices import Choices, from_options
from companion.deck.importing.files import is_saved, read_source
from companion.deck.importing.reading import Reading
from companion.deck.importing.records import idle_names, narrowed
from companion.deck.importing.sources import Source, open_path
from companion.deck.library import saved_decks
from companion.deck.model import Kind
from companion.deck.problems import Problem, listed, quoted, refusal
from companion.decoding import encoding_named
from companion.errors import InputError
from companion.locale import Translator, translator


def add_to(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a deck file")
    group.add_argument(
        "--as",
        dest="renames",
        metavar="THEIRS=OURS",
        action="append",
        default=[],
        help='rename a column or a kind: "Main Text=text", Spell=event, Cost=ignore',
    )
    group.add_argument(
        "--default-kind", metavar="KIND", help=f"for cards that name none: {', '.join(Kind)}"
    )
    group.add_argument(
        "--sheet",
        dest="sheets",
        metavar="NAME",
        action="append",
        default=[],
        help="read this sheet; default: all that hold cards",
    )
    group.add_argument(
        "--encoding",
        metavar="NAME",
        default="",
        help="of a file that is not UTF-8, such as windows-1252 or macintosh",
    )
    group.add_argument(
        "--markup", action="store_true", help="read line breaks, bold, italics and icons in texts"
    )


def _warn(warnings: list[InputError], tr: Translator) -> None:
    for warning in listed(warnings):
        print(tr("Warning. {problem}", problem=tr.say(warning)), file=sys.stderr)


def _given(args: argparse.Namespace) -> Choices:
    return from_options(args.renames, args.default_kind, args.sheets, args.markup)


def read(args: argparse.Namespace, path: str | Path) -> tuple[Source, Choices, Reading]:
    """A file or folder, by the options given and those of its last import."""
    tr, given = translator(getattr(args, "lang", None)), _given(args)
    encoding = args.encoding and encoding_named(args.encoding).name
    source = open_path(Path(path), encoding)
    if source.undecoded:
        error = InputError(
            "{problem} Or name its encoding with --encoding, such as windows-1252 (Excel on "
            "Windows), macintosh (Excel on a Mac) or cp850 (names in a zip from Windows).",
            problem=source.problems[0].error,
        )
        raise refusal(str(path), [Problem(error)])
    given = narrowed(source, given)
    choices = given.over(remembered.recall(source) or Choices())
    if choices != given:
        options = choices.as_options()
        print(tr("Read as at its last import: {options}", options=options), file=sys.stderr)
    return source, choices, cards_in(source, choices, extend=getattr(args, "extend", False))


def cards_in(source: Source, choices: Choices, *, extend: bool) -> Reading:
    """With a warning of any option that names nothing in the file."""
    reading = read_source(source, choices, extend=extend)
    if source.grids and (idle := idle_names(source, choices)):
        error = InputError("The file has no column or kind called {names}.", names=quoted(idle))
        reading = reading.adding([Problem(error, warning=True)])
    return reading


def sound(reading: Reading, path: str | Path, tr: Translator) -> Draft:
    """The deck, once its warnings are shown, or one error that lists every problem."""
    _warn([problem.advised() for problem in reading.warnings], tr)
    return reading.sound(str(path))


def open_source(
    args: argparse.Namespace, source: str | Path, but: tuple[type[InputError], ...] = ()
) -> Draft:
    """The deck in a file or folder, or saved under this name, once its warnings are shown.

    The command itself tells of those of the classes in `but`.
    """
    from companion.printing import proof  # The fonts are slow to load.

    tr = translator(getattr(args, "lang", None))
    if not is_saved(str(source)):
        reading = proof.skim(read(args, source)[2], tr)
        problems = tuple(each for each in reading.problems if not isinstance(each.error, but))
        return sound(replace(reading, problems=problems), source, tr)
    draft, given = saved_decks.open_draft(str(source)), _given(args)
    if replace(given, markup=False) != Choices():
        raise InputError(
            "--as, --default-kind and --sheet are for a deck file, and {name} is a saved deck.",
            name=draft.own.name,
        )
    if given.markup:
        draft = replace(draft, own=replace(draft.own, style=replace(draft.own.style, markup=True)))
    _warn([each for each in proof.warnings_of(draft, tr) if not isinstance(each, but)], tr)
    return draft
