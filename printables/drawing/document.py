"""Drawings written into a PDF by ReportLab."""

import hashlib
import io
import struct
import zlib
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import (
    BasicFonts,
    PDFDictionary,
    PDFError,
    PDFName,
    PDFObjectReference,
    PDFStream,
)
from reportlab.pdfbase.pdfutils import readJPEGInfo
from reportlab.pdfgen.canvas import Canvas

from printables.drawing import fonts
from printables.drawing.palette import colour_operands
from printables.drawing.shapes import (
    PT,
    Box,
    Drawing,
    Picture,
    Stamp,
    Text,
    rectangle,
)
from printables.drawing.symbols import icon_for, tint_for

_PICTURE_DPI = 450  # Enough for the large-print size at 300 dpi.
_TEXT_SCALE = f"{PT:.6f} 0 0 {PT:.6f}"
_SLANTED = f"{PT:.6f} 0 {PT * 0.2:.6f} {PT:.6f}"
_PACKING = 1  # The quickest of zlib's levels, for a file that is a seventh larger.
_UPRIGHT = "[1 0 0 1 0 0]"
_THICKENING = 0.035  # Of the font size.


class Document:
    """A PDF with embedded fonts that asks viewers to print it at its true size."""

    def __init__(
        self, title: str, language: str = "en", duplex: str | None = None, author: str = ""
    ) -> None:
        """`duplex` is the edge to flip on, `long` or `short`, or None for one side."""
        fonts.font(fonts.REGULAR)
        # ReportLab's type stubs are wrong about font names and the boxes of forms.
        self._canvas: Any = Canvas(
            io.BytesIO(),
            initialFontName=fonts.REGULAR,  # type: ignore[arg-type]
            pageCompression=1,
            pdfVersion=(1, 7),
            lang=language,
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author or "Front Line Companion")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        sides = f"DuplexFlip{duplex.title()}Edge" if duplex else "Simplex"
        self._canvas.setViewerPreference("Duplex", sides)
        self._pdf = self._canvas._doc  # type: ignore[attr-defined]
        self._forms: WeakKeyDictionary[Drawing, str] = WeakKeyDictionary()
        self._form_count = 0
        self._ascii_fonts: dict[str, str] = {}

    def add_page(self, width: float, height: float, drawing: Drawing) -> None:
        """Add a page of this size in millimetres."""
        self._store_stamps(drawing)
        self._canvas.setPageSize((width / PT, height / PT))
        self._canvas.addLiteral(f"{1 / PT:.7f} 0 0 {1 / PT:.7f} 0 0 cm")
        self._paint(drawing)
        self._canvas.showPage()

    def finish(self) -> bytes:
        """The PDF file."""
        return bytes(self._canvas.getpdfdata())

    def _store_stamps(self, drawing: Drawing) -> None:
        for mark in drawing.marks:
            if isinstance(mark, Stamp) and mark.drawing not in self._forms:
                self._store_stamps(mark.drawing)
                self._form_count += 1
                name = self._forms[mark.drawing] = str(self._form_count)
                self._canvas.beginForm(name, *mark.box)
                self._paint(mark.drawing)
                self._end_form()

    def _end_form(self) -> None:
        """Encoded and packed here, because ReportLab's encoder and packing are slow."""
        operators = self._canvas._code
        packed = zlib.compress("\n".join(operators).encode("ascii"), _PACKING)
        operators.clear()
        flate = PDFDictionary({"Filter": PDFName("FlateDecode")})
        resources = PDFDictionary({"Font": PDFObjectReference(BasicFonts)})
        if used := self._canvas._formsinuse:
            resources["XObject"] = self._pdf.xobjDict(used)
        self._canvas.endForm(
            Contents=PDFStream(flate, packed), Resources=resources, Matrix=_UPRIGHT, compression=0
        )

    def _paint(self, drawing: Drawing) -> None:
        write = self._canvas.addLiteral
        for mark in drawing.marks:
            if isinstance(mark, str):
                write(mark)
            elif isinstance(mark, Text):
                write(self._text(mark))
            elif isinstance(mark, Stamp):
                self._canvas.doForm(self._forms[mark.drawing])
            else:
                image, box = _fitted(mark)
                write(f"q {rectangle(mark.box)} W n")
                self._canvas.drawImage(
                    image, box.left, box.bottom, box.width, box.height, mask="auto"
                )
                write("Q")

    def _text(self, mark: Text) -> str:
        """Text operators, written directly because a ReportLab text object costs ten times more."""
        x, y, text, name, size, colour = mark
        ink = colour_operands(colour)
        if text.isascii() and name in self._ascii_fonts:  # The first subset keeps ASCII's codes.
            shown = f"{self._ascii_fonts[name]} {size:.2f} Tf <{text.encode().hex()}> Tj"
            return f"BT {ink} rg {_TEXT_SCALE} {x:.2f} {y:.2f} Tm {shown} ET"
        parts = []
        for run, source in fonts.runs(text, name):
            if source.font is None:
                parts.append(self._symbols(mark._replace(x=x, text=run)))
            else:
                shown = self._shown(run, source.font, size * source.scale)
                matrix = _SLANTED if source.slanted else _TEXT_SCALE
                part = f"BT {ink} rg {matrix} {x:.2f} {y:.2f} Tm {shown} ET"
                if source.thickened:
                    part = f"q {ink} RG 1 j {size * PT * _THICKENING:.3f} w 2 Tr {part} Q"
                parts.append(part)
                if source.font.fontName == name:
                    self._ascii_fonts[name] = source.font.getSubsetInternalName(0, self._pdf)
            x += fonts.run_width(run, source) * size * PT
        return " ".join(parts)

    def _shown(self, text: str, font: Any, size: float) -> str:
        return " ".join(
            f"{font.getSubsetInternalName(subset, self._pdf)} {size:.2f} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(text, self._pdf)
        )

    def _symbols(self, mark: Text) -> str:
        """Icons, each over an unseen letter that search and copying take for the character."""
        parts, em = [], mark.size * PT
        unseen = self._shown("M", fonts.font(fonts.REGULAR), mark.size)
        for index, character in enumerate(mark.text):
            x, icon = mark.x + index * fonts.SYMBOL_WIDTH * em, Drawing()
            centre = x + fonts.SYMBOL_WIDTH * em / 2, mark.y + fonts.CAP_HEIGHT * em / 2
            icon.icon(icon_for(character), *centre, em * 1.08, tint_for(character) or mark.colour)
            parts += [
                *map(str, icon.marks),
                f"q /Span <</ActualText <feff{character.encode('utf-16-be').hex()}>>> BDC",
                f"BT 3 Tr {_TEXT_SCALE} {x + em * 0.2:.2f} {mark.y:.2f} Tm {unseen} ET EMC Q",
            ]
        return " ".join(parts)


