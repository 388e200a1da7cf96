"""Another owner's cards, merged into My box by their kinds and titles."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from companion.deck.box import Draft, with_codes
from companion.deck.model import NOBODY, Card, Deck, Kind, Style
from companion.service.box import characters


class Merged(NamedTuple):
    """A character is listed by its line card alone, whichever of its two cards changed."""

    box: Draft
    added: list[Card]
    replaced: list[Card]


def _with_pictures_renamed(deck: Deck) -> Deck:
    """Named by their content, so that equal cards compare equal and no two pictures clash."""
    files = {name: content for name in deck.files_used if (content := deck.images.get(name))}
    names = {name: characters.picture_name(content) for name, content in files.items()}
    cards = (card.with_files_renamed(lambda name: names.get(name, "")) for card in deck.cards)
    return replace(deck, cards=tuple(cards), images={names[n]: files[n] for n in files})


def _by_character(deck: Deck) -> list[tuple[Card, Card | None]]:
    """Each card, a character's together with its ability."""
    abilities = {each.line.code: each.ability for each in deck.characters}
    owned = {ability.code for ability in abilities.values() if ability}
    return [(card, abilities.get(card.code)) for card in deck.cards if card.code not in owned]


def _key(card: Card) -> tuple[Kind, str]:
    return card.kind, card.title.casefold()


def merged(draft: Draft, theirs: Deck) -> Merged:
    """Their card takes the place and the code of its namesake. Every other card stays."""
    if draft.own.characters or theirs.characters:
        draft = characters.paired(draft)
    theirs = _with_pictures_renamed(theirs.spelt_out())
    namesakes = defaultdict(list)
    for pair in _by_character(_with_pictures_renamed(draft.own)):
        namesakes[_key(pair[0])].append(pair)
    cards, added, replaced = dict(draft.own.by_code), list[Card](), list[Card]()
    taken = {code.casefold() for code in cards}

    def coded(card: Card, old: Card | None) -> Card:
        if old:
            return replace(card, code=old.code)
        if card.code.casefold() in taken:
            card = with_codes([replace(card, code="")], taken)[0]
        taken.add(card.code.casefold())
        return card

    for card, ability in _by_character(theirs):
        if not card.count:  # It only takes a built-in card out of a deck that extends ours.
            continue
        old, old_ability = namesakes[_key(card)].pop(0) if namesakes[_key(card)] else (None, None)
        card = coded(replace(card, character=card.character and NOBODY), old)
        ability = ability and coded(replace(ability, character=card.code), old_ability)
        if (card, ability) == (old, old_ability):
            continue
        (replaced if old else added).append(card)
        cards |= {each.code: each for each in (card, ability) if each}
        if old_ability and not ability:
            del cards[old_ability.code]

    pictures = draft.own.pictures
    for name, content in theirs.images.items():
        pictures = pictures.adding(name, content)
    style = draft.own.style if draft.own.cards else Style(markup=theirs.style.markup)
    box = replace(draft, own=replace(draft.own, images=pictures, style=style))
    box = box.with_cards(cards.values())
    characters.check_count(box)
    return Merged(box, added, replaced)
