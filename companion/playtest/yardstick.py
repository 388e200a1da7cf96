"""How the built-in deck plays, to judge others by. `benchmarks/playtest.py yardstick` checks it."""

from math import prod

from companion.playtest.lab import Bots
from companion.rules.table.setup import MIN_PLAYERS
from companion.rules.variants.names import Variant

_ROUNDS = {
    Bots.SURVIVE: (7, 10, 12, 14, 13, 12, 11, 10, 8),
    Bots.RANDOM: (7, 11, 13, 15, 14, 13, 12, 11, 9),
    Bots.MIXED: (5, 9, 11, 13, 13, 12, 11, 10, 9),
    Bots.EXPERT: (7, 9, 12, 13, 13, 12, 11, 10, 8),
}
_SHORTER = {Variant.GHOSTS: 0.9, Variant.SHORT: 0.55}
"""About how much of a game's length each variant leaves."""
_DAMAGE = (3, 3, 4, 4, 5, 5, 6, 6, 7)


def rounds(players: int, bots: Bots, variants: tuple[Variant, ...] = ()) -> int:
    """The median length of a game."""
    return round(_ROUNDS[bots][players - MIN_PLAYERS] * prod(map(_SHORTER.__getitem__, variants)))


def damage(players: int) -> int:
    """What the deadliest card deals each time, on average."""
    return _DAMAGE[players - MIN_PLAYERS]