class _Jpeg(NamedTuple):
    """A file that ReportLab embeds as it is. Its own reader would decode it and keep the pixels."""

    data: bytes

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self.data)

    def __str__(self) -> str:
        """ReportLab stores one picture for each such name."""
        return hashlib.sha256(self.data).hexdigest()


def _is_plain_jpeg(data: bytes) -> bool:
    """ReportLab puts a picture of its own in place of a JPEG that it cannot read."""
    try:
        return data[:2] == b"\xff\xd8" and bool(readJPEGInfo(io.BytesIO(data)))
    except (PDFError, struct.error):
        return False


def _fitted(picture: Picture) -> tuple[ImageReader | _Jpeg, Box]:
    """The picture and where it lies, with few more pixels than print can show of it in its box."""
    box = picture.box
    with Image.open(io.BytesIO(picture.data)) as source:
        per_mm = min(_PICTURE_DPI / 25.4, source.width / box.width, source.height / box.height)
        size = (max(1, round(box.width * per_mm)), max(1, round(box.height * per_mm)))
        shown = size[0] * size[1] / (source.width * source.height)
        if source.mode == "RGB" and shown > 0.85 and _is_plain_jpeg(picture.data):
            scale = max(box.width / source.width, box.height / source.height) / 2
            across, up = source.width * scale, source.height * scale
            return _Jpeg(picture.data), Box(box.x - across, box.y - up, box.x + across, box.y + up)
        see_through = source.has_transparency_data
        image = ImageOps.fit(source.convert("RGBA" if see_through else "RGB"), size)
    if see_through:
        return ImageReader(image), box
    file = io.BytesIO()
    image.save(file, "JPEG", quality=92, subsampling=0)
    return _Jpeg(file.getvalue()), box
