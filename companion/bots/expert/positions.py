"""The positions that the rest of a round can reach, and the card play that leads between them.

The engine works out what a card does, through `foresight`. Each answer is kept for the length of
one decision, which is what makes many simulated rounds affordable.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from companion.bots.effort import Effort
from companion.bots.expert import values
from companion.bots.foresight import damage
from companion.bots.prices import CARD, LIFE
from companion.bots.worth import Knowledge
from companion.rules.effects.choices import Question, chooser
from companion.rules.table.line import Line, comrades, standing_at
from companion.rules.table.memo import made
from companion.rules.table.state import Table, Task
from companion.rules.variants.ghosts import haunted, toll

_DECIDED = 1000.0
_CROWD = 5
_DEAD = -4 * LIFE
_SURPRISE = 1e-6
"""Until Impact falls something may change it, so winning now beats winning at Impact."""


class OutOfEffortError(Exception):
    """The decision has used all the work that it was allowed."""


def _key(table: Table) -> tuple[object, ...]:
    """All that a card can change and that matters to the rest of the round, but for the line."""
    assault = table.targets, table.assault, table.armour, table.unhittable
    return table.hp, assault, table.gear, table.initiative, table.to_reveal


class _Family(dict[Line, "Position"]):
    """Positions that differ only in the line."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.gear = [0.0] * len(table.hp)
        """By seat, the price of the equipment in play."""


class Position:
    """A table between two cards, and what Impact would make of it."""

    __slots__ = ("chance", "family", "hit", "hp", "line", "replies", "table", "total")

    def __init__(self, family: _Family, line: Line, ghosts_at: int | None) -> None:
        self.family, self.line = family, line
        self.table = table = family.table
        """Its own line is that of another position of the family."""
        self.hit = {} if table.winners else dict(damage(table, line))
        self.hp = hp = list(table.hp)
        """By seat, after Impact."""
        for seat, amount in self.hit.items():
            hp[seat] = hp[seat] - amount if amount < hp[seat] else 0
        if ghosts_at and (prey := standing_at(line, ghosts_at)) is not None:
            hp[prey] -= toll(hp[prey])
        self.total = sum(hp) + LIFE * (len(hp) - hp.count(0))
        self.chance: float | None = None
        self.replies: dict[tuple[int, str], tuple[float, Position]] = {}

    def is_like(self, other: "Position") -> bool:
        """Whether it is the same position, although another search may have found it."""
        return self.line == other.line and _key(self.table) == _key(other.table)

    @property
    def winners(self) -> tuple[int, ...]:
        """Who wins or draws if nothing more is played before Impact. Empty if the game goes on."""
        if self.table.winners:
            return self.table.winners
        if left := [seat for seat, points in enumerate(self.hp) if points]:
            return tuple(left) if len(left) == 1 else ()
        before, last = self.table.hp, comrades(self.line)
        most = max(before) if self.table.options.tie_break else 0
        return tuple([seat for seat in last if before[seat] >= most])


class Ending(NamedTuple):
    """One way for a card to end."""

    position: Position
    drawn: float
    """The price of the cards that the searching seat draws, less those that it discards."""
    stops: bool
    """The event that the card answers does nothing."""


