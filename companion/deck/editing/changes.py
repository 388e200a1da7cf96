"""Changes to a deck. Each takes a draft and returns another, which exports and reads back."""

import re
from contextlib import suppress
from dataclasses import asdict, replace
from operator import attrgetter
from pathlib import PurePosixPath
from typing import Any

from companion.deck.box import Draft, has_made_up_code, settled, with_codes
from companion.deck.builtin import builtin_deck
from companion.deck.editing import builder, cast
from companion.deck.editions import every_edition
from companion.deck.importing.cells import read_card
from companion.deck.importing.records import CardRow
from companion.deck.model import KOMMISSAR, Card, Kind
from companion.deck.pictures import digest_of
from companion.deck.problems import PlaceInFile, Problem, shortened
from companion.deck.text import clean_text
from companion.errors import InputError, NotationError
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.rules.formats.phrases import parse_effect
from companion.rules.formats.spelling import spell_effect

_NOT_TYPED = (
    "image",
    "whole_card",
    "bleed",
    "back",
    "character",
    "colour",
    "image_original",
    "image_crop",
)
"""Fields whose values the editor offers or makes."""


def editable(draft: Draft) -> list[Card]:
    """The user's cards and then, in a deck that extends ours, ours as the user has left them."""
    if not draft.extends:
        return list(draft.own.cards)
    places = {code: place for place, code in enumerate(builtin_deck().by_code)}
    cards = [*draft.own.cards, *draft.borrowed]
    return sorted(cards, key=lambda card: places.get(card.code.upper(), -1))


def card_of(draft: Draft, code: str) -> Card:
    for card in editable(draft):
        if card.code == code:
            return card
    raise InputError("This deck has no card {code}.", code=shortened(code))


def replaces_ours(draft: Draft, code: str) -> bool:
    return draft.extends and code.upper() in builtin_deck().by_code


def _coded(draft: Draft, card: Card) -> Card:
    """The deck's name has a part in a new code, since every deck's new cards start alike."""
    return with_codes([card], [each.code for each in draft.box.cards], draft.own.name)[0]


def add_card(draft: Draft, card: Card) -> tuple[Draft, str]:
    """The deck with this card at its end under a new code, and that code."""
    card = _coded(draft, replace(card, code="", count=card.count or 1))
    return cast.put(draft, None, card), card.code


def duplicate(draft: Draft, code: str, title: str) -> tuple[Draft, str]:
    """A copy has one title of its own in every language, and takes nobody's place or colour."""
    card = replace(card_of(draft, code), title=title, title_it="", character="", colour="")
    return add_card(draft, card)


def remove_card(draft: Draft, code: str) -> Draft:
    """Removing the user's version of one of our cards brings ours back."""
    card = card_of(draft, code)
    return cast.put(draft, card, None if code in draft.own.by_code else replace(card, count=0))


def effect_as(effect: str, kind: Kind) -> str:
    """As much of a phrase as this kind can play. A kind that plays none keeps it for later."""
    if effect.strip().lower() == KOMMISSAR:
        return effect if kind is Kind.LINE else ""
    if kind not in PLAYED_KINDS:
        return effect
    for likely in (kind, *PLAYED_KINDS):
        with suppress(NotationError):
            parsed = parse_effect(effect, likely)
            return effect if likely is kind else spell_effect(builder.mended(parsed, kind))
    return ""


def _read(draft: Draft, card: Card, field: str, value: object) -> Card:
    """By the rules of a deck file's cell, except that prose is never taken for an effect."""
    if field == "effect" and card.kind in PLAYED_KINDS:
        parse_effect(clean_text(str(value)), card.kind)
    apart: dict[str, Any] = {name: getattr(card, name) for name in _NOT_TYPED}
    if field in apart:
        apart[field] = value
        return replace(card, **apart)
    given = {**asdict(card), field: value}
    cells = {name: str("" if v is None else v) for name, v in given.items() if name not in apart}
    problems: list[Problem] = []
    removing = replaces_ours(draft, cells["code"].strip())
    changed = read_card(CardRow(PlaceInFile(), cells, {}), problems, removing=removing)
    for problem in problems:
        if not problem.warning:
            raise problem.error
    assert changed is not None
    return replace(changed, **apart)


