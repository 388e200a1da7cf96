"""The Tables page: resume, name, export, import, delete and restore."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from companion.errors import WordedError
from companion.store.archive import MAX_MEGABYTES
from companion.store.tables import Store, open_store
from companion.ui.pages.tables import listing, outcome, safety
from companion.ui.pages.tables.outcome import Outcome
from companion.ui.session import show_error, words
from companion.ui.waiting_taps import send_waiting_taps

_STYLE = Path(__file__).parent / "page.css"


def show() -> None:
    """Draw the page."""
    tr, store = words(), open_store()
    st.title(tr("Tables"))
    st.html(_STYLE)
    send_waiting_taps(tr)
    if safety.ALWAYS_DRAWN not in st.session_state:  # Streamlit forgets it on any other page.
        for key in (outcome.KEY, listing.JUST_DELETED):
            st.session_state.pop(key, None)
    try:
        with suppress(WordedError):  # Damage that this meets is repaired, and told of below.
            store.list()
        tables, deleted = list(store.list()), list(store.list(deleted=True))
    except WordedError as error:
        show_error(error)
        return
    with st.container():
        safety.show_warnings(tr, store)
    with st.container():
        listing.show_tables(tr, store, tables, deleted)
    with st.expander(
        tr("Import a table"), expanded=not (tables or deleted), icon=":material/upload:"
    ):
        key = f"tables_upload_{st.session_state.get('tables_uploads', 0)}"
        st.file_uploader(
            tr("A table's export (.json)"),
            key=key,
            on_change=_import,
            args=[store, key],
            max_upload_size=MAX_MEGABYTES,
        )
    safety.show_moving(tr)
    safety.show_backups(tr, store)
    listing.show_deleted(tr, store, deleted)
    outcome.show()


def _import(store: Store, key: str) -> None:
    def add() -> Outcome:
        tr, table = words(), store.load(store.import_(upload.getvalue())).table
        return Outcome(tr("Imported the game of {names}.", names=tr.join(list(table.names))))

    if upload := st.session_state[key]:
        outcome.attempt(add)
        st.session_state["tables_uploads"] = st.session_state.get("tables_uploads", 0) + 1
