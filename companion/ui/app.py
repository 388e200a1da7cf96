"""The app's navigation."""

import streamlit as st

from companion.ui.gate import show_gate, viewer


def main() -> None:
    """Draw the page that the viewer asked for."""
    if viewer().referee:
        st.title("Front Line Companion")
    else:
        show_gate()
