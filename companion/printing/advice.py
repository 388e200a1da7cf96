"""A few lines on what to do with the files."""

from companion.locale import Translator
from companion.printing.job import Job
from companion.printing.options import PrintOptions
from printables.sheets.cutter import INSET, THICKNESS, CutterGrid


def how_to(job: Job, tr: Translator) -> list[str]:
    """The steps for the cards, if the job has any, and for the booklet."""
    options = job.options
    lines = _for_cards(options, tr) if job.stacks else []
    if job.stacks and options.cutter and isinstance(job.grid, CutterGrid):
        lines[-1:] = _for_cutter(job.grid, tr)
    if job.has_fillers:
        lines.append(
            tr("Spare places hold player aids, and tokens to cut apart on the dashed lines.")
        )
    if "booklet" in options.parts:
        lines.append(tr("Print the booklet on both sides, flipping on the short edge."))
    return lines


def _for_cutter(grid: CutterGrid, tr: Translator) -> list[str]:
    width, height = (f"{side:g}" for side in grid.page)
    return [
        tr(
            "In Silhouette Studio, open cut.dxf or cut.svg at its own size, and centre it on a "
            "page {width} mm wide and {height} mm high.",
            width=width,
            height=height,
        ),
        tr(
            "Turn on registration marks: length {length} mm, thickness {thickness} mm, inset "
            "{inset} mm. Load each sheet face up, with the square at the top left.",
            length=f"{grid.arm:.1f}",
            thickness=f"{THICKNESS:g}",
            inset=f"{INSET:g}",
        ),
    ]


def _for_cards(options: PrintOptions, tr: Translator) -> list[str]:
    """How to print, check and cut, or what stands in for that with pictures."""
    if options.format == "png":
        return [
            tr(
                "Order cards of {width} × {height} mm from the shop.",
                width=f"{options.size[0]:g}",
                height=f"{options.size[1]:g}",
            ),
            tr("Upload the faces and backs that order.csv names. The bleed is already in them."),
            tr("order.csv lists each face with its back and its number of copies."),
        ]
    if options.format == "tts":
        if options.tts_url.lower().startswith("http"):
            hosting = tr("Put the pictures at the address that you gave.")
        else:
            hosting = tr(
                "The pictures must be in {folder}. To play online, host them and make the files "
                "with their address.",
                folder=options.tts_url,
            )
        return [
            tr("Copy frontline.json into Tabletop Simulator's folder Saves/Saved Objects."),
            hosting,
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
