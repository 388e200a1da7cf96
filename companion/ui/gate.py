"""Who is looking at a page, and what to show to those who may not."""

from pathlib import Path

import streamlit as st

from companion.api.access import Viewer, identify
from companion.ui.door import join_form
from companion.ui.guard import LOCAL_HEADER
from companion.ui.session import words

__all__ = ["Viewer", "is_local", "show_gate", "viewer"]


def is_local() -> bool:
    """Whether this browser is on the serving machine, as the guard found when it connected."""
    return LOCAL_HEADER in st.context.headers


def viewer() -> Viewer:
    """What this browser may do, by the keys in force at this moment."""
    return identify(is_local(), st.context.cookies, st.query_params.to_dict())


def show_gate() -> None:
    """Ask for the short code."""
    st.html(Path(__file__).parent / "shell" / "join.css")
    st.html(join_form(words(), st.query_params.get("table", "")))
