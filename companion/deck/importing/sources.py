"""Whatever a maker brings, opened as far as that is possible without their choices."""

import base64
import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from companion.deck.importing import bundles, picture_lists, workbooks, worksheets
from companion.deck.importing.bundles import Bundle, File, NotTextError, is_picture, suffix
from companion.deck.importing.json_lists import read_json
from companion.deck.importing.worksheets import Grid
from companion.deck.problems import MAX_BYTES, MAX_TEXT, Problem, few, shortened, too_big
from companion.deck.text import MAX_CELL
from companion.decoding import DecodingError, decode
from companion.errors import InputError

PICTURE_ROW = "#image"
"""Starts a sheet's row that holds part of a picture: then come its name, a number and the data."""
PICTURE_DATA = "base64:"

_LISTS = ("csv", "tsv", "xlsx", "xlsm", "xls", "ods", "json", "jsonl")
_OLD_EXCEL, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_SHORTEST_RUN = 4000
_BASE64 = re.compile(rb"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{%d,}+=?=?" % _SHORTEST_RUN)


@dataclass
class Source:
    name: str
    """Of the deck file, or of the folder or zip of pictures."""
    reopen: Callable[[str], "Source"]
    """Opens the same files in another encoding."""
    encoding: str = ""
    """As the maker named it: of the deck file or, if there is none, of the names in a zip."""
    undecoded: bytes = b""
    """The deck file or the name that is not text in that encoding. Nothing was read then."""
    grids: list[Grid] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)
    """What holds for the whole deck, by the names in `terms.SETTINGS`."""
    problems: list[Problem] = field(default_factory=list)
    bundle: Bundle = field(default_factory=lambda: Bundle({}))


def _decoded(data: bytes, encoding: str) -> str:
    no_deck = NotTextError(
        "This is not a deck file. Use XLSX, ODS or XLS, or else CSV or JSON saved as UTF-8."
    )
    try:
        text = decode(data, encoding)
    except DecodingError as error:
        resave = NotTextError(
            "{problem} Save the file again as UTF-8, which spreadsheets call “CSV UTF-8”.",
            problem=error,
        )
        raise (no_deck if b"\0" in data else resave).of(data) from None
    if text.count("\0") > len(text) // 100:  # A stray one is reported in its own cell.
        raise no_deck.of(data)
    return text


def _text(data: bytes, encoding: str) -> tuple[str, dict[str, memoryview]]:
    """The text with a stand-in for each long run of Base64, which as text takes far more memory.

    A stand-in is too long for a cell, as the run was.
    """
    runs: dict[str, memoryview] = {}
    parts: list[bytes] = []
    at, room = 0, MAX_TEXT
    # Searching is slow, so it stops where the text would pass its limit.
    while found := _BASE64.search(data, at, at + room + _SHORTEST_RUN):
        run = _BASE64.match(data, found.start()) or found
        name = "A" * MAX_CELL + str(len(runs))
        runs[name] = memoryview(data)[run.start() : run.end()]
        parts += [data[at : run.start()], name.encode()]
        at, room = run.end(), room - (run.start() - at)
    if len(data) - at > room:
        raise too_big()
    return _decoded(b"".join([*parts, data[at:]]), encoding), runs


def _picture_rows(grids: Sequence[Grid]) -> dict[str, list[str]]:
    """Takes them out of the grids."""
    parts = defaultdict(list)
    for grid in grids:
        for _, cells in grid.rows:
            if cells[0] == PICTURE_ROW and len(cells) >= 4:
                parts[cells[1]].append((cells[2].zfill(6), cells[3]))
        grid.rows[:] = [row for row in grid.rows if row[1][0] != PICTURE_ROW]
    return {name: [piece for _, piece in sorted(pieces)] for name, pieces in parts.items()}


def _workbook(data: bytes, problems: list[Problem]) -> list[Grid]:
    if data.startswith(_OLD_EXCEL):
        return workbooks.read_xls(data)
    members = bundles.members_of(bundles.in_memory(data))
    if members is None:
        raise InputError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.")
    if any(member.filename == "content.xml" for member in members):
        from companion.deck.importing.ods import read_ods

        return read_ods(data, problems)
    return workbooks.read_xlsx(data, problems)


def _read_list(data: bytes, source: Source) -> dict[str, File]:
    """Returns the pictures that are inside the file."""
    if len(data) > MAX_BYTES:
        raise too_big()
    runs: dict[str, memoryview] = {}
    whole: dict[str, str] = {}
    if data.startswith((_OLD_EXCEL, _ZIP)):
        source.grids = _workbook(data, source.problems)
    else:
        text, runs = _text(data, source.encoding)
        ending = suffix(source.name)
        bracketed = re.match(r"\s*[{\[/]", text) and ending not in ("csv", "tsv")
        if bracketed or (ending in ("json", "jsonl") and text.strip()):
            source.grids, source.settings, whole = read_json(text, source.problems)
        else:
            source.grids = [worksheets.read_csv(text, source.problems)]
    encoded = _picture_rows(source.grids) | {name: [text] for name, text in whole.items()}
    pictures = {}
    while encoded:
        name, pieces = encoded.popitem()
        try:
            pieces = [piece.removeprefix(PICTURE_DATA) for piece in pieces]
            joined = b"".join(runs.get(piece) or piece.encode() for piece in pieces)
            pictures[name] = bundles.in_memory(base64.b64decode(joined, validate=True))
        except ValueError:
            error = InputError("The picture {name} is damaged.", name=shortened(name))
            source.problems.append(Problem(error))
    return pictures


