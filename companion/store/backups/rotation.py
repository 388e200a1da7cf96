"""How often backups are made, and which are kept."""

from collections.abc import Iterable
from datetime import datetime, timedelta

INTERVAL = timedelta(minutes=2)
KEEP_DELETED = timedelta(days=30)
_KEEP_LATEST = 5
_KEEP_DAYS = 7


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    """The latest few, and the last of each of a few days."""
    ordered = sorted(times)
    last_of_day = {time.astimezone().date(): time for time in ordered}
    return {*ordered[-_KEEP_LATEST:], *list(last_of_day.values())[-_KEEP_DAYS:]}
