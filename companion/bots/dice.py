"""A bot's chance. It comes from what the bot sees, so the same table always gets the same move."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

_T = TypeVar("_T")
_RANGE = 2**64


class Dice:
    """Like `random.Random`, but cheap to seed. Another `salt` gives other rolls."""

    __slots__ = ("_facts", "_rolls", "_salt")

    def __init__(self, salt: str = "") -> None:
        self._salt, self._rolls = salt, 0
        self._facts: object = ()

    def seed(self, facts: object) -> None:
        self._facts, self._rolls = facts, 0

    def random(self) -> float:
        self._rolls += 1
        key = f"{self._salt} {self._rolls} {self._facts}".encode()
        return (int.from_bytes(blake2b(key, digest_size=8).digest()) >> 11) / (_RANGE >> 11)

    def choice(self, options: Sequence[_T]) -> _T:
        return options[int(self.random() * len(options))]
