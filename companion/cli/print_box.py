"""`frontline print`: the cards and the rest of the box, as files."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli import deck_options
from companion.deck.builtin import builtin_deck
from companion.deck.importing.files import is_saved
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Deck
from companion.locale import Translator, languages, translator
from companion.printing.options import (
    CUTTERS,
    PARTS,
    USUAL_PARTS,
    PrintError,
    PrintOptions,
    split_list,
)
from companion.printing.printer import Printer, load_printer, save_printer
from companion.printing.sizes import SHOP_BLEED, TEMPLATES, millimetres, parse_size
from printables.drawing.papers import DEFAULT_PAPER, PAPERS, Margins

if TYPE_CHECKING:
    from companion.explain.manual.house import HouseRuling


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add(
        "--deck",
        type=Path,
        metavar="FILE",
        help="Starter, Reinforcements, a saved deck, or a deck file",
    )
    add("--lang", choices=languages(), default="en", type=str.lower)
    add(
        "--format",
        choices=["pdf", "png", "tts"],
        type=str.lower,
        help="sheets to print, a picture a face for a shop, or Tabletop Simulator (default: pdf)",
    )

    add = parser.add_argument_group("what to print").add_argument
    add(
        "--parts",
        metavar="LIST",
        help=f"all, or any of {', '.join(PARTS)} "
        f"(default: {','.join(USUAL_PARTS)}; for pictures: cards)",
    )
    add("--own-cards", action="store_true", help="only the deck's own cards, not the whole box")
    add("--rest", action="store_true", help="only the cards of Standard Issue that Starter lacks")
    add("--tablet", action="store_true", help="no line, health, target or Initiative cards")
    add("--only", metavar="A07,M05", action="append", help="codes or titles; A07:1 is one copy")
    add("--kind", metavar="LIST", action="append", help="these kinds, such as assault,event")
    add("--changed-since", type=Path, metavar="FILE", help="only what differs from this deck")
    add("--blanks", type=int, metavar="N", help="also blanks.pdf, with N blank cards of each kind")

    add = parser.add_argument_group("sheets").add_argument
    add("--paper", choices=list(PAPERS), default=DEFAULT_PAPER, type=str.lower)
    add("--layout", choices=["duplex", "fronts", "fold"], default="duplex", type=str.lower)
    add("--flip", choices=["long", "short"], default="long", type=str.lower, help="duplex edge")
    add("--size", help="poker (the default), bridge, mini, large, 70x120 in mm, or 2.5x3.5in")
    add(
        "--bleed",
        type=millimetres,
        metavar="MM",
        help="art past the cut (default: 0, and 2.5 for backs; png: 3)",
    )
    add("--low-ink", action="store_true", help="a black-and-white design in outline")
    add("--cut-lines", action="store_true", help="a hairline round each front, for scissors")
    add("--cutter", choices=CUTTERS, type=str.lower, help="its marks, and cut.svg and cut.dxf")

    add = parser.add_argument_group("your printer").add_argument
    add(
        "--margin",
        type=millimetres,
        metavar="MM",
        help="all round, for this job (default: 13 at the top and bottom, 5 at the sides)",
    )
    for edge in Margins._fields:
        add(
            f"--margin-{edge}",
            type=millimetres,
            metavar="MM",
            help="from the test sheet; remembered",
        )
    add("--calibration", action="store_true", help="write only calibration.pdf, the test sheet")
    add("--offset-x", type=millimetres, metavar="MM", help="X from the test sheet; remembered")
    add("--offset-y", type=millimetres, metavar="MM", help="Y from the test sheet; remembered")

    add = parser.add_argument_group("tuck box and pictures").add_argument
    add("--thickness", type=millimetres, default=0.3, metavar="MM", help="of the paper (0.3)")
    add("--box-cards", type=int, metavar="N", help="cards in the box (default: the whole deck)")
    add("--dpi", type=int, default=300, help="of PNG files, from 300 to 1200")
    add(
        "--template",
        choices=list(TEMPLATES),
        type=lambda name: name.lower().replace("×", "x"),
        help="PNG files for a print shop's template of these pixels",
    )
    add("--tts-url", metavar="URL", help="where you will host the sheets (default: this disk)")
    deck_options.add_to(parser)


def run(args: argparse.Namespace) -> int:
    from companion.printing.advice import how_to
    from companion.printing.job import Job
    from companion.printing.output import write_files

    tr = translator(args.lang)
    args.format = args.format or ("png" if args.template else "pdf")
    remembered = load_printer()
    printer = _measured(args, remembered)
    options = _options(args, printer)
    source = deck_options.open_source(args, args.deck) if args.deck else builtin_deck()
    house: Sequence[HouseRuling] = ()
    if {"rules", "booklet"} & {*options.parts}:
        from companion.store import house_file  # It loads the whole engine, which cards do without.

        rulings, unreadable = house_file.load()
        house = rulings.saved
        if unreadable:
            print(tr.say(unreadable), file=sys.stderr)
    job = Job(source, options, tr, _earlier(args), house)
    written = write_files(args.out.expanduser(), job.files())
    _list(written, tr)
    if job.stacks and options.format == "pdf":
        counts = {"cards": job.card_count, "sheets": job.sheet_count, "each": job.grid.capacity}
        print(tr("Cards: {cards}. Sheets: {sheets}, with up to {each} on each.", **counts))
    for line in [*job.notes(tr), *how_to(job, tr)]:
        print(line)
    if printer != remembered:
        save_printer(printer)
    if printer.offsets != remembered.offsets:
        print(tr("The offset is remembered for next time."))
    if printer.margins != remembered.margins:
        print(tr("The margins are remembered for next time."))
    return 0


def _earlier(args: argparse.Namespace) -> Deck | None:
    """An earlier version of a file needs the same options to be read."""
    if not args.changed_since:
        return None
    if is_saved(name := str(args.changed_since)):
        return saved_decks.open_deck(name)
    return deck_options.open_source(args, name).box


def _margins(args: argparse.Namespace, others: Margins) -> Margins:
    given = {edge: getattr(args, f"margin_{edge}") for edge in Margins._fields}
    return others._replace(**{edge: mm for edge, mm in given.items() if mm is not None})


def _measured(args: argparse.Namespace, printer: Printer) -> Printer:
    """The printer with the readings of the calibration sheet that were given."""
    x, y = printer.offset(args.flip, args.cutter)
    offset = (
        x if args.offset_x is None else args.offset_x,
        y if args.offset_y is None else args.offset_y,
    )
    printer = replace(printer, margins=_margins(args, printer.margins))
    return printer.with_offset(offset, args.flip, args.cutter)


def _shape(args: argparse.Namespace) -> tuple[str, float]:
    """The size and the bleed."""
    if not args.template:
        usual = SHOP_BLEED if args.format == "png" else 0.0
        return (
            "poker" if args.size is None else args.size,
            usual if args.bleed is None else args.bleed,
        )
    if args.format != "png" or args.size or args.bleed is not None:
        raise PrintError("--template sets the format, the size and the bleed. Leave those out.")
    return TEMPLATES[args.template].size, TEMPLATES[args.template].bleed


def _is_our_expansion(deck: Path | None) -> bool:
    ours = shelf.our_draft(str(deck)) if deck and is_saved(str(deck)) else None
    return ours is not None and ours.extends


def _parts(args: argparse.Namespace) -> tuple[str, ...]:
    if args.parts is not None:
        parts = split_list(args.parts.lower())
    elif args.calibration:
        parts = ()
    else:
        parts = USUAL_PARTS if args.format == "pdf" else ("cards",)
        if args.format == "pdf" and _is_our_expansion(args.deck):
            parts += ("leaflet",)  # Nothing else says which cards to take out.
    if "all" in parts:
        return tuple(part for part in PARTS if args.deck or part != "leaflet")
    parts += ("calibration",) if args.calibration else ()
    return parts if args.blanks is None else (*parts, "blanks")


def _listed(option: str, lists: list[str] | None) -> tuple[str, ...]:
    items = split_list(",".join(lists or ()))
    if lists and not items:  # Printing everything instead would be a costly guess.
        raise PrintError("{option} names no card.", option=option)
    return items


def _options(args: argparse.Namespace, printer: Printer) -> PrintOptions:
    from companion.printing.selection import parse_kinds

    size, bleed = _shape(args)
    margins = printer.margins if args.margin is None else Margins.all_round(args.margin)
    return PrintOptions(
        format=args.format,
        parts=_parts(args),
        paper=args.paper,
        layout=args.layout,
        flip=args.flip,
        size=parse_size(size),
        bleed=bleed,
        margins=_margins(args, margins),
        offset=printer.offset(args.flip, args.cutter),
        low_ink=args.low_ink,
        cut_lines=args.cut_lines,
        cutter=args.cutter,
        own_cards=args.own_cards,
        rest=args.rest,
        tablet=args.tablet,
        only=_listed("--only", args.only),
        kinds=parse_kinds(_listed("--kind", args.kind)),
        blanks=1 if args.blanks is None else args.blanks,
        thickness=args.thickness,
        box_cards=args.box_cards,
        dpi=args.dpi,
        template=args.template,
        tts_url=args.tts_url or (args.out.expanduser().absolute() / "tts").as_uri(),
    )


def _list(written: list[Path], tr: Translator) -> None:
    pictures = [path for path in written if path.suffix == ".png"]
    for path in written:
        if path.suffix != ".png":
            print(tr("Wrote {path}", path=path))
    if pictures:
        print(tr.n("Wrote {n} picture.", "Wrote {n} pictures.", len(pictures)))
