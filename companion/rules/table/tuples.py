"""Changed copies of tuples."""

from typing import TypeVar

_T = TypeVar("_T")


def put(values: tuple[_T, ...], index: int, value: _T) -> tuple[_T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def without_seats(seats: tuple[int, ...], gone: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat in seats if seat not in gone])
