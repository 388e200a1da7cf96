"""What a browser is told when it cannot run a page. browser.js decides whether it can."""

from html import escape

from companion.locale import Translator


def _notice(text: str, more: str = "") -> str:
    return f'<div class="fl-notice" role="alert"><p>{escape(text)}</p>{more}</div>'


def check(tr: Translator, *, streamlit: bool) -> str:
    """The script that stops a page in a browser that is too old for it."""
    too_old = tr(
        "This browser is too old for Front Line Companion, which needs Safari 16.4 "
        "(iOS or iPadOS 16.4), Chrome 112 or later. Update it, or use another device."
    )
    attributes = f'data-too-old="{escape(_notice(too_old))}"'
    if streamlit:
        board_only = tr(
            "This page needs a newer browser: Safari 17 (iOS or iPadOS 17), Chrome 112 or later. "
            "All the other pages work here."
        )
        link = f'<a href="/board">{escape(tr("Home"))}</a>'
        attributes += f' data-board-only="{escape(_notice(board_only, link))}"'
    return f'<script id="fl-browser" src="/shell/browser.js" {attributes}></script>'


def no_script(tr: Translator) -> str:
    """The part of a page's body that shows when scripts are off."""
    text = tr("Front Line Companion needs JavaScript. Turn it on in this browser's settings.")
    return f"<noscript>{_notice(text)}</noscript>"
