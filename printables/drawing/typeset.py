"""Plain, bold and italic text broken into lines. Nothing in the text is markup."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from printables.drawing import fonts
from printables.drawing.shapes import PT, Drawing, Text

Span = tuple[str, int]
"""Some text and its emphasis: 1 or True for bold, 2 for italics, 3 for both."""

LEADING = 1.2
_BLANK_LINE = 0.45  # Of a line.
_SMALLEST_PT = 5
_WIDEST_LETTER = 1.05
_PIECES = re.compile(r"\n|[^\S\n\u00a0]+|[\S\u00a0]+")
_BESIDE_A_NUMBER = re.compile(r"(?<=\d) | (?=\d)")
# With the frame of an emoji's keycap, and its skin tones.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\u20e3\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff]")


def marked(text: str) -> list[Span]:
    """Our own text, in which `**` marks bold."""
    return [(part, index % 2 == 1) for index, part in enumerate(text.split("**")) if part]


def tidy(text: str) -> str:
    """The text with accents joined to their letters and invisible marks dropped."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def can_print(text: str) -> bool:
    """Whether our font and the symbols have every character of the text."""
    return not fonts.missing(tidy(text))


def printable(text: str, font: str = fonts.REGULAR) -> str:
    """The text, with a question mark for each character that cannot be printed."""
    text = tidy(text)
    for character in fonts.missing(text, font):
        text = text.replace(character, "?")
    return text


class _Word(NamedTuple):
    runs: tuple[tuple[str, str], ...]  # Text and font: a bold word may end in a plain full stop.
    width: float  # At size 1.
    breaks: int  # Before it: one starts a line, and two leave a gap.


class Block(NamedTuple):
    """Lines that are ready to draw."""

    lines: list[list[_Word]]
    size: float

    @property
    def height(self) -> float:
        gaps = sum([line[0].breaks > 1 for line in self.lines[1:]])
        return (len(self.lines) + gaps * _BLANK_LINE) * self.size * PT * LEADING

    def draw(self, drawing: Drawing, x: float, top: float, colour: str, align: float = 0.5) -> None:
        """Draw downwards from `top`. `align` is 0 for left and 0.5 for centred on x."""
        em = self.size * PT
        baseline = top - em * (LEADING + fonts.CAP_HEIGHT) / 2
        for index, line in enumerate(self.lines):
            if index and line[0].breaks > 1:
                baseline -= em * LEADING * _BLANK_LINE
            runs = _runs(line)
            left = x - align * em * sum([width for _, _, width in runs])
            for text, font, width in runs:
                drawing.marks.append(Text(left, baseline, text, font, self.size, colour))
                left += width * em
            baseline -= em * LEADING


def _runs(line: list[_Word]) -> list[tuple[str, str, float]]:
    """The line as stretches of one font, each with its width."""
    runs: list[tuple[str, str, float]] = []
    text, font, width = "", line[0].runs[0][1], 0.0
    for word in line:
        if text:
            text += " "
            width += fonts.em_width(" ", font)
        for piece, piece_font in word.runs:
            if piece_font != font:
                runs.append((text, font, width))
                text, font, width = "", piece_font, 0.0
            text += piece
            width += fonts.em_width(piece, font)
    return [*runs, (text, font, width)]


