"""The order in which the comrades finish."""

from collections.abc import Sequence

from companion.explain.story.timeline import Played
from companion.rules import events as ev
from companion.rules.table.state import Table


def exits(steps: Sequence[Played]) -> dict[int, int]:
    """By seat: the index of the step in which they died or left, unless they came back."""
    out: dict[int, int] = {}
    for index, step in enumerate(steps):
        for event in step.events:
            if isinstance(event, ev.Died):
                out.update(dict.fromkeys(event.seats, index))
            elif isinstance(event, ev.Left):
                out.setdefault(event.seat, index)
            elif isinstance(event, ev.Revived):
                out.pop(event.seat, None)
    return out


def places(last: Table, steps: Sequence[Played]) -> list[int]:
    """By seat: one more than the number who lasted longer. All who are still alive come first."""
    out = exits(steps)
    ranks = [(seat in last.winners, out.get(seat, len(steps))) for seat in range(len(last.hp))]
    return [1 + sum(other > rank for other in ranks) for rank in ranks]
