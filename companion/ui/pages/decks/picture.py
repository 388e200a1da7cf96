"""Giving a card its own art, a photo of the real card, or its own back."""

from typing import NamedTuple

import streamlit as st
from PIL import Image

from companion.deck.box import Draft
from companion.deck.editing import changes, framing
from companion.deck.editing.framing import Frame
from companion.deck.importing import images
from companion.deck.model import MAX_BLEED
from companion.ui.pages.decks import parts
from companion.ui.pages.decks.fields import OpenCard
from companion.ui.pages.decks.state import attempt, show_fault
from printables.cards.art import ART_ASPECT

_SHOWN = 480


class _Work(NamedTuple):
    """A picture before trimming, which stays open while the card's picture is its result."""

    source: Image.Image
    name: str
    frame: Frame
    original: bytes
    """The source, as the deck keeps it beside a trimmed picture."""
    result: bytes = b""
    found: bool = False
    """The frame is the app's guess at where a whole card lies, which means nothing for art."""
    file: bytes = b""
    """As it was uploaded."""


def _work(opened: OpenCard) -> _Work | None:
    if not (picture := opened.draft.own.images.get(opened.card.image)):
        return None
    work: _Work | None = st.session_state.get("decks_picture")
    kept = opened.draft.own.images.get(opened.card.image_original)
    if work is None or work.result != picture or (kept and work.original != kept):
        frame = Frame.read(opened.card.image_crop) if kept else Frame()
        original = kept or picture
        work = _Work(images.upright(original), opened.card.image, frame, original, picture)
        st.session_state["decks_picture"] = work
    return work


def _apply(opened: OpenCard, work: _Work, whole: bool, key: str = "", topic: str = "") -> None:
    def pictured(draft: Draft, code: str) -> Draft:
        frame = work.frame
        if work.found:
            frame = framing.around_card(work.source) if whole else Frame()
        if frame == Frame() and work.file:
            result = images.prepared(work.file, whole=whole)
        else:
            result = images.stored(framing.framed(work.source, frame))
        st.session_state["decks_picture"] = work._replace(frame=frame, result=result)
        was_cut = not work.found and changes.card_of(draft, code).image_original
        draft = changes.set_picture(draft, code, work.name, result)
        if frame != Frame() or was_cut:
            draft = changes.set_original(draft, code, work.original, frame.spelt())
        if frame.trims or work.found:  # A trimmed photo has no bleed left to recognise.
            bleed = 0.0 if whole and frame.trims else None
            draft, _ = changes.change_card(draft, code, "bleed", bleed)
        return changes.change_card(draft, code, "whole_card", whole)[0]

    opened.edit(pictured, key, topic)


def _reframe(opened: OpenCard, work: _Work, frame: Frame) -> None:
    work = work._replace(frame=frame, found=False)
    _apply(opened, work, opened.card.whole_card, topic=opened.key("frame"))


def _slid(opened: OpenCard, work: _Work) -> None:
    across, down = (st.session_state[opened.key(name)] for name in ("across", "down"))
    _reframe(opened, work, Frame(work.frame.turns, tuple(across), tuple(down)))


def _find(opened: OpenCard, work: _Work) -> None:
    _apply(opened, work._replace(found=True), True)


def _use_changed(opened: OpenCard, work: _Work | None) -> None:
    """A picture is cut again only while its original is at hand, so changing back loses nothing."""
    whole = st.session_state["decks_whole"] = st.session_state[opened.key("whole")]
    if work and work.found:
        _apply(opened, work, whole)
    elif opened.card.image:
        opened.change("whole_card", whole)


def _remove(opened: OpenCard) -> None:
    opened.edit(lambda draft, code: changes.set_picture(draft, code, "", None))


def _bleed(opened: OpenCard, work: _Work) -> None:
    _, card, tr, _ = opened
    key = opened.key("bleed", hash(work.result))
    st.session_state.setdefault(key, card.bleed)
    st.number_input(
        tr("Bleed in the photo, in mm on each side"),
        0.0,
        float(MAX_BLEED),
        value=None,  # Only then can the field be emptied.
        step=0.5,
        placeholder=tr("Recognised by itself"),
        **opened.bound("bleed", key),
    )
    show_fault(key)


def _trim(opened: OpenCard, work: _Work) -> None:
    _, card, tr, _ = opened
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(key="decks_source"):
        shown = framing.outlined(
            work.source, work.frame, _SHOWN, None if card.whole_card else ART_ASPECT
        )
        st.image(shown, width="stretch", alt=tr("The part of the picture that is kept"))
    with right:
        for name, label in (("across", tr("Left and right edges")), ("down", tr("Top and bottom"))):
            key, span = opened.key(name), getattr(work.frame, name)
            st.session_state[key] = span
            st.slider(label, 0, 100, format="%d%%", key=key, on_change=_slid, args=(opened, work))
        with st.container(horizontal=True):
            args = (opened, work, work.frame.turned())
            st.button(tr("Rotate"), icon=":material/rotate_right:", on_click=_reframe, args=args)
            if card.whole_card:
                label = tr("Find the card in the photo")
                st.button(label, icon=":material/crop:", on_click=_find, args=(opened, work))
        if card.image_original:
            st.caption(
                tr("The deck and its exports keep the whole picture, so you can widen the crop.")
            )
        if card.whole_card:
            _bleed(opened, work)


def show(opened: OpenCard) -> None:
    _, card, tr, _ = opened
    work = _work(opened)
    uses = {False: tr("Art, in our frame"), True: tr("A photo of the whole card")}
    # Someone who photographs a box does one card after another.
    usual = st.session_state.get("decks_whole", False)
    st.session_state[opened.key("whole")] = card.whole_card if card.image else usual
    st.radio(
        tr("The picture is"),
        uses,
        format_func=uses.__getitem__,
        horizontal=True,
        key=opened.key("whole"),
        on_change=_use_changed,
        args=(opened, work),
        label_visibility="collapsed",
    )

    def use(key: str, name: str, file: bytes) -> None:
        with attempt(key):
            whole = st.session_state[opened.key("whole")]
            work = _Work(
                images.upright(file), name, Frame(), images.original(file), found=True, file=file
            )
            _apply(opened, work, whole, key)

    parts.uploader(parts.picture_label(tr), opened.key("picture"), use)
    if work:
        _trim(opened, work)
    if card.image:
        label = tr("Remove the picture")
        st.button(label, icon=":material/hide_image:", on_click=_remove, args=(opened,))


def show_back(opened: OpenCard) -> None:
    _, card, tr, _ = opened

    def use(key: str, name: str, file: bytes) -> None:
        with attempt(key):
            back = images.prepared(file, whole=True)
            opened.edit(lambda draft, code: changes.set_back(draft, code, name, back), key)

    st.caption(tr("A back for this card alone. The backs of whole piles are in the deck's look."))
    parts.uploader(parts.picture_label(tr), opened.key("back"), use)
    if card.back:
        st.button(tr("Use the usual back"), on_click=opened.change, args=("back", ""))
