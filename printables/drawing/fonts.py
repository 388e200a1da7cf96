"""The embedded typefaces: their weights, what they can spell and how wide that is.

A character comes from a maker's font if there is one, or else from ours, or else from the icons.
"""

import hashlib
import io
import struct
import threading
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple

from fontpkg_fira_sans_condensed import ROOT
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, TTFontParser

from printables.drawing.symbols import icon_for

REGULAR = "FiraSansCondensed-Regular"
ITALIC = "FiraSansCondensed-Italic"
BOLD = "FiraSansCondensed-Bold"
BOLD_ITALIC = "FiraSansCondensed-BoldItalic"
HEAVY = "FiraSansCondensed-ExtraBold"

CAP_HEIGHT = 0.69
"""The height of a capital, as a share of the font size."""

SYMBOL_WIDTH = 1.05

FontFault = Literal["", "broken", "postscript", "web", "no letters"]

rl_config.useA85 = 0  # Binary streams are a fifth smaller, and much quicker to write.

_EMBEDDING = threading.RLock()
_BY_EMPHASIS = (REGULAR, BOLD, ITALIC, BOLD_ITALIC)
_SIGNATURES: dict[bytes, FontFault] = {b"OTTO": "postscript", b"wOFF": "web", b"wOF2": "web"}


class Typeface(NamedTuple):
    """The names of the fonts that a deck is set in. A maker's are `<its hash>/<our weight>`."""

    regular: str = REGULAR
    italic: str = ITALIC
    bold: str = BOLD
    heavy: str = HEAVY


OURS = Typeface()


class _SharedFont(TTFont):
    """A font that several threads may embed: subsetting moves one shared read position."""

    def addObjects(self, doc: Any) -> None:
        with _EMBEDDING:
            super().addObjects(doc)


class Source(NamedTuple):
    """Where some characters come from. With no font, they are icons."""

    font: TTFont | None
    scale: float = 1
    thickened: bool = False
    slanted: bool = False


class _Own(NamedTuple):
    font: TTFont
    scale: float
    """It makes the capitals as tall as ours, so that a size is as legible in any font."""
    characters: frozenset[str]


# Never registered with ReportLab, which takes two fonts of the same inner name for one.
_OWN: dict[str, _Own] = {}


@cache
def font(name: str) -> TTFont:
    """One of our weights, registered with ReportLab under that name."""
    with _EMBEDDING:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(_SharedFont(name, str(ROOT / "files" / f"{name}.ttf")))
        registered = pdfmetrics.getFont(name)
    assert isinstance(registered, TTFont)
    return registered


def _check_ranges(data: bytes) -> None:
    """One wrong byte in a map of characters has ReportLab list billions of them."""
    parser: Any = TTFontParser(io.BytesIO(data))
    start = parser.get_table_pos("cmap")[0]
    for index in range(parser.get_ushort(start + 2) or parser.get_ushort(start)):
        at = start + parser.get_ulong(start + 8 + 8 * index)
        if (form := parser.get_ushort(at)) == 4:
            count = parser.get_ushort(at + 6) // 2
            numbers = struct.unpack_from(f">{2 * count + 1}H", data, at + 14)
            firsts, lasts = numbers[count + 1 :], numbers[:count]
        elif form in (12, 13):
            numbers = struct.unpack_from(f">{3 * parser.get_ulong(at + 12)}I", data, at + 16)
            firsts, lasts = numbers[::3], numbers[1::3]
        else:
            continue
        if sum(abs(last - first) for first, last in zip(firsts, lasts, strict=True)) > 200_000:
            raise ValueError


