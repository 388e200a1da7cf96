"""The Print page's two decks: the one to print, and an earlier one to compare it with."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from companion.deck import advice, builtin
from companion.deck.box import Draft
from companion.deck.importing.files import read_deck
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Card, Deck
from companion.deck.problems import MAX_BYTES
from companion.errors import InputError
from companion.locale import N_, Translator
from companion.printing.last_choices import load_choices
from companion.printing.options import PrintOptions
from companion.printing.selection import printed_cards, whole_box
from companion.ui.pages.print_shop.state import get, put, remember
from companion.ui.session import plain

_SHARES = {
    "own": PrintOptions(own_cards=True),
    "box": PrintOptions(),
    "tablet": PrintOptions(tablet=True),
    "rest": PrintOptions(rest=True),
}
"""Which of a deck's cards to print, by the name that the address gives."""


class ChosenDeck(NamedTuple):
    name: str
    draft: Draft
    share: str

    @property
    def own_cards(self) -> bool:
        return self.share == "own"

    @property
    def has_leaflet(self) -> bool:
        return self.draft.own.name != builtin.NAME

    @property
    def is_our_expansion(self) -> bool:
        return self.name == shelf.listed_name(builtin.EXPANSION)

    @property
    def cards(self) -> Sequence[Card]:
        return printed_cards(self.draft, _SHARES[self.share])


def _link(**values: str) -> None:
    """The address holds the deck and its share, so that a reload or a bookmark has them too."""
    st.query_params.pop("cards", None)
    st.query_params.update(values)


def choose_deck(tr: Translator) -> ChosenDeck:
    """The deck that the address names, or else the last one. One that is gone is an error."""
    last = load_choices()
    wanted = st.query_params.get("deck") or str(last.get("deck") or builtin.NAME)
    name = saved_decks.known_as(wanted)
    put({"deck": name})
    st.selectbox(
        tr("What to print"),
        saved_decks.choices(),
        index=0 if name else None,
        format_func=lambda name: shelf.title(name, tr),
        placeholder=tr("Choose a deck"),
        key="print_deck",
        on_change=lambda: _link(deck=get("deck")),
    )
    if not name:
        raise InputError(
            "The deck “{name}” is gone: it was renamed or deleted. Choose another.",
            name=wanted[:80],
        )
    draft = saved_decks.open_draft(name)
    kept = last.get("cards") if last.get("deck") == name else None
    chosen = next(
        (each for each in (st.query_params.get("cards"), kept) if each in [*_SHARES]), None
    )
    remember({"deck": name, "cards": chosen})
    labels = _share_labels(name, draft, tr)
    usual = "own" if draft.extends and "own" in labels else "box"
    share = str(chosen) if chosen in labels else usual
    put({"share": share})
    st.segmented_control(
        tr("Which cards"),
        list(labels),
        format_func=labels.__getitem__,
        key="print_share",
        on_change=lambda: _link(deck=name, cards=get("share")),
        required=True,
        label_visibility="collapsed",
        width="stretch",
        wrap=True,
    )
    if share == "own" and (note := advice.recast_note(draft, tr)):
        st.caption(plain(note))
    return ChosenDeck(name, whole_box(draft, _SHARES[share]), share)


def _share_labels(name: str, draft: Draft, tr: Translator) -> dict[str, str]:
    """The shares that this deck has, each with its number of cards."""
    labels = {}
    if draft.borrowed:
        labels["own"] = N_("The new cards ({n})") if shelf.is_ours(name) else N_("My cards ({n})")
    labels["box"] = N_("Starter set ({n})") if draft.is_complete else N_("The whole box ({n})")
    labels["tablet"] = N_("With a tablet ({n})")
    if shelf.is_ours(name) and not draft.extends:
        labels["rest"] = N_("The rest after Starter ({n})")
    return {
        share: tr(label, n=sum(card.count for card in printed_cards(draft, _SHARES[share])))
        for share, label in labels.items()
    }


def earlier_deck(tr: Translator) -> Deck | None:
    """A deck that is already printed, from those saved or from a file."""
    name = st.selectbox(
        tr("Only cards that differ from this deck"),
        dict.fromkeys(
            filter(None, [*saved_decks.choices(), get("earlier")])
        ),  # One that is gone is named.
        index=None,
        format_func=lambda name: shelf.title(name, tr),
        placeholder=tr("Choose a deck"),
        key="print_earlier",
    )
    file = st.file_uploader(
        tr("…or from this earlier deck file"),
        key="print_earlier_file",
        max_upload_size=MAX_BYTES // 2**20 + 1,
    )
    if file is None:
        return saved_decks.open_deck(name) if name else None
    read: dict[str, Deck] = st.session_state.get("print_earlier_read", {})
    if file.file_id not in read:
        deck = read_deck(file.getvalue(), file.name).sound(file.name).box
        read = st.session_state["print_earlier_read"] = {file.file_id: deck}
    return read[file.file_id]
