"""What a table is worth to one seat, in HP: its own after Impact, less its rivals' average."""

from collections.abc import Iterable, Sequence
from typing import Any

from companion.bots.exposure import exposure
from companion.bots.foresight import damage
from companion.bots.prices import CANCEL, CARD, LAST_WORD, LIFE, WEAR
from companion.bots.sketch import Ending, armour_after, hp_after, unmoved
from companion.rules.table.line import Line, standing_at
from companion.rules.table.state import Table
from companion.rules.variants.ghosts import haunted, toll

DECIDED = 1000.0
"""Winning the game. Dying is worth as much less than nothing."""
_OWN_LIFE = 4 * LIFE
"""Taking the others along is small comfort."""
_DRAW = -2 * LIFE
"""Better than dying alone, and worse than playing on."""
_AS_IT_IS = (Ending(),)


class Appraisal:
    """Judges, for one seat and one decision, the tables that could follow from `table`."""

    __slots__ = (
        "_by_gap",
        "_haunted",
        "_losses",
        "_seat",
        "_share",
        "_standing",
        "_unmoved",
        "by_position",
        "table",
    )

    def __init__(self, table: Table, seat: int) -> None:
        line = table.line
        self.table, self._seat = table, seat
        self._share = 1 / (len(line) - 2)
        self._haunted = haunted(table) if table.haunts else None
        self._losses: dict[Line, float] = {}
        self._standing = self._before_impact(table.hp, len(line))
        self._unmoved = unmoved(len(line), line.index(None))
        self._by_gap = exposure(table) if table.hp[seat] and not table.winners else None
        self.by_position = self._by_gap is not None
        """Whether `best_ending` can be of use on this table."""

    def stake(self, seat: int) -> float:
        """What a gain for a seat is worth to this one."""
        return 1.0 if seat == self._seat else -self._share

    def now(self) -> float:
        """The value of the table as it is."""
        value = self.best_ending(_AS_IT_IS)
        return self.value(self.table, (self.table.line,)) if value is None else value

    def value(self, table: Table, lines: Iterable[Line]) -> float:
        """The value of a table in the best of these lines."""
        hp = table.hp
        if self._seat in table.winners:
            return DECIDED if len(table.winners) == 1 else _DRAW
        if not hp[self._seat]:
            return -DECIDED
        losses = self._losses if table is self.table else {}  # Many cards lead to the same line.
        least = DECIDED
        for line in lines:
            if (loss := losses.get(line)) is None:
                loss = losses[line] = self._loss(table, line)
            if loss < least:
                least = loss
        if table.hp is self.table.hp:
            return self._standing - least
        return self._before_impact(hp, len(table.line)) - least

    def extras(self, after: Table) -> float:
        """What the HP and the forecast do not show: face-down cards, equipment, the Initiative."""
        table, total = self.table, 0.0
        if after.initiative != table.initiative:
            total += LAST_WORD * self.stake(after.initiative)
        if after.to_reveal is not table.to_reveal:
            safe = self._seat not in dict(damage(table, table.line))
            for seat in table.to_reveal:
                if after.hp[seat] and seat not in after.to_reveal:
                    total += -CANCEL if seat == self._seat else CANCEL * safe
        if after.gear is not table.gear:
            for sign, pieces in ((1, after.gear), (-1, table.gear)):
                for gear in pieces:
                    if after.hp[gear.seat]:
                        total += sign * WEAR * gear.durability * self.stake(gear.seat)
        return total

    def best_ending(self, endings: Iterable[Ending]) -> float | None:
        """The best `value` among a card's endings, with their cards and `extras`.

        Most of a bot's time goes here, so it builds no table and no line. It gives None where it
        would need them: if somebody dies, or if the damage depends on who stands where.
        """
        if self._by_gap is None:
            return None
        table, me, share = self.table, self._seat, self._share
        line: Any = table.line
        best = -2 * DECIDED
        for ending in endings:
            hp: Sequence[int] = table.hp
            armour: Sequence[int] = table.armour
            by_gap, value, initiative = ending.exposure or self._by_gap, self._standing, None
            if change := ending.change:
                if change.unhittable:
                    return None
                if (ending.exposure or change.cancelled) and self._has_damaging_text():
                    return None
                if change.hp:
                    if (changed := hp_after(table, change.hp)) is None:
                        return None
                    hp, value = changed, self._before_impact(changed, len(line))
                if change.armour:
                    armour = armour_after(table, change.armour)
                initiative = change.initiative
            least = DECIDED
            for order in ending.orders or self._unmoved:
                sources, loss = order.sources, 0.0
                for index, amount in by_gap[order.gap]:
                    seat = line[sources[index]]
                    amount -= armour[seat]
                    if amount <= 0:
                        continue
                    if seat != me:
                        loss -= share * (amount if amount < hp[seat] else hp[seat] + LIFE)
                    else:
                        loss += amount if amount < hp[seat] else hp[seat] + _OWN_LIFE
                if self._haunted:
                    loss += self._fright(hp, order.reorder(line), self._haunted)
                if loss < least:
                    least = loss
            value -= least
            for index, count in ending.cards:
                value += CARD * count * self.stake(line[index])
            if initiative is not None and line[initiative] != table.initiative:
                value += LAST_WORD * self.stake(line[initiative])
            if value > best:
                best = value
        return best

    def _has_damaging_text(self) -> bool:
        """Whether the Assault does more damage than its targets show."""
        assault = self.table.assault
        return bool(assault and self.table.setup.cards[assault].effect.damaging)

    def _before_impact(self, hp: Sequence[int], length: int) -> float:
        own = hp[self._seat]
        return own - self._share * (sum(hp) - own + LIFE * (length - 2))

    def _loss(self, table: Table, line: Line) -> float:
        """What Impact would cost in this line."""
        hp, loss = table.hp, 0.0
        for seat, amount in damage(table, line):
            if seat != self._seat:
                loss -= self._share * (amount if amount < hp[seat] else hp[seat] + LIFE)
            else:
                loss += amount if amount < hp[seat] else hp[seat] + _OWN_LIFE
        return loss + self._fright(hp, line, self._haunted) if self._haunted else loss

    def _fright(self, hp: Sequence[int], line: Line, position: int) -> float:
        """What the ghosts would cost on a position of this line."""
        prey = standing_at(line, position)
        return 0.0 if prey is None else self.stake(prey) * toll(hp[prey])