class Positions:
    """All that one decision has looked at. Rivals are taken to play much as hard bots do."""

    def __init__(
        self, table: Table, seat: int, cards: Mapping[str, Knowledge], effort: Effort
    ) -> None:
        """`table` is without its deal."""
        self.seat, self.cards, self.effort = seat, cards, effort
        self._ghosts_at = haunted(table) if table.haunts else None
        self._families: dict[tuple[object, ...], _Family] = {}
        self.root = self.of(table.but(tasks=(), prompts=()))
        self.crowded = len(table.line) > _CROWD
        """With so many comrades, a rival who is not hit is simulated with less care."""
        strength = table.hp[seat] + values.BEING_ALIVE
        now = values.win_chance(seat, table.hp, self.root.family.gear)
        self._per_hp = max(now * (1 - now), 1e-9) * values.STEEPNESS / strength
        """About how much one HP adds to the seat's chance to win."""

    def _family(self, table: Table) -> _Family:
        key = _key(table)
        family = self._families.get(key)
        if family is None:
            family = self._families[key] = _Family(table)
            for gear in table.gear:
                if gear.code:
                    rule = self.cards[gear.code].rule
                    family.gear[gear.seat] += values.gear_price(rule, gear.durability)
            self.effort.left -= 1 + len(table.gear) // 2
        return family

    def _at(self, family: _Family, line: Line) -> Position:
        position = family.get(line)
        if position is None:
            position = family[line] = Position(family, line, self._ghosts_at)
            self.effort.left -= 1
        return position

    def of(self, table: Table) -> Position:
        return self._at(self._family(table), table.line)

    def value(self, position: Position, assets: list[float]) -> float:
        """The seat's chance to win after Impact, given the price of each seat's cards."""
        seat = self.seat
        if position.table.winners == (seat,):
            return 1.0
        if position.hp[seat]:
            return min(values.win_chance(seat, position.hp, assets), 1 - _SURPRISE)
        if seat in (winners := position.winners):
            return 1 - _SURPRISE if len(winners) == 1 else values.DRAWN_GAME
        return _SURPRISE if position.table.hp[seat] else 0.0

    def score(self, position: Position, seat: int) -> float:
        """How much a seat likes a position, in HP."""
        if seat == self.seat:
            if position.chance is None:
                position.chance = self.value(position, position.family.gear)
            return position.chance / self._per_hp
        own, share = position.hp[seat], 1 / max(len(self.root.line) - 2, 1)
        if own:
            return own - share * (position.total - own - LIFE)
        return _DEAD - share * position.total if position.table.hp[seat] else -_DECIDED

    def endings(self, position: Position, task: Task, seat: int) -> list[Ending]:
        """The ways in which `seat` can make a card end. Others make the choices handed to them."""
        table = position.table
        if table.line != position.line:
            table = table.but(line=position.line)
        found = []
        self.effort.left -= 2
        for after, lines, cards, stops in self.cards[task.code].foresight.prospects(
            table, task, self.effort, partial(self._guess, seat)
        ):
            family = position.family if after is table else self._family(after)
            drawn = CARD * sum([n for each, n in cards if each == self.seat]) if cards else 0.0
            for line in lines:
                found.append(Ending(self._at(family, line), drawn, stops))
        return found

    def _guess(self, deciding: int, table: Table, asked: Question) -> int | None:
        seat = chooser(table)
        if seat == deciding:
            return None
        foresight = self.cards[asked.task.code].foresight

        def appeal(option: int) -> float:
            if self.effort.spent:
                return -_DECIDED
            found = foresight.prospects(table, asked.task.told(option), self.effort, _first)
            return max(
                self.score(self._at(self._family(after), line), seat)
                + CARD * sum([n for each, n in cards if each == seat])
                for after, lines, cards, _ in found
                for line in lines
            )

        return max(asked.options, key=appeal)

    def best(self, position: Position, task: Task) -> tuple[float, Position]:
        """What a card gains for its player, and where it leads, if they choose well."""
        seat, score = task.actor, self.score
        most, chosen = -2 * _DECIDED, position
        for after, _, _ in self.endings(position, task, seat):
            if (points := score(after, seat)) > most:
                most, chosen = points, after
        return most - score(position, seat), chosen

    def reply(self, position: Position, seat: int, code: str) -> tuple[float, Position]:
        """`best` for a card that has yet to begin. Raises `OutOfEffortError` if that needs work."""
        found = position.replies.get((seat, code))
        if found is None:
            if self.effort.spent:
                raise OutOfEffortError
            found = position.replies[seat, code] = self.best(position, made(Task, code, seat))
        return found

    def release(self) -> None:
        """Break the cycles between positions, because a playtest collects no garbage."""
        for family in self._families.values():
            for position in family.values():
                position.replies.clear()
            family.clear()


def _first(table: Table, asked: Question) -> int:
    return asked.options[0]
