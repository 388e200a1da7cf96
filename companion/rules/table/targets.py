"""Targets, and whom each one hits."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from companion.rules.table.line import Direction, Line, standing_at

MAX_TARGETS = 4


class Shape(StrEnum):
    LINEAR = "linear"
    EXPLOSIVE = "explosive"
    SPECIAL = "special"
    PIERCING = "piercing"


FLYING = frozenset({Shape.LINEAR, Shape.PIERCING})
"""Shots, which have an arrow. A piercing one goes through each comrade, and loses 1 damage."""


class Target(NamedTuple):
    """A target card under a position. A special one strikes that position alone."""

    position: int
    shape: Shape
    damage: int
    side: int = 0
    direction: Direction = Direction.BACK


class Hit(NamedTuple):
    seat: int
    damage: int


class Strike(NamedTuple):
    """What one target does, before armour. An Assault's text strikes with no target."""

    target: Target | None
    hits: tuple[Hit, ...]
    spared: tuple[int, ...] = ()
    """Unhittable comrades who would have been hit."""


def path(line: Line, target: Target) -> range:
    """The positions that a linear Assault would cross if nobody stopped it."""
    if target.direction is Direction.BACK:
        return range(target.position, len(line) + 1)
    return range(min(target.position, len(line)), 0, -1)


def reach(line: Line, target: Target) -> list[tuple[int, int]]:
    """The positions that a target threatens, each with the damage that would fall there."""
    if target.shape in FLYING:
        return [(position, target.damage) for position in path(line, target)]
    centre = target.position
    if target.shape is Shape.EXPLOSIVE and target.side:
        return [(centre - 1, target.side), (centre, target.damage), (centre + 1, target.side)]
    return [(centre, target.damage)]


def flight(line: Line, target: Target, unhittable: tuple[int, ...] = ()) -> range:
    """The positions that a shot crosses before it is spent."""
    whole, hits = path(line, target), strike(line, target, unhittable).hits
    if hits and (target.shape is Shape.LINEAR or hits[-1].damage <= 1):
        return whole[: whole.index(line.index(hits[-1].seat) + 1) + 1]
    return whole


@lru_cache(maxsize=1 << 12)
def strike(line: Line, target: Target, unhittable: tuple[int, ...] = ()) -> Strike:
    hits: list[Hit] = []
    spared = []
    pierces = target.shape is Shape.PIERCING
    for position, damage in reach(line, target):
        seat = standing_at(line, position)
        if seat is None:
            continue
        if seat in unhittable:
            spared.append(seat)
            continue
        left = damage - len(hits) if pierces else damage
        hits.append(Hit(seat, left))
        if target.shape is Shape.LINEAR or (pierces and left <= 1):
            break
    return Strike(target, tuple(hits), tuple(spared))
