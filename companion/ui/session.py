"""What every page needs to know about the viewer."""

import re

import streamlit as st

from companion.locale import Translator, translator
from companion.rules.errors import InputError

LANGUAGE_COOKIE = "frontline_lang"


def words() -> Translator:
    """The viewer's language: the address, this visit's choice, an earlier one, the browser's."""
    if chosen := st.query_params.get("lang"):
        st.session_state["language"] = chosen
    return translator(
        st.session_state.get("language")
        or st.context.cookies.get(LANGUAGE_COOKIE)
        or st.context.locale
    )


def plain(text: str) -> str:
    """Text that stays text wherever Streamlit reads Markdown: labels, captions and messages."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
    return escaped.replace("\n", "  \n")


def show_error(error: InputError) -> None:
    """Tell the viewer what is wrong with their input."""
    st.error(plain(words().say(error)), icon=":material/error:")
