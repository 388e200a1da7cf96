"""Short cuts for values that never change."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar

_Value = TypeVar("_Value")
_Answer = TypeVar("_Answer")


def for_latest(work: Callable[[_Value], _Answer]) -> Callable[[_Value], _Answer]:
    """Keeps the last answer. The value is known by identity, since hashing it takes too long."""
    latest: tuple[object, Any] = object(), None

    @wraps(work)
    def answer(value: _Value) -> Any:
        nonlocal latest
        asked, found = latest  # One pair, since another thread may replace it.
        if asked is not value:
            found = work(value)
            latest = value, found
        return found

    return answer


def made(kind: Callable[..., _Value], *fields: object) -> _Value:
    """A small command or event, which is quicker found than made."""
    return kind(*fields)


if not TYPE_CHECKING:  # The cache's type would hide the function's.
    made = lru_cache(maxsize=1 << 13)(made)
