"""The player aids: a card for each seat, with the round on its front and the moves on its back."""

from companion.deck.model import Deck
from companion.explain.manual.box import most_players
from companion.explain.manual.reminders import move_in_brief, round_in_brief
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.line_diagrams import move_diagram
from companion.printing.stack import Item
from printables.cards.model import Aid, AidRule

_ROUND_ICONS = ("crosshairs", "cards", "eye", "bomb", "cards-playing", "rotate-right")


def player_aids(deck: Deck, tr: Translator, fronts_only: bool = False) -> list[Item]:
    """An aid for each player that the deck can seat.

    Where no backs are printed, each side is a card of its own.
    """
    a_round = Aid(
        tr("A round"),
        tuple(map(AidRule, round_in_brief(tr), _ROUND_ICONS)),
        tr("Play **events** from your hand at any moment, never face down."),
    )
    moves = ("Lev back 1", "Ada back 1", "Lev forward 1")
    diagrams = (move_diagram("Ada Lev _", move) for move in moves)
    movement = Aid(
        tr("Movement"),
        tuple(AidRule(move_in_brief(kind, tr), rows=rows) for kind, rows in diagrams),
        tr(
            "Move one position at a time. **Forward** is away from the Kommissar. You stop at "
            "either end of the line."
        ),
    )
    seats = most_players(deck)
    if fronts_only:
        return [Item(side, Designer(deck, tr).cover(), seats) for side in (a_round, movement)]
    return [Item(a_round, movement, seats)]
