"""What surrounds every stock page: links to the others, language, theme and credits."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

import streamlit as st

from companion.locale import languages, translator
from companion.server.language import LANGUAGE_COOKIE
from companion.ui.session import words

_STYLE = Path(__file__).parent / "frame.css"


def _run_script(name: str, script: str) -> None:
    with st.container(key=f"script_{name}"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _choose_language() -> None:
    st.query_params.pop("lang", None)
    st.session_state["language"] = st.session_state["language_switch"]
    st.session_state["language_chosen"] = True


def _settings() -> None:
    tr = words()
    with st.popover(tr.language.upper(), icon=":material/settings:", help=tr("Language and theme")):
        st.session_state["language_switch"] = tr.language
        st.radio(
            tr("Language"),
            languages(),
            format_func=lambda code: translator(code).name,
            key="language_switch",
            on_change=_choose_language,
        )
        if st.button(tr("Daylight"), icon=":material/light_mode:", width="stretch"):
            _run_script("theme", 'frontlineTheme("light")')
        if st.button(tr("Dark"), icon=":material/dark_mode:", width="stretch"):
            _run_script("theme", 'frontlineTheme("dark")')


def _link(page: st.Page, current: st.Page) -> None:
    table_id = st.query_params.get("table")
    about_the_table = table_id and page.url_path in ("rulings", "search", "room", "history")
    with st.container(key="here" if page is current else None, width="content"):
        st.page_link(page, query_params={"table": table_id or ""} if about_the_table else {})


def top(groups: Mapping[str, Sequence[st.Page]], current: st.Page) -> None:
    """The links stay on show at every width, since a tablet has no hover to find a sidebar with."""
    st.html(_STYLE)
    st.html(_STYLE.with_name("look.css"))
    with st.container(key="pages", horizontal=True, vertical_alignment="center", gap="xsmall"):
        for index, (title, pages) in enumerate(groups.items()):
            with st.container(key=f"tabs_{index}", horizontal=True, width="content", gap=None):
                st.html(f'<span class="tab-group">{escape(title)}</span>', width="content")
                for page in pages:
                    _link(page, current)
        st.space("stretch")
        _settings()


def credits() -> None:
    """The last thing on a page."""
    tr = words()
    st.space("medium")
    st.caption(
        tr(
            "An unofficial companion to Front Line No Komrades, a game by Anvil 8 Games. "
            "The deck and the art here are our own."
        )
    )
    script = f"document.documentElement.lang = {json.dumps(tr.language)};"
    if st.session_state.get("language_chosen"):
        cookie = f"{LANGUAGE_COOKIE}={tr.language}; path=/; max-age=31536000; samesite=lax"
        script += f"document.cookie = {json.dumps(cookie)};"
    _run_script("language", script)
