"""Decks and pictures that cannot be read: why, and the way back."""

import streamlit as st

from companion.deck.box import Draft
from companion.deck.library import damage, recycle_bin
from companion.deck.model import Deck
from companion.errors import InputError
from companion.locale import Translator
from companion.store.backups.file_backups import copies
from companion.ui.pages.decks.state import attempt, go, once, tell
from companion.ui.session import plain


def _mend(damaged: damage.Damaged, draft: Draft, tr: Translator) -> None:
    with attempt():
        tell(tr("{name} is back.", name=damage.mend(damaged, draft)))
        go()


def _discard(damaged: damage.Damaged) -> None:
    with attempt():
        recycle_bin.discard(damaged.path)
        go()


def show_decks(tr: Translator) -> None:
    for each in damage.damaged_decks(copies):
        with st.container(border=True):
            st.subheader(plain(each.name), anchor=False)
            st.error(plain(each.told(tr)), icon=":material/error:")
            ways = []
            if each.backup:
                ways.append((tr("Restore the backup"), once(_mend, each, each.backup[1], tr)))
            if each.as_it_is:
                ways.append((tr("Keep it as it is now"), once(_mend, each, each.as_it_is, tr)))
            ways.append((tr("Set the file aside"), once(_discard, each)))
            with st.container(horizontal=True):
                for index, (label, action) in enumerate(ways):
                    st.button(
                        label,
                        f"once {index} {each.path.name}",
                        on_click=action,
                    )


def _restore_pictures(deck: Deck, tr: Translator) -> None:
    with attempt():
        if not (count := damage.restore_pictures(deck, copies)):
            raise InputError("No backup has them. Add them to the deck again.")
        tell(tr.n("{n} file is back.", "{n} files are back.", count))


def offer_pictures(deck: Deck, tr: Translator) -> None:
    if deck.pictures.lost():
        label = tr("Restore them from a backup")
        st.button(label, "once pictures", on_click=_restore_pictures, args=(deck, tr))
