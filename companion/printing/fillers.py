"""The cards that are no part of the deck, and fill the spare places on its sheets."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from companion.deck.model import Deck
from companion.locale import Translator
from companion.printing.stack import Item
from companion.rules.table.setup import MAX_PLAYERS
from printables.cards.model import Token, Tokens
from printables.cards.tokens import TOKENS_A_ROW
from printables.drawing.palette import BLUE, GREEN, GREY


def token_cards(deck: Deck, tr: Translator) -> Item:
    """Enough cards to cut up for each player to have a token of each sort."""
    side = Tokens(
        tr("Tokens"),
        (
            Token(tr("Durability"), "arrow-up-bold", GREEN),
            Token(tr("Less damage"), "shield", BLUE, "1"),
            Token(tr("Less damage"), "shield", BLUE, "2"),
            Token(tr("Ability spent"), "close-thick", GREY),
        ),
    )
    players = min(max(len(deck.characters), 1), MAX_PLAYERS)
    return Item(side, side, -(-players // TOKENS_A_ROW))


def fillers(tokens: Item, aids: Sequence[Item]) -> Iterator[Item]:
    """One card of tokens, the aids seat by seat, and then more tokens without end."""
    yield tokens
    for seat in range(max((aid.copies for aid in aids), default=0)):
        yield from (aid for aid in aids if seat < aid.copies)
    yield from repeat(tokens)