class Paragraph:
    """Text that is measured once and can then be tried at any size."""

    def __init__(self, spans: Iterable[Span], font: str = fonts.REGULAR) -> None:
        self._words: list[_Word] = []
        self._space = fonts.em_width(" ", font)
        self.missing = ""
        """The characters that the font lacks."""
        joined, breaks = False, 0
        for text, emphasis in spans:
            span_font = fonts.emphasised(font, emphasis)
            text = tidy(text)
            self.missing += fonts.missing(text, span_font)
            if emphasis & 1:  # “2 damage” is read as one thing, so it stays on one line.
                text = _BESIDE_A_NUMBER.sub("\u00a0", text)
            for piece in _PIECES.findall(text):
                if piece.isspace():
                    joined, breaks = False, breaks + (piece == "\n")
                    continue
                piece = piece.replace("\u00a0", " ")
                runs, width = ((piece, span_font),), fonts.em_width(piece, span_font)
                if joined:
                    last = self._words[-1]
                    self._words[-1] = _Word(last.runs + runs, last.width + width, last.breaks)
                else:
                    self._words.append(_Word(runs, width, breaks))
                joined, breaks = True, 0
        self._widest = max([word.width for word in self._words], default=0.0)

    def fit(
        self, width: float, height: float, sizes: Sequence[float], balance: bool = True
    ) -> Block | None:
        """The text at the first of the sizes that fits, or None. Balanced lines are even."""
        for size in sizes:
            limit = width / (size * PT)
            if self._widest > limit:
                continue
            block = Block(self._break(limit), size)
            if block.height <= height:
                return self._balanced(block, limit) if balance else block
        return None

    def _balanced(self, block: Block, limit: float) -> Block:
        if len(block.lines) > 1:
            for share in (0.62, 0.76, 0.88):
                if self._widest <= limit * share:
                    lines = self._break(limit * share)
                    if len(lines) == len(block.lines):
                        return Block(lines, block.size)
        return block

    def _break(self, limit: float) -> list[list[_Word]]:
        lines: list[list[_Word]] = []
        used = limit + 1
        for word in self._words:
            used += self._space + word.width
            if used > limit or word.breaks:
                lines.append([word])
                used = word.width
            else:
                lines[-1].append(word)
        return lines


def plain(text: str, font: str = fonts.REGULAR) -> Paragraph:
    """A paragraph in one font."""
    return Paragraph([(text, False)], font)


@lru_cache(maxsize=1024)
def _measured(spans: tuple[Span, ...], font: str) -> Paragraph:
    """A book is tried at several sizes, and its words need measuring only once."""
    return Paragraph(spans, font)


def set_text(spans: Sequence[Span], width: float, size: float, font: str = fonts.REGULAR) -> Block:
    """Any text as lines of this width. A word that is too long for a line is broken."""
    spans = [(printable(text, font), emphasis) for text, emphasis in spans]
    letters = max(int(width / (size * PT * _WIDEST_LETTER)) - 1, 1)
    block = _measured(tuple(spans), font).fit(width, math.inf, [size], balance=False)
    while block is None and letters:
        run = re.compile(rf"([\S\u00a0]{{{letters}}})(?=[\S\u00a0])")
        broken = [(run.sub(r"\1 ", text) + " ", emphasis) for text, emphasis in spans]
        block = Paragraph(broken, font).fit(width, math.inf, [size], balance=False)
        letters //= 2
    return block or set_text(spans, width, size / 2, font)  # Even one letter is too wide.


@lru_cache(maxsize=256)
def fitted(text: str, font: str, width: float, height: float, largest: float) -> Block:
    """Any text within this room, as large as may be. What is still too long ends in an ellipsis."""
    text, least = printable(text, font), min(largest, _SMALLEST_PT)
    if block := plain(text, font).fit(width, height, sizes(largest, least)):
        return block
    while (cut := set_text([(text, 0)], width, least, font)).height > height and len(text) > 1:
        text = text[: min(len(text) - 2, int(len(text) * 0.95))].rstrip() + "…"
    return cut


@lru_cache(maxsize=256)
def whole(text: str, font: str, width: float, height: float, largest: float) -> Block:
    """All of a text within this room, however small that makes it."""
    size = largest
    while (block := set_text([(text, 0)], width, size, font)).height > height:
        size *= 0.95
    return block


def sizes(largest: float, smallest: float) -> list[float]:
    """Font sizes in half points, downwards, ending on the smallest."""
    steps = range(max(0, int((largest - smallest) * 2 + 0.99)))
    return [*(largest - step / 2 for step in steps), smallest]


def size_to_fit(text: str, font: str, width: float, largest: float) -> float:
    """The size, up to the largest, at which one line is no wider than `width`."""
    return min(largest, width / PT / max(fonts.em_width(text, font), 0.01))
