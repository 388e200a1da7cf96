"""Those who have died, each with what killed them."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from companion.explain.report.blame import How, Shove, reckoning, shove_words
from companion.explain.story.beat import Namer
from companion.rules import events as ev
from companion.store.model import Step
from companion.store.recent import Recent

_FATAL: Recent[tuple[int, int, datetime], list[Shove]] = Recent(256)


class FallenView(TypedDict):
    seat: int
    cause: str
    """A sentence."""


def _fatal_shoves(steps: Sequence[Step], index: int) -> list[Shove]:
    """Blame never reaches back past the start of a round, so only that round is read."""
    step, start = steps[index], index
    key = step.before.setup.seed, step.id, step.time
    if (known := _FATAL.get(key)) is not None:
        return known
    while start and ev.RoundEnded not in map(type, steps[start - 1].events):
        start -= 1
    shoves, _ = reckoning(step.after, steps[start : index + 1])
    return _FATAL.put(key, [shove for shove in shoves if shove.fatal])


def _last_card(step: Step) -> str | None:
    """The code of the last card that took effect in a step, if the app knows it."""
    before = step.before
    code = before.tasks[-1].code if before.tasks else None
    for event in step.events:
        if isinstance(event, ev.Revealed | ev.Played):
            code = event.code
        elif isinstance(event, ev.Used):
            rule = before.rule_of(event.source)
            code = rule.code if rule else None
        elif isinstance(event, ev.Entered):
            code = None
    return code


def _cause(shove: Shove, step: Step, namer: Namer) -> str:
    code = _last_card(step) if shove.how is How.HURT else None
    if code is None or shove.culprit is None or shove.culprit == shove.victim:
        return shove_words(shove, namer.table, namer.deck, namer.tr)
    name, victim, card = namer.name(shove.culprit), namer.name(shove.victim), namer.card(code)
    return namer.tr("{name} killed {victim} with “{card}”.", name=name, victim=victim, card=card)


def fallen_views(steps: Sequence[Step], namer: Namer) -> list[FallenView]:
    """In the order of their deaths. A "what if" has no steps for those from before it began."""
    table, tr = namer.table, namer.tr
    causes = {
        fall.seat: tr("{name} fell in round {n}.", name=namer.name(fall.seat), n=fall.round)
        for fall in table.falls
        if not fall.left
    }
    sought = set(causes)
    for index in reversed(range(len(steps))):
        if not sought:
            break
        died = {s for e in steps[index].events if isinstance(e, ev.Died) for s in e.seats} & sought
        sought -= died
        for shove in _fatal_shoves(steps, index) if died else ():
            if shove.victim in died:
                causes[shove.victim] = _cause(shove, steps[index], namer)
    return [{"seat": seat, "cause": cause} for seat, cause in causes.items()]
