"""When a dealt table takes its automatic steps: at once, unless a screen is following them.

There is no clock or thread here. A host tells `advance` the time, and is told when to call again.
A restart forgets all of it but the stops.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import ceil, inf
from typing import NamedTuple, TypedDict

from companion.errors import RefusedError
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.table.state import Table
from companion.service.dealt import automatic, stops
from companion.service.dealt.stops import Stops
from companion.store.model import Saved, Step
from companion.store.tables import open_store

SILENCE = 20.0
"""Seconds after which a screen that has not asked again counts as gone."""


class Speed(StrEnum):
    SLOW = auto()
    NORMAL = auto()
    FAST = auto()


_SECONDS = {Speed.SLOW: 3.2, Speed.NORMAL: 1.8, Speed.FAST: 0.8}
_SHOW_SECONDS = 2.2
"""At any speed, an Impact or a death is left on the screen for as long as its animation takes."""
COUNTDOWN = {Speed.SLOW: 12, Speed.NORMAL: 8, Speed.FAST: 5}
"""Seconds that people in company have for a last chance or an answer, whatever their hands hold."""
# Nobody can play an event until these are done, so a stop comes after them.
_UNSTOPPED = cmd.DealPacks | cmd.Keep | cmd.Lay | cmd.Discard | cmd.Choose


class PaceView(TypedDict):
    speed: Speed
    stopped: list[int]
    """The seats that have stopped the game."""
    paused: bool
    """The referee has."""
    text: str
    countdown: int | None
    """The seconds until people are passed for."""


class _Countdown(NamedTuple):
    moment: tuple[object, ...]
    """Everybody's last chance shares one countdown, until somebody plays a card."""
    end: float


@dataclass
class Pace:
    """One table's. A screen is known by the seat of its key, or None for the referee's."""

    table_id: str
    speed: Speed = Speed.NORMAL
    skipping: bool = False
    ending: bool = False
    """The skip does not stop for the one person's ghost."""
    heard: dict[int | None, float] = field(default_factory=dict)
    stops: Stops = field(default_factory=dict)
    revision: int | None = None
    shown: tuple[float, float] = (-inf, 0)
    """When the last step to look at was taken, and how many pauses it is worth."""
    show_ends: float = -inf
    countdown: _Countdown | None = None
    seconds_left: int | None = None

    def stop(self, seat: int | None, screen: int | None) -> None:
        """A countdown starts afresh when the game goes on."""
        self.skipping, self.countdown, self.seconds_left = False, None, None
        self._set_stops({**self.stops, seat: screen})

    def lift(self, seats: Iterable[int | None]) -> None:
        lifted = set(seats)
        self._set_stops({seat: screen for seat, screen in self.stops.items() if seat not in lifted})

    def _set_stops(self, changed: Stops) -> None:
        if changed != self.stops:
            self.stops = changed
            stops.save(self.table_id, changed)

    def skip(self, now: float) -> None:
        """A skip ends a countdown that is running, and goes no further than the next one."""
        self.skipping = True
        if self.countdown and self.seconds_left:
            self.countdown = self.countdown._replace(end=now)

    def count_down(self, table: Table, now: float) -> float:
        """Update `seconds_left`, and return when it next changes, or `now` if it has run out."""
        moment = table.round, table.dealt.actions, table.answering
        if self.countdown is None or self.countdown.moment != moment:
            self.countdown = _Countdown(moment, max(now, self.show_ends) + COUNTDOWN[self.speed])
        left = ceil(round(self.countdown.end - now, 3))
        self.seconds_left = left if left > 0 else None
        return self.countdown.end - (left - 1) if left > 0 else now

    def is_followed(self, now: float) -> bool:
        return any(now < heard + SILENCE for heard in self.heard.values())

    def note(self, saved: Saved, now: float, *, own: bool) -> None:
        """A change. A person's gets a moment even with nothing to see, to stop the game in."""
        last = saved.last
        if last and automatic.is_visible(last):
            self.shown = now, 1.5 if isinstance(last.command, cmd.Announce | cmd.Impact) else 1
            if any(isinstance(event, ev.Struck | ev.Died) for event in last.events):
                self.show_ends = now + _SHOW_SECONDS
        elif not own:
            self.shown = now, 0.5
        self.revision = saved.revision

    def lapse(self, table: Table, now: float) -> float:
        """Lift the stops of silent screens that hold somebody up. Returns when the next is due."""
        living, ends = set(automatic.living_people(table)), [inf]
        for seat, screen in self.stops.items():
            # After a restart, the screen that asked has `SILENCE` seconds to connect again.
            heard = self.heard.setdefault(screen, now)
            holds_up = len(living) > 1 if seat is None else bool(living - {seat})
            end = heard + SILENCE if holds_up else inf
            if end <= now or (seat is not None and seat not in living):
                self.lift([seat])
            else:
                ends.append(end)
        return min(ends)

    def due(self, command: cmd.Command, now: float) -> float:
        """The time for this automatic command, unless the game is stopped."""
        if not self.is_followed(now) or self.skipping or not automatic.may_show(command):
            return now
        since, pauses = self.shown
        return max(since + pauses * _SECONDS[self.speed], self.show_ends)


