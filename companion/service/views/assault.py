"""The round's Assault: its banner, its targets, and what the referee wrote on it."""

from typing import TypedDict

from companion.deck import wording
from companion.deck.effect_words import spot_words
from companion.explain.story.beat import Namer
from companion.explain.story.strikes import assault_words, target_words
from companion.rules.play.assaults import in_all, spots_of
from companion.rules.table.state import Table
from companion.service.views.cards import Face


class AnchorView(TypedDict):
    anchor: str
    label: str


class TargetView(TypedDict):
    target: dict[str, object]
    """As a `lay_target` command takes it."""
    label: str
    anchors: list[AnchorView]
    """The ways in which a card could describe its position now, the default first."""


class WrittenView(TypedDict):
    """As a `write_assault` command takes it."""

    victims: list[int]
    damage: int
    knock: int
    discard: int
    wear: int
    replaces: bool


def banner(namer: Namer) -> Face | None:
    table = namer.table
    if not table.has_assault:
        return None
    card = namer.find_card(table.assault) if table.assault else None
    return {
        "title": namer.assault() or namer.tr("Assault"),
        "text": assault_words(namer),
        "icon": wording.icon(card) if card and card.code else "crosshairs",
        "code": card.code if card else "",
    }


def _anchors(index: int, namer: Namer) -> list[AnchorView]:
    return [
        {"anchor": spot.anchor.value, "label": spot_words(spot, namer.tr)}
        for spot in spots_of(namer.table, index)
    ]


def target_views(namer: Namer) -> list[TargetView]:
    return [
        {
            "target": target._asdict(),
            "label": target_words(target, namer.tr),
            "anchors": _anchors(index, namer),
        }
        for index, target in enumerate(namer.table.targets)
    ]


def written_view(table: Table) -> WrittenView:
    written = in_all(table)
    return {
        "victims": list(written.victims),
        "damage": written.damage,
        "knock": written.knock,
        "discard": written.discard,
        "wear": written.wear,
        "replaces": table.find_learnt(table.assault) is not None,
    }
