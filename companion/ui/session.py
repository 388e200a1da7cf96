"""What every page needs to know about the viewer."""

import re

import streamlit as st

from companion.errors import WordedError
from companion.locale import Translator, translator
from companion.server.language import LANGUAGE_COOKIE

# A screen reader gets a label as it was written, backslashes included, so a sentence's own
# punctuation is left alone. A dot or a bracket is markup only in an address or a list's number.
_MARKUP = re.compile(r"[#$&*+:<=>@\[\\\]^_`{|}~-]|\.(?=\S)|(?<=\d)[.)]")
# Streamlit finds links, icons and arrows in text that is already parsed, where escapes are gone.
# These are the places at which an unseen word joiner breaks them up.
_REWRITTEN = re.compile(
    r"(?<=www)(?=\.)|(?<=:)(?=//|material[/_]|streamlit:)|(?<=\S)(?=@)"
    r"|(?<=[<>~-])(?=(?:->|[>=-])(?:\s|$))",
    re.IGNORECASE,
)


def words() -> Translator:
    """The viewer's language: that of an address in this visit, an earlier choice, the browser's."""
    if chosen := st.query_params.get("lang"):
        st.session_state["language"] = chosen
    return translator(
        st.session_state.get("language")
        or st.context.cookies.get(LANGUAGE_COOKIE)
        or st.context.locale
    )


def plain(text: str) -> str:
    """Text that stays text wherever Streamlit reads Markdown: labels, captions and messages."""
    escaped = _MARKUP.sub(r"\\\g<0>", _REWRITTEN.sub("\u2060", text))
    return "  \n".join(line.lstrip() for line in escaped.split("\n"))


def show_error(error: WordedError) -> None:
    """Tell the viewer what is wrong with their input."""
    st.error(plain(words().say(error)), icon=":material/error:")
