"""Streamlit's frame: the app's own screens on every address, and under them the maker's pages."""

import importlib
from functools import partial
from pathlib import Path

import streamlit as st

from companion.errors import WordedError
from companion.server.language import board_settings
from companion.ui.session import show_error, words

_SCRIPT = (Path(__file__).parents[1] / "board" / "component.js").read_text(encoding="utf-8")
_STYLES = [Path(__file__).with_name(name) for name in ("frame.css", "look.css")]
_OWN_SCREENS = ("start", "tables", "history", "standings", "search", "rulings", "room")
"""The addresses at which the component shows everything. The first is the default page."""
_MAKERS_PAGES = {"print": "print_shop", "decks": "decks", "playtest": "playtest"}
"""By address, the package of each. It is imported when the page is first opened."""


def _show(path: str) -> None:
    if package := _MAKERS_PAGES.get(path):
        with st.container(key="makers_page"):
            importlib.import_module(f"companion.ui.pages.{package}.page").show()


def main() -> None:
    """Draw the page that was asked for. Only the referee gets this far."""
    st.set_page_config(page_icon="/favicon.png", layout="wide")
    pages = [
        st.Page(
            partial(_show, path),
            title="Front Line Companion",
            url_path=path,
            default=path == "start",
        )
        for path in (*_OWN_SCREENS, *_MAKERS_PAGES)
    ]
    page = st.navigation(pages, position="hidden")
    for style in _STYLES:
        st.html(style)
    app = st.components.v2.component("frontline_app", js=_SCRIPT, isolate_styles=False)
    app(key="app", data=board_settings("", words()))
    page.run()


def show_failure(error: Exception) -> bool:
    """Word an error that a page let through. Streamlit has logged its traceback."""
    if isinstance(error, WordedError):
        show_error(error)
    else:
        tr = words()
        st.error(tr("This page ran into a fault. Your games are safe: reload to carry on."))
    return True