_PACES: dict[str, Pace] = {}


def _pace(table_id: str) -> Pace | None:
    """None for a table that no screen has followed or stopped."""
    if table_id not in _PACES and (kept := stops.load(table_id)):
        _PACES[table_id] = Pace(table_id, stops=kept)
    return _PACES.get(table_id)


def follow(table_id: str, screen: int | None, now: float) -> Pace:
    """This screen wants the steps one at a time, for the next `SILENCE` seconds."""
    pace = _pace(table_id) or _PACES.setdefault(table_id, Pace(table_id))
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
    if isinstance(command, cmd.Play | cmd.Use | cmd.Pass) and (pace := _pace(table_id)):
        pace.lift([seat])


def undone(saved: Saved, step: Step, screen: int | None, now: float) -> None:
    """Back at a moment that waits for nobody, the game would run on before anybody could act."""
    if (pace := _PACES.get(saved.id)) and pace.is_followed(now):
        pace.skipping, pace.countdown = False, None
        command = automatic.next_command(saved) or automatic.timed_pass(saved.table)
        if command and not isinstance(command, _UNSTOPPED):
            pace.heard[screen] = now
            pace.stop(automatic.decider(step.before, step.command), screen)


def pace_view(saved: Saved, tr: Translator) -> PaceView | None:
    pace = _pace(saved.id) if saved.table.deal else None
    if pace is None:
        return None
    stoppers = {} if saved.table.winners else pace.stops
    seats = [seat for seat in saved.table.seating if seat in stoppers]
    text = tr("The game is paused.") if None in stoppers else ""
    if seats:
        names = tr.join([saved.table.names[seat] for seat in seats])
        text = tr.n(
            "{names} has stopped the game.",
            "{names} have stopped the game.",
            len(seats),
            names=names,
        )
    return {
        "speed": pace.speed,
        "stopped": seats,
        "paused": None in stoppers,
        "text": text,
        "countdown": pace.seconds_left if automatic.timed_pass(saved.table) else None,
    }


def take(saved: Saved, command: cmd.Command | None, now: float) -> float | None:
    """`advance`, for a host that has found `automatic.next_command` in a thread meanwhile."""
    store, pace = open_store(), _pace(saved.id) or Pace(saved.id)
    if store.load(saved.id).revision != saved.revision:
        return 0
    if pace.revision != saved.revision:
        pace.note(saved, now, own=False)
    until = pace.lapse(saved.table, now)
    if command is None and pace.skipping and pace.ending:
        command = automatic.ghosts_pick(saved.table)
    counting = command is None and pace.is_followed(now) and not pace.stops
    if counting and (passing := automatic.timed_pass(saved.table)):
        until = pace.count_down(saved.table, now)
        command = passing if until <= now else None
    elif command is None:
        pace.countdown, pace.seconds_left = None, None
    if command is None:
        pace.skipping = False
    elif not pace.stops or isinstance(command, _UNSTOPPED):
        if pace.skipping and automatic.kills_a_person(saved.table, command):
            pace.skipping = False  # A person sees their own death at the usual pace.
        until = pace.due(command, now)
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
