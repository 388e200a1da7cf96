"""The Rules page: the rules, our readings and a deck's cards. Unsearched, it is the manual."""

from functools import partial
from html import escape

import streamlit as st

from companion.deck import builtin, wording
from companion.deck.library import saved_decks, shelf
from companion.deck.markup import BOLD, ITALIC, Span
from companion.deck.model import Card, Deck
from companion.errors import WordedError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import trial
from companion.explain.search.finder import (
    MAX_QUERY,
    Passage,
    cards_come_first,
    find_cards,
    find_rules,
    suggestions,
)
from companion.locale import Translator
from companion.printing.preview import card_png
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.service.html.manual import passage_html
from companion.store.tables import open_store
from companion.ui.page_head import address, link_html, page_head
from companion.ui.session import plain, show_error, words

_PAGE = 8


def _choose_deck(table_id: str | None, tr: Translator) -> Deck:
    """The table's own deck if it has one, and otherwise any of the library's."""
    try:
        if table_id and (deck := open_store().load(table_id).deck):
            return deck
        title = partial(shelf.title, tr=tr)
        name = st.selectbox(tr("Deck"), saved_decks.choices(), format_func=title, width=260)
        return saved_decks.open_deck(name)
    except WordedError as error:
        show_error(error)
    return builtin.builtin_deck()


def _html(spans: tuple[Span, ...]) -> str:
    html = ""
    for text, emphasis in spans:
        text = escape(text).replace("\n", "<br>")
        text = f"<b>{text}</b>" if emphasis & BOLD else text
        html += f"<i>{text}</i>" if emphasis & ITALIC else text
    return html


def _show_card(card: Card, deck: Deck, table_id: str | None, tr: Translator) -> None:
    title = wording.title(card, tr)
    facts = [card.code, tr(wording.KINDS[card.kind]), f"×{card.count}"]
    text = _html(wording.rules_spans(card, tr, deck.style.markup))
    html = (
        f'<p class="fl-label">{escape(" · ".join(facts))}</p><h3>{escape(title)}</h3><p>{text}</p>'
    )
    flavour = wording.flavour(card, tr, deck.style.markup)
    html += f"<p><small><i>{escape(flavour)}</i></small></p>"
    if card.kind in PLAYED_KINDS and card.effect:
        href = address("/rulings", {**links.to_address(trial(card, deck)), "table": table_id})
        html += link_html(tr("Try it at the desk"), href)
    with st.container(border=True, horizontal=True, wrap=False):
        st.image(card_png(card, deck, tr, 260), width=130, alt=title, output_format="PNG")
        st.html(f'<div class="fl-card">{html}</div>')


def _limit(kind: str, query: str) -> int:
    limit: int = st.session_state.get(f"search_limit_{kind}", {}).get(query, _PAGE)
    return limit


def _offer_more(kind: str, query: str, found: int, tr: Translator) -> None:
    shown = _limit(kind, query)
    if found > shown:
        st.button(
            tr("Show more ({count} left)", count=found - shown),
            key=f"search_more_{kind}",
            on_click=st.session_state.update,
            args=[{f"search_limit_{kind}": {query: shown * 2}}],
        )


def _show_rules(query: str, found: list[Passage], tr: Translator) -> None:
    st.subheader(tr("Rules ({n})", n=len(found)), anchor=False)
    if not found:
        st.write(plain(tr("No rule matches “{query}”.", query=query)))
        return
    st.html("".join(passage_html(passage, tr) for passage in found[: _limit("rules", query)]))
    _offer_more("rules", query, len(found), tr)


def _show_cards(
    query: str, found: list[Card], deck: Deck, table_id: str | None, tr: Translator
) -> None:
    st.subheader(tr("Cards ({n})", n=len(found)), anchor=False)
    if not found:
        st.write(plain(tr("No card matches “{query}”.", query=query)))
    for card in found[: _limit("cards", query)]:
        _show_card(card, deck, table_id, tr)
    _offer_more("cards", query, len(found), tr)


def _suggest(query: str, deck: Deck, tr: Translator) -> None:
    st.write(plain(tr("Nothing fits “{query}”. Try one of these:", query=query)))
    with st.container(horizontal=True, key="search_suggestions"):
        for other in suggestions(query, deck, tr):
            st.button(
                plain(other),
                icon=":material/search:",
                on_click=st.session_state.update,
                args=[{"q": other}],
            )


def show() -> None:
    """Draw the page."""
    tr = words()
    table_id = st.query_params.get("table")
    page_head(tr("Rules"), tr, table_id)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            tr("Search the rules and the cards, in English or Italian"),
            placeholder=tr("push, Kommissario, Incoming, A07…"),
            max_chars=MAX_QUERY,
            type="search",
            live=True,
            key="q",
            bind="query-params",
        )
        deck = _choose_deck(table_id, tr)
    rules, cards = find_rules(query, tr), find_cards(query, deck)
    if not rules and not cards:
        _suggest(query, deck, tr)
        return
    left, right = st.columns(2, gap="medium")
    if cards_come_first(query, rules, cards):  # On a phone the columns stack.
        left, right = right, left
    with left:
        _show_rules(query, rules, tr)
    with right:
        _show_cards(query, cards, deck, table_id, tr)
