"""The card that is open in the editor, and fields that save themselves."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st

from companion.deck.box import Draft
from companion.deck.editing import cast, changes
from companion.deck.model import KOMMISSAR, Card
from companion.locale import Translator
from companion.ui.pages.decks.state import edit, edition, show_fault, start_afresh

_TAPPED = ("kind", "icon", "scene", "whole_card", "character", "back")
"""The other fields are typed or dragged, and a run of changes to one is undone as one."""


@dataclass
class Visit:
    """A stay with one card. Its fields outlive a change of its code, and so does their text."""

    deck: str
    code: str
    former_codes: set[str] = field(default_factory=set)
    effect: str = ""
    """As it was last set, which a change of kind may have cut down since."""
    italian_dropped: bool = False


def visit(deck: str, code: str) -> Visit:
    """A run can be asked for before the browser has heard of a new code."""
    now: Visit | None = st.session_state.get("decks_visit")
    if now is None or now.deck != deck or code not in (now.code, *now.former_codes):
        now = st.session_state["decks_visit"] = Visit(deck, code)
        start_afresh()
    if code != now.code:
        st.query_params["card"] = now.code
    return now


def _italian(card: Card) -> int:
    return sum(map(bool, (card.title_it, card.text_it, card.flavour_it)))


class OpenCard(NamedTuple):
    draft: Draft
    card: Card
    tr: Translator
    visit: Visit

    @property
    def deck(self) -> str:
        return self.draft.own.name

    def key(self, *parts: object) -> str:
        return " ".join(map(str, ("decks", edition(), *parts)))

    def edit(self, how: Callable[[Draft, str], Draft], key: str = "", topic: str = "") -> None:
        """`how` is given the card's code as it is by then."""
        edit(self.deck, lambda draft: how(draft, self.visit.code), key, topic)

    def change(self, name: str, value: object, key: str = "", *, typed: bool = True) -> None:
        visit, code = self.visit, self.visit.code

        def changed(draft: Draft) -> Draft:
            nonlocal code
            old = changes.card_of(draft, code)
            draft, code = changes.change_card(draft, code, name, value)
            card = changes.card_of(draft, code)
            if name == "kind":
                visit.effect = visit.effect or old.effect
                effect = changes.effect_as(visit.effect, card.kind)
                if effect != card.effect and (effect or card.effect != KOMMISSAR):
                    draft = cast.put(draft, card, replace(card, effect=effect))
            elif name == "effect":
                visit.effect = ""
            visit.italian_dropped |= not name.endswith("_it") and _italian(card) < _italian(old)
            return draft

        topic = self.key(name) if typed and name not in _TAPPED else ""
        saved = edit(self.deck, changed, key, topic)
        if saved and code != visit.code:
            visit.former_codes.add(visit.code)
            st.query_params["card"] = visit.code = code

    @property
    def shelved_effect(self) -> str:
        """An effect that the card had, and that its present kind cannot play whole."""
        effect = self.visit.effect
        is_cut = changes.effect_as(effect, self.card.kind) != effect
        return effect if is_cut and effect != KOMMISSAR else ""

    def _changed(self, name: str, key: str) -> None:
        self.change(name, st.session_state[key], key)

    def bound(self, name: str, key: str = "") -> dict[str, Any]:
        """The arguments that tie a widget to one of the card's fields."""
        key = key or self.key(name)
        return {"key": key, "on_change": self._changed, "args": (name, key)}

    def text(self, name: str, label: str, placeholder: str = "", *, long: bool = False) -> None:
        value = getattr(self.card, name)
        common = {"placeholder": placeholder, **self.bound(name)}
        # A field that changed its shape while being typed in would lose the focus.
        if long or st.session_state.setdefault(self.key(name, "long"), "\n" in value):
            st.text_area(label, value, height=100, **common)
        else:
            st.text_input(label, value, live=True, autocomplete="off", **common)
        show_fault(self.key(name))
