"""A character's colour, and whose an ability is."""

import streamlit as st

from companion.deck import wording
from companion.deck.library import shelf
from companion.deck.model import NOBODY, Character, Kind
from companion.ui.pages.decks.fields import OpenCard
from companion.ui.pages.decks.state import show_fault
from companion.ui.session import plain


def _owner(opened: OpenCard) -> None:
    draft, card, tr, _ = opened
    names, now = {NOBODY: tr("Nobody")}, NOBODY
    for each in (draft.own if shelf.is_my_box(draft.own.name) else draft.box).characters:
        who = names[each.line.code] = wording.title(each.line, tr)
        if each.ability and each.ability.code == card.code:
            now = each.line.code
        elif each.ability:
            ability = wording.title(each.ability, tr)
            names[each.line.code] = tr("{who}, in place of “{ability}”", who=who, ability=ability)
    # Streamlit knows an option by its words, which namesakes share.
    words = {code: name if code == NOBODY else f"{code} {name}" for code, name in names.items()}
    key = opened.key("character", now)
    st.session_state[key] = now
    bound = opened.bound("character", key)
    st.selectbox(tr("Character"), words, format_func=words.__getitem__, filter_mode=None, **bound)
    show_fault(key)
    if now == NOBODY:
        st.warning(tr("No character has this ability, so it is never played."))


def _colour(opened: OpenCard, character: Character) -> None:
    tr, who = opened.tr, wording.title(character.line, opened.tr)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.color_picker(tr("Colour"), character.colour, **opened.bound("colour"))
        if character.ability:
            ability = wording.title(character.ability, tr)
            st.caption(plain(tr("{who} has the ability “{ability}”.", who=who, ability=ability)))
        else:
            note = tr("{who} has no ability. Open an ability and choose its character.", who=who)
            st.caption(plain(note))
    show_fault(opened.key("colour"))


def show(opened: OpenCard) -> None:
    card = opened.card
    if card.kind is Kind.ABILITY and card.count:
        _owner(opened)
    for each in opened.draft.box.characters:
        if each.line.code == card.code:
            _colour(opened, each)
