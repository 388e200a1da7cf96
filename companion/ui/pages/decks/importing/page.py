"""Importing a deck: every problem at once, and nothing saved until there is none."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.typing import UploadedFile

from companion.deck import builtin, wording
from companion.deck.box import Draft
from companion.deck.importing import layout, remembered, replacing, terms
from companion.deck.importing.attachments import Darkroom
from companion.deck.importing.bundles import File, is_picture
from companion.deck.importing.choices import Choices
from companion.deck.importing.files import read_source
from companion.deck.importing.images import MAX_MEGAPIXELS
from companion.deck.importing.reading import Reading
from companion.deck.importing.replacing import Replacement
from companion.deck.importing.sources import Source, is_list, open_files
from companion.deck.library import recycle_bin, saved_decks
from companion.deck.problems import MAX_ARCHIVE, MAX_LISTED, MAX_MEGABYTES, MEGABYTE, Problem
from companion.deck.text import deck_name
from companion.errors import WordedError
from companion.locale import Translator
from companion.printing.preview import card_png
from companion.printing.proof import proofread
from companion.server.streamlit_internals import open_upload, scratch
from companion.service.club.importing import ImportOutcome, import_games
from companion.ui.pages.decks import parts
from companion.ui.pages.decks.importing import encodings, mapping
from companion.ui.pages.decks.state import attempt, edition, go, save, show_outcome, tell
from companion.ui.session import plain, show_error

_STYLE = Path(__file__).with_suffix(".css")


@dataclass
class _Upload:
    """The uploaded files, opened in no named encoding."""

    ids: list[str]
    source: Source
    encoding: str
    """The one that was chosen for an earlier version, if these files need one."""


@dataclass
class _Work:
    """What is known of the uploaded files, which is slow to find out again."""

    uploads: list[str]
    key: str
    """Of the fields, which start afresh with another deck file but not with more pictures."""
    source: Source
    darkroom: Darkroom
    start: Choices
    recalled: bool
    earlier: str
    """The name of the deck that an earlier version of the file became."""
    choices: Choices | None = None
    reading: tuple[object, Reading] | None = None
    checked: tuple[object, Replacement] | None = None
    """The reading as it would be saved, and what becomes of a deck that it replaces."""


def _import_games(file: UploadedFile, tr: Translator) -> ImportOutcome | WordedError | None:
    if is_picture(file.name):
        return None
    try:
        with open_upload(file) as content:
            return import_games(content, tr)
    except WordedError as error:
        return error.with_traceback(None)


def _without_games(files: Sequence[UploadedFile], tr: Translator) -> list[UploadedFile]:
    """Import each file that holds games, once, and say what came of it. Returns the other files."""
    outcomes = st.session_state.setdefault("decks_import_games", {})
    for file in files:
        if file.file_id not in outcomes:
            outcomes[file.file_id] = _import_games(file, tr)
        if isinstance(outcome := outcomes[file.file_id], WordedError):
            show_error(outcome)
        elif outcome:
            (st.success if outcome.whole else st.warning)("\n\n".join(map(plain, outcome.told)))
    return [file for file in files if outcomes[file.file_id] is None]


def _upload(files: Sequence[UploadedFile]) -> _Upload:
    ids = [file.file_id for file in files]
    upload: _Upload | None = st.session_state.get("decks_import_upload")
    if not upload or upload.ids != ids:
        source = open_files([(f.name, File(partial(open_upload, f), f.file_id)) for f in files])
        upload = _Upload(ids, source, remembered.in_last_encoding(source).encoding)
        st.session_state["decks_import_upload"] = upload
    return upload


def _work(files: Sequence[UploadedFile], tr: Translator) -> _Work:
    """It asks for the encoding if the files need one."""
    upload, encoding = _upload(files), ""
    key = f"import {edition()} {[file.file_id for file in files if is_list(file.name)][-1:]}"
    if undecoded := upload.source.undecoded:
        encoding = encodings.ask(undecoded, upload.encoding, f"{key} encoding", tr)
    known: _Work | None = st.session_state.get("decks_import")
    if known and (known.uploads, known.source.encoding) == (upload.ids, encoding):
        return known
    source = upload.source.reopen(encoding) if encoding else upload.source
    recalled = remembered.recall(source, renamed=True)
    start = layout.guess(source.grids, recalled or Choices(), columns=recalled is None)
    remembered.remember_encoding(source)  # At once, since the file may have to be mended first.
    darkroom = known.darkroom if known else Darkroom(TemporaryDirectory(dir=scratch().name))
    earlier, extends = remembered.last_saved(source)
    if saved := replacing.saved_as(earlier):
        extends, start = saved.extends, replace(start, markup=saved.own.style.markup)
    if extends and not (known and known.key == key and known.source.grids):
        st.session_state["decks_way"] = True
    told = extends or recalled not in (None, Choices())
    work = _Work(upload.ids, key, source, darkroom, start, told, earlier)
    st.session_state["decks_import"] = work
    return work


def _name_field(work: _Work) -> tuple[str, str]:
    """Its key, and the name that it offers: that of this deck's earlier version, or a free one."""
    assert work.reading is not None
    reading, saved = work.reading[1], replacing.saved_as(work.earlier)
    own = reading.draft.own
    key = f"decks_import_name {edition()} {own.name}"
    renamed = terms.DECK_NAME in reading.settings and own.name != work.earlier
    # `deck 1.csv` and `deck 2.csv` may be two decks.
    if saved and not renamed and {c.title for c in own.cards} & {c.title for c in saved.own.cards}:
        return key, saved.own.name
    return key, saved_decks.free_name(own.name)


