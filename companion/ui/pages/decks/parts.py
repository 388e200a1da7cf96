"""What several views of the Decks page show."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import htpy
import streamlit as st

from companion.deck import builtin
from companion.deck.box import Draft
from companion.deck.editing import changes
from companion.deck.importing.images import MAX_MEGAPIXELS
from companion.deck.library import shelf
from companion.deck.library.export import FORMATS
from companion.deck.problems import MAX_PICTURE, MEGABYTE
from companion.locale import N_, Translator
from companion.ui.pages.decks.state import show_fault, start_afresh

_EXPORTS = {
    "xlsx": (
        N_("Excel workbook (XLSX)"),
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    "csv": (N_("Any spreadsheet (CSV)"), "text/csv"),
    "json": (N_("For programs (JSON)"), "application/json"),
}


def summary(draft: Draft, tr: Translator) -> str:
    """How many cards are whose."""
    own, ours = (sum(card.count for card in cards) for cards in (draft.own.cards, draft.borrowed))
    if draft.own is builtin.builtin_deck():
        return tr("The built-in deck: {n} cards of our own design.", n=own)
    if draft is shelf.starter(shelf.listed_name(builtin.STARTER)):
        return tr("{n} cards of {deck}, for 2 to 5 players.", n=own, deck=builtin.NAME)
    if draft is shelf.reinforcements(shelf.listed_name(builtin.EXPANSION)):
        return tr("The built-in expansion: {n} cards to add to {deck}.", n=own, deck=builtin.NAME)
    parts = [tr.n("{n} card of yours", "{n} cards of yours", own)]
    if shelf.is_my_box(draft.own.name):
        return f"{tr('What the app has learnt of the published game')} · {parts[0]}"
    if ours:
        parts.append(tr("{n} from the built-in deck", n=ours))
    if changed := sum(changes.replaces_ours(draft, card.code) for card in draft.own.cards):
        parts.append(tr.n("{n} built-in design replaced", "{n} built-in designs replaced", changed))
    return " · ".join(parts)


def export(draft: Draft, tr: Translator) -> None:
    stem = re.sub(r"[\W_]+", "-", draft.own.name).strip("-") or "deck"
    with st.popover(tr("Export"), icon=":material/download:", key=f"export {draft.own.name}"):
        for suffix, (label, media_type) in _EXPORTS.items():
            st.download_button(
                tr(label),
                partial(FORMATS[suffix], draft),
                f"{stem}.{suffix}",
                media_type,
                key=f"export {suffix} {draft.own.name}",
                on_click="ignore",
                width="stretch",
            )


def _link(path: str, label: str, icon: str, **query: str) -> None:
    # Streamlit knows a page by its address, so this one stands for the app's own.
    page = st.Page(lambda: None, title=path, url_path=path)
    st.page_link(page, label=label, icon=icon, query_params=query)


def _print_links(draft: Draft, tr: Translator) -> None:
    name = draft.own.name
    own, box = (sum(card.count for card in deck.cards) for deck in (draft.own, draft.box))
    ways = [
        ("box", tr("Print it: the whole box ({n})", n=box), tr("The whole box ({n})", n=box)),
        ("own", tr("Print it: my cards ({n})", n=own), tr("Only my cards ({n})", n=own)),
    ]
    if shelf.is_ours(name):
        ways[1] = ("own", tr("Print it: the new cards ({n})", n=own), "")
    if shelf.is_my_box(name):
        del ways[0]
    elif own in (0, box):
        ways.pop()
    elif draft.extends:
        ways.reverse()
    _link("print", ways[0][1], ":material/print:", deck=name, cards=ways[0][0])
    for cards, _, label in ways[1:]:
        _link("print", label, ":material/print:", deck=name, cards=cards)


def onward(draft: Draft, tr: Translator) -> None:
    """Links that open the other pages with this deck chosen."""
    language = {"lang": tr.language} if "lang" in st.query_params else {}
    address = "/?" + urlencode({"deck": draft.own.name, **language})
    st.html(str(htpy.a(href=address)[tr("Play with it")]), width="content")
    _print_links(draft, tr)
    if not shelf.is_my_box(draft.own.name):
        _link("playtest", tr("Playtest it"), ":material/science:", deck=draft.own.name)


def sections(label: str, names: dict[str, str], key: str, tr: Translator) -> str:
    """A row of tabs of which only the chosen one is drawn."""
    section: str = st.session_state.setdefault(key, next(iter(names)))
    st.segmented_control(
        label,
        names,
        required=True,
        format_func=lambda name: tr(names[name]),
        key=key,
        on_change=start_afresh,
        label_visibility="collapsed",
        width="stretch",
        wrap=True,
    )
    return section


def picture_label(tr: Translator) -> str:
    return tr("JPEG, PNG, WebP or HEIC, up to {n} megapixels", n=MAX_MEGAPIXELS)


def uploader(label: str, key: str, use: Callable[[str, str, bytes], None]) -> None:
    """Takes one file after another. `use` gets the key for its refusal, the name and the bytes."""
    widget = f"{key} {st.session_state.get('decks_uploads', 0)}"

    def uploaded() -> None:
        if file := st.session_state[widget]:
            st.session_state["decks_uploads"] = st.session_state.get("decks_uploads", 0) + 1
            use(key, file.name, file.getvalue())

    st.file_uploader(label, max_upload_size=MAX_PICTURE // MEGABYTE, key=widget, on_change=uploaded)
    show_fault(key)
