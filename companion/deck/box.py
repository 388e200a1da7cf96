"""A user's own cards, and the playable box that they make together with ours."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle

from companion.deck.builtin import builtin_deck
from companion.deck.model import BOX, COLOURS, NOBODY, Card, Deck, Kind
from companion.deck.snapshot import Snapshot
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.table.setup import MAX_PLAYERS

_LETTERS = dict(zip(Kind, "LBHITAMQE", strict=True))
_PILES = ((Kind.ASSAULT,), ACTION_KINDS)


def with_codes(cards: Sequence[Card], taken: Iterable[str] = (), salt: str = "") -> list[Card]:
    """Make up the missing codes.

    A code comes from its card's kind and title, so that cards already printed keep theirs when rows
    are added or sorted. It has three digits or more, and so is never one of ours. Another `salt`
    gives other codes.
    """
    used = {code.casefold() for code in (*taken, *(card.code for card in cards))}
    tries: Counter[str] = Counter()
    coded = []
    for card in cards:
        code, source = card.code, f"{salt}{card.kind} {card.title.casefold()}"
        while not code:
            least = 100 if tries[source] < 8 else 10_000
            number = least + zlib.crc32(f"{source} {tries[source]}".encode()) % (9 * least)
            tries[source] += 1
            if (made := f"{_LETTERS[card.kind]}{number}").casefold() not in used:
                code = made
        used.add(code.casefold())
        coded.append(card if card.code else replace(card, code=code))
    return coded


def has_made_up_code(card: Card) -> bool:
    return re.fullmatch(rf"{_LETTERS[card.kind]}[1-9]\d{{2,4}}", card.code) is not None


def _extended(own: Deck) -> Deck:
    """Our cards, each giving way to the user's card of the same code, and then the new ones."""
    new = {card.code.casefold(): card for card in own.cards}
    own_kommissar = any(card.is_kommissar for card in own.cards)
    kept = [
        new.pop(card.code.casefold(), card)
        for card in builtin_deck().cards
        if card.code.casefold() in new or not (card.is_kommissar and own_kommissar)
    ]
    return replace(own, cards=tuple(card for card in (*kept, *new.values()) if card.count))


def _recoded(cards: Iterable[Card], own: Deck) -> list[Card]:
    """Our cards, under new codes where the deck has theirs."""
    taken = {card.code.casefold() for card in own.cards}
    freed = [replace(card, code="") if card.code.casefold() in taken else card for card in cards]
    return with_codes(freed, taken)


def _adding(deck: Deck, cards: Iterable[Card]) -> Deck:
    return replace(deck, cards=(*deck.cards, *_recoded(cards, deck)))


def _kommissar(own: Deck) -> list[Card]:
    has_one = any(card.is_kommissar for card in own.cards)
    return [] if has_one else [card for card in builtin_deck().cards if card.is_kommissar]


def _markers(own: Deck) -> list[Card]:
    return [
        replace(builtin_deck().of_kind(kind)[0], count=short)
        for kind in (Kind.HEALTH, Kind.INITIATIVE, Kind.TARGET)
        if (short := BOX[kind] - sum(card.count for card in own.of_kind(kind))) > 0
    ]


def _piles(own: Deck) -> list[Card]:
    empty = [pile for pile in _PILES if not own.of_kind(*pile)]
    return [card for pile in empty for card in builtin_deck().of_kind(*pile)]


def completed(own: Deck) -> Deck:
    """A deck that pairs its cards by their order, with whatever a box for ten still lacks."""
    ours = builtin_deck()
    titles = {card.title.casefold() for card in own.of_kind(Kind.LINE)}
    lines = [each.line for each in ours.characters[len(own.characters) :]] + _kommissar(own)
    # A namesake of one of the user's characters makes way for one of ours that is still free.
    spare = (c.line for c in ours.characters[: len(own.characters)])
    free = (card for card in spare if card.title.casefold() not in titles)
    lines = [next(free, card) if card.title.casefold() in titles else card for card in lines]
    abilities = ours.of_kind(Kind.ABILITY)[len(own.of_kind(Kind.ABILITY)) :]
    return _adding(own, [*lines, *abilities, *_markers(own), *_piles(own)])


