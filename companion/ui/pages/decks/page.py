"""The Decks page: the list of decks, and the way to the import, a deck and the card editor."""

from pathlib import Path

import streamlit as st

from companion.deck import builtin
from companion.deck.box import Draft
from companion.deck.library import recycle_bin, saved_decks, shelf
from companion.deck.model import Deck
from companion.errors import WordedError
from companion.locale import Translator
from companion.ui.pages.decks import card, damaged, deck, importing, look, parts
from companion.ui.pages.decks.state import attempt, follow_rename, go, once, show_outcome, tell
from companion.ui.scroll import follow_call
from companion.ui.session import plain, show_error, words

_STYLE = Path(__file__).with_suffix(".css")
_SCRIPT = Path(__file__).with_name("fingers.js").read_text(encoding="utf-8")
_DELETED_SHOWN = 20


def show() -> None:
    """Draw the view that the address names, so that a reload comes back to it."""
    tr, address = words(), st.query_params
    st.html(_STYLE)
    st.components.v2.component("decks_fingers", js=_SCRIPT)(key="decks_fingers")
    follow_rename()
    try:
        with st.container(key="decks"):
            if "import" in address:
                importing.show(tr)
            elif "deck" not in address:
                _show_list(tr)
            elif "card" in address:
                card.show(address["deck"], address["card"], tr)
            elif "look" in address:
                look.show(address["deck"], tr)
            else:
                deck.show(address["deck"], tr)
    except WordedError as error:
        show_error(error)
        st.button(tr("All decks"), icon=":material/arrow_back:", on_click=go, key="decks_escape")
    follow_call()


def _create(tr: Translator) -> None:
    start = st.session_state["decks_start"]
    cards = builtin.builtin_deck().cards if start == "copy" else ()
    name = st.session_state["decks_new_name"].strip() or tr("My deck")
    with attempt():
        go(deck=saved_decks.add_deck(Draft(Deck(name, cards), start == "extend"), name))


def _new_deck(tr: Translator) -> None:
    starts = {
        "extend": tr("Add to the built-in deck"),
        "alone": tr("Start from nothing"),
        "copy": tr("Copy the built-in deck"),
    }
    with (
        st.popover(tr("New deck"), icon=":material/add:", type="primary"),
        st.form("decks_new", border=False, width=320),
    ):
        st.text_input(tr("Name of the deck"), placeholder=tr("My deck"), key="decks_new_name")
        st.radio(tr("Cards"), starts, format_func=starts.__getitem__, key="decks_start")
        st.form_submit_button(
            tr("Create"),
            key="once new",
            type="primary",
            width="stretch",
            on_click=once(_create, tr),
        )


def _show_deck(name: str, tr: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"card_deck {name}"):
        try:
            draft = saved_decks.open_draft(name)
        except WordedError as error:
            show_error(error)
            return
        with st.container(gap=None):
            st.subheader(plain(shelf.title(name, tr)), anchor=False)
            st.caption(parts.summary(draft, tr))
        label = tr("See the cards") if shelf.is_ours(name) else tr("Edit the cards")
        st.button(label, f"open {name}", icon=":material/style:", on_click=go, args=(name,))
        parts.export(draft, tr)


def _restore(deleted: recycle_bin.Deleted, tr: Translator) -> None:
    with attempt():
        tell(tr("{name} is back.", name=recycle_bin.restore_deck(deleted)))
        go()


def _show_deleted(tr: Translator) -> None:
    if not (deleted := recycle_bin.deleted_decks()[:_DELETED_SHOWN]):
        return
    just_now = st.session_state.pop("decks_just_deleted", False)
    with st.expander(tr("Deleted and replaced decks"), just_now, icon=":material/delete:"):
        for each in deleted:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(each.name), width="stretch")
                st.button(
                    tr("Restore the deck"),
                    f"once restore {each.path.name}",
                    icon=":material/restore_from_trash:",
                    on_click=once(_restore, each, tr),
                )


def _show_list(tr: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(tr("Decks"), anchor=False, width="stretch")
        st.button(
            tr("Import a deck"), icon=":material/upload:", on_click=go, kwargs={"importing": True}
        )
        _new_deck(tr)
    show_outcome()
    damaged.show_decks(tr)
    names = saved_decks.deck_names()
    if not names:
        st.markdown(
            tr(
                "Teach the app the cards in your box, or invent new ones. Import a spreadsheet, "
                "or start a deck here."
            )
        )
    for name in (*names, *shelf.our_names()):
        _show_deck(name, tr)
    _show_deleted(tr)