def _read(key: str, data: bytes) -> _Own:
    _check_ranges(data)
    own = _SharedFont(key, io.BytesIO(data))
    face: Any = own.face
    face.name = key.encode()
    starts = face.glyphPos
    # Trial fonts have blank glyphs for the letters that they leave out.
    drawn = {
        code: glyph
        for code, glyph in face.charToGlyph.items()
        if glyph and code >= 32 and (code == 32 or starts[glyph + 1] > starts[glyph])
    }
    codes = list(drawn)
    for start in range(0, len(codes), 250):  # Damage must show now, and not halfway through a PDF.
        face.makeSubset(codes[start : start + 250])
    scale = 1.0
    if ord("H") in drawn:
        place = face.get_table_pos("glyf")[0] + starts[drawn[ord("H")]]
        (top,) = struct.unpack_from(">h", data, place + 8)
        scale = min(1.6, max(0.7, CAP_HEIGHT * face.unitsPerEm / max(top, 1)))
    return _Own(own, scale, frozenset(map(chr, drawn)))


@lru_cache(maxsize=8)
def _load(data: bytes) -> tuple[Typeface, FontFault]:
    if data[:4] in _SIGNATURES:
        return OURS, _SIGNATURES[data[:4]]
    key = f"Own{hashlib.sha256(data).hexdigest()[:20]}"
    try:
        own = _OWN.get(key) or _read(key, data)
    except Exception:  # ReportLab trusts the file, and fails in any way on a bad one.
        return OURS, "broken"
    if not own.characters - {" "}:
        return OURS, "no letters"
    _OWN.setdefault(key, own)
    return Typeface(*(f"{key}/{weight}" for weight in OURS)), ""


def typeface(data: bytes | None) -> Typeface:
    """The typeface of a maker's TrueType file, or ours if there is none that can be used."""
    return _load(data)[0] if data else OURS


def font_fault(data: bytes) -> FontFault:
    """Why the file cannot be used, or nothing."""
    return _load(data)[1]


@cache
def emphasised(name: str, emphasis: int) -> str:
    """The font for a span: 1 is bold and 2 italic. Italics within italics stand upright."""
    key, slash, weight = name.rpartition("/")
    if not emphasis or weight == HEAVY:
        return name
    usual = _BY_EMPHASIS.index(weight)
    return key + slash + _BY_EMPHASIS[(usual | emphasis & 1) ^ (emphasis & 2)]


@lru_cache(maxsize=20_000)
def _source(character: str, name: str) -> Source:
    key, _, weight = name.rpartition("/")
    if key and character in (own := _OWN[key]).characters:
        # A maker gives one weight, and the others are made from it.
        thickened, slanted = weight in (BOLD, BOLD_ITALIC), weight in (ITALIC, BOLD_ITALIC)
        return Source(own.font, own.scale, thickened, slanted)
    ours = font(weight)
    if ord(character) not in ours.face.charToGlyph and icon_for(character):
        return Source(None)
    return Source(ours)


def runs(text: str, name: str) -> list[tuple[str, Source]]:
    """The text in stretches that each come from one place."""
    if text.isascii() and "/" not in name:
        return [(text, Source(font(name)))]
    return [("".join(run), source) for source, run in groupby(text, lambda c: _source(c, name))]


def run_width(text: str, source: Source) -> float:
    """The width of a stretch at size 1."""
    if source.font is None:
        return len(text) * SYMBOL_WIDTH
    widths, fallback = source.font.face.charWidths, source.font.face.defaultWidth
    return float(sum([widths.get(ord(c), fallback) for c in text])) / 1000 * source.scale


@lru_cache(maxsize=50_000)
def em_width(text: str, name: str) -> float:
    """The width of the text at size 1."""
    return sum([run_width(*run) for run in runs(text, name)])


def missing(text: str, name: str = REGULAR) -> str:
    """The characters of the text that cannot be printed, each once."""
    if text.isascii() and text.isprintable():
        return ""
    sources = {c: _source(c, name).font for c in text if not c.isspace()}
    return "".join(
        c
        for c, used in sources.items()
        if c < " " or (used and ord(c) not in used.face.charToGlyph)
    )


def borrowed(text: str, face: Typeface) -> str:
    """The letters and digits of the text that a maker's font leaves to ours, each once."""
    ours = font(REGULAR)
    letters = (c for c in dict.fromkeys(text) if c.isalnum() and not missing(c))
    return "".join(c for c in letters if face != OURS and _source(c, face.regular).font is ours)
