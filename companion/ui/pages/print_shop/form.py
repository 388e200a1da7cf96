"""The Print page's questions, and the options that all its choices come to."""

from typing import Any

import streamlit as st

from companion.locale import Translator, languages, translator
from companion.printing.options import PrintOptions
from companion.printing.printer import Printer
from companion.printing.sizes import INCH, SHOP_BLEED, SIZES
from companion.ui.pages.print_shop import picker, presets, state
from companion.ui.pages.print_shop.decks import ChosenDeck
from companion.ui.pages.print_shop.state import PART_NAMES, get, put
from printables.drawing.papers import PAPERS


def _choose(label: str, name: str, names: dict[str, str], **more: Any) -> None:
    st.selectbox(label, list(names), format_func=names.__getitem__, key=f"print_{name}", **more)


def _number(label: str, name: str, **more: Any) -> None:
    st.number_input(label, *state.RANGES[name], key=f"print_{name}", **more)


def _said(names: dict[str, str], tr: Translator) -> dict[str, str]:
    return {key: tr(name) for key, name in names.items()}


def _format_changed() -> None:
    before = presets.leave_template()
    usual = SHOP_BLEED if get("format") == "png" else 0.0
    put({"bleed": before["bleed"] if before.get("format") == get("format") else usual})


def _offered_parts(deck: ChosenDeck) -> list[str]:
    return [part for part in PART_NAMES if part != "leaflet" or deck.has_leaflet]


def _parts(deck: ChosenDeck, tr: Translator) -> None:
    """A part that this deck lacks stays chosen, for the next deck that has it."""
    offered = _offered_parts(deck)
    if deck.is_our_expansion and not st.session_state.get("print_leaflet_suggested"):
        st.session_state["print_leaflet_suggested"] = True  # It says which cards to take out.
        put({"parts": list(dict.fromkeys([*get("parts"), "leaflet"]))})
    hidden = [part for part in get("parts") if part not in offered]
    put({"shown_parts": [part for part in get("parts") if part in offered]})
    st.pills(
        tr("Parts to print"),
        offered,
        selection_mode="multi",
        format_func=lambda part: tr(PART_NAMES[part]),
        key="print_shown_parts",
        on_change=lambda: put({"parts": [*get("shown_parts"), *hidden]}),
        label_visibility="collapsed",
        wrap=True,
    )


def _both_sides(tr: Translator) -> None:
    """A simpler view of the layout, whose other kinds are among the further choices."""
    answers = {"long": tr("Yes"), "fold": tr("No")}
    put({"both_sides": "long" if get("sides") in ("long", "short") else "fold"})
    st.segmented_control(
        tr("Does your printer do both sides?"),
        list(answers),
        format_func=answers.__getitem__,
        key="print_both_sides",
        on_change=lambda: put({"sides": get("both_sides")}),
        required=True,
        disabled=get("format") != "pdf",
        width="stretch",
    )


def first_questions(deck: ChosenDeck, tr: Translator) -> None:
    """All that a home printer needs to know, once the deck is chosen."""
    _parts(deck, tr)
    with st.container(horizontal=True, vertical_alignment="bottom", key="print_paper_and_sides"):
        _choose(tr("Paper"), "paper", {name: paper.label for name, paper in PAPERS.items()})
        _both_sides(tr)


def _size(tr: Translator) -> None:
    names = _said(state.SIZE_NAMES, tr)
    for name, (width, height) in SIZES.items():
        names[name] += f" {width:g}×{height:g} mm ({width / INCH:.2f}×{height / INCH:.2f} in)"
    _choose(tr("Card size"), "size", names)
    if get("size") == "other":
        st.text_input(
            tr("Width × height, in mm or in inches"),
            key="print_other_size",
            placeholder="70x120 · 2.5x3.5in",
            max_chars=40,
        )
        with state.checking("size", tr("Card size")):
            PrintOptions(size=state.size())


def more_choices(tr: Translator) -> None:
    """The format, the layout and the size, with what depends on them."""
    sheets, cutter = get("format") == "pdf", bool(state.cutter())
    sides = {key: name for key, name in state.SIDES.items() if key != "fold" or not get("cutter")}
    left, right = st.columns(2)
    with left:
        _choose(tr("Format"), "format", _said(state.FORMATS, tr), on_change=_format_changed)
    with right:
        _choose(tr("Layout"), "sides", _said(sides, tr), disabled=not sheets)
    if get("format") == "tts":
        label = tr("Folder or web address where you will put the pictures")
        st.text_input(
            label,
            key="print_tts_url",
            placeholder="C:\\Games\\tts · /home/me/tts · https://…",
            max_chars=500,
        )
        with state.checking("address", label):
            PrintOptions(format="tts", tts_url=state.tts_url())
    names = {code: translator(code).name for code in languages()}
    _choose(tr("Language of the cards"), "language", names)
    _size(tr)
    left, right = st.columns([2, 1])
    with left:
        presets.show_templates(tr)
    with right:
        fixed = cutter or get("format") == "tts"
        _number(tr("Bleed (mm)"), "bleed", step=0.5, format="%g", disabled=fixed)
    with st.container(horizontal=True, gap="medium"):
        st.toggle(tr("Low ink"), key="print_low_ink")
        st.toggle(tr("Lines for scissors"), key="print_cut_lines", disabled=cutter or not sheets)
    if "box" in get("parts"):
        _number(tr("Paper thickness (mm)"), "thickness", step=0.05)
    if "blanks" in get("parts"):
        _number(tr("Blank cards of each kind"), "blanks")
    if get("format") == "png":
        _number(tr("Resolution (dpi)"), "dpi", step=100)


def chosen(deck: ChosenDeck, printer: Printer) -> tuple[PrintOptions, Translator]:
    """The choices as options, and the language to print in."""
    sides = get("sides")
    printer = printer if get("use_offset") else Printer()  # A shop's is not yours.
    options = PrintOptions(
        format=get("format"),
        parts=tuple(part for part in _offered_parts(deck) if part in get("parts")),
        paper=get("paper"),
        layout=sides if sides in ("fold", "fronts") else "duplex",
        flip=state.flip(),
        size=state.size(),
        bleed=0.0 if state.cutter() else get("bleed"),
        margins=printer.margins,
        offset=printer.offset(state.flip(), state.cutter()),
        low_ink=get("low_ink"),
        cut_lines=get("cut_lines"),
        cutter=state.cutter(),
        own_cards=deck.own_cards,
        rest=deck.share == "rest",
        tablet=deck.share == "tablet",
        only=picker.named(),
        kinds=tuple(get("kinds")),
        blanks=get("blanks"),
        thickness=get("thickness"),
        dpi=get("dpi"),
        template=presets.template(),
        tts_url=state.tts_url(),
    )
    return options, translator(get("language"))
