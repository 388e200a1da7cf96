"""Cards as picture files: for a print-on-demand shop, and for Tabletop Simulator."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

from companion.locale import Translator
from companion.printing.options import PrintOptions
from companion.printing.output import File
from companion.printing.sizes import template_pixels
from companion.printing.stack import Item, Progress, Stamps
from printables.cards.model import Back, Face, Side, Stock
from printables.cards.pictures import shop_pngs
from printables.cards.tabletop import Piece, Pile, tabletop_files

TTS_FOLDER = "tts"
_SPARE_BLEED = 0.5  # So that the picture's last pixel is filled.


def export_stamps(stock: Stock, tr: Translator) -> Stamps:
    """Stamps that reach past the edge of a picture."""
    return Stamps(replace(stock, bleed=stock.bleed + _SPARE_BLEED), tr)


def png_files(
    items: Sequence[Item], stamps: Stamps, options: PrintOptions, progress: Progress
) -> Iterator[File]:
    """One picture for each design, and a list of what to order."""
    stamps.draw(items)
    sides = list(dict.fromkeys(side for item in items for side in (item.front, item.back)))
    names = _file_names(sides)
    pixels = template_pixels(options.template, options.dpi) if options.template else None
    drawn = [stamps[side] for side in sides]
    pictures = shop_pngs(drawn, stamps.stock, options.bleed, options.dpi, pixels)
    for done, (side, picture) in enumerate(zip(sides, pictures, strict=True), 1):
        yield f"png/{names[side]}", picture
        progress(done / len(sides))
    rows = [f"{names[item.front]},{names[item.back]},{item.copies}" for item in items]
    yield "png/order.csv", "\r\n".join(["face,back,copies", *rows, ""]).encode()


def tts_files(
    name: str, items: Sequence[Item], stamps: Stamps, folder_url: str, progress: Progress
) -> Iterator[File]:
    """Sheets and a saved object, in piles. A card with a back of its own stays in its pile."""
    stamps.draw(items)
    pieces: dict[str, list[Piece]] = {}
    for front, back, copies, _ in items:
        text = "".join(words for words, _ in front.text) if isinstance(front, Face) else ""
        piece = Piece(stamps[front], stamps[back], front.title, text, copies)
        pieces.setdefault(back.title, []).append(piece)
    piles = [
        Pile(f"{number}-{_slug(title).lower()}", title, pile)
        for number, (title, pile) in enumerate(pieces.items(), 1)
    ]
    prefix = _address(folder_url).rstrip("/") + "/" if folder_url else ""
    files = tabletop_files(name, piles, stamps.stock, lambda file: prefix + file)
    for done, (file, content) in enumerate(files, 1):
        yield f"{TTS_FOLDER}/{file}", content
        progress(min(1.0, done / (2 * len(piles) + 1)))


def _address(folder: str) -> str:
    """The game reads addresses, and a file manager gives paths."""
    if "://" in folder:
        return folder
    return (PurePosixPath if folder.startswith("/") else PureWindowsPath)(folder).as_uri()


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40]


def _file_names(sides: Sequence[Side]) -> dict[Side, str]:
    """Names that are safe and distinct on any file system."""
    names, taken = {}, set()
    for side in sides:
        if isinstance(side, Face):
            words = f"blank {side.label}" if side.blank else side.title
            stem = "faces/" + (_slug(f"{side.code} {words.lower()}") or "card")
        elif isinstance(side, Back):
            stem = f"backs/back-{_slug(side.title).lower()}"
        else:
            stem = f"faces/aid-{_slug(side.title).lower()}"
        name, number = stem, 1
        while name.lower() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.lower())
        names[side] = f"{name}.png"
    return names
