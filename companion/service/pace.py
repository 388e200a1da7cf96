"""When a dealt table takes its automatic steps: at once, unless a screen is following them.

There is no clock or thread here. A host tells `advance` the time, and is told when to call again.
All of it is forgotten at a restart.
"""

import random
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import inf
from typing import TypedDict

from companion.errors import RefusedError
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.table.state import Table
from companion.service import automatic
from companion.store.model import Saved, Step
from companion.store.tables import open_store

SILENCE = 20.0
"""Seconds after which a screen that has not asked again counts as gone."""
COVER = (2.0, 5.0)
"""Seconds before a person is passed for in company, so that it could have been a decision."""


class Speed(StrEnum):
    SLOW = auto()
    NORMAL = auto()
    FAST = auto()


_SECONDS = {Speed.SLOW: 3.2, Speed.NORMAL: 1.8, Speed.FAST: 0.8}
# Nobody can play an event until these are done, so a stop comes after them.
_UNSTOPPED = cmd.DealPacks | cmd.Keep | cmd.Lay | cmd.Discard | cmd.Choose


class PaceView(TypedDict):
    speed: str
    stopped: list[int]
    """The seats that have stopped the game."""
    paused: bool
    """The referee has."""
    text: str


@dataclass
class Pace:
    """One table's. A screen is known by the seat of its key, or None for the referee's."""

    speed: Speed = Speed.NORMAL
    skipping: bool = False
    ending: bool = False
    """The skip does not stop for the one person's ghost."""
    heard: dict[int | None, float] = field(default_factory=dict)
    stops: dict[int | None, int | None] = field(default_factory=dict)
    """For each seat that has stopped the game, or None for a pause, the screen that asked."""
    revision: int | None = None
    shown: tuple[float, float] = (-inf, 0)
    """When the last step to look at was taken, and how many pauses it is worth."""
    covered_until: float = -inf

    def is_followed(self, now: float) -> bool:
        return any(now < heard + SILENCE for heard in self.heard.values())

    def note(self, saved: Saved, now: float, *, own: bool) -> None:
        """A change. A person's gets a moment even with nothing to see, to stop the game in."""
        last = saved.last
        if last and automatic.is_visible(last):
            self.shown = now, 1.5 if isinstance(last.command, cmd.Announce | cmd.Impact) else 1
        elif not own:
            self.shown = now, 0.5
        self.revision, self.covered_until = saved.revision, now + random.uniform(*COVER)

    def lapse(self, table: Table, now: float) -> float:
        """Lift the stops of silent screens that hold somebody up. Returns when the next is due."""
        living, ends = set(automatic.living_people(table)), [inf]
        for seat, screen in list(self.stops.items()):
            holds_up = len(living) > 1 if seat is None else bool(living - {seat})
            end = self.heard[screen] + SILENCE if holds_up else inf
            if end <= now or (seat is not None and seat not in living):
                del self.stops[seat]
            else:
                ends.append(end)
        return min(ends)

    def due(self, table: Table, command: cmd.Command, now: float) -> float:
        """The time for this automatic command, unless the game is stopped."""
        if not self.is_followed(now):
            return now
        if isinstance(command, cmd.Pass) and automatic.is_person(table, command.seat):
            watched = len(automatic.living_people(table)) > 1 and table.dealt.hands[command.seat]
            return self.covered_until if watched else now
        if self.skipping or not automatic.may_show(command):
            return now
        since, pauses = self.shown
        return since + pauses * _SECONDS[self.speed]


_PACES: dict[str, Pace] = {}


def follow(table_id: str, screen: int | None, now: float) -> Pace:
    """This screen wants the steps one at a time, for the next `SILENCE` seconds."""
    pace = _PACES.setdefault(table_id, Pace())
    pace.heard[screen] = now
    return pace


def is_followed(table_id: str, now: float) -> bool:
    pace = _PACES.get(table_id)
    return bool(pace and pace.is_followed(now))


def hand_on(table_id: str, rematch: str, now: float) -> None:
    """A rematch waits for the screens that are on their way to it."""
    if (pace := _PACES.get(table_id)) and pace.is_followed(now):
        follow(rematch, None, now).speed = pace.speed


def decided(table_id: str, seat: int | None, command: object) -> None:
    """Whoever stopped the game for an event has now played it, or thought better of it."""
    if (pace := _PACES.get(table_id)) and isinstance(command, cmd.Play | cmd.Use | cmd.Pass):
        pace.stops.pop(seat, None)


def undone(saved: Saved, step: Step, screen: int | None, now: float) -> None:
    """Back at a moment that waits for nobody, the game would run on before anybody could act."""
    if (pace := _PACES.get(saved.id)) and pace.is_followed(now):
        pace.skipping = False
        command = automatic.next_command(saved)
        if command and not isinstance(command, _UNSTOPPED):
            pace.heard[screen] = now
            pace.stops[automatic.decider(step.before, step.command)] = screen


def pace_view(saved: Saved, tr: Translator) -> PaceView | None:
    pace = _PACES.get(saved.id)
    if pace is None:
        return None
    stops = {} if saved.table.winners else pace.stops
    seats = [seat for seat in saved.table.seating if seat in stops]
    text = tr("The game is paused.") if None in stops else ""
    if seats:
        names = tr.join([saved.table.names[seat] for seat in seats])
        text = tr.n(
            "{names} has stopped the game.",
            "{names} have stopped the game.",
            len(seats),
            names=names,
        )
    return {"speed": pace.speed.value, "stopped": seats, "paused": None in stops, "text": text}


def take(saved: Saved, command: cmd.Command | None, now: float) -> float | None:
    """`advance`, for a host that has found `automatic.next_command` in a thread meanwhile."""
    store, pace = open_store(), _PACES.get(saved.id) or Pace()
    if store.load(saved.id).revision != saved.revision:
        return 0
    if pace.revision != saved.revision:
        pace.note(saved, now, own=False)
    until = pace.lapse(saved.table, now)
    if command is None and pace.skipping and pace.ending:
        command = automatic.ghosts_pick(saved.table)
    if command is None:
        pace.skipping = False
    elif not pace.stops or isinstance(command, _UNSTOPPED):
        until = pace.due(saved.table, command, now)
        if until <= now:
            try:
                pace.note(store.advance(saved, command), now, own=True)
            except RefusedError:  # The table has all the steps that one can have.
                return None
            return 0
    return None if until == inf else until - now


def advance(table_id: str, now: float) -> float | None:
    """Store one automatic step, if it is time for it.

    Returns the seconds after which to call again, or None if only a request can change anything.
    """
    saved = open_store().load(table_id)
    return take(saved, automatic.next_command(saved), now) if saved.table.deal else None
