"""Whose doing each event of a step was."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.errors import RefusedError
from companion.explain.story.timeline import Played
from companion.rules import events as ev
from companion.rules.commands import Choose, Pass, is_correction
from companion.rules.decide import decide
from companion.rules.table.state import Table


class Change(NamedTuple):
    actor: int | None
    """The comrade whose card caused it or, failing that, who moved."""
    correction: bool
    event: ev.Event
    before: Table
    after: Table


def _deeds(events: Iterable[ev.Event]) -> list[ev.Event]:
    return [event for event in events if not isinstance(event, ev.Waiting)]


def _resumed(step: Played) -> dict[int, int]:
    """Where among a step's deeds a waiting card goes on by itself, and whose card that is.

    It does so when the step leaves it only one choice. No event marks the place, so we look at
    where the step would have ended without that card.
    """
    tasks, deeds, found = step.before.tasks, _deeds(step.events), {}
    for depth in reversed(range(len(tasks))):
        try:
            alone = _deeds(decide(step.before.but(tasks=tasks[depth + 1 :]), step.command))
        except RefusedError:
            continue
        if deeds[: len(alone)] == alone:
            found[len(alone)] = tasks[depth].actor
    return found


def changes(step: Played) -> Iterator[Change]:
    """Each event with its author. What an Assault or a correction does has none."""
    table, correction = step.before, is_correction(step.command, step.before)
    goes_on = isinstance(step.command, Choose | Pass) and table.tasks
    player = table.tasks[-1].actor if goes_on else None
    resumed, deeds, by_assault = _resumed(step), 0, False
    for event in step.events:
        if deeds in resumed:
            player, correction = resumed.pop(deeds), False
        deeds += not isinstance(event, ev.Waiting)
        if isinstance(event, ev.Revealed | ev.Played | ev.Entered):
            player = event.seat
        elif isinstance(event, ev.Used):
            player = event.source.seat
        by_assault = by_assault or isinstance(event, ev.Struck)
        actor = player
        if player is None and isinstance(event, ev.Moved | ev.Exchanged):
            actor = event.seat
        after = event.apply(table)
        yield Change(None if by_assault or correction else actor, correction, event, table, after)
        table = after