def _keeps_edits(work: _Work) -> bool:
    return bool(st.session_state.get(f"{work.key} keep", True))


def _read(work: _Work, choices: Choices, extend: bool, tr: Translator) -> Replacement:
    if work.choices not in (None, choices):  # At once, since the file may have to be mended first.
        remembered.remember(work.source, choices)
    work.choices = choices
    place = st.empty()
    if work.reading is None or work.reading[0] != (choices, extend):

        def progress(done: int, total: int) -> None:
            place.progress(done / total, tr("Picture {n} of {total}…", n=done + 1, total=total))

        work.darkroom.progress = progress
        reading = read_source(work.source, choices, extend=extend, darkroom=work.darkroom)
        if work.start.markup and not choices.markup:  # Turned off here, so it is not to be kept.
            reading = replace(reading, settings={"deck_markup": "no", **reading.settings})
        work.reading = (choices, extend), reading
    reading = work.reading[1]
    name = " ".join(st.session_state.get(*_name_field(work)).split())
    keep = _keeps_edits(work)
    state = (choices, extend, keep, tr.language, replacing.saved_as(name))
    if work.checked is None or work.checked[0] != state:
        with place, st.spinner(tr("Checking the cards…")):
            found = replacing.in_place_of(name, reading, tr, keep_edits=keep)
            work.checked = state, found._replace(reading=proofread(found.reading, tr, lenient=True))
        place.empty()
    return work.checked[1]


def _show_problems(problems: Sequence[Problem], tr: Translator) -> None:
    def row(tag: str, *cells: object) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(str(c))}</{tag}>' for c in cells)}</tr>"

    first = (
        tr("Card")
        if any(problem.place.listed or problem.place.file for problem in problems)
        else tr("Row")
    )
    placed = any(problem.place.row for problem in problems)
    rows = [row("th", first, tr("Column"), tr("What to mend"))] if placed else []
    for error, place, column, *_ in problems[:MAX_LISTED]:
        if not place.row:
            rows.append(f'<tr><td colspan="3">{html.escape(tr.say(error))}</td></tr>')
            continue
        rows.append(row("td", place.file or f"{place.sheet} {place.row}", column, tr.say(error)))
    if len(problems) > MAX_LISTED:
        rows.append(row("td", "", "", tr("…and {n} more.", n=len(problems) - MAX_LISTED)))
    st.html(f'<div class="fl-problems" tabindex="0"><table>{"".join(rows)}</table></div>')


def _forget() -> None:
    for key in ("decks_import", "decks_import_upload"):
        st.session_state.pop(key, None)


def _leave() -> None:
    _forget()
    go()


def _save(key: str, tr: Translator) -> None:
    work: _Work | None = st.session_state.get("decks_import")
    if not (work and work.reading and work.choices):  # The second of two quick taps.
        return
    with attempt():
        name = deck_name(st.session_state[key])
        before = replacing.saved_as(name)
        found = replacing.in_place_of(name, work.reading[1], tr, keep_edits=_keeps_edits(work))
        draft = found.reading.sound(work.source.name).named(name)
        recycle_bin.replace_deck(draft)
        if before:  # The deck's page offers Undo for it.
            save(before.named(name), saved_decks.open_draft(name))
        remembered.remember(work.source, work.choices, draft)
        remembered.note_unused(draft.own, found.reading.unused)
        _forget()
        undo = [tr("Undo brings back the deck as it was.")] if found.lost else []
        tell(" ".join([tr("{name} is saved.", name=name), *found.kept, *found.lost, *undo]))
        go(name)


def _show_changes(work: _Work, found: Replacement, tr: Translator) -> None:
    if found.has_edits:
        st.checkbox(tr("Keep my changes from the editor"), True, f"{work.key} keep", wrap=True)
    if found.kept:
        st.info("\n\n".join(map(plain, found.kept)), icon=":material/edit:")
    if found.lost:
        st.warning("\n\n".join(map(plain, found.lost)), icon=":material/delete:")


