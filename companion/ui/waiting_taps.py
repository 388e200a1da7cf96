"""Taps that wait in the viewer's browser, on the pages that show or export saved games."""

from pathlib import Path

import streamlit as st

from companion.locale import Translator
from companion.ui.session import plain

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def send_waiting_taps(tr: Translator, table_id: str = "") -> None:
    """Have the browser send those of one table or of all, and name any that cannot be saved."""
    st.html("<style>.st-key-waiting_taps { display: none; }</style>")
    component = st.components.v2.component("waiting_taps", js=_SCRIPT, isolate_styles=False)
    state = component(
        key="waiting_taps",
        data={"table": table_id, "language": tr.language},
        on_report_change=lambda: None,
    )
    notice = st.empty()
    if unsaved := (state.get("report") or {}).get("unsaved"):
        text = tr(
            "These taps cannot be saved yet, so History and exports leave them out: {taps}.",
            taps=", ".join(map(str, unsaved)),
        )
        notice.warning(plain(text), icon=":material/warning:")