def _filled(own: Deck, seats: int) -> Deck:
    """A deck whose abilities name their characters. Ours fill its seats, each as they are."""
    titles = {card.title.casefold() for card in own.of_kind(Kind.LINE)}
    named = {card.character.casefold() for card in own.of_kind(Kind.ABILITY)}
    named -= {card.code.casefold() for card in own.cards}
    ours = [c for c in builtin_deck().characters if c.line.title.casefold() not in titles]
    spare = sorted(ours, key=lambda each: each.line.code.casefold() in named)
    unwanted = spare[: max(len(ours) + len(own.characters) - seats, 0)]
    ours = [each for each in ours if each not in unwanted]
    lines = _recoded((replace(each.line, colour=each.colour) for each in ours), own)
    abilities = [
        replace(each.ability, character=line.code)
        for each, line in zip(ours, lines, strict=True)
        if each.ability and line.code.casefold() not in named
    ]
    cards = [
        replace(card, character=card.character or NOBODY) if card.kind is Kind.ABILITY else card
        for card in own.cards
    ]
    deck = replace(own, cards=(*cards, *lines))
    return _adding(deck, [*_kommissar(own), *abilities, *_markers(own), *_piles(own)])


def _recast(deck: Deck) -> Deck:
    """Our pairs and colours stay as they are, whatever an extension adds or removes."""
    ours = builtin_deck().spelt_out().by_code
    colours = {code: card.colour for code, card in ours.items()}
    owners = {code: card.character for code, card in ours.items()}
    lines = [card for card in deck.cards if card.is_character]
    abilities, fresh = deck.of_kind(Kind.ABILITY), cycle(COLOURS)
    said = {
        line.code: replace(line, colour=line.colour or usual)
        for line in lines
        for usual in [colours.get(line.code.upper()) or next(fresh)]
    }
    lines.sort(key=lambda line: bool(colours.get(line.code.upper())))
    free = {line.code.upper(): line.code for line in lines}
    by_order = not any(card.character for card in abilities)
    # Those that name a character come first, then ours, and then the new ones in their order.
    for card in sorted(abilities, key=lambda c: (not c.character, not owners.get(c.code.upper()))):
        owner = card.character or owners.get(card.code.upper())
        owner = owner or (next(iter(free), "") if by_order else "")
        said[card.code] = replace(card, character=free.pop(owner.upper(), NOBODY))
    spelt = replace(deck, cards=tuple(said.get(card.code, card) for card in deck.cards))
    return deck if deck.spelt_out() == spelt else spelt


@dataclass(frozen=True)
class Draft:
    """What a deck file holds: the user's own cards, and whether they add to the built-in deck."""

    own: Deck
    extends: bool = False
    seats: int | None = None
    """Our characters fill a deck that stands alone up to this many. None is ten.

    A deck that gives it has only the pairs that its abilities name.
    """
    imported: Snapshot | None = field(default=None, compare=False, repr=False)
    """The deck as its file gave it at the last import. Exports leave this out."""
    is_complete: bool = False
    """The cards are a whole box, to which nothing is added. No deck file can say so."""

    def named(self, name: str) -> "Draft":
        return replace(self, own=replace(self.own, name=name))

    def with_cards(self, cards: Iterable[Card]) -> "Draft":
        return replace(self, own=replace(self.own, cards=tuple(cards)).pruned())

    @cached_property
    def box(self) -> Deck:
        """The deck to print and play with."""
        if self.is_complete:
            return self.own
        if self.extends:
            deck = _extended(self.own)
            removed = {card.code.upper() for card in self.own.cards if not card.count}
            lacking = [c for c in (*_kommissar(deck), *_markers(deck)) if c.code not in removed]
            return _recast(_adding(deck, [*lacking, *_piles(deck)]))
        if self.seats is not None:
            return _filled(self.own, self.seats)
        if any(card.character for card in self.own.of_kind(Kind.ABILITY)):
            return _filled(self.own, MAX_PLAYERS)
        return completed(self.own)

    @cached_property
    def borrowed(self) -> list[Card]:
        """The box's cards that come from ours."""
        return [card for card in self.box.cards if card.code not in self.own.by_code]


def box_of_version_1(draft: Draft) -> Deck:
    return completed(_extended(draft.own) if draft.extends else draft.own)


def settled(draft: Draft, box: Deck | None = None) -> Draft:
    """A draft that gives the same box, or this one, without relying on the order of any cards.

    A card of ours becomes the user's if it would not come with that owner or colour by itself.
    """
    wanted = (box or draft.box).spelt_out().by_code
    cards = [wanted.get(card.code, card) if card.count else card for card in draft.own.cards]
    if draft.seats is None and not draft.extends:
        draft = replace(draft, seats=MAX_PLAYERS)
    while True:
        draft = draft.with_cards(cards)
        given = draft.box.spelt_out().by_code
        ours = (card for card in wanted.values() if card.code not in draft.own.by_code)
        if not (card := next((card for card in ours if given.get(card.code) != card), None)):
            return draft
        cards.append(card)
