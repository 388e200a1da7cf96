"""Telling the sample game, and its rematches, from games that people played."""

from companion.rules.table.setup import Setup

NAMES = ("Marta", "Gio", "Ada", "Lev", "Noor")


def has_its_players(setup: Setup) -> bool:
    """A rematch of the sample stops being one when most of its seats go to other people."""
    return 2 * sum(seat.name in NAMES for seat in setup.seats) > len(setup.seats)


def looks_like_one(setup: Setup) -> bool:
    """For tables from before samples were marked: its very seats, with a deck."""
    seats = [(seat.character, seat.name) for seat in setup.seats]
    return bool(setup.rules) and seats == list(enumerate(NAMES))
