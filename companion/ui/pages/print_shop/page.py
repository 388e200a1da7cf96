"""The Print page: choose, see the real sheets, and download."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from companion.errors import WordedError
from companion.locale import Translator
from companion.printing.advice import how_to
from companion.printing.job import STACKS, Job
from companion.printing.output import File, zipped
from companion.printing.preview import JobPreview
from companion.printing.proof import warnings_of
from companion.server.streamlit_internals import Container
from companion.store import house_file
from companion.ui.pages.print_shop import decks, form, picker, presets, printer, state
from companion.ui.pages.print_shop.state import get
from companion.ui.session import plain, show_error, words

_STYLE = Path(__file__).with_suffix(".css")
_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "zip": "application/zip",
    "svg": "image/svg+xml",
    "dxf": "image/vnd.dxf",
}


class _Made(NamedTuple):
    """Finished files, and the choices that they came from."""

    choices: object
    files: list[File]
    notes: list[str]


def show() -> None:
    """Draw the page."""
    tr = words()
    st.html(_STYLE)
    with st.container(key="print_fault_saving"):
        state.start(tr)
    st.title(tr("Print the game"), anchor=False)
    choices, result = st.columns([4, 5], gap="medium")
    with (questions := choices.container(key="card_print_questions")):
        try:
            deck = decks.choose_deck(tr)
        except WordedError as error:
            show_error(error)
            return
    try:
        with questions:
            picker.start(deck)
            form.first_questions(deck, tr)
            action = st.container(key="print_action")
        with choices.container(key="print_folds"):
            with st.expander(tr("More choices"), get("began_unusual"), icon=":material/tune:"):
                presets.show(tr)
                form.more_choices(tr)
            with (some := st.expander(tr("Only some cards"), icon=":material/filter_alt:")):
                picker.show(deck, tr)
            with st.expander(tr("Your printer"), icon=":material/straighten:"):
                measured = printer.show(tr)
            with some, state.checking("earlier", tr("Only some cards")):
                earlier = decks.earlier_deck(tr)
        if label := get("wrong"):
            action.info(
                tr("Mend “{label}” to see the sheets.", label=label), icon=":material/info:"
            )
            return
        options, language = form.chosen(deck, measured)
        house, unreadable = house_file.load()
        job = Job(deck.draft, options, language, earlier, house.saved)
        with result:
            if unreadable and {"rules", "booklet"} & {*options.parts}:
                show_error(unreadable)
            with st.container(key="print_fault_deck"):
                if warnings := warnings_of(deck.draft, tr, mixed=deck.own_cards):
                    text = "\n".join(tr.say(warning) for warning in warnings)
                    st.warning(plain(text), icon=":material/warning:")
            _show_job(
                job, (deck.draft, options, language.language, earlier, house.saved), action, tr
            )
    except WordedError as error:
        with questions:
            show_error(error)


def _show_job(job: Job, choices: object, action: Container, tr: Translator) -> None:
    """The main button and its downloads go into `action`, under the first questions."""
    made: _Made | None = st.session_state.get("print_made")
    if made and made.choices != choices:
        made = st.session_state["print_made"] = None
    parts = [part for part in job.options.parts if part in job.stacks or part not in STACKS]
    homeless = bool(job.stacks) and job.options.format == "tts" and not job.options.tts_url
    action.subheader(_summary(job, tr), anchor=False)
    main = action.empty()  # The downloads take the place of the button that makes them.
    make = not made and main.button(
        tr("Make the files"),
        type="primary",
        icon=":material/print:",
        disabled=homeless or not parts,
        width="stretch",
    )
    if homeless:
        action.warning(
            tr(
                "Tabletop Simulator shows blank cards unless it knows where their pictures are. "
                "Enter the folder where you will put them, or their web address."
            ),
            icon=":material/folder:",
        )
    if make and not homeless:
        with main:
            made = st.session_state["print_made"] = _make(job, choices, tr)
    if made:
        with main:
            _show_downloads(made.files)
    notes = made.notes if made else job.notes(tr)
    if picker.narrowed() and "cards" in job.stacks:
        notes = [tr("These are only the cards that you chose."), *notes]
    if notes:
        st.info(plain("\n".join(notes)), icon=":material/info:")
    if parts:
        _show_preview(job, parts, tr)
    if not homeless and (steps := how_to(job, tr)):
        st.markdown("\n".join(f"{n}. {plain(step)}" for n, step in enumerate(steps, 1)))


def _summary(job: Job, tr: Translator) -> str:
    cards = tr.n("{n} card", "{n} cards", job.card_count)
    if not job.stacks:
        return tr("Preview")
    if job.options.format != "pdf":
        return cards
    return tr.n("{cards} on {n} sheet", "{cards} on {n} sheets", job.sheet_count, cards=cards)


def _make(job: Job, choices: object, tr: Translator) -> _Made:
    bar = st.progress(0, tr("Drawing…"))
    shown = 0

    def advance(share: float) -> None:
        nonlocal shown
        if (percent := int(share * 100)) >= shown + 2:
            shown = percent
            bar.progress(percent, tr("Drawing…"))

    try:
        if job.options.format == "pdf":
            files = list(job.files(advance))
        else:
            files = [(f"frontline-{job.options.format}.zip", zipped(job.files(advance)))]
    finally:
        bar.empty()
    return _Made(choices, files, job.notes(tr))


def _show_downloads(files: list[File]) -> None:
    if len(files) > 2:
        files = [("frontline.zip", zipped(files)), *files]
    with st.container(horizontal=True, gap="xsmall"):
        for index, (name, content) in enumerate(files):
            st.download_button(
                name,
                content,
                name,
                _MEDIA_TYPES[name.rpartition(".")[2]],
                on_click="ignore",
                type="secondary" if index else "primary",
                icon=":material/download:",
                width="stretch",
            )


def _show_preview(job: Job, parts: list[str], tr: Translator) -> None:
    pictures = st.container(key="print_preview")
    left, right = st.columns(2)
    part = left.selectbox(
        tr("Preview of"), parts, format_func=lambda part: tr(state.PART_NAMES[part])
    )
    preview = JobPreview(job, part)
    length = preview.length
    label = tr("Sheet (of {n})", n=length)
    if preview.as_cards or part not in STACKS:
        label = tr("Page (of {n})", n=length)
    number = right.number_input(label, 1, length, key=f"print_view_{part}_{length}")
    images = preview.view(number)
    across = 4 if preview.as_cards else len(images)
    for start in range(0, len(images), across):
        for column, image in zip(pictures.columns(across), images[start:], strict=False):
            column.image(image, output_format="PNG", width="stretch", alt=tr("Preview"))
