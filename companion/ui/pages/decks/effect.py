"""The effect builder: a sentence put together from lists."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from companion.deck.editing import builder
from companion.deck.editing.builder import TARGET, TARGETS, EffectChoice
from companion.deck.effect_words import CONDITIONS, WHO, condition_words
from companion.deck.verb_words import verb_words
from companion.locale import N_, Translator
from companion.rules.effects.triggers import limit_of
from companion.rules.effects.vocabulary import Aim, Anchor, Effect, Kind, Limit, Trigger, Verb, Who
from companion.rules.formats.spelling import spell_effect
from companion.rules.table.line import Direction
from companion.rules.table.targets import Shape
from companion.ui.pages.decks.fields import OpenCard
from companion.ui.pages.decks.state import show_fault

_SUBJECTS: dict[Any, str] = {
    **{who: words for who, words in WHO.items() if who is not Who.GAP},
    TARGET: N_("a target"),
    TARGETS: N_("every target"),
    Shape.LINEAR: N_("a linear shot"),
    Shape.EXPLOSIVE: N_("an explosion"),
    Shape.SPECIAL: N_("a hit on one position"),
    Shape.PIERCING: N_("a piercing shot"),
}
_VERBS = {verb: verb_words(verb).name for verb in Verb}
_TARGET_VERBS = {verb: verb_words(verb).name_for_targets or _VERBS[verb] for verb in Verb}
_ANCHORS = {
    Anchor.FRONT: N_("counted from the front"),
    Anchor.REAR: N_("counted from the rear"),
    Anchor.MIDDLE: N_("the middle position"),
    Anchor.GAP: N_("the empty position"),
    Anchor.INITIATIVE: N_("the Initiative holder"),
}
_SHIFTS = {-1: N_("just ahead of it"), 0: N_("right there"), 1: N_("just behind it")}
_WAYS = {Direction.FORWARD: N_("towards the front"), Direction.BACK: N_("towards the rear")}
# Each list's label, and the words for its options unless they are numbers.
_LISTS: dict[str, tuple[str, dict[Any, str] | None]] = {
    "joining": (N_("Order"), {False: N_("and then"), True: N_("or else")}),
    "up_to": (N_("How far"), {False: N_("exactly"), True: N_("up to")}),
    "condition": (N_("Condition"), None),
    "subject": (N_("Who or what"), _SUBJECTS),
    "verb": (N_("What happens"), _VERBS),
    "partner": (N_("With whom"), WHO),
    "amount": (N_("How much"), None),
    "anchor": (N_("Where"), _ANCHORS),
    "position": (N_("Position"), None),
    "shift": (N_("Exactly"), _SHIFTS),
    "direction": (N_("Flying"), _WAYS),
    "damage": (N_("Damage"), None),
    "side": (N_("Each side"), None),
}


def _worded(words: dict[Any, str], tr: Translator, option: Any) -> str:
    text = tr(words[option])
    return text[0].upper() + text[1:]


def _if_worded(tr: Translator, option: Any) -> str:
    text = condition_words(option, tr) if option else tr("always")
    return text[0].upper() + text[1:]


def _set(opened: OpenCard, effect: Effect) -> None:
    opened.change("effect", spell_effect(effect), typed=False)
    st.session_state["decks_built"] = st.session_state.get("decks_built", 0) + 1


def _list(
    opened: OpenCard,
    place: str,
    label: str,
    choice: EffectChoice,
    words: Callable[[Any], str] | None,
) -> None:
    options = list(choice.outcomes)
    key = opened.key(place)
    st.session_state[key] = choice.chosen

    def chosen() -> None:
        if (option := st.session_state[key]) != choice.chosen and option in choice.outcomes:
            _set(opened, choice.outcomes[option])

    st.selectbox(
        label,
        options,
        format_func=words or str,
        key=key,
        on_change=chosen,
        filter_mode=None,
        width="stretch" if words else 105,
    )


def _conditions(opened: OpenCard, effect: Effect) -> None:
    _, card, tr, _ = opened
    unlimited = limit_of(card.kind, replace(effect, limit=None)) is None
    often = N_("as often as it can") if unlimited else N_("as usual (once a round)")
    lists: list[tuple[str, str, Iterable[Any], str]] = [
        ("trigger", tr("When"), Trigger, N_("at any moment")),
        ("limit", tr("How often"), Limit, often),
    ]
    if card.kind is Kind.EVENT:
        lists = [("trigger", tr("When"), [Trigger.EVENT], N_("at any moment"))]
    with st.container(horizontal=True):
        for name, label, options, unset in lists:
            changes: dict[Any, dict[str, Any]] = {each: {name: each} for each in (None, *options)}
            outcomes = {
                option or "": builder.mended(replace(effect, **change), card.kind)
                for option, change in changes.items()
            }
            words = partial(_worded, {"": unset, **CONDITIONS}, tr)
            _list(opened, name, label, EffectChoice(getattr(effect, name) or "", outcomes), words)


def _part(opened: OpenCard, effect: Effect, index: int) -> None:
    _, card, tr, _ = opened
    with st.container(
        border=True, horizontal=True, vertical_alignment="bottom", key=f"decks_part_{index}"
    ):
        for name, choice in builder.choices(effect, index, card.kind).items():
            label, words = _LISTS[name]
            if name == "verb" and isinstance(effect.clauses[index], Aim):
                words = _TARGET_VERBS
            worded = partial(_worded, words, tr) if words else None
            if name == "condition":
                worded = partial(_if_worded, tr)
            # A list whose words change is another list to Streamlit.
            place = f"{index} {name} {words is _TARGET_VERBS}"
            _list(opened, place, tr(label), choice, worded)
        st.button(
            tr("Remove part {n}", n=index + 1),
            f"decks_drop_{index}",
            icon=":material/close:",
            on_click=_set,
            args=(opened, builder.without(effect, index, card.kind)),
        )


def _lists(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    effect = card.parsed
    if not effect.clauses:
        st.info(tr("With no effect, the referee enters what this card does by hand."))
    elif card.kind in (Kind.ABILITY, Kind.EQUIPMENT, Kind.EVENT) and not effect.extra_hp:
        _conditions(opened, effect)
    for index in range(len(effect.clauses)):
        _part(opened, effect, index)
    longer = builder.extended(effect, card.kind)
    st.button(
        tr("And then…") if effect.clauses else tr("Add an effect"),
        "decks_extend",
        icon=":material/add:",
        disabled=longer is None,
        on_click=_set,
        args=(opened, longer),
    )
    if card.text and effect.clauses:
        st.caption(tr("The card prints your own rules text, but the app plays this effect."))


def show(opened: OpenCard) -> None:
    # The lists come and go while the phrase is typed, which must keep its place and its text.
    with st.container():
        _lists(opened)
    key = opened.key("phrase", st.session_state.get("decks_built", 0))
    label, bound = opened.tr("The same as a spreadsheet cell"), opened.bound("effect", key)
    st.text_input(label, opened.card.effect, live="600ms", autocomplete="off", **bound)
    show_fault(key)
