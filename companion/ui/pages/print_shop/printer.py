"""The printer's margins and offset, which are saved as they change."""

from dataclasses import replace
from functools import partial

import streamlit as st

from companion.deck.builtin import builtin_deck
from companion.errors import WordedError
from companion.locale import N_, Translator
from companion.printing.job import Job
from companion.printing.options import MOST_OFFSET, PrintOptions
from companion.printing.printer import Printer, load_printer, save_printer
from companion.ui.pages.print_shop import state
from companion.ui.pages.print_shop.state import get, put
from companion.ui.session import show_error
from printables.drawing.papers import MOST_MARGIN, Margins

_EDGES = {
    "top": N_("Top margin (mm)"),
    "bottom": N_("Bottom margin (mm)"),
    "left": N_("Left margin (mm)"),
    "right": N_("Right margin (mm)"),
}


def _save(printer: Printer, flip: str, cutter: str | None) -> None:
    printer = replace(printer, margins=Margins(*(get(edge) for edge in Margins._fields)))
    try:
        save_printer(printer.with_offset((get("offset_x"), get("offset_y")), flip, cutter))
    except WordedError as error:
        put({"unsaved": error})


def _test_sheet(tr: Translator) -> Job:
    """For a cutter it is turned as the cards' sheets are, which depends on their size."""
    options = PrintOptions(parts=("calibration",), paper=get("paper"), flip=state.flip())
    if (cutter := state.cutter()) and not get("wrong"):
        options = replace(options, cutter=cutter, size=state.size())
    return Job(builtin_deck(), options, tr)


def show(tr: Translator) -> Printer:
    try:
        printer = load_printer()
    except WordedError as error:
        show_error(error)
        printer = Printer()
    if unsaved := st.session_state.pop("print_unsaved", None):
        show_error(unsaved)
    way = state.flip(), state.cutter()
    x, y = printer.offset(*way)
    put({**printer.margins._asdict(), "offset_x": x, "offset_y": y})
    st.caption(
        tr("If edges are lost or backs miss their fronts, print this and enter what it shows.")
    )
    st.download_button(
        tr("Calibration sheet"),
        partial(_test_sheet(tr).pdf, "calibration"),
        "calibration.pdf",
        "application/pdf",
        on_click="ignore",
        icon=":material/download:",
    )
    number = partial(st.number_input, on_change=partial(_save, printer, *way))
    assumed = Margins().for_content
    for (edge, label), column in zip(_EDGES.items(), [*st.columns(2), *st.columns(2)], strict=True):
        with column:
            number(
                tr(label),
                0.0,
                float(MOST_MARGIN),
                value=None,
                step=0.5,
                placeholder=tr("{mm} assumed", mm=f"{getattr(assumed, edge):g}"),
                key=f"print_{edge}",
            )
    left, right = st.columns(2)
    with left:
        number(tr("Offset X (mm)"), -MOST_OFFSET, MOST_OFFSET, step=0.25, key="print_offset_x")
    with right:
        number(tr("Offset Y (mm)"), -MOST_OFFSET, MOST_OFFSET, step=0.25, key="print_offset_y")
    st.toggle(tr("Use these margins and this offset"), key="print_use_offset", wrap=True)
    return printer
