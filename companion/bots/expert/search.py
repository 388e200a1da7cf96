"""Compares a seat's commands by playing the rest of the round after each, with the same samples."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import sqrt

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert import values
from companion.bots.expert.positions import OutOfEffortError, Positions
from companion.bots.expert.rollout import Plan, Rollout
from companion.bots.expert.samples import Sampler
from companion.bots.worth import Knowledge
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.effects.choices import question
from companion.rules.legal import Decision
from companion.rules.table.state import Source, Table, Task

STEPS = 6000
"""The work allowed for one decision."""
MOST_SAMPLES = 48
_MOST_PLANS = 7
_BATCH = 6
"""Samples between two looks for plans that can be dropped."""
_CONFIDENCE = 1.6
"""A plan is dropped when it trails the best by so many standard errors."""


class Search:
    """One decision, after the round's Assault is known. `view` is what the seat sees."""

    def __init__(
        self, view: Table, seat: int, cards: Mapping[str, Knowledge], dice: Dice, effort: Effort
    ) -> None:
        self._view, self._seat, self._effort = view, seat, effort
        self._positions = Positions(in_the_open(view), seat, cards, effort)
        self._sampler = Sampler(view, self._positions, dice)
        self._rollout = Rollout(view, self._positions, self._sampler)

    def rank(self, commands: Sequence[Decision], *, drop: bool = True) -> list[Plan]:
        """The best plan of each command that was worth simulating, the best first.

        With `drop`, no more samples are spent on a plan that has fallen well behind. If the effort
        allows no sample at all, each plan is judged as if Impact came next.
        """
        plans = self._shortlist(commands)
        self._positions.limit = 0
        running = plans
        with suppress(OutOfEffortError):
            for count in range(1, MOST_SAMPLES + 1):
                if self._effort.spent:
                    break
                sample = self._sampler.draw()
                results = [self._rollout.play(plan, sample) for plan in running]
                for plan, (chance, end, used) in zip(running, results, strict=True):
                    plan.chances.append(chance)
                    plan.ends.append(end)
                    plan.used += used
                if drop and count % _BATCH == 0:
                    running = _contenders(running)
                    if all(plan.command == running[0].command for plan in running):
                        break
        for plan in plans:
            if not plan.chances:
                plan.chances, plan.ends = [self._at_a_glance(plan)], [plan.position]
        self._positions.release()
        leader = max(running, key=lambda plan: plan.chance)
        best: dict[Decision, Plan] = {leader.command: leader}
        for plan in sorted(plans, key=lambda plan: lead(leader, plan)):
            best.setdefault(plan.command, plan)
        return list(best.values())

    def _at_a_glance(self, plan: Plan) -> float:
        assets = list(plan.position.family.gear)
        assets[self._seat] -= plan.cost
        return self._positions.value(plan.position, assets)

    def _shortlist(self, commands: Sequence[Decision]) -> list[Plan]:
        """The most promising plan of each command, and then others for as long as there is room."""
        firsts: list[Plan] = []
        others: list[Plan] = []
        for command in commands:
            if firsts and self._effort.spent:
                break
            found = sorted(self._plans(command), key=self._at_a_glance, reverse=True)
            firsts += found[:1]
            others += found[1:]
        for plans in (firsts, others):
            plans.sort(
                key=lambda plan: (isinstance(plan.command, cmd.Pass), self._at_a_glance(plan)),
                reverse=True,
            )
        return (firsts + others)[:_MOST_PLANS]

    def _plans(self, command: Decision) -> Iterator[Plan]:
        view, seat, positions = self._view, self._seat, self._positions
        root = positions.root
        waiting = tuple(task._replace(held=()) for task in view.tasks)
        if isinstance(command, cmd.Lay):
            card = positions.cards[command.code]
            spends = command.code if command.code in view.setup.events else None
            yield Plan(command, root, values.hand_price(card.rule, card.worth), spends)
            return
        if isinstance(command, cmd.Choose) and (asked := question(view)):
            task, waiting, price, spends = asked.task.told(command.option), waiting[:-1], 0.0, None
        elif isinstance(command, cmd.Play | cmd.Use):
            task = self._task(command)
            price, spends = self._sampler.reserve(seat, task.code).price, task.code
        else:
            yield Plan(command, root, pending=waiting)
            return
        for position, drawn, stops in dict.fromkeys(positions.endings(root, task, seat)):
            yield Plan(command, position, price - drawn, spends, waiting[: -1 if stops else None])

    def _task(self, command: cmd.Play | cmd.Use) -> Task:
        view = self._view
        cause = view.tasks[-1].actor if view.answering else None
        if isinstance(command, cmd.Play):
            return Task(command.code, self._seat, cause=cause)
        source = Source(command.seat, command.gear)
        rule = view.rule_of(source)
        assert rule is not None
        return Task(rule.code, self._seat, cause=dict(view.prompts).get(source, cause))


def lead(plan: Plan, other: Plan) -> float:
    """How much more often `plan` wins, over the samples that both were played with."""
    count = min(len(plan.chances), len(other.chances))
    return (sum(plan.chances[:count]) - sum(other.chances[:count])) / count


def error(plan: Plan, other: Plan) -> float:
    """The standard error of `lead`."""
    mean = lead(plan, other)
    squares = [(a - b - mean) ** 2 for a, b in zip(plan.chances, other.chances, strict=False)]
    return sqrt(sum(squares) / max(len(squares) - 1, 1) / len(squares))


def _contenders(plans: list[Plan]) -> list[Plan]:
    leader = max(plans, key=lambda plan: plan.chance)
    return [
        plan
        for plan in plans
        if plan is leader or lead(leader, plan) < _CONFIDENCE * error(leader, plan)
    ]
