"""The bot that plays to survive. It looks one card ahead, and judges by the forecast of Impact."""

from collections.abc import Mapping, Sequence

from companion.bots.base import Option
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.foresight import Prospect, damage, exposure
from companion.bots.omens import expected_damage
from companion.bots.prices import CANCEL, CARD, LAST_WORD, LIFE, WEAR
from companion.bots.worth import Knowledge
from companion.rules.commands import Play
from companion.rules.effects.choices import Question, chooser
from companion.rules.effects.vocabulary import Kind, Limit, Trigger
from companion.rules.table.line import Line, standing_at
from companion.rules.table.memo import made
from companion.rules.table.state import ABILITY, Source, Table, Task
from companion.rules.variants.ghosts import haunted, toll

_EVENT, _EQUIPMENT = Kind.EVENT, Kind.EQUIPMENT
_ROUND_STARTS = Trigger.ROUND_STARTS
_NOTHING = 0.01
_GUESSWORK = 150
"""Steps for working out what another comrade would choose."""
_ONCE_A_GAME = 1.9
_HELD_BACK = 0.45
"""The share of a card's worth that is lost by using it now."""
_KEPT_EVENTS = 3
_OWN_LIFE = 4 * LIFE
"""Taking the others along is small comfort."""
_DECIDED = 1000.0
_DRAW = -2 * LIFE
"""Better than dying alone, and worse than playing on."""


