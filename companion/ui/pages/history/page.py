"""The History page: a table's story and its battle report."""

from datetime import UTC, datetime

import streamlit as st

from companion.errors import WordedError
from companion.explain.report.battle import Report, battle_report
from companion.locale import Translator, translator
from companion.service.html.story import Chronicle, branch_words
from companion.store.model import Branch, Saved
from companion.store.tables import open_store
from companion.store.wording import progress
from companion.ui.page_head import address, link_html, page_head
from companion.ui.pages.history.report import show_report
from companion.ui.pages.history.story import MOMENT, OUTCOME, show_story
from companion.ui.scroll import call_to, follow_call
from companion.ui.session import plain, show_error, time_zone, words
from companion.ui.waiting_taps import send_waiting_taps

_TABLES_OFFERED = 40
_BRANCHES_OFFERED = 8
_NOTICE, _BRANCHES, _HEAD = "history_notice", "history_branches", "history_head"


def _local(time: datetime) -> datetime:
    return time.astimezone(time_zone())


# Replaying a long game is too slow for every tap. A revision names its state exactly.
@st.cache_resource(max_entries=4, show_spinner=False)
def _chronicle(_saved: Saved, key: tuple[str, int], branch: int | None) -> Chronicle:
    return Chronicle.of(_saved, branch)


@st.cache_resource(max_entries=4, show_spinner=False)
def _branches(key: tuple[str, int]) -> list[Branch]:
    return list(open_store().branches(key[0]))


@st.cache_resource(max_entries=4, show_spinner=False)
def _report(_game: Chronicle, key: tuple[str, int], language: str) -> Report:
    played = _game.steps[: _game.head]
    return battle_report(_game.first, played, _game.saved.deck, translator(language))


def _choose_table(tr: Translator) -> None:
    tables = open_store().list()
    st.write(tr("Choose a table.") if tables else tr("No game has been played here yet."))
    if len(tables) > _TABLES_OFFERED:
        wanted = st.text_input(tr("Find by player or ID"), live=True).casefold().strip()
        tables = [each for each in tables if wanted in " ".join([*each.names, each.id]).casefold()]
    for table in tables[:_TABLES_OFFERED]:
        day = f"{_local(table.updated):%Y-%m-%d}"
        label = f"{', '.join(table.names)} · {progress(table, tr)} · {day}"
        st.html(link_html(label, address("/history", {"table": table.id})))


def _read_branch(tip: int | None) -> None:
    st.session_state["history_branch"] = tip
    st.session_state.pop(MOMENT, None)
    st.session_state.pop(OUTCOME, None)


def _open_branch(tip: int) -> None:
    _read_branch(tip)
    call_to(_NOTICE)


def _show_branches(branches: list[Branch], present: Chronicle, tr: Translator) -> None:
    st.subheader(tr("Abandoned branches"), anchor=False)
    st.caption(tr("Steps that were undone and then played differently. Open one to go back to it."))
    everything = len(branches) > _BRANCHES_OFFERED and st.toggle(tr("Show them all"))
    with st.container(horizontal=True):
        for branch in branches if everything else branches[:_BRANCHES_OFFERED]:
            st.button(
                plain(branch_words(branch, present, tr, time_zone())),
                key=f"history_branch_{branch.tip}",
                icon=":material/alt_route:",
                on_click=_open_branch,
                args=[branch.tip],
            )


def _follow_the_present(head: int) -> None:
    """Start at the latest step, and stay there when another step is saved."""
    earlier_head = st.session_state.get(_HEAD)
    if st.session_state.get(MOMENT, earlier_head) == earlier_head:
        st.session_state[MOMENT] = head
    st.session_state[_HEAD] = head


def _show_story(present: Chronicle, key: tuple[str, int], tr: Translator) -> None:
    branches = _branches(key)
    tip = st.session_state.get("history_branch")
    on_a_branch = any(branch.tip == tip for branch in branches)
    with st.container(key=_NOTICE, horizontal=True, vertical_alignment="center"):
        if on_a_branch:
            st.warning(tr("You are reading an abandoned branch."), icon=":material/alt_route:")
            st.button(tr("Back to the real history"), on_click=_read_branch, args=[None])
        if branches:
            label = tr("Abandoned branches ({n})", n=len(branches))
            st.button(label, icon=":material/arrow_downward:", on_click=call_to, args=[_BRANCHES])
    if not on_a_branch:
        _follow_the_present(present.head or 0)
    show_story(_chronicle(present.saved, key, tip) if on_a_branch else present, tr)
    if branches:
        with st.container(key=_BRANCHES):
            _show_branches(branches, present, tr)
    follow_call()


def _show_table(table_id: str, tr: Translator) -> None:
    saved = open_store().load(table_id)
    if st.session_state.get("history_table") != table_id:
        st.session_state["history_table"] = table_id
        _read_branch(None)
    key = table_id, saved.revision
    present = _chronicle(saved, key, None)
    names = [tr("Story"), tr("Battle report")]
    first = names[st.query_params.get("report", "0") not in ("", "0")]
    story, report = st.tabs(names, default=first, key=f"history_{tr.language}", on_change="rerun")
    if report.open:
        date = f"{_local(saved.last.time if saved.last else datetime.now(UTC)):%Y-%m-%d}"
        with report:
            show_report(_report(present, key, tr.language), table_id, date, tr)
    else:
        with story:
            _show_story(present, key, tr)


def show() -> None:
    """Draw the page."""
    tr, table_id = words(), st.query_params.get("table")
    page_head(tr("History"), tr, table_id)
    send_waiting_taps(tr, table_id or "")
    try:
        if table_id:
            _show_table(table_id, tr)
        else:
            _choose_table(tr)
    except WordedError as error:
        show_error(error)
        st.html(link_html(tr("Choose another table"), "/history"))
