"""The forecast of Impact for a line that is only imagined.

Most Assaults hit the same positions whoever stands there, so the engine is asked once about a
nameless line, in which a comrade's seat is their index.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.rules.effects.vocabulary import Rule
from companion.rules.play.impact import damage_in
from companion.rules.table.line import Line, comrades
from companion.rules.table.setup import MAX_HP, Seat, Setup
from companion.rules.table.state import Table, start
from companion.rules.table.targets import Target
from companion.rules.variants.short import is_drill

PLENTY = MAX_HP // 2
"""The HP of a nameless comrade."""

Amounts = tuple[tuple[int, int], ...]
"""Seats or indexes into a line, each with a number."""
Exposure = Mapping[int, Amounts]
"""Damage before armour by index into a line, for each index of its gap."""


@lru_cache(maxsize=4096)
def nameless(length: int, gap: int, rules: tuple[Rule, ...] = ()) -> Table:
    """A table on which each comrade's seat is their index in the line."""
    line = tuple(None if index == gap else index for index in range(length))
    seats = tuple(Seat(str(index), index, MAX_HP) for index in range(length))
    hp = tuple(0 if index == gap else PLENTY for index in range(length))
    return start(Setup(seats, comrades(line), rules=rules)).but(line=line, hp=hp, initiative=gap)


@lru_cache(maxsize=1 << 13)
def exposure_to(targets: tuple[Target, ...], length: int) -> Exposure:
    """What some targets do to a line of this length."""
    tables = [nameless(length, gap).but(targets=targets) for gap in range(length)]
    return {gap: tuple(damage_in(table, table.line)) for gap, table in enumerate(tables)}


def exposure(table: Table) -> Exposure | None:
    """That of a table's Assault. None if the damage depends on who stands where."""
    assault = table.assault
    by_name = table.written.victims or (assault and table.setup.cards[assault].effect.damaging)
    if table.unhittable or by_name or (table.round == 1 and is_drill(table)):
        return None
    return exposure_to(table.targets, len(table.line))


def damage(table: Table, line: Line) -> Sequence[tuple[int, int]]:
    """The forecast's damage, were the comrades to stand in this line."""
    by_gap = exposure(table)
    if by_gap is None:
        return damage_in(table, line)
    armour = table.armour
    hits = []
    for index, amount in by_gap[line.index(None)]:
        seat = line[index] or 0
        hits.append((seat, amount - armour[seat] if amount > armour[seat] else 0))
    return hits
