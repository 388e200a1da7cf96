"""A ruling as a picture for a chat or a forum, drawn with Pillow."""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fontpkg_fira_sans_condensed import ROOT
from PIL import Image, ImageDraw, ImageFont

from printables.drawing import fonts, palette
from printables.drawing.document import Document
from printables.drawing.icon_files import KOMMISSAR
from printables.drawing.raster import page_images
from printables.drawing.shapes import Box, Drawing, rectangle
from printables.drawing.tiles import Tile
from printables.drawing.typeset import printable, tidy

WIDTH = 1080
_MARGIN = 40
_TILE = 62
_FACE = 64
_SMOOTH = 3  # Pillow's shapes have hard edges, so diagrams are drawn larger and reduced.

_Box = tuple[float, float, float, float]


class Citation(NamedTuple):
    text: str
    reading: bool


class Panel(NamedTuple):
    """Words, then a line if there is one, then the rules behind them."""

    text: str
    tiles: Sequence[Tile] = ()
    citations: Sequence[Citation] = ()
    bold: bool = False


class _Pen:
    """Draws strips of the picture's width. Its fonts are its own, as threads cannot share one."""

    def __init__(self) -> None:
        self.strips: list[Image.Image] = []
        self._fonts: dict[tuple[str, int], ImageFont.FreeTypeFont] = {}

    def font(self, name: str, size: int) -> ImageFont.FreeTypeFont:
        if (name, size) not in self._fonts:
            self._fonts[name, size] = ImageFont.truetype(str(ROOT / "files" / f"{name}.ttf"), size)
        return self._fonts[name, size]

    def strip(self, height: int, colour: str = palette.DAYLIGHT) -> ImageDraw.ImageDraw:
        self.strips.append(Image.new("RGB", (WIDTH, height), colour))
        return ImageDraw.Draw(self.strips[-1])

    def write(
        self,
        text: str,
        name: str,
        size: int,
        colour: str,
        ground: str = palette.DAYLIGHT,
        indent: int = 0,
    ) -> ImageDraw.ImageDraw:
        font, leading = self.font(name, size), round(size * 1.3)
        lines = _wrap(_lettered(text), font, WIDTH - 2 * _MARGIN - indent)
        draw = self.strip(leading * len(lines), ground)
        for index, line in enumerate(lines):
            draw.text((_MARGIN + indent, leading * (index + 0.5)), line, colour, font, "lm")
        return draw

    def label(self, draw: ImageDraw.ImageDraw, text: str, box: _Box, size: int, fill: str) -> None:
        """Centred text, made smaller and then shorter until it fits."""
        text, room = _lettered(text), box[2] - box[0] - 6 * _SMOOTH
        length = max(self.font(fonts.BOLD, size * _SMOOTH).getlength(text), 1)
        font = self.font(fonts.BOLD, max(int(size * min(1, room / length)), 15) * _SMOOTH)
        while font.getlength(text) > room and len(text) > 1:
            text = text.removesuffix("…")[:-1] + "…"
        draw.text(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), text, fill, font, "mm")

    def line(self, tiles: Sequence[Tile]) -> None:
        top = 22 if any(tile.badge for tile in tiles) else 8
        tall = _FACE + 44 if any(tile.face for tile in tiles) else _TILE
        height = top + tall + (46 if any(tile.under for tile in tiles) else 8)
        large = Image.new("RGB", (WIDTH * _SMOOTH, height * _SMOOTH), palette.DAYLIGHT)
        draw = ImageDraw.Draw(large)
        pitch = min((WIDTH - 2 * _MARGIN + 6) / len(tiles), 150)
        for index, tile in enumerate(tiles):
            left = _MARGIN + index * pitch
            self._tile(large, tile, _scaled((left, top, left + pitch - 6, top + tall)))
            if tile.badge:
                pill = _scaled((left + pitch - 52, top - 16, left + pitch - 4, top + 14))
                draw.rounded_rectangle(pill, 15 * _SMOOTH, palette.RED if tile.hit else palette.INK)
                self.label(draw, tile.badge, pill, 22, palette.WHITE)
            below = _scaled((left, top + tall + 5, left + pitch - 6, top + tall + 39))
            if tile.target:
                draw.rounded_rectangle(below, 6 * _SMOOTH, palette.RED)
            self.label(draw, tile.under, below, 26, palette.WHITE if tile.target else palette.RED)
        self.strips.append(large.reduce(_SMOOTH))

    def _tile(self, image: Image.Image, tile: Tile, box: _Box) -> None:
        draw, radius = ImageDraw.Draw(image), 9 * _SMOOTH
        if tile.role == "comrade":
            fill = palette.GOLD if tile.focus else palette.WHITE
            draw.rounded_rectangle(box, radius, fill)
            left, top, right, bottom = box
            if tile.face:
                _paste_face(image, *tile.face, (left, top, right, top := top + _FACE * _SMOOTH))
            edge = (4 if tile.focus else 2) * _SMOOTH
            draw.rounded_rectangle(box, radius, None, palette.INK, edge)
            self.label(draw, tile.name, (left, top, right, bottom), 28, palette.INK)
        elif tile.role == "gap":
            draw.rounded_rectangle(
                box, radius, None, palette.mix(palette.GREY, palette.DAYLIGHT, 0.5), 4
            )
        elif tile.role == "kommissar":
            _paste_face(image, KOMMISSAR, palette.RED, box)
            draw.rounded_rectangle(box, radius, None, palette.INK, 2 * _SMOOTH)


