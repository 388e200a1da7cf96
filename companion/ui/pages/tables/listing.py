"""The tables, each with its controls, and the deleted ones."""

from functools import partial
from html import escape

import streamlit as st

from companion.errors import WordedError
from companion.locale import Translator
from companion.store.model import Summary
from companion.store.rows import MAX_NAME
from companion.store.tables import KEEP_DELETED, Store
from companion.store.wording import cards, heading, progress
from companion.ui.pages.tables.outcome import Outcome, attempt, when
from companion.ui.session import plain, show_error

JUST_DELETED = "tables_deleted"
_PAGE = 12
_LEAD_WIDTH = 120


def _delete(store: Store, table: Summary) -> None:
    store.delete(table.id)
    st.session_state.setdefault(JUST_DELETED, set()).add(table.id)


def _bring_back(tr: Translator, store: Store, table: Summary) -> Outcome:
    store.undelete(table.id)
    return Outcome(tr("Brought back: {table}.", table=heading(table, tr)))


def _ask_name(tr: Translator, store: Store, table: Summary) -> None:
    with st.form("tables_name", border=False):
        label = plain(tr("A name for the table of {names}", names=tr.join(list(table.names))))
        name = st.text_input(label, table.name, MAX_NAME, autocomplete="off")
        if st.form_submit_button(tr("Save"), type="primary"):
            try:
                store.rename(table.id, name or "")
            except WordedError as error:
                show_error(error)
            else:
                st.rerun()


def _describe(tr: Translator, table: Summary, deleted: bool) -> None:
    title, details = plain(heading(table, tr)), [progress(table, tr), table.id]
    if not table.damaged:
        details[1:1] = [cards(table, tr), when(table.created)]
    if table.name:
        details.insert(0, ", ".join(table.names))
    with st.container(gap=None):
        st.markdown(f"~~**{title}**~~" if deleted else f"**{title}**")
        st.markdown(f":small[{plain(' · '.join(details))}]")


def _show_row(tr: Translator, store: Store, table: Summary, deleted: bool) -> None:
    """A deleted table keeps its place and its size, so that a second tap lands on nothing."""
    key = f"{'deleted' if deleted else 'table'}_{table.id}"
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=key):
        _describe(tr, table, deleted)
        if deleted:
            undo = [partial(store.undelete, table.id)]
            st.button(
                tr("Undo"),
                key=f"undo_{table.id}",
                type="primary",
                width=_LEAD_WIDTH,
                on_click=attempt,
                args=undo,
            )
        else:
            label = tr("Open") if table.winners else tr("Resume")
            address = escape(f"/?table={table.id}")
            st.html(f'<a class="fl-resume" href="{address}">{label}</a>', width=_LEAD_WIDTH)
        unusable = deleted or table.damaged
        if st.button(tr("Rename"), f"name_{table.id}", icon=":material/edit:", disabled=unusable):
            st.dialog(tr("Rename"))(_ask_name)(tr, store, table)
        st.download_button(
            tr("Export"),
            partial(store.export, table.id),
            f"table-{table.id}.json",
            "application/json",
            key=f"export_{table.id}",
            on_click="ignore",
            icon=":material/download:",
            disabled=unusable,
        )
        st.button(
            tr("Deleted") if deleted else tr("Delete"),
            key=f"delete_{table.id}",
            icon=":material/delete:",
            on_click=attempt,
            args=[partial(_delete, store, table)],
            disabled=deleted,
        )


def _show_more() -> None:
    st.session_state["tables_shown"] = st.session_state.get("tables_shown", _PAGE) + _PAGE


def show_tables(tr: Translator, store: Store, live: list[Summary], deleted: list[Summary]) -> None:
    just_deleted = [t for t in deleted if t.id in st.session_state.get(JUST_DELETED, ())]
    tables = sorted(live + just_deleted, key=lambda table: (table.updated, table.id), reverse=True)
    if not tables:
        st.write(tr("No tables yet. Every game that you start is saved here as you play."))
    if len(tables) > _PAGE:
        wanted = st.text_input(tr("Find by name, player or ID"), icon=":material/search:")
        for word in wanted.casefold().replace(",", " ").split():
            tables = [t for t in tables if word in " ".join([t.name, *t.names, t.id]).casefold()]
        if not tables:
            st.write(tr("No table matches."))
    shown = st.session_state.get("tables_shown", _PAGE)
    for table in tables[:shown]:
        _show_row(tr, store, table, table in just_deleted)
    if len(tables) > shown:
        st.button(tr("Show more ({count} left)", count=len(tables) - shown), on_click=_show_more)


def show_deleted(tr: Translator, store: Store, deleted: list[Summary]) -> None:
    if not deleted:
        return
    with st.expander(tr("Deleted tables"), icon=":material/delete:"):
        st.write(tr("A deleted table is kept for {days} days.", days=KEEP_DELETED.days))
        labels = {t: f"{heading(t, tr)} · {when(t.created)} · {t.id}" for t in deleted}
        chosen = st.selectbox(tr("Table"), deleted, format_func=labels.__getitem__)
        again = [partial(_bring_back, tr, store, chosen)]
        st.button(tr("Bring it back"), on_click=attempt, args=again)
