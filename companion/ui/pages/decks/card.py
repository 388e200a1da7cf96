"""The card editor: the real card on the left, and its fields on the right."""

from dataclasses import replace

import streamlit as st

from companion.deck import advice, wording
from companion.deck.box import Draft
from companion.deck.editing import changes
from companion.deck.library import saved_decks, shelf
from companion.deck.model import KOMMISSAR, Kind
from companion.deck.problems import MAX_CARDS
from companion.errors import InputError
from companion.locale import N_, Translator, translator
from companion.printing.preview import back_png, card_png
from companion.printing.proof import Proofreader
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.rules.outcome import MAX_DURABILITY
from companion.ui.pages.decks import character, deck, effect, icons, parts, picture, scene
from companion.ui.pages.decks.fields import OpenCard, visit
from companion.ui.pages.decks.state import (
    attempt,
    go,
    once,
    save,
    show_fault,
    show_outcome,
    tell,
    undo_button,
)
from companion.ui.session import plain, show_error

_PREVIEW = 700
_SECTIONS = {
    "words": N_("Words"),
    "effect": N_("Effect"),
    "scene": N_("Scene"),
    "icon": N_("Icon"),
    "picture": N_("Own picture"),
    "back": N_("Own back"),
    "italian": N_("In Italian"),
}


