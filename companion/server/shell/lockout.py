"""What a Streamlit page says once its device's key is revoked. lockout.js finds out when."""

from html import escape

from companion.locale import Translator

KEY_PATH = "/shell/key"
"""Answers the referee with 204, and anybody else with 403. DELETE replaces the key."""


def watch(tr: Translator) -> str:
    """The notice, and the script that shows it."""
    text = tr(
        "This page has stopped because this device's key was revoked. Scan the new QR code under "
        "“Connect a device”, or type the new short code."
    )
    link = f'<a href="/join">{escape(tr("Type the code"))}</a>'
    notice = f'<div class="fl-notice fl-lockout" role="alert"><p>{escape(text)}</p>{link}</div>'
    return (
        f'<template id="fl-lockout">{notice}</template>'
        '<script type="module" src="/shell/lockout.js"></script>'
    )
