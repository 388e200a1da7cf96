"""One print job: its files, its sheet count, and what the maker should know."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from companion.deck.box import Draft
from companion.deck.model import Deck, Kind
from companion.locale import Translator
from companion.printing import selection
from companion.printing.design import GAME, Designer
from companion.printing.fillers import fillers, token_cards
from companion.printing.options import MOST_CARDS, PrintError, PrintOptions
from companion.printing.output import File
from companion.printing.stack import (
    Item,
    Progress,
    Sheet,
    Stamps,
    deal,
    fill,
    sheets_pdf,
    unwatched,
)
from printables.cards.model import Back, Stock
from printables.drawing.papers import PAPERS
from printables.drawing.typeset import can_print
from printables.sheets import cutter
from printables.sheets.grid import BACK_BLEED, Grid, Press, best_grid
from printables.sheets.tuckbox import Net, plan_boxes

if TYPE_CHECKING:
    from companion.explain.manual.house import HouseRuling

STACKS = ("cards", "reference", "tokens", "blanks")
"""The parts that are made of cards."""


class Job:
    """A `Deck` is printed as it is, and a `Draft` as the box that it makes.

    With `earlier`, only the cards that differ from that deck are printed. The rules include
    only the house rulings that are given.
    """

    def __init__(
        self,
        source: Deck | Draft,
        options: PrintOptions,
        tr: Translator,
        earlier: Deck | None = None,
        house: Sequence["HouseRuling"] = (),
    ) -> None:
        self._draft = source if isinstance(source, Draft) else Draft(source)
        draft = source if isinstance(source, Draft) else Draft(source, is_complete=True)
        draft = selection.whole_box(draft, options)
        deck = draft.box
        self.deck, self.options, self._tr = deck, options, tr
        self._house = house
        self._designer = Designer(deck, tr)
        self._boxed = selection.boxed_cards(draft, options)
        self._cards = selection.printed_cards(draft, options)
        if options.own_cards and not selection.own_cards(draft):
            raise PrintError("The deck has no cards of its own yet.")
        own = not (options.rest or options.tablet)
        self._chosen = selection.choose(deck, self._cards, options.only, options.kinds, own)
        self._is_reprint = bool(options.only or options.kinds or earlier)
        if not self._chosen and "cards" in options.parts:
            raise PrintError("The deck has no cards of that kind.")
        if earlier is not None:
            self._chosen = selection.changed(self._chosen, deck, earlier, tr)
        if (count := sum(copies for _, copies in self._chosen)) > MOST_CARDS:
            raise PrintError(
                "That is {count} cards, and one job prints at most {most}.",
                count=count,
                most=MOST_CARDS,
            )
        self._press = Press(
            PAPERS[options.paper].size,
            options.layout,
            options.flip,
            options.margins,
            options.offset,
            options.cut_lines,
        )

    @cached_property
    def stock(self) -> Stock:
        options = self.options
        bleed = 0 if options.format == "tts" else options.bleed
        if options.cutter:
            bleed = cutter.GAP / 2
        elif self._prints_pictured_backs:  # Unlike a colour, a picture is no bleed for the next.
            bleed = max(bleed, BACK_BLEED)
        return Stock(*options.size, bleed, options.low_ink)

    @property
    def _prints_pictured_backs(self) -> bool:
        options = self.options
        if options.format != "pdf" or options.layout == "fronts" or options.low_ink:
            return False
        backs = (item.back for items in self.stacks.values() for item in items)
        return any(isinstance(back, Back) and back.image for back in backs)

    @cached_property
    def stacks(self) -> dict[str, list[Item]]:
        """The cards of each chosen part that has any."""
        stacks = {part: self._stack(part) for part in STACKS if part in self.options.parts}
        return {part: items for part, items in stacks.items() if items}

    @cached_property
    def stamps(self) -> Stamps:
        if self.options.format == "pdf":
            return Stamps(self.stock, self._tr)
        from companion.printing.exports import export_stamps

        return export_stamps(self.stock, self._tr)

    @cached_property
    def grid(self) -> Grid:
        grid = (cutter.cutter_grid if self.options.cutter else best_grid)(self._press, self.stock)
        if grid is None:
            margin = cutter.INSET if self.options.cutter else max(self._press.margins.for_content)
            raise PrintError(
                "No card of {width} × {height} mm with {bleed} mm of bleed fits this paper and "
                "layout inside a margin of {margin} mm, and cards are never scaled.",
                width=f"{self.stock.width:g}",
                height=f"{self.stock.height:g}",
                bleed=f"{self.stock.bleed:g}",
                margin=f"{margin:g}",
            )
        return grid

    @property
    def card_count(self) -> int:
        return sum(item.copies for items in self.stacks.values() for item in items)

    @property
    def sheet_count(self) -> int:
        """Sheets of card stock, for all the parts that are made of cards."""
        return sum(len(deal(items, self.grid)) for items in self.stacks.values())

    def sheets(self, part: str) -> list[Sheet]:
        """Of a part that is made of cards. A reprint of some cards has no fillers."""
        sheets = deal(self.stacks[part], self.grid)
        if part != "cards" or self._is_reprint:
            return sheets
        tokens = token_cards(self.deck, self._tr)
        return fill(sheets, self.grid, fillers(tokens, self._stack("reference")))

    @property
    def has_fillers(self) -> bool:
        if self.options.format != "pdf" or "cards" not in self.stacks:
            return False
        return any(item.is_filler for cards in self.sheets("cards") for item in cards.values())

    def _stack(self, part: str) -> list[Item]:
        designer = self._designer
        if part == "tokens":
            return [token_cards(self.deck, self._tr)]
        if part == "cards":
            return [Item(designer.face(c), designer.back_of(c), n) for c, n in self._chosen]
        if part == "blanks":
            kinds, copies = self.options.kinds or tuple(Kind), self.options.blanks
            return [Item(designer.blank(kind), designer.back(kind), copies) for kind in kinds]
        from companion.printing.player_aids import player_aids

        options = self.options
        return player_aids(
            self.deck, self._tr, (options.format, options.layout) == ("pdf", "fronts")
        )

    @property
    def _pile(self) -> int:
        """The deck with its aids and tokens: those on its sheets, or their own parts if more."""
        parts = (self.stacks.get(part, ()) for part in ("reference", "tokens"))
        extra = sum(item.copies for items in parts for item in items)
        cards = sum(card.count for card in self._boxed)
        if self.options.format == "pdf":
            design = self._designer
            items = (Item(design.back_of(c), design.back_of(c), c.count) for c in self._boxed)
            # Starter and its rest take up to two sheets more than the whole box does at once.
            sheets = len(deal(items, self.grid)) + 2 * self.options.rest
            extra = max(extra, sheets * self.grid.capacity - cards)
        return cards + extra

    @cached_property
    def _boxes(self) -> tuple[Net, int]:
        options = self.options
        cards = options.box_cards or self._pile
        layers = 2 if (options.format, options.layout) == ("pdf", "fold") else 1
        plan = plan_boxes(self._press, self.stock, cards, options.thickness * layers)
        if plan is None:
            raise PrintError("A tuck box for cards of this size does not fit the paper.")
        return plan

    def pdf(self, part: str, sheet: int | None = None, progress: Progress = unwatched) -> bytes:
        """One part. Of a part that is made of cards, `sheet` picks one sheet, counting from 1."""
        options, tr = self.options, self._tr
        if part in STACKS:
            sheets = self.sheets(part)
            numbers = [sheet] if sheet else range(1, len(sheets) + 1)
            title = f"{self.deck.style.title or GAME}: {self.deck.name}"
            return sheets_pdf(sheets, numbers, self.grid, self.stamps, title, tr, progress)
        if part == "learn":
            from companion.printing.learn import learn_pdf

            return learn_pdf(
                self.deck, tr, options.paper, options.low_ink, options.margins, options.tablet
            )
        if part in ("rules", "booklet"):
            from companion.printing.rulebook import booklet_pdf, rules_pdf

            make = rules_pdf if part == "rules" else booklet_pdf
            return make(self.deck, tr, options.paper, options.low_ink, options.margins, self._house)
        if part == "leaflet":
            from companion.printing.leaflet import leaflet_pdf

            return leaflet_pdf(self._draft, tr, options.paper, options.low_ink, options.margins)
        from companion.printing import extras

        if part == "box":
            return extras.tuck_box(self._press, *self._boxes, options.low_ink, tr, self.deck)
        if part == "mat":
            return extras.mat(self._press, self.stock, tr)
        return extras.calibration(options, tr, landscape=bool(options.cutter) and self.grid.turned)

    def files(self, progress: Progress = unwatched) -> Iterator[File]:
        """Every file of the job."""
        options = self.options
        others = [part for part in dict.fromkeys(options.parts) if part not in STACKS]
        piles = list(self.stacks) if options.format == "pdf" else ["pictures"][: len(self.stacks)]
        steps = [*piles, *others]
        for done, part in enumerate(steps):

            def report(share: float, done: int = done) -> None:
                progress((done + share) / len(steps))

            if part == "pictures":
                yield from self._pictures(report)
            else:
                yield f"{part}.pdf", self.pdf(part, progress=report)
            report(1)
        if self.stacks and options.cutter and isinstance(self.grid, cutter.CutterGrid):
            yield "cut.svg", cutter.cut_svg(self.grid)
            yield "cut.dxf", cutter.cut_dxf(self.grid)

    def _pictures(self, progress: Progress) -> Iterator[File]:
        from companion.printing.exports import png_files, tts_files

        options = self.options
        items = [item for stack in self.stacks.values() for item in stack]
        if options.format == "png":
            return png_files(items, self.stamps, options, progress)
        return tts_files(self.deck.name, items, self.stamps, options.tts_url, progress)

    def notes(self, tr: Translator) -> list[str]:
        """What the job does differently from what one might expect."""
        notes = []
        if "cards" in self.options.parts and not self._chosen:
            notes.append(tr("No card differs from the earlier deck, so none needs printing."))
        if self.options.tablet and "cards" in self.stacks:
            notes.append(
                tr("The tablet can replace the line, health, target and Initiative cards.")
            )
        if self.options.format == "pdf" and self.stacks:
            notes += self._cutter_notes(tr) if self.options.cutter else self._grid_notes(tr)
            if any(self._press.shift):
                x, y = (f"{shift:+g}" for shift in self._press.shift)
                notes.append(
                    tr("Backs are moved by your printer's offset: X {x} mm, Y {y} mm.", x=x, y=y)
                )
        if "box" in self.options.parts and self._boxes[1] > 1:
            boxes = self._boxes[1]
            notes.append(
                tr("One tuck box would not fit a sheet, so the cards share {n} boxes.", n=boxes)
            )
        if codes := self.stamps.without_flavour:
            notes.append(
                tr(
                    "To keep the rules legible at this size, these cards have no flavour text: "
                    "{codes}.",
                    codes=_some(codes),
                )
            )
        if codes := self.stamps.small_print:
            notes.append(
                tr("At this size, these cards' rules are under 8 pt: {codes}.", codes=_some(codes))
            )
        if self._house and {"rules", "booklet"} & {*self.options.parts}:
            notes += self._house_notes(tr)
        return notes

    def _house_notes(self, tr: Translator) -> Iterator[str]:
        from companion.explain.manual.house import subject
        from companion.printing.rulebook_matter import printed_rulings

        for ruling in printed_rulings(self._house, self.deck):
            if not can_print(subject(ruling, self._tr) + ruling.text):
                yield tr(
                    "The house ruling about {subject} has characters that the font lacks. They "
                    "print as “?”.",
                    subject=subject(ruling, tr),
                )

    def _grid_notes(self, tr: Translator) -> Iterator[str]:
        grid = self.grid
        usual = best_grid(Press(grid.press.paper, grid.press.layout), replace(grid.stock, bleed=0))
        if self.stock.bleed > self.options.bleed:
            yield tr(
                "Backs with a picture need a bleed of their own, so the cards are {gap} mm apart.",
                gap=f"{2 * self.stock.bleed:g}",
            )
        if usual and grid.capacity < usual.capacity:
            yield tr(
                "With this bleed, margin and offset, fewer cards fit a sheet: {fewer} instead of "
                "{usual}. They keep their true size.",
                fewer=grid.capacity,
                usual=usual.capacity,
            )
        if grid.turned:
            yield tr("The cards are turned sideways on the page, where more of them fit.")

    def _cutter_notes(self, tr: Translator) -> Iterator[str]:
        options = self.options
        if options.bleed > self.stock.bleed:
            yield tr(
                "For the cutting machine, cards are {gap} mm apart, so the bleed is {bleed} mm.",
                gap=f"{cutter.GAP:g}",
                bleed=f"{self.stock.bleed:g}",
            )
        if self._prints_pictured_backs:
            yield tr(
                "Backs with a picture get a plain rim of {rim} mm, so that a drift between the "
                "sheet's sides marks no card.",
                rim=f"{BACK_BLEED - cutter.GAP:g}",
            )
        if (margin := max(options.margins.for_ink)) > (edge := cutter.INSET - cutter.THICKNESS / 2):
            yield tr(
                "The machine's marks are {edge} mm from the edge, and your printer's margin of "
                "{margin} mm would cut them off. Print borderless, or feed each side by hand.",
                edge=f"{edge:g}",
                margin=f"{margin:g}",
            )


def _some(codes: list[str]) -> str:
    return ", ".join(codes[:20]) + ("…" if len(codes) > 20 else "")