def _remove(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    with attempt():
        before = saved_decks.open_draft(opened.deck)
        after = changes.remove_card(before, opened.visit.code)
        save(before, after)
        news = tr("“{title}” is removed. Undo brings it back.", title=card.title)
        filled = sum(c.count for c in after.borrowed) > sum(c.count for c in before.borrowed)
        if filled and not shelf.is_my_box(opened.deck):
            news += " " + tr("The built-in deck fills its place in the box.")
        tell(news)
        go(opened.deck)


def _duplicate(opened: OpenCard) -> None:
    def copied(draft: Draft) -> tuple[Draft, str]:
        title = wording.title(changes.card_of(draft, opened.visit.code), opened.tr)
        return changes.duplicate(draft, opened.visit.code, opened.tr("{title} (copy)", title=title))

    deck.new_card(opened.deck, copied)


def _toolbar(opened: OpenCard) -> None:
    draft, card, tr, _ = opened
    codes = [each.code for each in changes.editable(draft)]
    at = codes.index(card.code)
    with st.container(horizontal=True, vertical_alignment="center", key="decks_toolbar"):
        st.button(
            tr("Done"), icon=":material/check:", type="primary", on_click=go, args=(opened.deck,)
        )
        for step, label, icon in (
            (-1, tr("Previous card"), ":material/chevron_left:"),
            (1, tr("Next card"), ":material/chevron_right:"),
        ):
            args = (opened.deck, codes[(at + step) % len(codes)])
            st.button(
                label,
                f"decks_step_{step}",
                icon=icon,
                disabled=len(codes) < 2,
                on_click=go,
                args=args,
            )
        st.space("stretch")
        undo_button(draft, tr)
        copy = once(_duplicate, opened)
        st.button(tr("Duplicate"), "once copy", icon=":material/content_copy:", on_click=copy)
        mine = card.code in draft.own.by_code
        restores = mine and changes.replaces_ours(draft, card.code)
        label = tr("Back to the original") if restores else tr("Remove the card")
        st.button(label, "once remove", icon=":material/delete:", on_click=once(_remove, opened))


def _preview(opened: OpenCard, section: str) -> None:
    """The card in the language of the words that are being edited."""
    draft, card, tr, _ = opened
    language = tr
    if section == "italian":
        language = translator("it")
    elif section == "words" and (card.title_it or card.text_it or card.flavour_it):
        language = translator("en")
    if section == "back":
        png = back_png(card, draft.box, language, _PREVIEW)
        words = tr("The back of {title}", title=wording.title(card, tr))
    else:
        png = card_png(card, draft.box, language, _PREVIEW)
        rules = wording.rules_text(card, language, draft.own.style.markup)
        words = f"{wording.title(card, language)}. {rules}"
    st.image(png, width="stretch", output_format="PNG", alt=words)
    for fault in Proofreader(draft.box, tr).faults(card):
        (st.warning if fault.warning else st.error)(plain(tr.say(fault.error)))
    for warning in advice.picture_warnings(replace(draft.own, cards=(card,)).pruned(), tr):
        st.warning(plain(tr.say(warning)))
    st.caption(tr("Every change is saved at once."))


def _numbers(opened: OpenCard) -> None:
    draft, card, tr, _ = opened
    with st.container(horizontal=True):
        st.selectbox(
            tr("Kind"),
            list(Kind),
            list(Kind).index(card.kind),
            lambda kind: tr(wording.KINDS[kind]),
            filter_mode=None,
            **opened.bound("kind"),
        )
        least = int(not changes.replaces_ours(draft, card.code))
        st.number_input(
            tr("Copies"), least, MAX_CARDS, card.count, width=160, **opened.bound("count")
        )
        key = opened.key("code", card.kind)  # A made-up code follows the kind.
        st.text_input(
            tr("Code"),
            card.code,
            placeholder=card.code,
            live="600ms",
            width=110,
            autocomplete="off",
            **opened.bound("code", key),
        )
        if card.kind is Kind.EQUIPMENT:
            bound = opened.bound("durability")
            st.number_input(
                tr("Durability"), 1, MAX_DURABILITY, card.durability or 1, width=160, **bound
            )
    for each in (*map(opened.key, ("kind", "count", "durability")), key):
        show_fault(each)


def _notes(opened: OpenCard) -> None:
    _, card, tr, visit = opened
    if effect := opened.shelved_effect:
        note = tr(
            "This kind of card cannot do all of “{effect}”. Change the kind back, or undo, to have "
            "it whole again.",
            effect=effect,
        )
        st.warning(plain(note))
    elif card.effect and card.kind not in PLAYED_KINDS and not card.is_kommissar:
        note = tr("“{effect}” is kept, but this kind of card plays no effect.", effect=card.effect)
        st.info(plain(note))
    if visit.italian_dropped:
        st.info(
            tr("The Italian for the old words is gone with them. Add yours under “In Italian”.")
        )


def _words(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    opened.text("title", tr("Title"))
    _numbers(opened)
    # What comes and goes has a place of its own, or the fields below would lose the focus.
    with st.container(key="decks_extra"):
        _notes(opened)
        character.show(opened)
    usual = wording.rules_text(replace(card, text="", text_it=""), tr)
    opened.text("text", tr("Rules text (if empty, the effect in words)"), usual, long=True)
    opened.text("flavour", tr("Flavour text"))


def _italian(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    usual = wording.rules_text(replace(card, text_it=""), translator("it"))
    opened.text("title_it", tr("Italian title"), card.title)
    opened.text("text_it", tr("Italian rules text"), usual, long=True)
    opened.text("flavour_it", tr("Italian flavour text"), card.flavour)
    st.caption(tr("An empty field prints what it shows in grey."))


def _effect(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    if card.kind in PLAYED_KINDS:
        effect.show(opened)
        return
    st.info(tr("Only abilities, Assaults and action cards have an effect."))
    if card.kind is Kind.LINE:
        st.toggle(
            tr("This is the Kommissar's card"),
            card.is_kommissar,
            opened.key("kommissar", card.is_kommissar),
            on_change=opened.change,
            args=("effect", "" if card.is_kommissar else KOMMISSAR),
        )


def show(name: str, code: str, tr: Translator) -> None:
    draft = saved_decks.open_draft(name)
    if shelf.is_ours(draft.own.name):
        deck.show(name, tr)
        return
    now = visit(name, code)
    try:
        opened = OpenCard(draft, changes.card_of(draft, now.code), tr, now)
    except InputError as error:
        show_error(error)
        deck.show(name, tr)
        return
    _toolbar(opened)
    show_outcome()
    left, right = st.columns([1, 2], gap="medium")
    with right:
        section = parts.sections(tr("Part of the card"), _SECTIONS, "decks_section", tr)
    with left, st.container(key="decks_preview"):
        _preview(opened, section)
    with right:
        {
            "words": _words,
            "effect": _effect,
            "scene": scene.show,
            "icon": icons.show,
            "picture": picture.show,
            "back": picture.show_back,
            "italian": _italian,
        }[section](opened)
