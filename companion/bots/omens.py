"""What a round may bring, before its Assault is drawn: the average over the whole deck."""

from functools import lru_cache

from companion.rules.effects.subjects import lay
from companion.rules.effects.vocabulary import Shot
from companion.rules.table.line import Line
from companion.rules.table.memo import for_latest
from companion.rules.table.setup import Setup
from companion.rules.table.state import Table
from companion.rules.table.targets import strike

_SAMPLE = 48
"""Of a larger deck, so many Assaults at even intervals stand for all."""


class _Risks(dict[tuple[int, int, int], list[tuple[float, float]]]):
    """For each index of a line: the chance of a hit, and the mean damage of one."""

    def __init__(self, assaults: tuple[tuple[Shot, ...], ...]) -> None:
        self._assaults = assaults

    def __missing__(self, key: tuple[int, int, int]) -> list[tuple[float, float]]:
        length, gap, holder = key
        line = tuple(None if index == gap else index for index in range(length))
        hits, damage = [0] * length, [0] * length
        for shots in self._assaults:
            for shot in shots:
                for index, amount in strike(line, lay(line, holder, shot)).hits:
                    hits[index] += 1
                    damage[index] += amount
        count = len(self._assaults) or 1
        self[key] = [(n / count, total / (n or 1)) for n, total in zip(hits, damage, strict=True)]
        return self[key]


_risks = lru_cache(maxsize=16)(_Risks)


@for_latest
def _risks_of(setup: Setup) -> _Risks:
    codes = setup.assaults[:: len(setup.assaults) // _SAMPLE + 1]
    return _risks(tuple(tuple(setup.cards[code].effect.shots) for code in codes))


def expected_damage(table: Table, line: Line) -> list[tuple[int, float]]:
    """What each comrade would take from the average Assault, were they to stand in this line."""
    holder = line.index(table.holder) if table.holder in line else 0
    risks = _risks_of(table.setup)[len(line), line.index(None), holder]
    return [
        (seat, chance * max(damage - table.armour[seat], 0))
        for seat, (chance, damage) in zip(line, risks, strict=True)
        if seat is not None and seat not in table.unhittable
    ]