@lru_cache(maxsize=32)
def _face(icon: str, colour: str, width: int, height: int) -> Image.Image:
    drawing, box, document = Drawing(), Box(0, 0, width, height), Document("")
    drawing.fill(rectangle(box), colour)
    drawing.emblem(icon, rectangle(box), box, height * 0.7, palette.lettering(colour))
    document.add_page(width, height, drawing)
    (image,) = page_images(document.finish(), width=width)
    return image


def _paste_face(image: Image.Image, icon: str, colour: str, box: _Box) -> None:
    left, top, right, bottom = map(round, box)
    face = _face(icon, colour, right - left, bottom - top)
    mask = Image.new("1", face.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *face.size), 9 * _SMOOTH, 1)
    image.paste(face, (left, top), mask)


def _scaled(box: _Box) -> _Box:
    left, top, right, bottom = (side * _SMOOTH for side in box)
    return left, top, right, bottom


def can_letter(text: str) -> bool:
    """Whether the picture can show every character of the text."""
    return _lettered(text) == tidy(text)


def _lettered(text: str) -> str:
    """Pillow writes with the font alone, which has none of the symbols."""
    runs = fonts.runs(printable(text), fonts.REGULAR)
    return "".join(run if source.font else "?" * len(run) for run, source in runs)


def _wrap(text: str, font: ImageFont.FreeTypeFont, width: int) -> list[str]:
    """Lines no wider than `width`. A word that is wider is broken."""
    lines = [""]
    for word in text.split():
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > width:
            lines.append("")
        if font.getlength(word) <= width:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
            continue
        for letter in word:
            if font.getlength(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def ruling_png(title: str, note: str, panels: Sequence[Panel], footnote: str, foot: str) -> bytes:
    """A PNG that is `WIDTH` pixels wide and as tall as its panels need."""
    pen = _Pen()
    pen.strip(24, palette.RED)
    pen.write(title, fonts.HEAVY, 54, palette.PAPER, palette.RED)
    if note:
        pen.write(note, fonts.REGULAR, 30, palette.PAPER, palette.RED)
    slant = pen.strip(44)
    slant.polygon([(0, 0), (WIDTH, 0), (WIDTH, 14), (0, 40)], palette.RED)
    for panel in panels:
        pen.strip(18)
        pen.write(panel.text, fonts.HEAVY if panel.bold else fonts.REGULAR, 32, palette.INK)
        if panel.tiles:
            pen.line(panel.tiles)
        for citation in panel.citations:
            pen.strip(6)
            colour = palette.BLUE if citation.reading else palette.RED
            draw = pen.write(citation.text, fonts.REGULAR, 24, colour, indent=18)
            draw.rectangle((_MARGIN, 0, _MARGIN + 5, pen.strips[-1].height), colour)
    if footnote:
        pen.strip(24)
        pen.write(footnote, fonts.ITALIC, 26, palette.INK)
    pen.strip(30)
    pen.strip(12, palette.INK)
    pen.write(foot, fonts.REGULAR, 22, palette.PAPER, palette.INK)
    pen.strip(12, palette.INK)

    picture = Image.new("RGB", (WIDTH, sum(strip.height for strip in pen.strips)))
    top = 0
    for strip in pen.strips:
        picture.paste(strip, (0, top))
        top += strip.height
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
