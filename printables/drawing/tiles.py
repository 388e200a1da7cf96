"""The positions of a front line, the colours of a page, and a line of any user's text."""

from typing import NamedTuple

from printables.drawing import palette
from printables.drawing.shapes import Drawing, text_width
from printables.drawing.typeset import printable


class Tile(NamedTuple):
    """One position. `role` is `comrade`, `gap`, `kommissar`, or `beyond` for bare table."""

    role: str
    name: str = ""
    focus: bool = False
    badge: str = ""
    hit: bool = False
    target: bool = False
    under: str = ""
    face: tuple[str, str] | None = None
    """A comrade's icon and colour, for a picture that has room for them."""


class Inks(NamedTuple):
    """The colours of a page. With `low`, shapes are outlined and everything is black."""

    low: bool = False

    def __call__(self, colour: str) -> str:
        return palette.BLACK if self.low else colour

    def solid(self, drawing: Drawing, path: str, colour: str, line: float = 0.25) -> str:
        """Paint a shape, and return the colour to letter it in."""
        if self.low:
            drawing.stroke(path, palette.BLACK, line)
            return palette.BLACK
        drawing.fill(path, colour)
        return palette.INK if palette.is_light(colour) else palette.WHITE


def shortened(text: str, font: str, size: float, width: float) -> str:
    """One printable line no wider than `width`, ending in an ellipsis if it was cut."""
    text = " ".join(printable(text).split())[:300]
    if text_width(text, font, size) <= width:
        return text
    while text and text_width(f"{text}…", font, size) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"
