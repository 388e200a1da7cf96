"""The deck's look: sample cards on the left, and what makes them the maker's on the right."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from companion.deck import builtin, wording
from companion.deck.box import Draft
from companion.deck.editing import look
from companion.deck.importing import images
from companion.deck.library import saved_decks, shelf
from companion.deck.model import ACTION, Card, Kind
from companion.deck.text import MAX_NAME
from companion.locale import N_, Translator
from companion.printing.design import Designer
from companion.printing.preview import back_png, card_png
from companion.printing.problems import font_error, look_warnings
from companion.printing.proof import Proofreader
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.ui.pages.decks import deck, icons, parts
from companion.ui.pages.decks.state import (
    attempt,
    edit,
    edition,
    go,
    show_fault,
    show_outcome,
    undo_button,
)
from companion.ui.session import plain

_PREVIEW = 500
_MAX_LINE = 200
_SECTIONS = {
    "words": N_("Words"),
    "colours": N_("Colours"),
    "backs": N_("Backs"),
    "symbol": N_("Set symbol"),
    "font": N_("Font"),
}
_COLOURED = [kind for kind in Kind if kind not in (Kind.LINE, Kind.ABILITY)]
_PILES = {ACTION: N_("Action cards")} | {
    kind.value: label for kind, label in wording.KINDS.items() if kind not in ACTION_KINDS
}


def _key(*parts: object) -> str:
    return " ".join(map(str, ("decks look", edition(), *parts)))


def _bound(draft: Draft, key: str, how: Callable[[Draft, Any], Draft]) -> dict[str, Any]:
    def changed() -> None:
        edit(draft.own.name, lambda now: how(now, st.session_state[key]), key, key)

    return {"key": key, "on_change": changed}


def _field(draft: Draft, name: str) -> dict[str, Any]:
    bound = _bound(draft, _key(name), lambda now, value: look.set_style(now, name, value))
    return {"value": getattr(draft.own.style, name), **bound}


def _set(draft: Draft, name: str, value: str) -> None:
    edit(draft.own.name, lambda now: look.set_style(now, name, value))


def _reset(draft: Draft, label: str, name: str, kind: str) -> None:
    def reset() -> None:
        edit(draft.own.name, lambda now: look.set_entry(now, name, kind, ""))

    st.button(label, f"reset {name} {kind}", on_click=reset)


def _words(draft: Draft, tr: Translator) -> None:
    for name, label, most in (
        ("title", tr("Name of the game"), MAX_NAME),
        ("author", tr("Author"), _MAX_LINE),
        ("licence", tr("Licence"), _MAX_LINE),
    ):
        most = max(most, len(getattr(draft.own.style, name)))
        st.text_input(label, max_chars=most, live=True, autocomplete="off", **_field(draft, name))
        show_fault(_key(name))
    for name, label in (
        ("markup", tr("Read line breaks, bold, italics and icons in the cards' texts")),
        ("hide_codes", tr("Leave the codes off the cards")),
    ):
        st.toggle(label, wrap=True, **_field(draft, name))
        show_fault(_key(name))


def _colours(draft: Draft, tr: Translator, kind: Kind) -> None:
    key = _key("colour", kind)
    st.session_state[key] = Designer(draft.box, tr).colour(kind)
    bound = _bound(draft, key, lambda now, colour: look.set_entry(now, "colours", kind, colour))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.color_picker(tr("Colour"), **bound)
        if kind in draft.own.style.colours:
            _reset(draft, tr("Use the usual colour"), "colours", kind)
    show_fault(key)
    st.caption(tr("A character has a colour of its own: open its line card."))


def _backs(draft: Draft, tr: Translator, pile: str) -> None:
    def use(key: str, name: str, file: bytes) -> None:
        with attempt(key):
            back = images.prepared(file, whole=True)
            edit(draft.own.name, lambda now: look.set_back(now, pile, name, back), key)

    parts.uploader(parts.picture_label(tr), _key("back", pile), use)
    if pile in draft.own.style.backs:
        _reset(draft, tr("Use the usual back"), "backs", pile)


def _symbol(draft: Draft, tr: Translator) -> None:
    symbol = draft.own.style.symbol
    st.caption(tr("It is printed beside each code, to tell this deck's cards from others."))
    icons.picker(symbol, None, partial(_set, draft, "symbol"), tr)
    if symbol:
        st.button(tr("Use no symbol"), on_click=_set, args=(draft, "symbol", ""))


def _font(draft: Draft, tr: Translator) -> None:
    def use(key: str, name: str, file: bytes) -> None:
        with attempt(key):
            if error := font_error(file):
                raise error
            edit(draft.own.name, lambda now: look.set_font(now, name, file), key)

    parts.uploader(tr("A TrueType font (TTF) that you may use and share"), _key("font"), use)
    if font := draft.own.style.font:
        st.caption(plain(tr("The cards are set in {name}.", name=font)))
        st.button(tr("Use the usual font"), on_click=_set, args=(draft, "font", ""))


def _sample(draft: Draft, kinds: tuple[Kind, ...]) -> Card:
    """A card that shows the look: the maker's own, unless it is a photo or has its own back."""
    own = [draft.box.by_code[card.code] for card in draft.own.cards if card.count]
    cards = (*own, *draft.box.cards, *builtin.builtin_deck().cards)
    return next(c for c in cards if c.kind in kinds and not c.whole_card and not c.back)


def _preview(draft: Draft, card: Card, tr: Translator) -> None:
    front, back = st.columns(2, wrap=False)
    title = wording.title(card, tr)
    for column, png, words in (
        (front, card_png(card, draft.box, tr, _PREVIEW), title),
        (back, back_png(card, draft.box, tr, _PREVIEW), tr("The back of {title}", title=title)),
    ):
        column.image(png, width="stretch", output_format="PNG", alt=words)
    for fault in Proofreader(draft.box, tr).faults(card):
        (st.warning if fault.warning else st.error)(plain(tr.say(fault.error)))
    for warning in look_warnings(draft, tr):
        st.warning(plain(tr.say(warning)))
    st.caption(tr("Every change is saved at once."))


def _choose(labels: dict[Any, str], key: str, tr: Translator) -> Any:
    return st.pills(
        tr("Which cards"),
        labels,
        default=next(iter(labels)),
        required=True,
        format_func=lambda each: tr(labels[each]),
        key=key,
        persist_state="page",
    )


def show(name: str, tr: Translator) -> None:
    draft = saved_decks.open_draft(name)
    if shelf.is_ours(draft.own.name):
        deck.show(name, tr)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("Done"), icon=":material/check:", type="primary", on_click=go, args=(name,))
        st.header(plain(tr("The look of {name}", name=draft.own.name)), anchor=False)
        undo_button(draft, tr)
    show_outcome()
    left, right = st.columns([2, 3], gap="medium")
    kinds: tuple[Kind, ...] = (Kind.ASSAULT, *ACTION_KINDS)
    with right:
        section = parts.sections(tr("Part of the look"), _SECTIONS, "decks_look_section", tr)
        if section == "colours":
            kinds = (_choose({k: wording.KINDS[k] for k in _COLOURED[::-1]}, "decks_kind", tr),)
            _colours(draft, tr, kinds[0])
        elif section == "backs":
            pile = _choose(_PILES, "decks_pile", tr)
            kinds = ACTION_KINDS if pile == ACTION else (Kind(pile),)
            _backs(draft, tr, pile)
        else:
            {"words": _words, "symbol": _symbol, "font": _font}[section](draft, tr)
    with left, st.container(key="decks_preview"):
        _preview(draft, _sample(draft, kinds), tr)
