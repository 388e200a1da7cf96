"""A stack of cards on its way to paper or pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from companion.deck.problems import name_of
from companion.locale import Translator
from companion.printing.problems import explain, refuse
from printables.cards.model import Back, Face, Side, Stock
from printables.cards.sides import draw_side
from printables.drawing.document import Document
from printables.drawing.shapes import Drawing, Stamp
from printables.sheets.card_sheets import sheet
from printables.sheets.cutter import CutterGrid, cutter_sheet
from printables.sheets.grid import Grid

Progress = Callable[[float], None]
"""Told the share of the work that is done, from 0 to 1."""


def unwatched(share: float) -> None:
    """Progress that nobody looks at."""


class Item(NamedTuple):
    front: Side
    back: Side
    copies: int = 1
    is_filler: bool = False
    """It lies in a place that the deck's cards leave empty."""


Sheet = dict[int, Item]
"""The cards of one sheet, by the index of their place in the grid."""


class Stamps:
    """Draws each design once."""

    def __init__(self, stock: Stock, tr: Translator) -> None:
        self.stock, self._tr = stock, tr
        self._stamps: dict[Side, Stamp] = {}
        self.without_flavour: list[str] = []
        """The codes of cards too small for their flavour text."""
        self.small_print: list[str] = []
        """The codes or titles of cards too small for rules of the usual size."""

    def __getitem__(self, side: Side) -> Stamp:
        return self._stamps[side]

    def draw(self, items: Sequence[Item], progress: Progress = unwatched) -> None:
        """Draw both sides of these cards, or name every card that cannot be printed."""
        errors = []
        sides = dict.fromkeys(side for item in items for side in (item.front, item.back))
        for done, side in enumerate(sides):
            if side in self._stamps:
                continue
            drawn = draw_side(side, self.stock)
            code = side.code if isinstance(side, Face) else ""
            errors += [explain(p, name_of(code, side.title), self._tr) for p in drawn.problems]
            if not drawn.problems:
                self._stamps[side] = drawn.stamp
            if drawn.flavour_left_out:
                self.without_flavour.append(code)
            if drawn.small_print:
                self.small_print.append(code or side.title)
            progress(done / len(sides))
        refuse(errors, self._tr)


def _ground(item: Item, grid: Grid) -> str | bytes | None:
    """A value that is equal for cards whose backs print with the same colour at their edges."""
    back = item.back
    if grid.press.layout == "fronts" or grid.stock.low_ink or not isinstance(back, Back):
        return None
    return back.image or back.colour


def deal(items: Iterable[Item], grid: Grid) -> list[Sheet]:
    """Every copy of every card, sheet by sheet, with empty places between unlike backs."""
    piles: dict[str | bytes | None, list[Item]] = {}
    for item in items:
        piles.setdefault(_ground(item, grid), []).extend([item] * item.copies)
    sheets: list[Sheet] = []
    for pile in piles.values():
        others = list(sheets[-1]) if sheets else []
        after = range(others[-1] + 1, grid.capacity) if others else ()
        free = [place for place in after if not any(grid.adjoin(place, o) for o in others)]
        if free:
            sheets[-1].update(zip(free, pile, strict=False))
        for start in range(len(free), len(pile), grid.capacity):
            sheets.append(dict(enumerate(pile[start : start + grid.capacity])))
    return sheets


def fill(sheets: Sequence[Sheet], grid: Grid, fillers: Iterator[Item]) -> list[Sheet]:
    """The sheets with a filler in each empty place. The emptiest sheet gets the first ones."""
    filled = [dict(cards) for cards in sheets]
    for cards in sorted(filled, key=len):
        for place in range(grid.capacity):
            if place not in cards:
                cards[place] = next(fillers)._replace(copies=1, is_filler=True)
    return filled


def _backs(cards: Sheet, grid: Grid, stamps: Stamps) -> dict[int, Stamp]:
    """The fillers' backs come first, so that the bleed of the deck's cards is painted over theirs.

    A filler takes the ground of a card beside it, which gives its back an even rim.
    """
    own = {place: stamps[item.back] for place, item in cards.items() if not item.is_filler}
    fillers = {}
    for place in sorted(cards.keys() - own.keys()):
        stamp = stamps[cards[place].back]
        grounds = (back.ground for other, back in own.items() if grid.adjoin(place, other))
        fillers[place] = stamp._replace(ground=next(grounds, stamp.ground))
    return fillers | own


def sheets_pdf(
    sheets: Sequence[Sheet],
    numbers: Sequence[int],
    grid: Grid,
    stamps: Stamps,
    title: str,
    tr: Translator,
    progress: Progress = unwatched,
) -> bytes:
    """The sheets with these numbers, which count from 1."""
    items = [item for number in numbers for item in sheets[number - 1].values()]
    stamps.draw(items, lambda share: progress(share / 2))
    press = grid.press
    document = Document(title, tr.language, press.flip if press.layout == "duplex" else None)
    for done, number in enumerate(numbers, 1):
        caption = tr("Sheet {number} of {count}", number=number, count=len(sheets))
        for page in _pages(sheets[number - 1], caption, grid, stamps, tr):
            document.add_page(*grid.page, page)
        progress(0.5 + done / len(numbers) / 2)
    return document.finish()


def _pages(
    cards: Sheet, caption: str, grid: Grid, stamps: Stamps, tr: Translator
) -> Iterator[Drawing]:
    fronts = {place: stamps[item.front] for place, item in cards.items()}
    backs = _backs(cards, grid, stamps)
    advice = tr("print at 100% and check the ruler")
    draw = partial(cutter_sheet, grid) if isinstance(grid, CutterGrid) else partial(sheet, grid)
    if grid.press.layout == "fold":
        yield draw(f"{caption} · {advice}", fronts, backs)
        return
    yield draw(f"{caption} · {advice}", fronts, {})
    if grid.press.layout == "duplex":
        yield draw(f"{caption} · {tr('backs')}", {}, backs)
