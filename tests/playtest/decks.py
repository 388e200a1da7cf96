"""Small changes to the built-in deck."""

from dataclasses import replace

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.playtest.lab import Bots, Trial

DECK = builtin_deck()


def with_cards(*cards, without=()):
    return Deck("Test", (*(card for card in DECK.cards if card.kind not in without), *cards))


def blank(*kinds):
    cards = (replace(card, effect="") if card.kind in kinds else card for card in DECK.cards)
    return Deck("Test", tuple(cards))


def harmless():
    truce = Card(Kind.ASSAULT, "Truce", code="T9", effect="everyone heal 1")
    stroll = Card(Kind.MANOEUVRE, "Stroll", 20, "S9", "self move 1")
    played = (Kind.ABILITY, Kind.ASSAULT, Kind.MANOEUVRE, Kind.EQUIPMENT, Kind.EVENT)
    return with_cards(truce, stroll, without=played)


def deal(number=0, players=5, bots=Bots.SURVIVE, deck=DECK):
    return Trial.of(deck, players, 1, 1, bots).deal(number)
