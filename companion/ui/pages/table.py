"""The live table: one component that fills the screen and talks to the routes by itself."""

from pathlib import Path

import streamlit as st

from companion.locale import languages, translator
from companion.ui.session import words

_SCRIPT = (Path(__file__).parent.parent / "board" / "component.js").read_text(encoding="utf-8")


def show(table_id: str) -> None:
    """Mount the board on this table."""
    board = st.components.v2.component("frontline_board", js=_SCRIPT, isolate_styles=False)
    settings = {
        "table": table_id,
        "language": words().language,
        "languages": {code: translator(code).name for code in languages()},
    }
    board(key="board", data=settings)
