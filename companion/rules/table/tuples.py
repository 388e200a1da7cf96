"""Changed copies of tuples."""

from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")


def put(values: tuple[_T, ...], index: int, value: _T) -> tuple[_T, ...]:
    changed = [*values]
    changed[index] = value
    return tuple(changed)


@lru_cache(maxsize=1 << 12)
def without_seats(seats: tuple[int, ...], gone: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat in seats if seat not in gone])
