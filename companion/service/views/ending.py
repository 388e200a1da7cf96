"""The end of a game: everybody's place, the awards, and the turning point with its replay."""

from collections.abc import Sequence
from typing import TypedDict

from companion.explain.report.blame import reckoning
from companion.explain.report.highlights import awards, turning_point
from companion.explain.report.places import places
from companion.explain.story.beat import Namer
from companion.rules import events as ev
from companion.rules.dealt.view import events_seen_by, in_the_open, seen_by
from companion.rules.table.line import Line
from companion.rules.table.state import Table
from companion.service.views.assault import TargetView, target_views
from companion.service.views.fallen import FallenView, fallen_views
from companion.service.views.outlook import OutlookView, outlook_view
from companion.service.views.story import StoryView, story_view
from companion.store.model import Step

_MOST_MOVES = 3
"""The replay shows this many of the round's moves before the turning point itself."""
_MOVES = ev.Moved | ev.Exchanged | ev.Reversed


class PlaceView(TypedDict):
    seat: int
    place: int


class AwardView(TypedDict):
    seat: int
    prop: str
    title: str
    reason: str


class ReplayedTable(TypedDict):
    """The parts of a table's view that the line is drawn from."""

    line: Line
    hp: tuple[int, ...]
    initiative: int
    targets: list[TargetView]
    outlook: OutlookView


class ReplayedStep(TypedDict):
    before: ReplayedTable
    after: ReplayedTable
    story: StoryView
    fallen: list[FallenView]


class TurningPointView(TypedDict):
    text: str
    assault: str
    """A sentence that names the round's Assault, if it has a title."""
    steps: list[ReplayedStep]


class EndingView(TypedDict):
    places: list[PlaceView]
    """The first place first."""
    awards: list[AwardView]
    turning_point: TurningPointView | None


def _naming(table: Table, namer: Namer) -> Namer:
    """A namer for an earlier table, from which the hidden cards are removed."""
    return namer._replace(table=in_the_open(table) if table.deal else table)


def _replayed_table(table: Table, namer: Namer) -> ReplayedTable:
    then = _naming(table, namer)
    return {
        "line": table.line,
        "hp": table.hp,
        "initiative": table.holder,
        "targets": [] if table.winners else target_views(then),
        "outlook": outlook_view(then),
    }


def _replayed_step(steps: Sequence[Step], index: int, namer: Namer) -> ReplayedStep:
    step, after = steps[index], steps[index].after
    before, events = seen_by(step.before, None), events_seen_by(step.events, None)
    return {
        "before": _replayed_table(step.before, namer),
        "after": _replayed_table(after, namer),
        "story": story_view(before, events, namer.deck, namer.tr, step.command),
        "fallen": fallen_views(steps[: index + 1], _naming(after, namer)),
    }


def _turning_point(steps: Sequence[Step], namer: Namer) -> TurningPointView | None:
    point, tr = turning_point(namer.table, steps), namer.tr
    if point is None:
        return None
    n = steps[point.step].before.round
    moves = [
        index
        for index, step in enumerate(steps[: point.step])
        if step.before.round == n
        and any(isinstance(event, _MOVES) for event in step.events)
        and step.before.line != step.after.line
    ]
    if point.took_lead:
        name = namer.names(namer.table.winners)
        text = tr("Round {n}: {name} took the lead for good.", n=n, name=name)
    else:
        text = tr("Round {n}: the heaviest blow of the game.", n=n)
    shown = [*moves[-_MOST_MOVES:], point.step]
    title = _naming(steps[point.step].before, namer).assault()
    assault = tr("The Assault was “{title}”.", title=title) if title else ""
    return {
        "text": text,
        "assault": assault,
        "steps": [_replayed_step(steps, index, namer) for index in shown],
    }


def ending_view(steps: Sequence[Step], namer: Namer) -> EndingView:
    last = namer.table
    shoves, tallies = reckoning(last, steps)
    ranked = sorted(enumerate(places(last, steps)), key=lambda each: each[1])
    return {
        "places": [{"seat": seat, "place": place} for seat, place in ranked],
        "awards": [
            {"seat": seat, "prop": prop, "title": title, "reason": reason}
            for seat, prop, title, reason in awards(last, shoves, tallies, namer.tr)
        ],
        "turning_point": _turning_point(steps, namer),
    }
