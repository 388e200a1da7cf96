"""The rulings desk. The page's address always holds the ruling that it shows."""

from functools import partial

import streamlit as st

from companion.errors import WordedError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import Dispute, first_move, taken, typed
from companion.explain.rulings.verdict import Verdict, WaysOut, living, verdict, ways_out
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.html.rulings import frames_html, verdict_html, ways_html
from companion.store.tables import open_store
from companion.ui.page_head import address, link_html, page_head
from companion.ui.pages.rulings import state as state
from companion.ui.pages.rulings.action import show_action
from companion.ui.pages.rulings.line import CHOSEN, show_line, show_typing
from companion.ui.scroll import call_to, follow_call
from companion.ui.session import plain, show_error, words

_WAYS_SHOWN = 5


def _live(table_id: str) -> Dispute:
    saved = open_store().load(table_id)
    return taken(saved.table, saved.deck)


def _take(table_id: str) -> None:
    st.session_state.pop(CHOSEN, None)
    state.apply(lambda _: _live(table_id), state.LIVE)
    if state.refusal(state.LIVE):
        call_to(f"desk_refusal_{state.LIVE}")


def _read_address(table_id: str | None) -> None:
    """Follow the address, unless it is the one that this page last wrote."""
    asked = {name: st.query_params[name] for name in links.PARAMETERS if name in st.query_params}
    if "desk_dispute" not in st.session_state:
        st.session_state["desk_dispute"] = typed("Ada Lev Gio _ Mia", "Ada back 2")
    elif (asked, table_id) == st.session_state.get("desk_address"):
        return
    if asked:
        st.session_state.pop(CHOSEN, None)
        state.forget_refusal()
        st.session_state["desk_dispute"] = links.from_address(asked)
        call_to("desk_ruling")
    elif table_id:
        _take(table_id)


def _write_address(parameters: dict[str, str], table_id: str | None) -> None:
    others = {
        name: value for name, value in st.query_params.items() if name not in links.PARAMETERS
    }
    if st.query_params.to_dict() != {**others, **parameters}:
        st.query_params.from_dict({**others, **parameters})
    st.session_state["desk_address"] = parameters, table_id


def _show_verdict(answer: Verdict, open_choice: bool, tr: Translator) -> None:
    st.html(verdict_html(answer, tr))
    if open_choice:
        prompt = answer.choices[-1].prompt
        st.info(plain(tr("The card needs a choice: {question}", question=prompt)))


def _show_ways_out(table: Table, seat: int | None, tr: Translator) -> None:
    state.pick(
        tr("Which single moves get this comrade out of the Assault?"),
        "desk_fleeing",
        living(table),
        seat,
        lambda seat: lambda dispute: dispute._replace(fleeing=seat),
    )
    if seat is None:
        return
    answer, ways = ways_out(table, seat, tr)
    st.html(ways_html(WaysOut(answer, ways[:_WAYS_SHOWN]), tr))
    if rest := ways[_WAYS_SHOWN:]:
        with st.expander(tr("The other moves ({n})", n=len(rest))):
            st.html(frames_html(rest, tr))


def _png(dispute: Dispute, tr: Translator) -> bytes:
    from companion.printing.ruling import ruling_png

    return ruling_png(dispute, tr)


def _show_sharing(dispute: Dispute, parameters: dict[str, str], tr: Translator) -> None:
    link = address("/rulings", parameters)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            tr("Download as PNG"),
            partial(_png, dispute, tr),
            "ruling.png",
            "image/png",
            on_click="ignore",
            icon=":material/image:",
        )
        st.html(link_html(tr("Link to this ruling"), link), width="content")
    st.code(st.context.headers.get("origin", "") + link, language=None)


def show() -> None:
    """Draw the page."""
    tr = words()
    table_id = st.query_params.get("table")
    page_head(tr("Rulings desk"), tr, table_id)
    try:
        _read_address(table_id)
    except links.LinkError as error:
        show_error(error)
        st.html(link_html(tr("Start a new ruling"), address("/rulings", {"table": table_id})))
        return
    dispute = state.current()
    try:
        answer = verdict(dispute, tr)
    except WordedError as error:
        state.apply(lambda _: dispute._replace(action=first_move(dispute.table), picks=()))
        state.refuse(error, state.ACTION)
        call_to(f"desk_refusal_{state.ACTION}")
        st.rerun()
    parameters = links.to_address(dispute)
    _write_address(parameters, table_id)

    show_line(dispute, tr)
    question, ruling = st.columns([5, 7], gap="medium")
    with question:
        show_action(dispute, answer.choices, tr)
        state.show_refusal(state.ACTION)
        show_typing(tr)
        if table_id:
            label = tr("Take the live line again")
            st.button(label, icon=":material/sync:", on_click=_take, args=[table_id])
            state.show_refusal(state.LIVE)
    with ruling:
        with st.container(key="desk_ruling"):
            _show_verdict(answer, len(answer.choices) > len(dispute.picks), tr)
        with st.container():
            if answer.threatened:
                _show_ways_out(answer.threatened, dispute.fleeing, tr)
        _show_sharing(dispute, parameters, tr)
    follow_call()
