"""The rest of one round, played with sampled cards: the reveals, the last chance, then Impact."""

from dataclasses import dataclass, field
from math import fsum

from companion.bots.expert import values
from companion.bots.expert.positions import Position, Positions
from companion.bots.expert.samples import Reserve, Sample, Sampler, is_for_the_last_chance
from companion.rules.commands import Lay, Pass
from companion.rules.dealt.turns import Duty, turn
from companion.rules.effects.vocabulary import Kind
from companion.rules.legal import Decision
from companion.rules.table.state import Table, Task

_MOST_ACTIONS = 12
"""Of one simulated last chance."""


@dataclass
class Plan:
    """A command with one way for its card to end, and how the simulated rounds went after it."""

    command: Decision
    position: Position
    cost: float = 0.0
    """The price of the cards that it uses up, less those that it draws."""
    spends: str | None = None
    """The event, ability or equipment that it uses."""
    pending: tuple[Task, ...] = ()
    """Cards that have yet to finish, the last first."""
    chances: list[float] = field(default_factory=list)
    """For each sample, the seat's chance to win the game."""
    ends: list[Position] = field(default_factory=list)
    """For each sample, the position on which Impact fell."""
    assets: list[list[float]] = field(default_factory=list)
    """For each sample and seat, the price of its equipment, less that of the cards that it used."""

    @property
    def chance(self) -> float:
        return fsum(self.chances) / len(self.chances)


def _without(reserves: tuple[Reserve, ...], code: str) -> tuple[Reserve, ...]:
    for index, reserve in enumerate(reserves):
        if reserve.code == code:
            return reserves[:index] + reserves[index + 1 :]
    return reserves


class Rollout:
    def __init__(self, view: Table, positions: Positions, sampler: Sampler) -> None:
        self._view, self._positions, self._sampler = view, positions, sampler
        self._seat = positions.seat
        self._from = {seat: view.seats_from(seat) for seat in view.seating}
        self._after = {seat: (*order[1:], seat) for seat, order in self._from.items()}
        self._in_turn = turn(view)[:2] == (Duty.LAST_CHANCE, (self._seat,))

    def _first_asked(self, plan: Plan, position: Position) -> tuple[int, ...]:
        """Who has a turn in the last chance unless somebody acts, in order."""
        view, deal = self._view, self._view.dealt
        if plan.spends and not (view.to_reveal or view.tasks or view.prompts):
            return self._after[self._seat]
        if deal.acted is None or view.to_reveal:
            order = self._from[position.table.initiative]
        else:
            order = self._after[deal.acted]
        if not isinstance(plan.command, Pass):
            return order
        passed = (*deal.passed, self._seat) if self._in_turn else deal.passed
        return tuple([seat for seat in order if seat not in passed])

    def play(self, plan: Plan, sample: Sample) -> tuple[float, Position, list[float]]:
        """The seat's chance to win, the last position, and each seat's assets."""
        positions, me = self._positions, self._seat
        position, reserves = plan.position, list(sample.reserves)
        assets = [0.0] * len(reserves)
        if plan.spends:
            reserves[me] = _without(reserves[me], plan.spends)
        for task in reversed(plan.pending):
            if position.table.hp[task.actor] and not position.table.winners:
                position = positions.best(position, task)[1]
        own = plan.command.code if isinstance(plan.command, Lay) else sample.laid[me]
        for seat in self._view.to_reveal:
            code = own if seat == me else sample.laid[seat]
            table = position.table
            if code is None or table.winners or not table.hp[seat] or seat not in table.to_reveal:
                continue
            rule = positions.cards[code].rule
            if rule.kind is Kind.MANOEUVRE:
                position = positions.reply(position, seat, code)[1]
            elif rule.kind is Kind.EQUIPMENT:
                assets[seat] += values.gear_price(rule, rule.durability)
                if is_for_the_last_chance(rule):
                    reserves[seat] += (self._sampler.reserve(seat, code),)
        position = self._last_chance(position, self._first_asked(plan, position), reserves, assets)
        assets[me] -= plan.cost
        for seat, price in enumerate(position.family.gear):
            assets[seat] += price
        positions.effort.left -= 1 + len(position.line) // 3
        return positions.value(position, assets), position, assets

    def _last_chance(
        self,
        position: Position,
        asked: tuple[int, ...],
        reserves: list[tuple[Reserve, ...]],
        assets: list[float],
    ) -> Position:
        """Play until all have passed. What is used leaves `reserves`, and is paid from `assets`."""
        reply = self._positions.reply
        for _ in range(_MOST_ACTIONS):
            if position.table.winners:
                break
            hp, hit = position.table.hp, position.hit
            for seat in asked:
                chosen, most, then = None, 0.0, position
                for reserve in reserves[seat] if hp[seat] else ():
                    if reserve.if_hit and seat not in hit:
                        continue
                    gain, after = reply(position, seat, reserve.code)
                    # A card is worth nothing to the dead, so one that saves a life is never kept.
                    if position.hp[seat] or not after.hp[seat]:
                        gain -= reserve.threshold
                    if gain > most:
                        chosen, most, then = reserve, gain, after
                if chosen:
                    reserves[seat] = _without(reserves[seat], chosen.code)
                    assets[seat] -= chosen.price
                    position, asked = then, self._after[seat]
                    break
            else:
                break
        return position
