"""Choosing single cards: from their pictures, by title, by code or by kind."""

from collections.abc import Iterable, Sequence

import streamlit as st

from companion.deck import wording
from companion.deck.importing import terms
from companion.deck.model import Card, Deck, Kind
from companion.locale import Translator, translator
from companion.printing.design import Designer
from companion.printing.options import split_list
from companion.printing.preview import face_png
from companion.printing.selection import choose, titles
from companion.ui.pages.print_shop.decks import ChosenDeck
from companion.ui.pages.print_shop.state import checking, get, put
from companion.ui.session import plain

_A_PAGE = 14
_THUMBNAIL = 300
_MOST_COPIES = 9999


def named() -> tuple[str, ...]:
    """All that is chosen, as `--only` takes it. A lost card is one copy, unless one says more."""
    picked = [f"{code}:{copies}" for code, copies in get("picked").items()]
    return (*picked, *split_list(get("only")))


def _name(card: Card, tr: Translator) -> str:
    """With its other titles, since the paper may be in another language than the screen."""
    return " · ".join(dict.fromkeys([wording.title(card, tr), *titles(card)])) + f" ({card.code})"


def _clear() -> None:
    put({"picked": {}, "only": "", "kinds": []})


def start(deck: ChosenDeck) -> None:
    """Cards chosen from one deck mean nothing in another."""
    if get("picked_from") != deck.name:
        _clear()
    codes = {card.code for card in deck.cards}
    picked = {code: copies for code, copies in get("picked").items() if code in codes}
    put({"picked_from": deck.name, "picked": picked, "titles": list(picked)})
    put({"only": get("only", ""), "kinds": get("kinds", [])})


def narrowed() -> bool:
    return bool(named() or get("kinds"))


def _pick(codes: Iterable[str]) -> None:
    put({"picked": {code: get("picked").get(code, 1) for code in codes}})


def _count(code: str) -> None:
    put({"picked": {**get("picked"), code: get(f"copies {code}")}})


def show(deck: ChosenDeck, tr: Translator) -> None:
    cards = {card.code: card for card in deck.cards}
    with st.container(horizontal=True):
        if st.button(tr("Choose from pictures"), icon=":material/grid_view:"):
            gallery = st.dialog(tr("Choose from pictures"), width="large", on_dismiss="rerun")
            gallery(_gallery)(deck.draft.box, deck.cards, tr)
        st.button(tr("All cards again"), on_click=_clear, disabled=not narrowed())
    st.multiselect(
        tr("Titles"),
        list(cards),
        format_func=lambda code: _name(cards[code], tr),
        key="print_titles",
        on_change=lambda: _pick(get("titles")),
        placeholder=tr("Type a title"),
        select_all=False,
    )
    for code, copies in get("picked").items():
        put({f"copies {code}": copies})
        title = f"{wording.title(cards[code], tr)} ({code})"
        label = tr("Copies of {title}, of {n} in the deck", title=title, n=cards[code].count)
        st.number_input(
            plain(label),
            1,
            _MOST_COPIES,
            key=f"print_copies {code}",
            on_change=_count,
            args=(code,),
        )
    st.text_input(
        tr("Codes"),
        key="print_only",
        placeholder="A07, M05:1",
        max_chars=10_000,
        persist_state="session",
    )
    with checking("codes", tr("Only some cards")):
        choose(deck.draft.box, deck.cards, named(), (), deck.own_cards)
    st.caption(tr("A code prints all its copies. Add :1 for a single one."))
    st.multiselect(
        tr("Kinds"),
        list(Kind),
        format_func=lambda kind: tr(wording.KINDS[kind]),
        key="print_kinds",
        placeholder=tr("All kinds"),
        persist_state="session",
    )


def _tick(code: str) -> None:
    others = [each for each in get("picked") if each != code]
    _pick([*others, code] if get(f"tick {code}") else others)


def _gallery(deck: Deck, cards: Sequence[Card], tr: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = terms.key(
            st.text_input(tr("Part of a title"), type="search", live=True, max_chars=80)
        )
        kinds = {"": tr("All kinds")} | {card.kind: tr(wording.KINDS[card.kind]) for card in cards}
        kind = st.selectbox(tr("Kind"), list(kinds), format_func=kinds.__getitem__)
        done = tr.n("Done: {n} card", "Done: {n} cards", len(get("picked")))
        if st.button(done, type="primary", key="print_gallery_done"):
            st.rerun()
    found = [
        card
        for card in cards
        if kind in ("", card.kind)
        and any(sought in terms.key(name) for name in (card.code, *titles(card)))
    ]
    if not found:
        st.info(tr("No card has such a title."))
    page = 1
    if (pages := -(-len(found) // _A_PAGE)) > 1:
        page = st.pagination(pages, max_visible_pages=5, key=f"print_gallery_page {kind} {sought}")
    designer = Designer(deck, translator(get("language")))
    with st.container(key="print_gallery"):
        for place, card in enumerate(found[(page - 1) * _A_PAGE : page * _A_PAGE]):
            with st.container(key=f"print_tile_{place}", gap=None):
                picture = face_png(designer.face(card), _THUMBNAIL)
                st.image(picture, output_format="PNG", width="stretch", alt="")
                put({f"tick {card.code}": card.code in get("picked")})
                st.checkbox(
                    plain(f"{wording.title(card, tr)} ({card.code})"),
                    key=f"print_tick {card.code}",
                    on_change=_tick,
                    args=(card.code,),
                )
