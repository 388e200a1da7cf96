"""The list in which the maker names the encoding of a file that is not UTF-8."""

import html
import re
from itertools import islice

import streamlit as st
import webencodings

from companion.deck.importing.sources import Source
from companion.deck.problems import shortened
from companion.decoding import encoding_named
from companion.locale import N_, Translator

_ENCODINGS = {
    "windows-1252": N_("Western, Windows"),
    "macintosh": N_("Western, Mac"),
    "windows-1250": N_("Central European"),
    "windows-1251": N_("Cyrillic"),
    "windows-1253": N_("Greek"),
    "windows-1254": N_("Turkish"),
    "windows-1255": N_("Hebrew"),
    "windows-1256": N_("Arabic"),
    "windows-1257": N_("Baltic"),
    "windows-1258": N_("Vietnamese"),
    "windows-874": N_("Thai"),
    "iso-8859-15": N_("Western"),
    "iso-8859-2": N_("Central European"),
    "koi8-r": N_("Cyrillic"),
    "shift_jis": N_("Japanese"),
    "gb18030": N_("Simplified Chinese"),
    "big5": N_("Traditional Chinese"),
    "euc-kr": N_("Korean"),
    "cp850": N_("Western, in a zip"),
    "cp852": N_("Central European, in a zip"),
    "ibm866": N_("Cyrillic, in a zip"),
    "utf-16le": N_("Unicode"),
    "utf-16be": N_("Unicode"),
}
_FIRST_ACCENTED_WORDS = re.compile(rb'[A-Za-z]{0,10}[\x80-\xff][^,;\t"\r\n]{0,14}')
_SHOWN = 6


def _label(name: str, sample: bytes, tr: Translator) -> str:
    words = webencodings.decode(sample, encoding_named(name))[0]
    label = f"{tr(_ENCODINGS[name])} ({name})" if name in _ENCODINGS else name
    return f"{words} · {label}" if words and not name.startswith("utf-16") else label


def ask(undecoded: bytes, start: str, key: str, tr: Translator) -> str:
    """The chosen encoding, if any. Each option shows how it reads the first accented words."""
    found = _FIRST_ACCENTED_WORDS.search(undecoded)
    names = list(dict.fromkeys(filter(None, (*_ENCODINGS, start))))
    chosen = st.selectbox(
        tr("This file is not UTF-8. Choose the encoding in which its words look right"),
        names,
        names.index(start) if start else None,
        lambda name: _label(name, found[0] if found else b"", tr),
        key=key,
        placeholder=tr("Choose an encoding"),
        filter_mode=None,
    )
    return chosen or ""


def preview(source: Source, tr: Translator) -> None:
    """The first cells that depend on the encoding, wherever in the file they are."""
    cells = (cell for grid in source.grids for _, row in grid.rows for cell in row)
    if shown := list(islice((cell for cell in cells if not cell.isascii()), _SHOWN)):
        items = "".join(f"<li>{html.escape(shortened(cell, 120))}</li>" for cell in shown)
        label = html.escape(tr("The file's words in this encoding"))
        st.html(f'<ul class="fl-accented" aria-label="{label}">{items}</ul>')
