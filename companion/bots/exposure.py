"""The forecast of Impact for a line that is only imagined.

Most Assaults hit the same positions whoever stands there, so the engine is asked once about a
nameless line, in which a comrade's seat is their index.
"""

from collections.abc import Mapping
from functools import lru_cache

from companion.rules.effects.vocabulary import Act, Effect, Kind, Rule, Who
from companion.rules.play.impact import damage_in
from companion.rules.table.line import comrades
from companion.rules.table.setup import MAX_HP, Seat, Setup
from companion.rules.table.state import Table, start
from companion.rules.table.targets import Target
from companion.rules.variants.short import is_drill

PLENTY = MAX_HP // 2
"""The HP of a nameless comrade."""
CARD = "card"
"""The code of the one card that a nameless table knows."""
_BY_POSITION = frozenset({Who.FIRST, Who.LAST, Who.EVERYONE})

Amounts = tuple[tuple[int, int], ...]
"""Seats or indexes into a line, each with a number."""
Exposure = Mapping[int, Amounts]
"""Damage before armour by index into a line, for each index of its gap."""


@lru_cache(maxsize=256)
def _bare(length: int, gap: int) -> Table:
    line = tuple(None if index == gap else index for index in range(length))
    seats = tuple(Seat(str(index), index, MAX_HP) for index in range(length))
    hp = tuple(0 if index == gap else PLENTY for index in range(length))
    return start(Setup(seats, comrades(line))).but(line=line, hp=hp, initiative=gap)


def one_card(effect: Effect) -> Setup:
    """The set-up of the nameless tables that know this effect."""
    return Setup((), (), rules=(Rule(CARD, Kind.EVENT, effect),))


def nameless(setup: Setup, length: int, gap: int, targets: tuple[Target, ...]) -> Table:
    """A table on which each comrade's seat is their index, and the one card is the Assault."""
    return _bare(length, gap).but(setup=setup, assault=CARD, targets=targets)


@lru_cache(maxsize=1 << 13)
def exposure_to(
    targets: tuple[Target, ...], length: int, damaging: tuple[Act, ...]
) -> Exposure | None:
    """What targets and an Assault's clauses do to a line. None if it matters who stands where."""
    if any(clause.who not in _BY_POSITION for clause in damaging):
        return None
    setup = one_card(Effect(damaging)) if damaging else _HARMLESS
    tables = [nameless(setup, length, gap, targets) for gap in range(length)]
    return {gap: tuple(damage_in(table, table.line)) for gap, table in enumerate(tables)}


_HARMLESS = one_card(Effect())


def exposure(table: Table) -> Exposure | None:
    """That of a table's Assault. None if it matters who stands where."""
    if table.unhittable or table.written.victims or (table.round == 1 and is_drill(table)):
        return None
    damaging = table.setup.cards[table.assault].effect.damaging if table.assault else ()
    return exposure_to(table.targets, len(table.line), damaging)
