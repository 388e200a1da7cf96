"""Files that come together: a folder, a zip or an upload. Each is read only when it is needed."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from companion.deck.problems import MAX_ARCHIVE, MAX_BYTES, MEGABYTE, few, shortened, too_big
from companion.decoding import DecodingError, decode
from companion.errors import InputError
from companion.locale.causes import cause_of

PICTURES = ("jpg", "jpeg", "png", "webp", "heic", "heif", "avif", "tif", "tiff", "gif", "bmp")
FONTS = ("ttf", "otf")
MAX_FILES = 10_000

_DEEPEST = 4
_NAMED_IN_UTF_8 = 0x800
_LITTER = re.compile(r"(^|/)(\.[^/]|__MACOSX/|~\$|thumbs\.db$|desktop\.ini$|icon\r$)", re.I)
_ELSEWHERE = re.compile(r"/|~/|[A-Za-z][\w+.-]*:|(.*/)?\.\./")


class NotTextError(InputError):
    """The maker must name an encoding for these bytes, or another one."""

    data = b""

    def of(self, data: bytes) -> "NotTextError":
        self.data = data
        return self


class MissingPictureError(InputError):
    """No picture has this name. It may not have been drawn yet."""


class File(NamedTuple):
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    identity: str = ""
    """The same only for the same bytes, so that work on them can be kept. Empty if unknown."""

    def read(self, most: int) -> bytes:
        """Its bytes, but never much more than the limit."""
        with self.open() as file:
            return file.read(most + 1)


def in_memory(data: bytes) -> File:
    return File(partial(io.BytesIO, data))


def in_open_file(file: IO[bytes]) -> File:
    """Each reading starts at the beginning of this seekable file, and leaves it open."""

    def rewound() -> AbstractContextManager[IO[bytes]]:
        file.seek(0)
        return nullcontext(file)

    return File(rewound)


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower().lstrip(".")


def is_picture(name: str) -> bool:
    return suffix(name) in PICTURES


def is_litter(name: str) -> bool:
    """What macOS, Windows and Office leave beside people's files."""
    return _LITTER.search(name) is not None


def loose(name: str) -> str:
    """Letters and digits alone, without case, accents or a picture's ending."""
    stem = name.rpartition(".")[0] if suffix(name) in (*PICTURES, *FONTS) else name
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", stem.casefold())))


def _open_path(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise InputError("There is no file {path}.", path=str(path)) from None
    except (OSError, ValueError) as error:
        cause = cause_of(error)
        raise InputError("{path} cannot be read: {cause}.", path=str(path), cause=cause) from None


def on_disk(path: Path) -> File:
    return File(partial(_open_path, path))


def _inside(folder: Path, name: str) -> Path | None:
    """A plain file in the folder or below it, wherever links may lead."""
    try:
        file = (folder / name).resolve()
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, RuntimeError, ValueError):
        return None


def _names_in(folder: Path) -> Iterator[str]:
    """The nearest first, so that a deck file in a crowded folder still finds its pictures."""
    queue = [PurePosixPath()]
    for inner in queue:
        try:
            with os.scandir(folder / inner) as entries:
                for entry in entries:
                    if is_litter(entry.name + "/" * entry.is_dir()):
                        continue
                    yield str(inner / entry.name)
                    if entry.is_dir(follow_symlinks=False) and len(inner.parts) < _DEEPEST:
                        queue.append(inner / entry.name)
        except OSError:
            continue


def too_many_files() -> InputError:
    return InputError("A folder or a zip can hold {most} files at most.", most=MAX_FILES)


def in_folder(folder: Path, *, whole: bool = True) -> dict[str, File]:
    names = list(islice(_names_in(folder), MAX_FILES + 1))
    if whole and len(names) > MAX_FILES:
        raise too_many_files()
    return {name: on_disk(path) for name in names if (path := _inside(folder, name))}


def _damaged_zip() -> InputError:
    return InputError("The zip is damaged or has a password. Pack it again, or give its folder.")


