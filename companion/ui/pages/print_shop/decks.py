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
from companion.locale import Translator
from companion.printing.last_choices import load_choices
from companion.printing.selection import own_cards
from companion.ui.pages.print_shop.state import get, put, remember
from companion.ui.session import plain

_SHARES = ("own", "box")


class ChosenDeck(NamedTuple):
    name: str
    draft: Draft
    own_cards: bool

    @property
    def has_leaflet(self) -> bool:
        return self.name != builtin.NAME

    @property
    def is_our_expansion(self) -> bool:
        return self.name == shelf.expansion_name()

    @property
    def cards(self) -> Sequence[Card]:
        return own_cards(self.draft) if self.own_cards else self.draft.box.cards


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
    chosen = next((each for each in (st.query_params.get("cards"), kept) if each in _SHARES), None)
    remember({"deck": name, "cards": chosen})
    share = chosen or ("own" if draft.extends else "box")
    if draft.borrowed:
        _offer_shares(name, draft, str(share), tr)
    return ChosenDeck(name, draft, bool(draft.borrowed) and share == "own")


def _offer_shares(name: str, draft: Draft, share: str, tr: Translator) -> None:
    own, box = (sum(card.count for card in cards) for cards in (own_cards(draft), draft.box.cards))
    labels = {"own": tr("My cards ({n})", n=own), "box": tr("The whole box ({n})", n=box)}
    if shelf.is_ours(name):
        labels["own"] = tr("The new cards ({n})", n=own)
    put({"share": share})
    st.segmented_control(
        tr("Which cards"),
        _SHARES,
        format_func=labels.__getitem__,
        key="print_share",
        on_change=lambda: _link(deck=name, cards=get("share")),
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    if share == "own" and (note := advice.recast_note(draft, tr)):
        st.caption(plain(note))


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
