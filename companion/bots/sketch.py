"""How a card ends on a nameless line, and how that is read onto a real one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from companion.bots.exposure import Amounts, Exposure, exposure_to
from companion.rules.table.line import Line
from companion.rules.table.state import Table
from companion.rules.table.targets import Target


class Change(NamedTuple):
    """What a card did to a nameless table, apart from reordering it. Comrades go by index."""

    hp: Amounts = ()
    armour: Amounts = ()
    unhittable: tuple[int, ...] = ()
    initiative: int | None = None
    targets: tuple[Target, ...] | None = None
    cancelled: bool = False


_NO_CHANGE = Change()


@dataclass(frozen=True, slots=True)
class Order:
    """A way to reorder a line."""

    sources: tuple[int, ...]
    """For each index of the new line, the index in the old one."""
    gap: int
    """The gap's new index."""
    reorder: Callable[[Line], Line]


@dataclass(frozen=True, slots=True)
class Ending:
    """Ways for a card to end that differ only in the order of the line."""

    change: Change | None = None
    cards: Amounts = ()
    """By index: cards drawn or, if negative, discarded."""
    orders: tuple[Order, ...] = ()
    """Empty for a card that moves nobody."""
    exposure: Exposure | None = None
    """That of the targets, if the card changed them."""


Sketch = tuple[tuple[Ending, ...], float]
"""Every ending of a card, and the steps that it took to find them."""


@lru_cache(maxsize=1 << 13)
def _order(sources: tuple[int, ...], old_gap: int) -> Order:
    return Order(sources, sources.index(old_gap), itemgetter(*sources))


@lru_cache(maxsize=1 << 13)
def ending_of(
    change: Change | None, cards: Amounts, length: int, gap: int, *orders: tuple[int, ...]
) -> Ending:
    """Many cards and choices come to the same ending, and share it."""
    targets = change.targets if change else None
    exposure = None if targets is None else exposure_to(targets, length, ())
    return Ending(change, cards, tuple([_order(sources, gap) for sources in orders]), exposure)


@lru_cache(maxsize=256)
def unmoved(length: int, gap: int) -> tuple[Order]:
    """The orders of a card that leaves the line as it is."""
    return (_order(tuple(range(length)), gap),)


def _differences(before: tuple[int, ...], after: tuple[int, ...]) -> Amounts:
    if after is before:
        return ()
    return tuple([(s, new - before[s]) for s, new in enumerate(after) if new != before[s]])


def change_between(before: Table, after: Table) -> Change | None:
    """How two nameless tables differ, if in more than their lines."""
    changed = (
        _differences(before.hp, after.hp),
        _differences(before.armour, after.armour),
        after.unhittable,
        None if after.initiative == before.initiative else after.initiative,
        None if after.targets == before.targets else after.targets,
        after.assault is None,
    )
    return None if changed == _NO_CHANGE else Change(*changed)


def hp_after(table: Table, deltas: Amounts) -> list[int] | None:
    """By seat, or None if somebody dies."""
    line: Any = table.line
    hp = list(table.hp)
    for index, delta in deltas:
        seat = line[index]
        hp[seat] = min(hp[seat] + delta, table.most_hp(seat)) if delta > 0 else hp[seat] + delta
        if hp[seat] <= 0:
            return None
    return hp


def armour_after(table: Table, deltas: Amounts) -> list[int]:
    line: Any = table.line
    armour = list(table.armour)
    for index, delta in deltas:
        armour[line[index]] += delta
    return armour


def table_after(table: Table, change: Change) -> Table | None:
    """None if somebody dies of the change."""
    line: Any = table.line
    fields: dict[str, object] = {}
    if change.hp:
        if (hp := hp_after(table, change.hp)) is None:
            return None
        fields["hp"] = tuple(hp)
    if change.armour:
        fields["armour"] = tuple(armour_after(table, change.armour))
    if change.unhittable:
        fields["unhittable"] = (*table.unhittable, *[line[index] for index in change.unhittable])
    if change.initiative is not None:
        fields["initiative"] = line[change.initiative]
    if change.targets is not None:
        fields["targets"] = change.targets
    if change.cancelled:
        fields["assault"] = None
    return table.but(**fields)
