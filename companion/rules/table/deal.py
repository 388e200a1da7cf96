"""The cards of a table whose cards the app deals.

A pile has no order: each draw picks from it by the table's seed, and its event names the card. The
Assault pile is the deck less the table's `discards`, as with paper cards.
"""

from typing import Any, NamedTuple

from companion.rules.table.setup import Dealing, Player, Setup
from companion.rules.table.tuples import put, without_seats

HAND = 5
MAX_ACTIONS = 60
"""Events and uses in one round, which stops cards that feed each other for ever."""
MAX_ROUNDS = 100
"""Those who are still alive after this round share a draw."""
HIDDEN = "?"
"""Stands for the code of a card that the viewer may not see."""

Cards = tuple[str, ...]


class Debt(NamedTuple):
    """Cards that a seat has yet to draw or, below 0, to discard."""

    seat: int
    cards: int


class Deal(NamedTuple):
    players: tuple[Player, ...]
    """By seat, as are the hands, the packs and the face-down cards."""
    had_bots: bool
    pile: Cards
    hands: tuple[Cards, ...]
    packs: tuple[Cards, ...]
    """In the draft, the cards to keep one of."""
    face_down: tuple[str | None, ...]
    discards: Cards = ()
    """Action cards. They lie face down."""
    drawn: int = 0
    """How many action cards have been drawn."""
    round: int = 0
    """The round that the hands were filled for: 0 until the draft is over."""
    picking: tuple[int, ...] = ()
    """The seats that have yet to keep a card of their pack, or to lay one."""
    debts: tuple[Debt, ...] = ()
    """In order. A draw is here only while it waits behind a discard of the same seat."""
    actions: int = 0
    """Events and uses since the hands were filled."""
    passed: tuple[int, ...] = ()
    """Who has passed in the last chance since anybody acted."""
    acted: int | None = None
    """Who last acted in the last chance, which goes on clockwise of them."""

    def but(self, **changes: Any) -> "Deal":
        values: list[Any] = [*self]
        for name in changes:
            values[PLACES_IN_DEAL[name]] = changes[name]
        return tuple.__new__(Deal, values)

    def discarding(self, seat: int, codes: Cards) -> "Deal":
        """Cards go from a hand to the discards. With an empty hand, a player lays nothing."""
        hand = less(self.hands[seat], codes)
        return self.but(
            hands=put(self.hands, seat, hand),
            discards=self.discards + codes,
            picking=self.picking if hand else without_seats(self.picking, (seat,)),
        )

    def turning(self, seat: int) -> "Deal":
        """A seat's face-down card goes to the discards, and it lays no other in this round."""
        code = self.face_down[seat]
        if code is None:
            return self.but(picking=without_seats(self.picking, (seat,)))
        return self.but(face_down=put(self.face_down, seat, None), discards=(*self.discards, code))

    def clearing(self, seat: int, gear: Cards) -> "Deal":
        """All the cards of a comrade who is out of the line go to the discards."""
        deal = self.turning(seat).discarding(seat, self.hands[seat])
        return deal.but(
            packs=put(deal.packs, seat, ()), discards=deal.discards + deal.packs[seat] + gear
        )

    def with_seat(self) -> "Deal":
        return self.but(
            players=(*self.players, Player.PERSON),
            hands=(*self.hands, ()),
            packs=(*self.packs, ()),
            face_down=(*self.face_down, None),
        )


PLACES_IN_DEAL = {name: place for place, name in enumerate(Deal._fields)}


def less(cards: Cards, taken: Cards) -> Cards:
    """What is left of some cards. On a viewer's table, a hidden card stands for any other."""
    left = list(cards)
    for code in taken:
        try:
            left.remove(code)
        except ValueError:
            del left[0 if code == HIDDEN else left.index(HIDDEN)]
    return tuple(left)


def first_deal(setup: Setup, dealing: Dealing) -> Deal:
    """Before the draft or, in a given position, before the first Assault."""
    none: tuple[Cards, ...] = ((),) * len(setup.seats)
    bots = any(player is not Player.PERSON for player in dealing.players)
    deal = Deal(dealing.players, bots, setup.actions, none, none, (None,) * len(none))
    if position := dealing.position:
        return deal.but(pile=less(deal.pile, position.cards), hands=position.hands, round=1)
    return deal
