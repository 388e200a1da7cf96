"""A bot's chance. It comes from what the bot sees, so the same table always gets the same move."""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

_T = TypeVar("_T")
_PRIME = 2**31 - 1
_MULTIPLIER = 950_706_376
"""Of Fishman and Moore's generator."""


class Dice:
    """Like `random.Random`, but cheap to seed. Another `salt` gives other rolls."""

    __slots__ = ("_salt", "_state")

    def __init__(self, salt: int = 0) -> None:
        self._salt, self._state = salt, 1

    def seed(self, facts: str) -> None:
        self._state = crc32(facts.encode(), self._salt)

    def random(self) -> float:
        self._state = state = self._state * _MULTIPLIER % _PRIME
        return state / _PRIME

    def choice(self, options: Sequence[_T]) -> _T:
        self._state = state = self._state * _MULTIPLIER % _PRIME
        return options[state * len(options) // _PRIME]
