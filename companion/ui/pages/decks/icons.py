"""Choosing an icon."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.model import Kind
from companion.deck.scenes import scene_of
from companion.locale import Translator
from companion.ui.pages.decks.fields import OpenCard
from printables.drawing.icon_search import find_icons

_SHOWN = 40


def gallery(sort: str, names: Sequence[str], chosen: str, pick: Callable[[str], None]) -> None:
    """A button with a picture for each name. `sort` is icon, scene or prop."""
    prefix = "" if sort == "icon" else f"{sort}-"
    with st.container(key=f"decks_{sort}s"):
        for name in names:
            st.button(
                f"![{name}](/icons/{prefix}{name}.svg)",
                f"{sort} {name}",
                type="tertiary" if name == chosen else "secondary",
                on_click=pick,
                args=(name,),
            )


def picker(chosen: str, kind: Kind | None, pick: Callable[[str], None], tr: Translator) -> None:
    """Before a search, it offers the icons of our cards, those of this kind first."""
    query = st.text_input(
        tr("Search the icons"),
        key="decks_icon_query",
        type="search",
        live=True,
        placeholder=tr("In English: bomb, shield, run…"),
    )
    if query.strip():
        names = find_icons(query)
    else:
        ours = sorted(builtin_deck().cards, key=lambda each: each.kind is not kind)
        names = list(dict.fromkeys(map(wording.icon, ours)))[:_SHOWN]
    gallery("icon", names[:_SHOWN], chosen, pick)
    if not names:
        st.info(tr("No icon has that in its name. Try a plainer English word."))
    elif len(names) > _SHOWN:
        st.caption(tr("{n} icons fit. Add a word to narrow them down.", n=len(names)))


def show(opened: OpenCard) -> None:
    card, tr = opened.card, opened.tr
    picker(card.icon, card.kind, partial(opened.change, "icon"), tr)
    if scene_of(card):
        st.caption(tr("This card shows a scene. Choosing an icon replaces it."))
    elif card.image:
        st.caption(tr("This card shows its picture. The icon is for printing with little ink."))
    if card.icon:
        st.button(tr("Use the usual icon"), on_click=opened.change, args=("icon", ""))