class Survivor:
    """Wants to keep its own HP and, less keenly, to lower the others'.

    Once its `effort` is spent it looks ahead no more, and goes by its rules of thumb.
    """

    def __init__(
        self,
        seat: int,
        cards: Mapping[str, Knowledge],
        dice: Dice,
        effort: Effort | None = None,
    ) -> None:
        self.effort = effort or Effort()
        self.seat = seat
        self.helped: set[str] = set()
        """The cards that would have bettered its position at some point."""
        self._cards = cards
        self.dice = dice
        self._share = 1.0
        self._haunted: int | None = None
        self._seen: Table | None = None
        self._losses: dict[Line, float] = {}
        self._imagined = False

    def draft(self, table: Table, hand: Sequence[str], pack: Sequence[str]) -> str:
        kinds = [self._cards[code].rule.kind for code in hand]

        def appeal(code: str) -> float:
            card = self._cards[code]
            return card.worth - 0.4 * kinds.count(card.rule.kind) + 0.3 * self.dice.random()

        return max(pack, key=appeal)

    def discard(self, table: Table, hand: Sequence[str]) -> str:
        return min(hand, key=lambda code: self._cards[code].worth)

    def lay(self, table: Table, hand: Sequence[str]) -> str:
        now = self._look(table)
        # The more cards are revealed before this one, the less the line will be as it looks now.
        trust = 0.85 ** table.to_reveal.index(self.seat)

        def appeal(code: str) -> float:
            card = self._cards[code]
            if card.rule.kind is _EQUIPMENT:
                return _HELD_BACK * card.worth
            if card.rule.kind is _EVENT:
                return -0.3 - card.worth
            gain = self._gain(table, made(Task, code, self.seat), now)
            return trust * gain + (0.6 * (1 - trust) - 0.2) * card.worth

        return max(dict.fromkeys(hand), key=appeal)

    def answer(self, table: Table, asked: Question) -> int:
        self._begin(table)

        def appeal(option: int) -> float:  # Chance settles ties, so that no seat is picked on.
            best = -_DECIDED if self.effort.spent else self._best(table, asked.task.told(option))
            return best + _NOTHING * self.dice.random()

        return max(asked.options, key=appeal)

    def act(self, table: Table, hand: Sequence[str], options: Sequence[Option]) -> Option | None:
        now = self._look(table)
        events = sum(map(table.setup.events.__contains__, hand))
        # There is no point in saving cards for a round that may never come.
        thrift = min(table.hp[self.seat] / 5, 1.0)
        best, most = None, _NOTHING
        for option in options:
            if isinstance(option, Play):
                task = made(Task, option.code, self.seat)
                card = self._cards[option.code]
                cost = _HELD_BACK * card.worth * (0.3 if events >= _KEPT_EVENTS else 1)
            else:
                source = made(Source, option.seat, option.gear)
                rule = table.rule_of(source)
                assert rule is not None
                task = Task(rule.code, self.seat, cause=dict(table.prompts).get(source))
                card = self._cards[rule.code]
                if rule.effect.limit is Limit.GAME:
                    cost = _ONCE_A_GAME
                elif option.gear == ABILITY or rule.effect.trigger:
                    cost = 0.0
                else:
                    cost = _HELD_BACK * card.once
            if table.tasks and table.answering:
                task = task._replace(cause=table.tasks[-1].actor)
            gain = self._gain(table, task, now) - thrift * max(cost, 0)
            if gain > most:
                best, most = option, gain
        return best

    def _gain(self, table: Table, task: Task, now: float) -> float:
        """How much better the bot stands after its best way to play a card."""
        if self.effort.spent:
            return self._cards[task.code].once
        gain = self._best(table, task) - now
        if gain > _NOTHING:
            self.helped.add(task.code)
        return gain

    def _best(self, table: Table, task: Task) -> float:
        card = self._cards[task.code]
        prospects = card.foresight.prospects(table, task, self.effort, self._guess)
        return self._best_of(table, prospects, card.rule.effect.trigger is _ROUND_STARTS)

    def _best_of(self, table: Table, prospects: Sequence[Prospect], blind: bool = False) -> float:
        """`blind` is before the Assault is drawn."""
        best = -2 * _DECIDED
        spared: float | None = None
        for after, lines, cards, stops in prospects:
            value = self._value(after, lines)
            if blind and not after.winners:
                value += self._risk(table, table.line) - min(
                    self._risk(after, line) for line in lines
                )
            if stops:
                spared = self._harm_of_event(table) if spared is None else spared
                value += spared
            for seat, count in cards:
                value += CARD * count * self._stake(seat)
            if after is not table:
                value += self._extras(table, after)
            if value > best:
                best = value
        return best

    def _risk(self, table: Table, line: Line) -> float:
        return sum(self._stake(seat) * amount for seat, amount in expected_damage(table, line))

    def _imagine(self, seat: int) -> "Survivor":
        """Another comrade, who is taken to think as this bot does, but only briefly."""
        other = Survivor(seat, self._cards, self.dice, Effort(min(_GUESSWORK, self.effort.left)))
        other._imagined = True
        return other

    def _guess(self, table: Table, asked: Question) -> int | None:
        seat = chooser(table)
        if seat == self.seat:
            return None
        if self._imagined or self._seen is None:
            return asked.options[0]
        other = self._imagine(seat)
        allowed = other.effort.left
        option = other.answer(table.but(tasks=self._seen.tasks + table.tasks), asked)
        self.effort.left -= allowed - other.effort.left
        return option

    def _harm_of_event(self, table: Table) -> float:
        """What the event that is being answered would cost this bot, if its player chose well."""
        waiting = [task for task in table.tasks if task.code in table.setup.events]
        if not waiting:
            return 0.0
        event = waiting[-1]._replace(held=())
        player = self._imagine(event.actor)
        player._begin(table)
        found = self._cards[event.code].foresight.prospects(
            table, event, self.effort, player._guess
        )
        ends = [each._replace(lines=(line,)) for each in found for line in each.lines]
        end = max(ends, key=lambda each: player._best_of(table, [each]))
        return self._value(table, (table.line,)) - self._best_of(table, [end])

    def _value(self, table: Table, lines: Sequence[Line]) -> float:
        """The bot's HP after Impact less its rivals' average, in the best of these lines."""
        hp, me = table.hp, self.seat
        if me in table.winners:
            return _DECIDED if len(table.winners) == 1 else _DRAW
        if not hp[me]:
            return -_DECIDED
        share, armour, by_gap = self._share, table.armour, exposure(table)
        least = _DECIDED
        for line in lines:
            loss = 0.0
            if by_gap is None:
                loss = self._loss(table, line)
            else:  # The same sum without the list, since this loop is most of a bot's time.
                for index, amount in by_gap[line.index(None)]:
                    seat = line[index] or 0
                    amount -= armour[seat]
                    if amount <= 0:
                        continue
                    if seat != me:
                        loss -= share * (amount if amount < hp[seat] else hp[seat] + LIFE)
                    else:
                        loss += amount if amount < hp[seat] else hp[seat] + _OWN_LIFE
            if self._haunted and (prey := standing_at(line, self._haunted)) is not None:
                loss += self._stake(prey) * toll(hp[prey])
            if loss < least:
                least = loss
        rivals = sum(hp) - hp[me] + LIFE * (len(table.line) - 2)
        return hp[me] - share * rivals - least

    def _loss(self, table: Table, line: Line) -> float:
        """What Impact would cost in this line. Many cards lead to the same one."""
        losses = self._losses if table is self._seen else {}
        if line not in losses:
            hp, loss = table.hp, 0.0
            for seat, amount in damage(table, line):
                if seat != self.seat:
                    loss -= self._share * (amount if amount < hp[seat] else hp[seat] + LIFE)
                else:
                    loss += amount if amount < hp[seat] else hp[seat] + _OWN_LIFE
            losses[line] = loss
        return losses[line]

    def _begin(self, table: Table) -> None:
        self._share = 1 / (len(table.line) - 2)
        self._seen, self._losses = table, {}
        self._haunted = haunted(table) if table.haunts else None

    def _look(self, table: Table) -> float:
        """Begin a decision, and judge the table as it is."""
        self._begin(table)
        return self._value(table, (table.line,))

    def _stake(self, seat: int) -> float:
        """What a gain for a seat is worth to this bot."""
        return 1.0 if seat == self.seat else -self._share

    def _extras(self, table: Table, after: Table) -> float:
        """What the HP and the forecast do not show: face-down cards, equipment, the Initiative."""
        total = 0.0
        if after.initiative != table.initiative:
            total += LAST_WORD * self._stake(after.initiative)
        if after.to_reveal is not table.to_reveal:
            safe = self.seat not in dict(damage(table, table.line))
            for seat in table.to_reveal:
                if after.hp[seat] and seat not in after.to_reveal:
                    total += -CANCEL if seat == self.seat else CANCEL * safe
        if after.gear is not table.gear:
            for sign, pieces in ((1, after.gear), (-1, table.gear)):
                for gear in pieces:
                    if after.hp[gear.seat]:
                        total += sign * WEAR * gear.durability * self._stake(gear.seat)
        return total
