"""The title and the links of a page that may be about a table."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from companion.locale import Translator

_BOARD = Path(__file__).parents[1] / "board"
_STYLES = (_BOARD / "explain.css", _BOARD / "chronicle.css", Path(__file__).with_suffix(".css"))


def address(path: str, parameters: Mapping[str, str | None]) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{path}?{query}" if query else path


def link_html(label: str, href: str, style: str = "") -> str:
    """A link that looks like a button, and stays in this tab."""
    return f'<a class="fl-link {style}" href="{escape(href)}">{escape(label)}</a>'


def page_head(title: str, tr: Translator, table_id: str | None) -> None:
    """The page's title and, if it is about a table, the way back there."""
    for style in _STYLES:
        st.html(style)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="content")
        if table_id:
            st.space("stretch")
            back = link_html(
                f"‹ {tr('Back to the table')}", address("/", {"table": table_id}), "gold"
            )
            st.html(back, width="content")
