"""Three lines on what to do with the files."""

from companion.locale import Translator
from companion.printing.options import Options


def how_to(options: Options, tr: Translator) -> list[str]:
    """How to print, check and cut, or what stands in for that with pictures."""
    if options.format == "png":
        return [
            tr(
                "Order cards of {width} × {height} mm from the shop.",
                width=f"{options.size[0]:g}",
                height=f"{options.size[1]:g}",
            ),
            tr("Upload the faces and backs as they are: the bleed is already in them."),
            tr("order.csv lists each face with its back and its number of copies."),
        ]
    if options.format == "tts":
        return [
            tr("Copy frontline.json into Tabletop Simulator's folder Saves/Saved Objects."),
            tr("Put the pictures at the address that you gave. Other players need a web address."),
            tr("In the game, choose Objects, then Saved Objects."),
        ]
    if options.layout != "duplex":
        first = tr("Print on one side at 100% (“actual size”), never “fit to page”.")
    elif options.flip == "long":
        first = tr("Print on both sides at 100% (“actual size”), flipping on the long edge.")
    else:
        first = tr("Print on both sides at 100% (“actual size”), flipping on the short edge.")
    last = {
        "duplex": tr("Cut from the front, mark to mark, and leave the sheet's edges until last."),
        "fronts": tr("Cut from mark to mark, and sleeve each card in front of a spare one."),
        "fold": tr("Fold on the dashed line, glue, let it dry flat, and cut from mark to mark."),
    }[options.layout]
    return [first, tr("Print one sheet first: its ruler must measure exactly 100 mm."), last]
