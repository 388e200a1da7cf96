"""Choosing a scene: who does what, with which prop."""

from functools import partial

import streamlit as st

from companion.deck import wording
from companion.deck.builtin import all_our_cards
from companion.deck.scenes import AUTO, scene_of
from companion.locale import N_, Translator
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.ui.pages.decks import icons, parts
from companion.ui.pages.decks.fields import OpenCard
from printables.drawing.scenes.figures import CAST
from printables.drawing.scenes.staging import Scene, cast_of, prop_names, scene_names

_GALLERIES = {"scene": N_("Doing what"), "prop": N_("With which prop")}


def _characters(tr: Translator) -> dict[str, str]:
    """Each one's title, by the word for them in a scene."""
    cards = {card.icon: card for card in reversed(all_our_cards().cards)}
    return {who: wording.title(cards[f"portrait-{who}"], tr) for who in CAST}


def _cast(opened: OpenCard, scene: Scene) -> None:
    cast, titles = cast_of(scene), _characters(opened.tr)

    def recast(part: int, key: str) -> None:
        chosen = (*cast[:part], st.session_state[key], *cast[part + 1 :])
        opened.change("scene", str(scene._replace(cast=chosen)))

    with st.container(horizontal=True):
        for part, who in enumerate(cast):
            key = opened.key("cast", part, scene)
            st.selectbox(
                opened.tr("Character {n}", n=part + 1),
                list(titles),
                list(titles).index(who),
                titles.__getitem__,
                key,
                on_change=recast,
                args=(part, key),
                filter_mode=None,
            )


def show(opened: OpenCard) -> None:
    card, tr = opened.card, opened.tr
    if card.kind not in PLAYED_KINDS:
        st.info(tr("Only abilities, Assaults and action cards have a scene."))
        return
    scene, change = scene_of(card), partial(opened.change, "scene")
    with st.container(horizontal=True):
        st.button(
            tr("Follow the effect"), disabled=card.scene == AUTO, on_click=change, args=(AUTO,)
        )
        st.button(tr("Show the icon"), disabled=not card.scene, on_click=change, args=("",))
    if card.image:
        st.caption(tr("This card shows its picture. The scene is for printing with little ink."))
    if scene:
        _cast(opened, scene)
    if (
        scene
        and parts.sections(tr("Part of the scene"), _GALLERIES, "decks_scene_part", tr) == "prop"
    ):
        usual = str(scene._replace(prop=""))
        st.button(tr("Use the usual prop"), disabled=not scene.prop, on_click=change, args=(usual,))
        icons.gallery(
            "prop", prop_names(), scene.prop, lambda p: change(str(scene._replace(prop=p)))
        )
    else:
        icons.gallery("scene", scene_names(), scene.name if scene else "", change)
