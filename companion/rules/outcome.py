"""One command's worth of events, and the consequences that every kind of command shares."""

from collections.abc import Iterable
from functools import lru_cache

from companion.rules import events as ev
from companion.rules.effects.triggers import is_ready, sources
from companion.rules.effects.vocabulary import Trigger
from companion.rules.table import line as lines
from companion.rules.table.line import Direction, Line, StrideKind
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Gear, Prompt, Table
from companion.rules.variants.short import is_drill

MAX_DURABILITY = 99


@lru_cache(maxsize=1 << 14)
def _moved(line: Line, seat: int, way: Direction, distance: int) -> tuple[ev.Moved, list[int]]:
    """The event, and who is pushed at each of its steps."""
    steps = lines.move(line, seat, way, distance)
    pushed = [other for step in steps if step.kind is StrideKind.PUSH for other in step.others]
    return ev.Moved(seat, way, distance, steps), pushed


class Outcome:
    """Collects events, and keeps `table` up to date with them."""

    __slots__ = ("events", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.events: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        self.table = event.apply(self.table)

    def move(self, seat: int, direction: Direction, distance: int) -> None:
        moved, pushed = _moved(self.table.line, seat, direction, distance)
        self.add(moved)
        if pushed:
            self._fire(Trigger.PUSHED, pushed, seat)

    def exchange(self, seat: int, other: int | None) -> None:
        self.add(ev.Exchanged(seat, other, lines.exchange(self.table.line, seat, other)))

    def change_hp(
        self, seats: Iterable[int], delta: int, *, capped: bool = False, exact: bool = False
    ) -> None:
        """Damage or heal several comrades at once. Those left with no HP die together.

        An `exact` change is the referee's correction, which no variant softens.
        """
        before = self.table.hp
        least = int(not exact and is_drill(self.table))
        for seat in seats:
            most = self.table.most_hp(seat) if capped else MAX_HP
            self.add(ev.HpChanged(seat, delta, max(min(before[seat] + delta, most), least)))
        self.bury(before)

    def wear(self, gear: Gear, delta: int) -> None:
        durability = max(min(gear.durability + delta, MAX_DURABILITY), 0)
        self.add(ev.Worn(gear._replace(durability=durability)))

    def bury(self, hp_before: tuple[int, ...]) -> None:
        """Everyone in the line who has no HP left dies."""
        hp = self.table.hp
        dead = tuple([seat for seat in self.table.line if seat is not None and not hp[seat]])
        if dead:
            self.kill(dead, hp_before)

    def kill(self, dead: tuple[int, ...], hp_before: tuple[int, ...]) -> None:
        before = self.table.line
        self.add(ev.Died(dead, lines.advances(before, dead)))

        alive = lines.comrades(self.table.line)
        if len(alive) == 1:
            self.add(ev.GameEnded(alive))
        elif not alive:
            best = max(hp_before[seat] for seat in dead) if self.table.options.tie_break else 0
            self.add(ev.GameEnded(tuple([seat for seat in dead if hp_before[seat] >= best])))
        else:
            for seat in dead:
                mourners = [other for other in lines.neighbours(before, seat) if other in alive]
                self._fire(Trigger.NEIGHBOUR_DIES, mourners, seat)

    def _fire(self, trigger: Trigger, seats: Iterable[int], cause: int) -> None:
        for seat in seats:
            for source, rule in sources(self.table, seat):
                if rule.effect.trigger is trigger and is_ready(self.table, source, rule):
                    self.add(ev.Prompted(Prompt(source, cause)))
