"""The app's navigation."""

import importlib
from functools import partial

import streamlit as st

from companion.errors import WordedError
from companion.locale import N_
from companion.ui import frame
from companion.ui.pages import table
from companion.ui.session import show_error, words

# By group: address, module and title. A page's module is imported when it is first opened.
_PAGES = {
    N_("Referee"): (
        ("", "start", N_("Play")),
        ("tables", "tables.page", N_("Tables")),
        ("room", "room", N_("Room")),
        ("history", "history.page", N_("History")),
        ("standings", "standings", N_("Club")),
    ),
    N_("Learn"): (
        ("search", "search", N_("Rules")),
        ("rulings", "rulings.page", N_("Rulings")),
    ),
    N_("Print"): (
        ("print", "print_shop.page", N_("Print")),
        ("decks", "decks.page", N_("Decks")),
        ("playtest", "playtest.page", N_("Playtest")),
    ),
}


def _show(module: str) -> None:
    importlib.import_module(f"companion.ui.pages.{module}").show()


def _page(path: str, module: str, title: str) -> st.Page:
    return st.Page(partial(_show, module), title=title, url_path=path or module, default=not path)


def main() -> None:
    """Draw the page that was asked for. Only the referee gets this far."""
    st.set_page_config("Front Line Companion", "/favicon.png", layout="wide")
    tr = words()
    groups = {
        tr(group): [_page(path, module, tr(title)) for path, module, title in members]
        for group, members in _PAGES.items()
    }
    pages = [page for members in groups.values() for page in members]
    table_id = st.query_params.get("table")
    page = st.navigation(pages, position="hidden")
    if table_id and page is pages[0]:
        table.show(table_id)
        return
    frame.top(groups, page)
    page.run()
    frame.credits()


def show_failure(error: Exception) -> bool:
    """Word an error that a page let through. Streamlit has logged its traceback."""
    if isinstance(error, WordedError):
        show_error(error)
    else:
        tr = words()
        st.error(tr("This page ran into a fault. Your tables are safe: reload to carry on."))
    return True
