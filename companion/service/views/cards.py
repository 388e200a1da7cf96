"""Cards on the board: those in play, those on offer, and the picker's list."""

from collections.abc import Callable
from typing import TypedDict

from companion.deck import wording
from companion.deck.model import Card, Deck
from companion.deck.scenes import scene_of
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind
from companion.rules.formats.notation import fold
from companion.rules.legal import Standing, offers, standing
from companion.rules.table.state import Gear, Phase, Source
from printables.drawing.scenes.svg import scene_address

Thumbnailer = Callable[[bytes], str | None]
"""Makes a picture into an address that a browser can show."""
NO_DECK = Deck("", ())


class Face(TypedDict):
    title: str
    text: str
    icon: str
    code: str
    """Empty for a card that the app does not know."""


class AbilityView(Face):
    passive: bool
    ready: bool
    standing: str
    used: str
    """Says that it was used in this round or for the whole game. Otherwise it is empty."""


class GearView(Face):
    id: int
    durability: int
    ready: bool
    standing: str


class OfferView(Face):
    seat: int
    gear: int
    triggered: bool


class NoteView(TypedDict):
    seat: int
    title: str
    note: str


class CardView(Face):
    kind: str
    count: int
    badge: str
    picture: str | None
    scene: str
    search: str


class HandCard(Face):
    kind: str
    kind_name: str
    badge: str
    sign: str
    scene: str
    """The address of its scene, or empty."""


class DeckView(TypedDict):
    cards: list[CardView]


def face(card: Card, deck: Deck, tr: Translator) -> Face:
    return {
        "title": wording.title(card, tr),
        "text": wording.rules_text(card, tr, deck.style.markup),
        "icon": wording.icon(card),
        "code": card.code,
    }


def _scene(card: Card) -> str:
    return scene_address(scene) if (scene := scene_of(card)) else ""


def _face_on_table(code: str, namer: Namer) -> Face:
    """Of a deck's card or a learnt one."""
    card, learnt = namer.find_card(code), namer.table.find_learnt(code)
    assert card
    shown = face(card, NO_DECK if learnt or not namer.deck else namer.deck, namer.tr)
    return {**shown, "text": f"{shown['text']} {learnt.note}".strip()} if learnt else shown


def note_views(namer: Namer) -> list[NoteView]:
    """The notes of this round's cards, and then those of the equipment in play."""
    table = namer.table
    held = [*table.noted, *((gear.seat, gear.code) for gear in table.gear)] if table.learnt else []
    cards = ((seat, table.find_learnt(code)) for seat, code in held)
    return [{"seat": seat, "title": c.title, "note": c.note} for seat, c in cards if c and c.note]


def hand_card(code: str, deck: Deck | None, tr: Translator) -> HandCard:
    card = deck.by_code.get(code) if deck else None
    if deck is None or card is None:
        shown: Face = {"title": code, "text": "", "icon": "cards", "code": code}
        return {**shown, "kind": "", "kind_name": "", "badge": "", "sign": "", "scene": ""}
    return {
        **face(card, deck, tr),
        "kind": card.kind.value,
        "kind_name": tr(wording.KINDS[card.kind]),
        "badge": wording.badge(card),
        "sign": wording.sign(card),
        "scene": _scene(card),
    }


def _used_words(source: Source, stands: Standing, namer: Namer) -> str:
    if source in namer.table.spent:
        return namer.tr("used up for this game")
    used = stands is Standing.SPENT and source in namer.table.used
    return namer.tr("used this round") if used else ""


def ability_view(seat: int, namer: Namer) -> AbilityView | None:
    rule = namer.table.rule_of(Source(seat))
    if rule is None or namer.deck is None:
        return None
    stands = standing(namer.table, Source(seat), rule)
    return {
        **face(namer.deck.by_code[rule.code], namer.deck, namer.tr),
        "passive": bool(rule.effect.extra_hp),
        "ready": stands is not Standing.SPENT,
        "standing": stands.value,
        "used": _used_words(Source(seat), stands, namer),
    }


def gear_view(piece: Gear, namer: Namer) -> GearView:
    shown: Face = {"title": namer.gear(piece), "text": "", "icon": "toolbox", "code": ""}
    source = Source(piece.seat, piece.id)
    rule = namer.table.rule_of(source)
    if rule:
        shown = _face_on_table(rule.code, namer)
    stands = standing(namer.table, source, rule)
    return {
        **shown,
        "id": piece.id,
        "durability": piece.durability,
        "ready": stands is not Standing.SPENT,
        "standing": stands.value,
    }


def offer_views(namer: Namer) -> list[OfferView]:
    """Triggers that fired. What works at any moment shows at its owner's turn and before Impact."""
    table = namer.table
    found: list[OfferView] = []
    for source in offers(table):
        rule = table.rule_of(source)
        assert rule
        triggered = rule.effect.trigger is not None
        in_turn = table.phase is Phase.IMPACT or table.to_reveal[:1] == (source.seat,)
        if triggered or (in_turn and table.options.turns):
            shown = _face_on_table(rule.code, namer)
            found.append(
                {**shown, "seat": source.seat, "gear": source.gear, "triggered": triggered}
            )
    return found


def deck_view(deck: Deck | None, tr: Translator, thumbnail: Thumbnailer | None) -> DeckView:
    if deck is None:
        return {"cards": []}
    cards: list[CardView] = []
    for card in deck.of_kind(Kind.ASSAULT, *ACTION_KINDS):
        picture = deck.images.get(card.image)
        titles = f"{card.title} {card.title_it} {wording.title(card, tr)}"
        cards.append(
            {
                **face(card, deck, tr),
                "kind": card.kind.value,
                "count": card.count,
                "badge": wording.badge(card),
                "picture": thumbnail(picture) if thumbnail and picture else None,
                "scene": _scene(card),
                "search": fold(f"{card.code} {titles}"),
            }
        )
    return {"cards": cards}