def _is_copied(draft: Draft, card: Card, field: str) -> bool:
    """Whether these words and their Italian came together from another card."""
    words = attrgetter(field, f"{field}_it")
    others = (*every_edition(), *(c for c in draft.own.cards if c.code != card.code))
    return words(card) in map(words, others)


def change_card(draft: Draft, code: str, field: str, value: object) -> tuple[Draft, str]:
    """Set one field. Returns the card's code too. New words drop the Italian of copied ones."""
    card = old = card_of(draft, code)
    if field == "kind" and (kind := Kind(str(value))) != card.kind:
        kept = "" if has_made_up_code(card) else code
        card = replace(card, kind=kind, effect=effect_as(card.effect, kind), code=kept)
    card = _read(draft, card, field, value)
    if field == "icon":  # A scene would hide the icon that has just been chosen.
        card = replace(card, scene="")
    reworded = field in ("title", "text", "flavour") and vars(card)[field] != vars(old)[field]
    if reworded and _is_copied(draft, old, field):
        card = _read(draft, card, f"{field}_it", "")
    if not card.code and has_made_up_code(old) and card.kind is old.kind:
        card = replace(card, code=code)
    card = _coded(draft, card)
    others = {each.code.casefold(): each for each in editable(draft) if each.code != code}
    if other := others.get(card.code.casefold()):
        raise InputError(
            "{code} is already the code of “{title}”.",
            code=other.code,
            title=shortened(other.title),
        )
    return (draft if card == old else cast.put(draft, old, card)), card.code


def with_file(draft: Draft, file_name: str, content: bytes, suffix: str) -> tuple[Draft, str]:
    """The deck with one more file, and its name there. Others stay, whatever their names."""
    digests, digest = draft.own.pictures.digests(), digest_of(content)
    stem = re.sub(r"[^A-Za-z0-9]+", "-", PurePosixPath(file_name).stem).strip("-")[:40] or "picture"
    taken = {name.casefold() for name, other in digests.items() if other != digest}
    name, number = f"{stem}.{suffix}", 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}-{number}.{suffix}"
    own = replace(draft.own, images=draft.own.pictures.adding(name, content))
    return replace(draft, own=own), name


def set_picture(draft: Draft, code: str, file_name: str, picture: bytes | None) -> Draft:
    """Give a card a prepared picture, or none."""
    old = card_of(draft, code)
    card = replace(old, image_original="", image_crop="")
    if picture is None:
        return cast.put(draft, old, replace(card, image="", whole_card=False, bleed=None))
    return _set_file(cast.put(draft, old, card), code, "image", file_name, picture)


def set_original(draft: Draft, code: str, original: bytes, crop: str) -> Draft:
    """Keep the picture that the card's was cut from, and which part of it that is."""
    name = f"{PurePosixPath(card_of(draft, code).image).stem}-original.jpg"
    draft = _set_file(draft, code, "image_original", name, original)
    return change_card(draft, code, "image_crop", crop)[0]


def set_back(draft: Draft, code: str, file_name: str, picture: bytes) -> Draft:
    return _set_file(draft, code, "back", file_name, picture)


def _set_file(draft: Draft, code: str, field: str, file_name: str, picture: bytes) -> Draft:
    # Letting go of the old file first frees its name.
    old = card_of(draft, code)
    draft = cast.put(draft, old, _read(draft, old, field, ""))
    draft, name = with_file(draft, file_name, picture, "jpg")
    return change_card(draft, code, field, name)[0]


def set_extends(draft: Draft, extends: bool) -> Draft:
    """A deck that stands alone has no cards of ours to leave out."""
    if draft.extends and any(map(cast.is_cast, draft.own.cards)):
        draft = settled(draft)
    cards = [card for card in draft.own.cards if card.count or extends]
    return replace(draft, extends=extends, seats=None).with_cards(cards)