def _unpacked(archive: File, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.file_size > MAX_BYTES:
        raise too_big()
    try:
        with archive.open() as file, zipfile.ZipFile(file) as opened, opened.open(member) as packed:
            return io.BytesIO(packed.read(member.file_size))
    except Exception:  # zipfile lets out the errors of each way of packing.
        raise _damaged_zip() from None


def _name_of(member: zipfile.ZipInfo, encoding: str) -> str:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF_8:
        data = member.orig_filename.encode("cp437")  # The bytes that zipfile read.
        try:
            name = decode(data, encoding)
        except DecodingError as error:
            raise NotTextError(
                "The name {name} in the zip is not {encoding} text. Unpack the zip, and give its "
                "folder or its files.",
                name=shortened(re.sub("[^ -~]", "?", name), 80),
                encoding=error.values["encoding"],
            ).of(data) from None
    return "/".join(part for part in re.split(r"[/\\]", name) if part.strip("."))


def members_of(archive: File) -> list[zipfile.ZipInfo] | None:
    """None if this is no readable zip."""
    try:
        with archive.open() as file, zipfile.ZipFile(file) as opened:
            members = opened.infolist()
    except (zipfile.BadZipFile, OSError, NotImplementedError, UnicodeError):
        return None
    # Other ways of packing cannot be unpacked a bounded piece at a time.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return members if all(member.compress_type in usual for member in members) else None


def in_zip(archive: File, encoding: str = "") -> dict[str, File]:
    """Nothing is ever written to disk, so a name is only a name."""
    members = members_of(archive)
    if members is None:
        raise _damaged_zip()
    if len(members) > MAX_FILES:
        raise too_many_files()
    if sum(member.file_size for member in members) > MAX_ARCHIVE:
        raise InputError(
            "A zip can be {most} MB at most, also once unpacked.", most=MAX_ARCHIVE // MEGABYTE
        )
    named = {_name_of(member, encoding): member for member in members if not member.is_dir()}
    return {
        name: File(
            partial(_unpacked, archive, member), archive.identity and archive.identity + name
        )
        for name, member in named.items()
        if not is_litter(name)
    }


class Bundle:
    """The pictures and fonts that a deck file may name."""

    def __init__(self, files: Mapping[str, File], folder: Path | None = None) -> None:
        """With a `folder`, the files in it come after these."""
        self.given, self._folder = files, folder

    @cached_property
    def _index(self) -> dict[str, list[tuple[str, File]]]:
        files = in_folder(self._folder, whole=False) if self._folder else {}
        index: dict[str, list[tuple[str, File]]] = {}
        for name, file in {**files, **self.given}.items():
            if suffix(name) in (*PICTURES, *FONTS):
                index.setdefault(loose(PurePosixPath(name).name), []).append((name, file))
        return index

    def like(self, name: str) -> list[tuple[str, File]]:
        """The files that a name may mean, whatever its case, spaces, ending or folder."""
        path = PurePosixPath(unicodedata.normalize("NFC", name).casefold().replace("\\", "/"))
        found = self._index.get(loose(path.name), []) if loose(path.name) else []
        closer: list[Callable[[PurePosixPath], bool]] = [
            lambda other: other == path,
            lambda other: other.parts[-len(path.parts) :] == path.parts,
            lambda other: other.name == path.name,
            lambda other: loose(other.parent.name) == loose(path.parent.name),
            lambda other: other.stem == path.stem,
        ]
        paths = {n: PurePosixPath(unicodedata.normalize("NFC", n).casefold()) for n, _ in found}
        for fits in closer:
            found = [pair for pair in found if fits(paths[pair[0]])] or found
        return found

    def find(self, name: str, *, font: bool = False) -> File:
        """Never a file outside the bundle: of an address or another path, only the end counts."""
        if name in self.given:
            return self.given[name]
        path = name.replace("\\", "/")
        elsewhere = _ELSEWHERE.match(path)
        if self._folder and not elsewhere and (file := _inside(self._folder, path)):
            return on_disk(file)
        found = self.like(name)
        if len(found) == 1:
            return found[0][1]
        if found:
            names = few(sorted(other for other, _ in found))
            raise InputError("{name} could be any of {files}.", name=shortened(name), files=names)
        if font and (elsewhere or self._folder):
            raise InputError("There is no font {name} beside the deck file.", name=shortened(name))
        if elsewhere:
            raise InputError(
                "A deck cannot name a web address or a file elsewhere. Give the name of a picture "
                "that comes with it, such as cook.jpg."
            )
        if font:
            raise InputError("Upload {name} together with the deck file.", name=shortened(name))
        if self._folder is None:
            raise MissingPictureError(
                "The picture {name} did not come with the deck file, and is left out.",
                name=shortened(name),
            )
        raise MissingPictureError(
            "There is no picture {name} beside the deck file, so it is left out.",
            name=shortened(name),
        )