def _is_archive(name: str, file: File) -> bool:
    """A zip that is no workbook."""
    if suffix(name) == "numbers":
        raise InputError("A Numbers file cannot be read. Export it as XLSX or CSV.")
    if is_picture(name) or file.read(3) != _ZIP:
        return False
    members = bundles.members_of(file)
    if members is None:
        return suffix(name) == "zip"
    return not {"[Content_Types].xml", "content.xml"} & {member.filename for member in members}


def is_list(name: str) -> bool:
    """Photo libraries export a JSON file beside each picture and album."""
    path = PurePosixPath(name)
    beside = any(map(is_picture, (f"x{ending}" for ending in path.suffixes[:-1])))
    return suffix(name) in _LISTS and not beside and path.name != "metadata.json"


def _only_list(files: Mapping[str, File]) -> str | None:
    lists = sorted(filter(is_list, files))
    if len(lists) > 1:
        raise InputError("There are several deck files: {names}. Give only one.", names=few(lists))
    return lists[0] if lists else None


def _fill(source: Source, files: Mapping[str, File], deck: str | None, folder: Path | None) -> None:
    if deck is not None:
        source.name = PurePosixPath(deck).name
        inside = _read_list(files[deck].read(MAX_BYTES), source)
        home = f"{PurePosixPath(deck).parent}/"
        beside = {name.removeprefix(home): file for name, file in files.items() if name != deck}
        source.bundle = Bundle(beside | inside, folder)
        return
    if not (pictures := list(filter(is_picture, files))):
        raise InputError("There is neither a deck file nor a picture in {name}.", name=source.name)
    source.grids, source.settings = picture_lists.read_pictures(pictures)
    source.bundle = Bundle(files)
    if others := sorted(files.keys() - set(pictures)):
        error = InputError("These are not pictures, and are left out: {names}.", names=few(others))
        source.problems.append(Problem(error, warning=True))


def _refused(source: Source, error: InputError) -> Source:
    undecoded = error.data if isinstance(error, NotTextError) else b""
    return Source(source.name, source.reopen, source.encoding, undecoded, problems=[Problem(error)])


def _unpacked(archive: File, encoding: str, *, beside_a_list: bool) -> dict[str, File]:
    """A list and a zip are written by different programs, so one encoding cannot serve both."""
    members = bundles.members_of(archive) or []
    names = (member.filename for member in members if not bundles.is_litter(member.filename))
    if not beside_a_list and not any(map(is_list, names)):
        return bundles.in_zip(archive, encoding)
    try:
        return bundles.in_zip(archive)
    except NotTextError as error:
        raise InputError(error.template, **error.values) from None


def open_files(
    given: Sequence[tuple[str, File]], folder: Path | None = None, encoding: str = ""
) -> Source:
    """A deck file with its pictures, pictures alone, or either in a zip. The last deck file counts.

    Without a `folder` in which to look for pictures, nothing else on this machine is opened.
    """
    source = Source("", partial(open_files, given, folder), encoding)
    has_list = any(is_list(name) for name, _ in given)
    try:
        files: dict[str, File] = {}
        deck = None
        for name, file in given:
            if _is_archive(name, file):
                source.name = name
                packed = _unpacked(file, encoding, beside_a_list=has_list)
                files |= packed
                deck = _only_list(packed) or deck
            elif not bundles.is_litter(name) or len(given) == 1:
                files[name] = file
                named = is_picture(name) or suffix(name) in bundles.FONTS
                if is_list(name) or not (named or has_list):
                    deck = name
        _fill(source, files, deck, folder)
    except InputError as error:
        return _refused(source, error)
    return source


def open_path(path: Path, encoding: str = "") -> Source:
    """A file or a folder on this machine."""
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        file = bundles.on_disk(path)
        if not os.path.isfile(path):  # noqa: PTH113 (a pipe can be read only once)
            file = bundles.in_memory(file.read(MAX_BYTES))
        folder = None if suffix(path.name) == "zip" else path.parent
        return open_files([(path.name, file)], folder, encoding)
    source = Source(path.resolve().name, partial(open_path, path), encoding)
    files = bundles.in_folder(path)
    try:
        _fill(source, files, _only_list(files), path)
    except InputError as error:
        return _refused(source, error)
    return source