def _offer(work: _Work, found: Replacement, tr: Translator) -> None:
    reading = found.reading
    key, offered = _name_field(work)
    st.success(parts.summary(reading.draft, tr), icon=":material/check:")
    _show_changes(work, found, tr)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(tr("Name of the deck"), offered, key=key, live=True)
        taken = saved_decks.path_of(" ".join(name.split())).exists()
        st.button(
            tr("Replace the saved deck") if taken else tr("Save the deck"),
            "decks_save",
            type="primary",
            icon=":material/save:",
            on_click=_save,
            args=(key, tr),
        )


def _show_reading(work: _Work, found: Replacement, tr: Translator) -> None:
    reading = found.reading
    errors = reading.errors
    if errors:
        count = tr.n("{n} problem", "{n} problems", len(errors))
        advice = tr("Change your choices, or mend the file and add it again. Nothing is saved yet.")
        st.error(f"**{count}.** {advice}", icon=":material/error:")
        _show_problems(errors, tr)
    else:
        _offer(work, found, tr)
    if warnings := reading.warnings:
        count = tr.n("{n} warning", "{n} warnings", len(warnings))
        advice = tr("You can save the deck all the same, and mend it in the editor.")
        st.warning(f"**{count}.** {'' if errors else advice}", icon=":material/warning:")
        _show_problems(warnings, tr)


def _step(key: str, by: int) -> None:
    st.session_state[key] = st.session_state.get(key, 0) + by


def _preview(draft: Draft, key: str, tr: Translator) -> None:
    if not (cards := draft.own.cards):
        return
    at = st.session_state.get(key, 0) % len(cards)
    card = draft.box.by_code.get(cards[at].code, cards[at])
    words = f"{wording.title(card, tr)}. {wording.rules_text(card, tr, draft.own.style.markup)}"
    with st.container(key="import_preview", gap="xsmall"):
        st.image(card_png(card, draft.box, tr), width="stretch", output_format="PNG", alt=words)
        number = tr("Card {n} of {total}", n=at + 1, total=len(cards))
        st.caption(f"{number} · {card.count}× {tr(wording.KINDS[card.kind])}")
        with st.container(horizontal=True):
            for by, label in ((-1, tr("Previous card")), (1, tr("Next card"))):
                st.button(label, on_click=_step, args=(key, by), disabled=len(cards) < 2)


def _show_help(tr: Translator) -> None:
    st.markdown(
        tr(
            "Bring your list as it is: you will be asked what its columns mean. Pictures of "
            "finished cards make a deck too. For an example with every column, export the "
            "built-in deck."
        )
    )
    parts.export(saved_decks.open_draft(builtin.NAME), tr)


def _show_work(work: _Work, extend: bool, tr: Translator) -> None:
    left, right = st.columns([5, 2], gap="medium")
    with left:
        if work.recalled:
            st.caption(tr("These are your choices for an earlier version of this file."))
        elif work.start.columns or work.start.kinds or work.start.default_kind:
            st.caption(tr("We have guessed what is what. Correct it, and watch the card."))
        choices = mapping.ask(work.source, work.start, work.key, tr)
        found = _read(work, choices, extend, tr)
    reading = found.reading
    with right:
        _preview(reading.draft, f"{work.key} card", tr)
    if reading.draft.extends and not extend:
        st.caption(tr("This file says that it adds to the built-in deck."))
    show_outcome()
    _show_reading(work, found, tr)


def show(tr: Translator) -> None:
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("All decks"), icon=":material/arrow_back:", on_click=_leave)
        st.title(tr("Import a deck"), anchor=False)
    left, right = st.columns([5, 2], gap="medium")
    files = left.file_uploader(
        tr("A spreadsheet or JSON file with its pictures, or pictures of cards, loose or in a zip"),
        accept_multiple_files=True,
        max_upload_size=MAX_ARCHIVE // MEGABYTE,
        key=f"decks_upload_{edition()}",
    )
    with left:
        files = _without_games(files or [], tr)
        work = _work(files, tr) if files else None  # It may recall the way.
        if work and work.source.encoding:
            encodings.preview(work.source, tr)
    ways = {False: tr("Make a deck of their own"), True: tr("Add to the built-in deck")}
    extend = right.radio(tr("These cards"), ways, format_func=ways.__getitem__, key="decks_way")
    if work is None:
        _forget()
        left.caption(
            tr(
                "Up to 5,000 cards, {megabytes} MB a file and {megapixels} megapixels a picture.",
                megabytes=MAX_MEGABYTES,
                megapixels=MAX_MEGAPIXELS,
            )
        )
        _show_help(tr)
        return
    if sum(is_list(file.name) for file in files) > 1 and work.source.name:
        left.text(tr("Reading {name}, the latest of your deck files.", name=work.source.name))
    _show_work(work, extend, tr)
