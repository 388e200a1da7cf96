"""The story of a game, a scrubber over its moments, and the table at each."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from companion.errors import WordedError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import taken
from companion.explain.story.frames import frames
from companion.explain.story.timeline import table_after
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.html.rulings import frames_html
from companion.service.html.story import Chronicle, story_html, table_html
from companion.store.model import START
from companion.store.tables import open_store
from companion.ui.page_head import address, link_html
from companion.ui.scroll import call_to
from companion.ui.session import show_error

MOMENT = "history_moment"
"""How many steps had been played at the moment on show."""
OUTCOME = "history_outcome"
"""The step that the table was last sent to, and the error if it did not get there."""

_SCRIPT = Path(__file__).with_name("history_story.js").read_text(encoding="utf-8")


def _go(moment: int) -> None:
    st.session_state[MOMENT] = moment


def _nudge(stops: Sequence[int], sign: int) -> None:
    """Go to the nearest stop in one direction."""
    now = st.session_state[MOMENT]
    further = [stop for stop in stops if (stop - now) * sign > 0]
    _go(min(further, key=lambda stop: abs(stop - now), default=now))


def _nudger(label: str, icon: str, stops: Sequence[int], sign: int) -> None:
    at_the_end = st.session_state[MOMENT] == stops[0 if sign < 0 else -1]
    st.button(
        label, icon=f":material/{icon}:", disabled=at_the_end, on_click=_nudge, args=[stops, sign]
    )


def _scrubber(chronicle: Chronicle, tr: Translator) -> int:
    moments = range(len(chronicle.steps) + 1)
    starts = [*(each.steps.start for each in chronicle.rounds), moments[-1]]
    with st.container(
        key="history_scrubber", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        _nudger(tr("Previous round"), "keyboard_double_arrow_left", starts, -1)
        _nudger(tr("Previous step"), "chevron_left", moments, -1)
        moment = st.slider(tr("Moment"), 0, moments[-1], key=MOMENT, label_visibility="collapsed")
        _nudger(tr("Next step"), "chevron_right", moments, 1)
        _nudger(tr("Next round"), "keyboard_double_arrow_right", starts, 1)
    return moment


def _tapped() -> None:
    if isinstance(moment := st.session_state["history_story"].get("moment"), int):
        _go(moment)


def _rewind(table_id: str, step_id: int) -> None:
    try:
        open_store().rewind(table_id, step_id)
    except WordedError as error:
        st.session_state[OUTCOME] = step_id, error
    else:
        st.session_state[OUTCOME] = step_id, None
        st.session_state.pop("history_branch", None)
    call_to("history_rewind")


def _show_outcome(step_id: int, head: int, tr: Translator) -> None:
    """It lasts for as long as its moment is on show, and it is true."""
    sent_to, error = st.session_state.get(OUTCOME, (None, None))
    if sent_to != step_id:
        st.session_state.pop(OUTCOME, None)
    elif error:
        show_error(error)
    elif step_id == head:
        message = tr("The table now stands at this moment. Nothing was lost.")
        st.success(message, icon=":material/check:")


def _show_moment(chronicle: Chronicle, moment: int, table: Table, tr: Translator) -> None:
    saved = chronicle.saved
    step = chronicle.steps[moment - 1] if moment else None
    step_id = step.id if step else START
    rewinds = chronicle.head is not None and moment <= chronicle.head
    controls = st.container(key="history_rewind")
    with controls.container(horizontal=True, vertical_alignment="center"):
        st.button(
            tr("Rewind to here") if rewinds else tr("Bring the table to here"),
            type="primary",
            icon=":material/history:",
            disabled=step_id == saved.head,
            on_click=_rewind,
            args=[saved.id, step_id],
        )
        if not table.winners:
            parameters = {**links.to_address(taken(table, saved.deck)), "table": saved.id}
            desk = link_html(tr("Take it to the desk"), address("/rulings", parameters))
            st.html(desk, width="content")
    with controls:
        _show_outcome(step_id, saved.head, tr)
        if table.deal:
            st.caption(
                tr("After a rewind the game goes on by itself, until a person has to decide.")
            )
    if step:
        st.html(frames_html(frames(step.before, step.events, saved.deck, tr), tr))


def show_story(chronicle: Chronicle, tr: Translator) -> None:
    if not chronicle.steps:
        st.html(table_html(chronicle.first, chronicle, tr))
        st.write(tr("Nothing has happened at this table yet."))
        return
    last = len(chronicle.steps)
    _go(min(max(st.session_state.get(MOMENT, chronicle.head or last), 0), last))
    moment = _scrubber(chronicle, tr)
    table = table_after(chronicle.first, chronicle.steps, moment)
    st.container(key="history_now").html(table_html(table, chronicle, tr))
    story, detail = st.columns(2, gap="medium")
    with story:
        component = st.components.v2.component(
            "history_story", html='<div class="fl-story"></div>', js=_SCRIPT, isolate_styles=False
        )
        html = story_html(chronicle, moment, tr)
        component(key="history_story", data=html, on_moment_change=_tapped)
    with detail:
        _show_moment(chronicle, moment, table, tr)
